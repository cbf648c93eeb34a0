#include "cover.h"

#include "wall_axis.h"

static struct profile block_profile(struct wall_axis axis, int block, float position,
                                    float per_spacing) {
    return slab(position, wall_axis_edge(axis, block), wall_axis_edge(axis, block + 1),
                per_spacing);
}

struct cover cover_of_walls(const struct wall_map *walls, vec3 point, float per_spacing) {
    const struct wall_axis x = wall_axis_x(walls), z = wall_axis_z(walls);
    const float reach = COVER_BLUR / per_spacing;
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
