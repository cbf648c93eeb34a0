/* The pull tool: a soft point mass at the pointer. Its work shows in energy_error. */
#include "galaxy.h"

static const double SHARE_OF_TOTAL_MASS = 0.3;
static const double SOFTENING_IN_PICTURE_UNITS = 0.4;

void galaxy_use_tool(void *state, const struct tool_event *event) {
    struct galaxy *galaxy = state;
    galaxy->pulling = event->phase != TOOL_RELEASE;
    galaxy->pointer = galaxy_from_picture(galaxy, event->point);
}

void galaxy_pull(struct galaxy *galaxy) {
    const struct bodies *bodies = &galaxy->bodies;
    const double softening = SOFTENING_IN_PICTURE_UNITS * galaxy->units.length;
    const double impulse = scene_param(galaxy->context, G) * scene_param(galaxy->context, DT) *
                           SHARE_OF_TOTAL_MASS * bodies_totals(bodies).mass;
    for (size_t i = 0; i < bodies->count; i++) {
        const struct body body = bodies_get(bodies, i);
        const dvec gap = dvec_sub(galaxy->pointer, body.position);
        const double square = dvec_dot(gap, gap) + softening * softening;
        dvec_array_set(bodies->velocity, i,
                       dvec_add_scaled(body.velocity, gap, impulse / (square * sqrt(square))));
    }
}
