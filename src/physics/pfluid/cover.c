#include "cover.h"

#include "wall_axis.h"

/* A face is blurred over this many spacings to each side. Half a spacing from it the share is then
 * 0.124, which is what the missing layers of a cubic lattice would have given. */
static const float BLUR = 0.893F;

struct profile {
    float value, slope;
};

/* From 0 well before a face to 1 well beyond it. */
static inline struct profile face(float beyond) {
    const float t = saturate(0.5F + beyond * (0.5F / BLUR));
    return (struct profile){t * t * (3 - 2 * t), t * (1 - t) * (3 / BLUR)};
}

static inline struct profile slab(float position, float low, float high, float per_spacing) {
    const struct profile enter = face((position - low) * per_spacing);
    const struct profile leave = face((position - high) * per_spacing);
    return (struct profile){enter.value - leave.value, enter.slope - leave.slope};
}

static inline struct cover blurred_box(vec3 point, vec3 low, vec3 high, float per_spacing) {
    const struct profile x = slab(point.x, low.x, high.x, per_spacing);
    const struct profile y = slab(point.y, low.y, high.y, per_spacing);
    const struct profile z = slab(point.z, low.z, high.z, per_spacing);
    return (struct cover){
        x.value * y.value * z.value,
        {x.slope * y.value * z.value, x.value * y.slope * z.value, x.value * y.value * z.slope}};
}

/* In spacings, to the nearest of the planes of a box's faces; negative outside. */
static inline float depth_in_box(vec3 point, vec3 low, vec3 high, float per_spacing) {
    const vec3 room = vec3_min(vec3_sub(point, low), vec3_sub(high, point));
    return min_float(room.x, min_float(room.y, room.z)) * per_spacing;
}

static struct profile block_profile(struct wall_axis axis, int block, float position,
                                    float per_spacing) {
    return slab(position, wall_axis_edge(axis, block), wall_axis_edge(axis, block + 1),
                per_spacing);
}

static struct cover cover_of_walls(const struct wall_map *walls, vec3 point, float per_spacing) {
    const struct wall_axis x = wall_axis_x(walls), z = wall_axis_z(walls);
    const float reach = BLUR / per_spacing;
    const int left = wall_axis_block(x, point.x - reach);
    const int right = wall_axis_block(x, point.x + reach);
    const int top = wall_axis_block(z, point.z + reach);
    struct cover cover = {0};
    for (int row = wall_axis_block(z, point.z - reach); row <= top; row++) {
        for (int column = left; column <= right; column++) {
            if (!wall_map_solid(walls, column, row))
                continue;
            const struct profile across = block_profile(x, column, point.x, per_spacing);
            const struct profile up = block_profile(z, row, point.z, per_spacing);
            cover.share += across.value * up.value;
            cover.slope.x += across.slope * up.value;
            cover.slope.z += across.value * up.slope;
        }
    }
    return cover;
}

struct cover cover_of_tank(const struct tank *tank, vec3 point, float per_spacing) {
    struct cover sides = {0};
    if (depth_in_box(point, tank->low, tank->high, per_spacing) < BLUR) {
        const struct cover inside = blurred_box(point, tank->low, tank->high, per_spacing);
        sides = (struct cover){1 - inside.share, vec3_scale(inside.slope, -1)};
    }
    if (!tank->walls.columns)
        return sides;
    return cover_join(sides, cover_of_walls(&tank->walls, point, per_spacing));
}

struct cover cover_of_box(const struct rigid_box *box, vec3 point, float per_spacing) {
    const vec3 own = pose_point_in(&box->pose, point), low = vec3_scale(box->half_size, -1);
    if (depth_in_box(own, low, box->half_size, per_spacing) < -BLUR)
        return (struct cover){0};
    const struct cover cover = blurred_box(own, low, box->half_size, per_spacing);
    return (struct cover){cover.share, pose_direction_out(&box->pose, cover.slope)};
}
