#include "kinetty/physics/disc_galaxy.h"

#include "disc_profile.h"
#include "kinetty/base/random.h"

/* The arms are trailing logarithmic spirals; this is 1 / tan of their pitch angle. */
static const double ARM_WINDING = 2.0;
static const double ARM_INNER_RADIUS = 0.8;
static const double FASTEST_SHARE_OF_ESCAPE = 0.95;
/* At 0.5 tracers would cover a disc evenly. This leaves a bright centre, and enough for a tail. */
static const double TRACER_SPREAD = 0.7;

static double arm_phase(double radius, double angle) {
    return 2 * (angle + ARM_WINDING * log(radius));
}

double disc_galaxy_arm_at(dvec position) {
    const double radius = hypot(position.x, position.y);
    return radius > 0 ? cos(arm_phase(radius, atan2(position.y, position.x))) : 0;
}

static dvec random_normal_vector(struct random *random) {
    const double x = random_normal(random), y = random_normal(random);
    return (dvec){x, y, random_normal(random)};
}

static struct point_mass sphere_body(const struct disc_profile *profile, enum galaxy_part part,
                                     double radius, struct random *random) {
    const double fastest =
        FASTEST_SHARE_OF_ESCAPE * radial_table_value(&profile->escape_speed, radius);
    const dvec velocity = dvec_scale(random_normal_vector(random),
                                     radial_table_value(&profile->dispersion[part], radius));
    return (struct point_mass){dvec_scale(dvec_from_vec3(random_direction(random)), radius),
                               dvec_scale(velocity, fmin(1, fastest / dvec_length(velocity))), 1};
}

/* Random motion holds up part of the disc, so that on average it turns slower than a circular
 * orbit: the asymmetric drift. */
static double mean_rotation(double circular, double dispersion, double ratio, double radius) {
    const double support = dispersion * dispersion * (2 * radius + ratio * ratio - 1);
    return sqrt(fmax(circular * circular - support, 0));
}

/* The arms are a kinematic density wave (Kalnajs 1973): orbits are ovals, each turned a little
 * against the next, and crowd along a spiral that outlasts any arm made of the same stars. */
static struct point_mass disc_body(const struct disc_profile *profile, double arms, double guide,
                                   struct random *random) {
    const double circular = radial_table_value(&profile->circular_speed, guide);
    const double dispersion = radial_table_value(&profile->dispersion[PART_DISC], guide);
    const double ratio = radial_table_value(&profile->epicycle_ratio, guide);
    const double guide_angle = random_between(random, 0, 2 * PI);
    const double phase = arm_phase(guide, guide_angle);
    const double oval = arms / (2 * ARM_WINDING) * guide / hypot(guide, ARM_INNER_RADIUS);
    const double stretch = 1 - oval * sin(phase), angle = guide_angle - oval / ratio * cos(phase);

    const dvec noise = random_normal_vector(random);
    const double outward = dispersion * noise.x - 2 * ratio * circular * oval * cos(phase);
    const double around =
        mean_rotation(circular, dispersion, ratio, guide) / stretch + ratio * dispersion * noise.y;
    struct point_mass body = {
        dvec_polar(guide * stretch, angle),
        dvec_add(dvec_polar(outward, angle), dvec_polar(around, angle + PI / 2)),
        disc_body_weight(guide)};
    body.position.z = DISC_THICKNESS * random_normal(random);
    body.velocity.z = radial_table_value(&profile->vertical_dispersion, guide) * noise.z;
    return body;
}

/* A quiet start: one pair from each shell of equal number, opposite each other in place and in
 * motion. So the centre has no cause to wander. */
static void fill_part(const struct point_masses *bodies, const struct disc_galaxy *model,
                      const struct disc_profile *profile, enum galaxy_part part, uint64_t seed) {
    const size_t pairs = (bodies->count + 1) / 2;
    for (size_t pair = 0; pair < pairs; pair++) {
        struct random random = random_stream(seed, part, pair);
        const double share = ((double)pair + random_between(&random, 0.01, 0.99)) / (double)pairs;
        const double radius = radial_table_radius(&profile->bodies_within[part], share);
        const struct point_mass body = part == PART_DISC
                                           ? disc_body(profile, model->arms, radius, &random)
                                           : sphere_body(profile, part, radius, &random);
        point_masses_set(bodies, 2 * pair, body);
        if (2 * pair + 1 < bodies->count)
            point_masses_set(bodies, 2 * pair + 1,
                             (struct point_mass){dvec_scale(body.position, -1),
                                                 dvec_scale(body.velocity, -1), body.mass});
    }
    if (pairs)
        point_masses_scale(bodies, 1, 1, model->mass[part] / point_masses_totals(bodies).mass);
}

void disc_galaxy_fill(const struct point_masses *bodies, const struct disc_galaxy *model,
                      uint64_t seed) {
    struct disc_profile profile;
    disc_profile_make(&profile, model);
    size_t first = 0;
    for (int part = 0; part < PART_COUNT; part++) {
        const struct point_masses slice = point_masses_slice(bodies, first, model->count[part]);
        fill_part(&slice, model, &profile, (enum galaxy_part)part, seed);
        first += slice.count;
    }
}

void disc_of_tracers_fill(const struct point_masses *bodies, double central_mass, double softening,
                          double radius, uint64_t seed) {
    for (size_t i = 0; i < bodies->count; i++) {
        struct random random = random_stream(seed, 0, i);
        const double distance = radius * pow(random_unit(&random), TRACER_SPREAD);
        const double angle = random_between(&random, 0, 2 * PI);
        const double speed = distance * sqrt(central_mass / pow(hypot(distance, softening), 3));
        point_masses_set(
            bodies, i,
            (struct point_mass){dvec_polar(distance, angle), dvec_polar(speed, angle + PI / 2)});
    }
}
