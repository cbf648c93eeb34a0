#include "kinetty/base/turn.h"

struct turn turn_about(vec3 pivot, vec3 rotation) {
    const float angle = vec3_length(rotation);
    return (struct turn){pivot, vec3_normalize(rotation), cosf(angle), sinf(angle)};
}

struct turn turn_inverse(struct turn turn) {
    turn.sine = -turn.sine;
    turn.pivot = vec3_add(turn.pivot, turn.shift);
    turn.shift = vec3_scale(turn.shift, -1);
    return turn;
}

/* Rodrigues' formula. */
vec3 turn_vector(const struct turn *turn, vec3 vector) {
    const vec3 along = vec3_scale(turn->axis, vec3_dot(turn->axis, vector));
    return vec3_add_scaled(vec3_lerp(along, vector, turn->cosine), vec3_cross(turn->axis, vector),
                           turn->sine);
}

vec3 turn_point(const struct turn *turn, vec3 point) {
    return vec3_add(vec3_add(turn->pivot, turn->shift),
                    turn_vector(turn, vec3_sub(point, turn->pivot)));
}
