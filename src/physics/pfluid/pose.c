#include "kinetty/physics/pose.h"

#include "kinetty/base/turn.h"

void pose_turn(struct pose *pose, vec3 angle) {
    const struct turn turn = turn_about(pose->center, angle);
    const vec3 x = turn_vector(&turn, pose->axis[0]), y = turn_vector(&turn, pose->axis[1]);
    /* Squared up afresh, so that rounding cannot pile up into a shear. */
    pose->axis[0] = vec3_normalize(x);
    pose->axis[2] = vec3_normalize(vec3_cross(x, y));
    pose->axis[1] = vec3_cross(pose->axis[2], pose->axis[0]);
}
