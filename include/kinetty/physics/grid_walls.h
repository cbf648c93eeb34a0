/* The six walls of a grid, and the ghost entries by which operators feel them. */
#ifndef KINETTY_PHYSICS_GRID_WALLS_H
#define KINETTY_PHYSICS_GRID_WALLS_H

#include "kinetty/physics/grid.h"

/* A side is 2 * axis, plus 1 for the high end. */
enum grid_side { SIDE_LEFT, SIDE_RIGHT, SIDE_FRONT, SIDE_BACK, SIDE_FLOOR, SIDE_TOP, GRID_SIDES };

/* Beyond an open wall the pressure is zero. */
enum wall_kind { WALL_FREE_SLIP, WALL_NO_SLIP, WALL_OPEN };

/* {0} is a closed box with free slip. */
struct grid_walls {
    enum wall_kind kind[GRID_SIDES];
    float sliding[GRID_SIDES][GRID_AXES]; /* the velocity of a no-slip wall in its own plane */
    /* If not NULL, the left wall, which is not open, lets fluid in at this speed: one for each row
     * of cells, by k and then j. The speeds may change between steps. */
    const float *inflow;
};

/* Whether the flow is that of the x-z plane: one cell thick, between walls that let it slip. */
static inline bool grid_is_flat(const struct grid *grid, const struct grid_walls *walls) {
    return grid->size[GRID_Y] == 1 && walls->kind[SIDE_FRONT] == WALL_FREE_SLIP &&
           walls->kind[SIDE_BACK] == WALL_FREE_SLIP;
}

static inline bool grid_has_open_wall(const struct grid_walls *walls) {
    for (int side = 0; side < GRID_SIDES; side++)
        if (walls->kind[side] == WALL_OPEN)
            return true;
    return false;
}

/* One field's boundary condition: ghost = factor * (the entry beside it) + offset. */
struct grid_boundary {
    enum grid_place place;
    float factor[GRID_SIDES], offset[GRID_SIDES];
    bool sealed[GRID_SIDES]; /* the entries that lie in this wall are held at zero */
    const float *inflow;     /* or, in the left wall, at these values */
    bool given[GRID_SIDES];  /* these ghosts are left as the caller wrote them */
};

/* For a field at cell centres whose ghosts are all `factor` times their neighbours: 1 gives no
 * gradient across the walls, and 0 gives ghosts of zero. */
struct grid_boundary grid_boundary_uniform(float factor);

/* For something that the flow carries: there is none of it beyond an open wall or an inflow. */
struct grid_boundary grid_boundary_carried(const struct grid_walls *walls);
struct grid_boundary grid_boundary_pressure(const struct grid_walls *walls);
struct grid_boundary grid_boundary_velocity(const struct grid_walls *walls, int axis);

void grid_fill_ghosts(const struct grid *grid, const struct grid_boundary *boundary, float *field);
void grid_fill_velocity_ghosts(const struct grid *grid, const struct grid_walls *walls,
                               const struct grid_faces *velocity);

/* The ghosts that follow from layer k alone, for a pool task that has just written that layer. */
void grid_fill_layer_ghosts(const struct grid *grid, const struct grid_boundary *boundary,
                            float *field, int k);

#endif
