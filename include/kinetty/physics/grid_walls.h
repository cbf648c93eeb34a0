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
};

/* One field's boundary condition: ghost = factor * (the entry beside it) + offset. */
struct grid_boundary {
    enum grid_place place;
    float factor[GRID_SIDES], offset[GRID_SIDES];
    bool sealed[GRID_SIDES]; /* the entries that lie in this wall are held at zero */
    bool given[GRID_SIDES];  /* these ghosts are left as the caller wrote them */
};

/* For a field at cell centres whose ghosts are all `factor` times their neighbours: 1 gives no
 * gradient across the walls, and 0 gives ghosts of zero. */
struct grid_boundary grid_boundary_uniform(float factor);

/* For something that the flow carries: there is none of it beyond an open wall. */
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
