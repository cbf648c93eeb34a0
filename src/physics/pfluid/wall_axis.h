/* One direction of a wall map, so that x and z share their code. */
#ifndef KINETTY_PHYSICS_WALL_AXIS_H
#define KINETTY_PHYSICS_WALL_AXIS_H

#include "kinetty/physics/tank.h"

struct wall_axis {
    float origin, size;
    int count, stride;
};

static inline struct wall_axis wall_axis_x(const struct wall_map *walls) {
    return (struct wall_axis){walls->left, walls->block_width, walls->columns, 1};
}

static inline struct wall_axis wall_axis_z(const struct wall_map *walls) {
    return (struct wall_axis){walls->bottom, walls->block_height, walls->rows, walls->columns};
}

/* -1 before the map and `count` beyond it. */
static inline int wall_axis_block(struct wall_axis axis, float position) {
    return (int)clamp_float((position - axis.origin) / axis.size + 1, 0, (float)axis.count + 1) - 1;
}

static inline bool wall_axis_has(struct wall_axis axis, int block) {
    return block >= 0 && block < axis.count;
}

/* Where a block begins. */
static inline float wall_axis_edge(struct wall_axis axis, int block) {
    return axis.origin + (float)block * axis.size;
}

#endif
