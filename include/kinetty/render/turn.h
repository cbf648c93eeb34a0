/* A rotation about a pivot, and the turning of everything in a display list by one. So a painter
 * that knows only upright boxes can paint a tilted tank. */
#ifndef KINETTY_RENDER_TURN_H
#define KINETTY_RENDER_TURN_H

#include "kinetty/render/display_list.h"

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

/* Turns the batches that are in the list, with their light, and widens its framing to hold them. */
void turn_display_list(struct display_list *list, struct turn turn);

#endif
