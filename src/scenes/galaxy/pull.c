/* The pull tool: a soft point mass at the pointer. */
#include "galaxy.h"

static const double SHARE_OF_TOTAL_MASS = 0.3;
static const double SOFTENING_IN_PICTURE_UNITS = 0.4;

double galaxy_pull(struct galaxy *galaxy) {
    const struct point_masses *bodies = &galaxy->bodies;
    const struct point_masses_totals before = point_masses_totals(bodies);
    const dvec pointer = galaxy_from_picture(galaxy, galaxy->context->held.event.point);
    const double softening = SOFTENING_IN_PICTURE_UNITS * galaxy->units.length;
    const double impulse = scene_param(galaxy->context, G) * scene_param(galaxy->context, DT) *
                           SHARE_OF_TOTAL_MASS * before.mass;
    for (size_t i = 0; i < bodies->count; i++) {
        const struct point_mass body = point_masses_get(bodies, i);
        const dvec gap = dvec_sub(pointer, body.position);
        const double square = dvec_dot(gap, gap) + softening * softening;
        dvec_array_set(bodies->velocity, i,
                       dvec_add_scaled(body.velocity, gap, impulse / (square * sqrt(square))));
    }
    return point_masses_totals(bodies).kinetic - before.kinetic;
}
