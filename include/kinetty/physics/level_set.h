/* A surface held as the signed distance to it (Osher and Sethian 1988), at the centres of a grid's
 * cells. Distances, areas and volumes are in cells; the distance is negative inside, and is cut off
 * at LEVEL_BAND so that cells far from the surface cost almost nothing. The surface meets the
 * walls at right angles. */
#ifndef KINETTY_PHYSICS_LEVEL_SET_H
#define KINETTY_PHYSICS_LEVEL_SET_H

#include "kinetty/physics/grid.h"

#define LEVEL_BAND 5.0F

/* The most cells that one advection may move, summed over the three axes. */
#define LEVEL_COURANT 1.2F

enum { LEVEL_SET_FIELDS = 3, LEVEL_SET_MAX_ROW = 1024 };

struct level_set {
    const struct grid *grid; /* at most LEVEL_SET_MAX_ROW cells along x */
    struct pool *pool;
    float *distance;
    float *spare[2];
};

/* With nothing inside. After a failure, see arena_check. */
struct level_set level_set_make(const struct grid *grid, struct pool *pool, struct arena *arena);

/* The signed distance to a shape from a point in grid coordinates. */
typedef float level_shape(const void *shape, vec3 point);

/* Adds a shape to the inside. */
void level_set_unite(struct level_set *level, level_shape *distance_to, const void *shape);

/* After `distance` has been written from outside this module. */
void level_set_fill_ghosts(struct level_set *level);

/* Carries the surface along a flow: fifth-order WENO-Z differences (Borges, Carmona, Costa and Don
 * 2008) in third-order Runge-Kutta steps (Shu and Osher 1988). */
void level_set_advect(struct level_set *level, const struct grid_faces *velocity, float dt);

/* Restores the slope of 1 over a further `reach` cells from the surface, at most a half, after
 * Sussman, Smereka and Osher 1994. Cells beside the surface are only rescaled, which keeps it
 * nearly in place (Russo and Smereka 2000). */
void level_set_redistance(struct level_set *level, float reach);

/* Moves the whole surface outwards by a fraction of a cell. */
void level_set_swell(struct level_set *level, float by);

struct level_measure {
    double volume, area;
};

/* `room` is the fraction of each cell that counts, or NULL for all of it. */
struct level_measure level_set_measure(const struct level_set *level, const float *room);

/* How much of a cell is inside. */
static inline float level_set_fill(float distance) {
    return saturate(0.5F - distance);
}

/* From a cell inside, how far along an axis the surface first lies, in grid coordinates: the far
 * wall if there is none, and the cell's low face if the cell is outside. */
float level_set_crossing(const struct level_set *level, const int cell[GRID_AXES], int axis);

#endif
