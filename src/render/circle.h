/* The circle round a direction, for rods and coils. */
#ifndef KINETTY_RENDER_CIRCLE_H
#define KINETTY_RENDER_CIRCLE_H

#include "kinetty/base/vec.h"

/* Of unit length, and at right angles to each other and to the direction. */
struct circle {
    vec3 first, second;
};

static inline struct circle circle_round(vec3 direction) {
    direction = vec3_normalize(direction);
    /* Things mostly hang and lean, so the choice of axes seldom jumps. */
    const vec3 other = fabsf(direction.y) < 0.99F ? (vec3){0, 1, 0} : (vec3){1, 0, 0};
    const vec3 first = vec3_normalize(vec3_cross(direction, other));
    return (struct circle){first, vec3_cross(direction, first)};
}

static inline vec3 circle_point(struct circle circle, float turns) {
    return vec3_add_scaled(vec3_scale(circle.first, cosf(2 * PI_F * turns)), circle.second,
                           sinf(2 * PI_F * turns));
}

#endif
