#include "kinetty/physics/plummer.h"

#include "kinetty/base/random.h"
#include "kinetty/physics/nbody.h"

static const double SCALE_RADIUS = 3 * PI / 16;
/* The outermost thousandth of the mass reaches to infinity, and is left out. */
static const double MASS_KEPT = 0.999;

/* As a share q of the escape speed, with the density q^2 (1 - q^2)^3.5, which stays below 0.1. */
static double random_speed_share(struct random *random) {
    for (;;) {
        const double share = random_unit(random), rest = 1 - share * share;
        if (0.1 * random_unit(random) < share * share * rest * rest * rest * sqrt(rest))
            return share;
    }
}

void plummer_fill(const struct point_masses *bodies, uint64_t seed) {
    const double count = (double)bodies->count;
    for (size_t i = 0; i < bodies->count; i++) {
        struct random random = random_stream(seed, 0, i);
        /* One body from each shell of equal mass, which is quieter than independent draws. */
        const double root = cbrt(MASS_KEPT * ((double)i + random_unit(&random)) / count);
        const double radius = SCALE_RADIUS * root / sqrt(1 - root * root);
        const double speed = random_speed_share(&random) * sqrt(2 / hypot(radius, SCALE_RADIUS));
        const dvec position = dvec_scale(dvec_from_vec3(random_direction(&random)), radius);
        const dvec velocity = dvec_scale(dvec_from_vec3(random_direction(&random)), speed);
        point_masses_set(bodies, i, (struct point_mass){position, velocity, 1 / count});
    }
    const struct point_masses_totals totals = point_masses_totals(bodies);
    point_masses_shift(bodies, dvec_scale(totals.center, -1), dvec_scale(totals.drift, -1));
}

bool plummer_standardize(const struct point_masses *bodies, struct pool *pool,
                         struct error *error) {
    double potential_energy;
    if (!nbody_bare_potential(bodies, pool, &potential_energy, error))
        return false;
    const double kinetic = point_masses_totals(bodies).kinetic;
    if (potential_energy < 0 && kinetic > 0)
        point_masses_scale(bodies, -2 * potential_energy, sqrt(0.25 / kinetic), 1);
    return true;
}
