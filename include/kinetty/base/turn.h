/* A rotation about a pivot. */
#ifndef KINETTY_BASE_TURN_H
#define KINETTY_BASE_TURN_H

#include "kinetty/base/vec.h"

struct turn {
    vec3 pivot, axis; /* the axis has unit length, unless there is no turn */
    float cosine, sine;
    vec3 shift; /* moves points after the rotation; turn_about leaves it 0 */
};

/* Anticlockwise about `rotation`, whose length is the angle in radians. */
struct turn turn_about(vec3 pivot, vec3 rotation);
struct turn turn_inverse(struct turn turn);

vec3 turn_vector(const struct turn *turn, vec3 vector);
vec3 turn_point(const struct turn *turn, vec3 point);

#endif
