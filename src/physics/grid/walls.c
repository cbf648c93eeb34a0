#include "walls_kernels.h"

struct grid_boundary grid_boundary_uniform(float factor) {
    struct grid_boundary boundary = {.place = GRID_CENTER};
    for (int side = 0; side < GRID_SIDES; side++)
        boundary.factor[side] = factor;
    return boundary;
}

static struct grid_boundary level_except_where_open(const struct grid_walls *walls, float factor) {
    struct grid_boundary boundary = grid_boundary_uniform(1);
    for (int side = 0; side < GRID_SIDES; side++)
        if (walls->kind[side] == WALL_OPEN)
            boundary.factor[side] = factor;
    return boundary;
}

struct grid_boundary grid_boundary_carried(const struct grid_walls *walls) {
    struct grid_boundary boundary = level_except_where_open(walls, 0);
    if (walls->inflow)
        boundary.factor[SIDE_LEFT] = 0;
    return boundary;
}

struct grid_boundary grid_boundary_pressure(const struct grid_walls *walls) {
    return level_except_where_open(walls, -1);
}

struct grid_boundary grid_boundary_velocity(const struct grid_walls *walls, int axis) {
    struct grid_boundary boundary = grid_boundary_uniform(1);
    boundary.place = (enum grid_place)axis;
    boundary.inflow = axis == GRID_X ? walls->inflow : NULL;
    for (int side = 0; side < GRID_SIDES; side++) {
        if (side / 2 == axis) {
            boundary.sealed[side] = walls->kind[side] != WALL_OPEN;
        } else if (walls->kind[side] == WALL_NO_SLIP) {
            boundary.factor[side] = -1;
            boundary.offset[side] = 2 * walls->sliding[side][axis];
        }
    }
    return boundary;
}

void grid_fill_layer_ghosts(const struct grid *grid, const struct grid_boundary *boundary,
                            float *field, int k) {
    SIMD_KERNELS(walls_kernels)->fill_layer(grid, boundary, field, k);
}

void grid_fill_ghosts(const struct grid *grid, const struct grid_boundary *boundary, float *field) {
    for (int k = 0; k < grid_extent(grid, boundary->place, GRID_Z); k++)
        grid_fill_layer_ghosts(grid, boundary, field, k);
}

void grid_fill_velocity_ghosts(const struct grid *grid, const struct grid_walls *walls,
                               const struct grid_faces *velocity) {
    for (int axis = 0; axis < GRID_AXES; axis++) {
        const struct grid_boundary boundary = grid_boundary_velocity(walls, axis);
        grid_fill_ghosts(grid, &boundary, velocity->along[axis]);
    }
}
