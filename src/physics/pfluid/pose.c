#include "kinetty/physics/pose.h"

/* Rodrigues' formula. */
static vec3 turned(vec3 direction, vec3 axis, float cosine, float sine) {
    const vec3 along = vec3_scale(axis, vec3_dot(axis, direction));
    return vec3_add_scaled(vec3_lerp(along, direction, cosine), vec3_cross(axis, direction), sine);
}

void pose_turn(struct pose *pose, vec3 angle) {
    const vec3 axis = vec3_normalize(angle);
    const float size = vec3_length(angle), cosine = cosf(size), sine = sinf(size);
    const vec3 x = turned(pose->axis[0], axis, cosine, sine);
    const vec3 y = turned(pose->axis[1], axis, cosine, sine);
    /* Squared up afresh, so that rounding cannot pile up into a shear. */
    pose->axis[0] = vec3_normalize(x);
    pose->axis[2] = vec3_normalize(vec3_cross(x, y));
    pose->axis[1] = vec3_cross(pose->axis[2], pose->axis[0]);
}
