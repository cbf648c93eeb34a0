/* A closed, upright tank, and the walls that may stand in it. */
#ifndef KINETTY_PHYSICS_TANK_H
#define KINETTY_PHYSICS_TANK_H

#include "kinetty/base/vec.h"

/* Blocks on a grid in x and z that reach from the tank's front to its back. */
struct wall_map {
    int columns, rows; /* 0 for no walls */
    float left, bottom;
    float block_width, block_height;
    uint8_t *solid; /* by row from the bottom, then by column; not 0 for a block. Not owned */
};

struct tank {
    vec3 low, high;
    struct wall_map walls;
};

/* False off the map. */
static inline bool wall_map_solid(const struct wall_map *walls, int column, int row) {
    return column >= 0 && column < walls->columns && row >= 0 && row < walls->rows &&
           walls->solid[row * walls->columns + column];
}

/* Whether the point is in the tank and in no wall. */
bool tank_holds(const struct tank *tank, vec3 point);

/* The part of tank_move that the walls do. */
vec3 wall_map_move(const struct wall_map *walls, vec3 from, vec3 to, float margin);

/* Where a move ends that slides along whatever it meets, `margin` away from it. No move is fast
 * enough to pass through a wall, and one that begins outside the tank ends inside. */
static inline vec3 tank_move(const struct tank *tank, vec3 from, vec3 to, float margin) {
    const vec3 gap = {margin, margin, margin};
    to = vec3_clamp(to, vec3_add(tank->low, gap), vec3_sub(tank->high, gap));
    return tank->walls.columns ? wall_map_move(&tank->walls, from, to, margin) : to;
}

#endif
