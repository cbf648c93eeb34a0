#ifndef KINETTY_PHYSICS_GRID_ADVECT_KERNELS_H
#define KINETTY_PHYSICS_GRID_ADVECT_KERNELS_H

#include "kinetty/base/simd_choice.h"
#include "kinetty/physics/grid_advect.h"

struct advect_job {
    const struct advection *advection;
    const struct grid_boundary *boundary;
    const float *from;
    const float *estimate; /* what `trace` made of `from`, for `correct` */
    float *to;
};

/* Tasks over layers, whose context is an advect_job. */
struct advect_kernels {
    pool_task *trace, *correct;
};

SIMD_DECLARE_WIDE(struct advect_kernels, advect_kernels);

#endif
