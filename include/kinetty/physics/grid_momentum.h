/* The momentum equation without its pressure: what a step does to a velocity before it is
 * projected. Bodies are no-slip surfaces, and get the momentum that the fluid loses to them. */
#ifndef KINETTY_PHYSICS_GRID_MOMENTUM_H
#define KINETTY_PHYSICS_GRID_MOMENTUM_H

#include "kinetty/physics/grid_solids.h"
#include "kinetty/physics/grid_walls.h"

/* A flow this fast is no longer a model of anything, but it stays finite. */
#define GRID_MAX_SPEED 1000.0F

struct momentum_step {
    const struct grid *grid;
    struct pool *pool;
    const struct grid_walls *walls;
    float dt;
    float viscosity;          /* kinematic */
    struct grid_faces *spare; /* it changes places with the velocity */
    float *scratch;           /* a field */

    /* NULL for none. The bodies are those that were voxelised, or copies in the same order. */
    const struct grid_solids *solids;
    struct body_list bodies;
    float cell_mass;
    const float *level; /* negative in a liquid, which alone then acts on the bodies; or NULL */

    /* For grid_advance_momentum only. */
    struct grid_faces *second_spare;
    float *pressure; /* the last projection's, for a step of this length */
};

/* Viscosity alone, by implicit Euler. */
void grid_apply_viscosity(const struct momentum_step *step, struct grid_faces *velocity);

/* Advection and viscosity together, to second order in space and time. Fluxes are biased
 * upwind (Leonard 1979), and time advances by the three stages of Wicker and Skamarock 2002, with
 * Crank-Nicolson where viscosity is stiff. The stages feel the last pressure, so one projection is
 * enough (Le and Moin 1991), and a steady flow does not depend on the step. */
void grid_advance_momentum(const struct momentum_step *step, struct grid_faces *velocity);

/* The longest step that grid_advance_momentum can take with this velocity. */
float grid_momentum_max_dt(const struct momentum_step *step, const struct grid_faces *velocity);

#endif
