#include "kinetty/physics/rigid_box.h"

/* Points along each edge that feel for walls, and for the volume below a height. */
enum { FEELERS = 6, VOLUME_SAMPLES = 16 };

/* Keeps a feeler out of the block that it rests on, whatever the rounding. Of the box's length. */
static const float FEELER_MARGIN = 0.002F;

static vec3 turn_from(const struct rigid_box *box, vec3 moment) {
    const vec3 half = box->half_size, own = pose_direction_in(&box->pose, moment);
    const float x = half.x * half.x, y = half.y * half.y, z = half.z * half.z;
    const vec3 turn = {own.x / (y + z), own.y / (x + z), own.z / (x + y)};
    return pose_direction_out(&box->pose, vec3_scale(turn, 3 / box->mass));
}

void rigid_box_fly(struct rigid_box *box, vec3 gravity, float dt, float top_speed) {
    box->velocity = vec3_limit(vec3_add_scaled(box->velocity, gravity, dt), top_speed);
    box->spin = vec3_limit(box->spin, top_speed / vec3_length(box->half_size));
    box->pose.center = vec3_add_scaled(box->pose.center, box->velocity, dt);
    pose_turn(&box->pose, vec3_scale(box->spin, dt));
}

void rigid_box_push(struct rigid_box *box, struct rigid_push push, float dt) {
    const vec3 move = vec3_scale(push.linear, 1 / box->mass), turn = turn_from(box, push.angular);
    box->pose.center = vec3_add(box->pose.center, move);
    pose_turn(&box->pose, turn);
    box->velocity = vec3_add_scaled(box->velocity, move, 1 / dt);
    box->spin = vec3_add_scaled(box->spin, turn, 1 / dt);
}

/* Pushes at a point so that this point makes the move. */
static void move_point(struct rigid_box *box, vec3 point, vec3 move, float dt) {
    const vec3 lever = vec3_cross(vec3_sub(point, box->pose.center), vec3_normalize(move));
    const float give = 1 / box->mass + vec3_dot(lever, turn_from(box, lever));
    struct rigid_push push = {0};
    rigid_push_add(&push, box, point, vec3_scale(move, 1 / give));
    rigid_box_push(box, push, dt);
}

/* Point `index` of a cubic lattice in the box's own axes, which spans `extent` of the box. */
static vec3 lattice_point(const struct rigid_box *box, int index, int side, float extent) {
    const int i = index % side, j = index / side % side, k = index / (side * side);
    const float pitch = 2 * extent / (float)(side - 1);
    return (vec3){box->half_size.x * ((float)i * pitch - extent),
                  box->half_size.y * ((float)j * pitch - extent),
                  box->half_size.z * ((float)k * pitch - extent)};
}

void rigid_box_confine(struct rigid_box *box, const struct pose *before, const struct tank *tank,
                       float dt) {
    /* A flat side is always met by a corner first. */
    const int side = tank->walls.columns ? FEELERS : 2;
    for (int i = 0; i < side * side * side; i++) {
        const vec3 own = lattice_point(box, i, side, 1), point = pose_point_out(&box->pose, own);
        const vec3 allowed =
            tank_move(tank, pose_point_out(before, own), point, FEELER_MARGIN * box->half_size.x);
        const vec3 move = vec3_sub(allowed, point);
        if (vec3_dot(move, move) > 0)
            move_point(box, point, move, dt);
    }
}

vec3 rigid_box_way_out(const struct rigid_box *box, vec3 point, float margin) {
    const vec3 own = pose_point_in(&box->pose, point);
    const vec3 depth = {box->half_size.x + margin - fabsf(own.x),
                        box->half_size.y + margin - fabsf(own.y),
                        box->half_size.z + margin - fabsf(own.z)};
    if (!(depth.x > 0 && depth.y > 0 && depth.z > 0))
        return (vec3){0, 0, 0};
    if (depth.x < depth.y && depth.x < depth.z)
        return vec3_scale(box->pose.axis[0], copysignf(depth.x, own.x));
    if (depth.y < depth.z)
        return vec3_scale(box->pose.axis[1], copysignf(depth.y, own.y));
    return vec3_scale(box->pose.axis[2], copysignf(depth.z, own.z));
}

float rigid_box_fraction_below(const struct rigid_box *box, float height) {
    enum { PIECES = VOLUME_SAMPLES * VOLUME_SAMPLES * VOLUME_SAMPLES };
    const vec3 up = pose_direction_in(&box->pose, (vec3){0, 0, 1});
    const vec3 slant = {fabsf(up.x), fabsf(up.y), fabsf(up.z)};
    const float piece_height = 2 * vec3_dot(slant, box->half_size) / VOLUME_SAMPLES;
    float below = 0;
    for (int i = 0; i < PIECES; i++) {
        const vec3 own = lattice_point(box, i, VOLUME_SAMPLES, 1 - 1.0F / VOLUME_SAMPLES);
        below += saturate(0.5F + (height - box->pose.center.z - vec3_dot(own, up)) / piece_height);
    }
    return below / PIECES;
}
