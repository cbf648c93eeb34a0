/* Where a rigid thing stands and how it is turned. */
#ifndef KINETTY_PHYSICS_POSE_H
#define KINETTY_PHYSICS_POSE_H

#include "kinetty/base/vec.h"

struct pose {
    vec3 center;
    vec3 axis[3]; /* its own x, y and z: of unit length and at right angles */
};

static inline struct pose pose_upright(vec3 center) {
    return (struct pose){center, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
}

static inline vec3 pose_direction_in(const struct pose *pose, vec3 direction) {
    return (vec3){vec3_dot(direction, pose->axis[0]), vec3_dot(direction, pose->axis[1]),
                  vec3_dot(direction, pose->axis[2])};
}

static inline vec3 pose_direction_out(const struct pose *pose, vec3 own) {
    const vec3 flat = vec3_add_scaled(vec3_scale(pose->axis[0], own.x), pose->axis[1], own.y);
    return vec3_add_scaled(flat, pose->axis[2], own.z);
}

static inline vec3 pose_point_in(const struct pose *pose, vec3 point) {
    return pose_direction_in(pose, vec3_sub(point, pose->center));
}

static inline vec3 pose_point_out(const struct pose *pose, vec3 own) {
    return vec3_add(pose->center, pose_direction_out(pose, own));
}

/* About its centre, round the direction of `angle` and by its length in radians. */
void pose_turn(struct pose *pose, vec3 angle);

#endif
