#ifndef KINETTY_PHYSICS_GRID_MOMENTUM_KERNELS_H
#define KINETTY_PHYSICS_GRID_MOMENTUM_KERNELS_H

#include "kinetty/base/simd_choice.h"
#include "kinetty/physics/grid_momentum.h"

/* to = start + share * (advection of `advected` - pressure gradient)
 *            + viscous_rate * Laplacian of `diffused` - no_slip_rate * no_slip * (to - solid) */
struct momentum_stage {
    const struct momentum_step *step;
    struct grid_faces start, advected, diffused, to;
    float share; /* of the step */
    float viscous_rate, no_slip_rate;
};

/* Tasks over the layers of faces, whose context is a momentum_stage. */
struct momentum_kernels {
    pool_task *advance;
    pool_task *restore_gradient; /* adds back to `to` what `advance` took for the pressure */
    pool_max_task *max_speed;    /* of `start`: the sum over the axes */
};

SIMD_DECLARE_WIDE(struct momentum_kernels, momentum_kernels);

#endif
