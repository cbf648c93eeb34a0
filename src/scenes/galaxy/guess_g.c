/* The gravitational constant of a file that does not give its units. Most models have G = 1, and
 * may well start cold or hot, so only strong evidence gives another value. */
#include "galaxy.h"

#include "kinetty/base/sort.h"

static const double G_SI = GRAVITATIONAL_CONSTANT, G_CGS = 6.6743e-8;
static const double KNOWN_G[] = {
    1,
    GRAVITATIONAL_CONSTANT,
    6.6743e-20,         /* km, seconds, kg */
    1.488185e-34,       /* au, days, kg */
    6.6743e-8,          /* cgs */
    4.30091e-6,         /* kpc, km/s, suns */
    2.9591220828559e-4, /* au, days, suns */
    4.30091e-3,         /* pc, km/s, suns */
    4 * PI *PI,         /* au, years, suns */
    43007.1,            /* kpc, km/s, 1e10 suns */
};

static const double NEAR_FIT = 1.2; /* a virial ratio within this factor of 1 is equilibrium */
static const double FAR_FROM_IT = 10;
static const double MIN_METRIC_MASS = 1e15; /* only kilograms and grams give more */

/* In the frame of the bulk, and without the few that are far faster than the rest. */
static double internal_kinetic(const struct point_masses *bodies) {
    const struct bulk_box fence = point_masses_fence(bodies, bodies->velocity);
    double mass = 0, twice_kinetic = 0;
    dvec momentum = {0};
    for (size_t i = 0; i < bodies->count; i++) {
        const struct point_mass body = point_masses_get(bodies, i);
        if (!bulk_contains(fence, body.velocity))
            continue;
        const dvec velocity = dvec_sub(body.velocity, fence.center);
        mass += body.mass;
        momentum = dvec_add_scaled(momentum, velocity, body.mass);
        twice_kinetic += body.mass * dvec_dot(velocity, velocity);
    }
    return mass > 0 ? (twice_kinetic - dvec_dot(momentum, dvec_scale(momentum, 1 / mass))) / 2 : 0;
}

/* Tracers have no energy. The G at which the median one would go round the sun in a circle. */
static double balanced_for_tracers(const struct point_masses *bodies) {
    const size_t heaviest = point_masses_heaviest(bodies);
    const struct point_mass sun = point_masses_get(bodies, heaviest);
    double values[BULK_SAMPLES];
    size_t count = 0;
    for (size_t i = 0; sun.mass > 0 && i < bodies->count; i += bulk_stride(bodies->count)) {
        const struct point_mass body = point_masses_get(bodies, i);
        const dvec velocity = dvec_sub(body.velocity, sun.velocity);
        const double value = dvec_dot(velocity, velocity) *
                             dvec_length(dvec_sub(body.position, sun.position)) / sun.mass;
        if (i != heaviest && isfinite(value))
            values[count++] = value;
    }
    return count > 0 ? sort_select_number(values, count, count / 2) : NAN;
}

static bool is_within(double ratio, double factor) {
    return ratio > 1 / factor && ratio < factor;
}

bool galaxy_guess_g(const struct point_masses *bodies, struct pool *pool, struct g_guess *guess,
                    struct error *error) {
    double potential;
    if (!nbody_bare_potential(bodies, pool, &potential, error))
        return false;
    const double balanced = /* for equilibrium */
        potential < 0 ? -2 * internal_kinetic(bodies) / potential : balanced_for_tracers(bodies);
    *guess = (struct g_guess){1};
    if (point_masses_totals(bodies).mass > MIN_METRIC_MASS)
        guess->g = balanced > sqrt(G_SI * G_CGS) && balanced < FAR_FROM_IT * G_CGS ? G_CGS : G_SI;
    for (size_t i = 0; i < COUNT_OF(KNOWN_G); i++)
        if (is_within(balanced / KNOWN_G[i], NEAR_FIT))
            guess->g = KNOWN_G[i];
    if (balanced > 0 && isfinite(balanced) && !is_within(balanced / guess->g, FAR_FROM_IT))
        text_append(guess->remark, sizeof guess->remark,
                    " (it starts very %s; equilibrium would need g=%.2g)",
                    balanced < guess->g ? "cold" : "hot", balanced);
    else if (guess->g != 1)
        text_append(guess->remark, sizeof guess->remark,
                    " (g is a guess from its speeds and masses)");
    return true;
}
