/* What the projection needs of a coupling. J takes the bodies' velocities to the outflow that they
 * cause in each cell, and its transpose takes a pressure to the impulses on them. */
#ifndef KINETTY_PHYSICS_GRID_COUPLING_WORK_H
#define KINETTY_PHYSICS_GRID_COUPLING_WORK_H

#include "kinetty/base/dvec.h"
#include "kinetty/physics/grid_coupling.h"

struct motion {
    vec3 velocity, spin;
};

/* A copy as the last step left it: the state of a coupling. */
struct predicted_body {
    struct transform transform;
    struct motion motion;
    struct motion constraint; /* the acceleration that contacts and links are taken to give */
    float dt;                 /* of that step */
    float present, free;      /* 0 or 1 */
};

struct grid_coupled_body {
    struct motion unforced;          /* what it would have by now without the fluid */
    struct motion acceleration;      /* by everything but the fluid */
    float mass_ratio, inertia_ratio; /* the true ones over the copy's */
    dvec push, twist;                /* the impulses of the pressure that was last tried */
    struct motion response;          /* to them */
};

struct coupling_work {
    struct predicted_body *predicted;
    struct grid_coupled_body *coupled;
};

/* J M^-1 J^T p, as an extra_term of the multigrid whose context is a coupling. */
double coupling_add_response(const void *context, const float *p, const float *unknown,
                             float *image);

/* Pushes the copies, and updates the velocity of their voxels. */
void coupling_apply_pressure(struct grid_coupling *coupling, const float *p);

/* Spends the impulses of the free copies on their velocities. */
void coupling_apply_impulses(struct grid_coupling *coupling);

#endif
