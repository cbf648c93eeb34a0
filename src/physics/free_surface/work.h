/* What the parts of the free-surface solver share. None of it is state. */
#ifndef KINETTY_PHYSICS_FREE_SURFACE_WORK_H
#define KINETTY_PHYSICS_FREE_SURFACE_WORK_H

#include "kinetty/base/simd_choice.h"
#include "kinetty/physics/free_surface.h"

struct free_surface_work {
    struct pool *pool;
    struct projector *projector;
    struct grid_faces advected;
    float *scratch;
    float shortest_substep, elapsed; /* of this step */
};

/* One sub-step, as the kernels see it. */
struct surface_pass {
    const struct free_surface *water;
    const struct free_surface_substep *step;
    float dt, speed_limit;
};

/* Each runs over the layers of a surface_pass. */
struct surface_kernels {
    pool_task *accelerate;
    pool_task *invalidate_air_faces; /* marks those that the pressure has not set as GRID_UNKNOWN */
    pool_task *average_pressure;
    pool_max_task *max_speed; /* along any one axis */
};

SIMD_DECLARE(struct surface_kernels, surface_kernels);

#endif
