/* Two-way coupling of rigid bodies with a grid's fluid, after Batty, Bertails and Bridson 2007: the
 * pressure and the bodies' velocities are solved together, so a body may be far lighter than the
 * fluid. Nothing computes buoyancy or added mass; both follow from the pressure.
 *
 * Another engine moves the bodies. Through one step, the fluid works on predicted copies of them:
 *
 *     grid_coupling_begin_step
 *     in each sub-step: grid_coupling_drift, viscosity (on `bodies`), grid_coupling_accelerate,
 *                       grid_project with this coupling
 *     grid_coupling_end_step
 */
#ifndef KINETTY_PHYSICS_GRID_COUPLING_H
#define KINETTY_PHYSICS_GRID_COUPLING_H

#include "kinetty/physics/grid_solids.h"

struct coupling_step {
    float dt;
    vec3 gravity;
    float density;      /* the fluid's */
    float viscosity;    /* kinematic */
    const float *level; /* negative in a liquid; NULL if the fluid is everywhere */
    float advected;     /* the thickness of fluid that advection, if explicit, ties to a body */
};

/* The arena owns the memory. */
struct grid_coupling {
    struct grid_solids *solids; /* the voxels of `bodies` */
    struct body_list bodies;    /* the copies; add the fluid's other impulses to these */
    float cell_mass;            /* of a cell of fluid */
    struct coupling_work *work;
};

/* For these bodies, whose number stays. NULL if the arena fails. */
struct grid_coupling *grid_coupling_create(const struct grid *grid, struct body_list bodies,
                                           struct pool *pool, struct arena *arena);

void grid_coupling_begin_step(struct grid_coupling *coupling, struct body_list bodies,
                              struct coupling_step step);

/* Moves the copies, and voxelises them. */
void grid_coupling_drift(struct grid_coupling *coupling, float dt);

/* For a fluid with weight, before grid_coupling_accelerate. Between a wall and the nearest cells'
 * centres the pressure is hydrostatic, and no projection sees that. Without it, a body that lay on
 * the floor would lack half a cell of its buoyancy. */
void grid_coupling_add_wall_pressure(struct grid_coupling *coupling, struct coupling_step step);

/* For a liquid, after grid_project, which takes the pressure of the cells along a wall to act
 * behind the bodies there too. This takes it back where a fixed body leaves no gap. */
void grid_coupling_seal_walls(struct grid_coupling *coupling, const float *pressure);

/* Applies gravity, the forces of contacts and links, and the impulses added to the copies. */
void grid_coupling_accelerate(struct grid_coupling *coupling, float dt);

/* Adds all that the fluid did in this step to the impulse of each body, fixed ones too. */
void grid_coupling_end_step(struct grid_coupling *coupling, struct body_list bodies);

/* The fastest that a point of a body in the grid moves. */
float grid_coupling_top_speed(const struct grid_coupling *coupling, struct body_list bodies);

/* Forgets the last step: the copies become the bodies as they are. */
void grid_coupling_reset(struct grid_coupling *coupling, struct body_list bodies);

/* After a visitor has filled the state, call grid_coupling_restore. */
void grid_coupling_visit(struct grid_coupling *coupling, struct state_visitor *visitor);
void grid_coupling_restore(struct grid_coupling *coupling, struct body_list bodies);

#endif
