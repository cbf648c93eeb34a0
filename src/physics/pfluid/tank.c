#include "wall_axis.h"

bool tank_holds(const struct tank *tank, vec3 point) {
    const struct wall_map *walls = &tank->walls;
    const vec3 room = vec3_min(vec3_sub(point, tank->low), vec3_sub(tank->high, point));
    if (!(room.x >= 0 && room.y >= 0 && room.z >= 0))
        return false;
    return !walls->columns || !wall_map_solid(walls, wall_axis_block(wall_axis_x(walls), point.x),
                                              wall_axis_block(wall_axis_z(walls), point.z));
}

/* Along one line of blocks, up to the first solid one after the one in which the move begins. */
static float slide(const uint8_t *line, struct wall_axis axis, float from, float to, float margin) {
    const int way = to > from ? 1 : -1;
    const int last = wall_axis_block(axis, to + (float)way * margin);
    for (int block = wall_axis_block(axis, from) + way; way * (last - block) >= 0; block += way) {
        if (!wall_axis_has(axis, block) || !line[block * axis.stride])
            continue;
        /* Whatever has come round a corner to within the margin stays there: a jump back would
         * give it speed. */
        return way > 0 ? max_float(wall_axis_edge(axis, block) - margin, from)
                       : min_float(wall_axis_edge(axis, block + 1) + margin, from);
    }
    return to;
}

/* One axis after the other, so that blocks which touch only at a corner still hold water. */
vec3 wall_map_move(const struct wall_map *walls, vec3 from, vec3 to, float margin) {
    const struct wall_axis x = wall_axis_x(walls), z = wall_axis_z(walls);
    const int row = wall_axis_block(z, from.z);
    if (wall_axis_has(z, row))
        to.x = slide(walls->solid + row * z.stride, x, from.x, to.x, margin);
    const int column = wall_axis_block(x, to.x);
    if (wall_axis_has(x, column))
        to.z = slide(walls->solid + column, z, from.z, to.z, margin);
    return to;
}
