/* Projection (Chorin 1968): subtracts the pressure gradient that leaves a flow free of divergence.
 * Solids enter as the open fraction of each face (Batty, Bertails and Bridson 2007), and a free
 * surface by the ghost-fluid condition p = 0 (Gibou, Fedkiw, Cheng and Kang 2002). */
#ifndef KINETTY_PHYSICS_GRID_PROJECT_H
#define KINETTY_PHYSICS_GRID_PROJECT_H

#include "kinetty/physics/grid_coupling.h"
#include "kinetty/physics/grid_walls.h"

enum pressure_method {
    PRESSURE_AUTO,         /* cosine transforms in an empty box, else multigrid */
    PRESSURE_GAUSS_SEIDEL, /* the textbook's 20 sweeps, which leave most of the divergence */
    PRESSURE_NONE,
};

/* How many fields a projector allocates at most, for grid_require. */
enum { PROJECTOR_FIELDS = 16 };

/* Work space for one grid and its walls. No result depends on an earlier projection. */
struct projector;

struct pressure_problem {
    struct grid_faces velocity; /* changed in place; it must be zero in closed walls */
    /* At cell centres: pressure * dt / (density * spacing), which is a speed. It comes in as the
     * first guess, so it is part of a checkpoint, and it is zero in air and in solids. */
    float *pressure;
    enum pressure_method method;

    /* The rest may be NULL, and their ghosts need not be filled. */
    const struct grid_faces *open;           /* the fraction of each face that no solid covers */
    const struct grid_faces *solid_velocity; /* given to faces that are shut; NULL for rest */
    const float *source;                     /* the divergence wanted in each cell, per unit time */
    /* Negative in the liquid. Open faces between two cells of air keep their velocity. */
    const float *level;
    /* Its solids give `open` and `solid_velocity`. Its bodies are pushed, and the free ones yield.
     */
    struct grid_coupling *coupling;
    /* The share of the divergence that multigrid may leave; 0 for under a thousandth. What is left
     * is in proportion to the fluid's weight, so it can swamp a slow motion. */
    float tolerance;
};

struct projection_result {
    /* The RMS over the fluid of the divergence less the source, after over before; 0 if there was
     * none before. A sealed box cannot swell, so there the source's mean is left out. */
    double divergence;
    int iterations;
};

/* NULL if the arena fails. */
struct projector *projector_create(const struct grid *grid, const struct grid_walls *walls,
                                   struct pool *pool, struct arena *arena);

struct projection_result grid_project(struct projector *projector,
                                      const struct pressure_problem *posed);

#endif
