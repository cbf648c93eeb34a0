#ifndef KINETTY_PHYSICS_EXTEND_KERNELS_H
#define KINETTY_PHYSICS_EXTEND_KERNELS_H

#include "kinetty/base/simd_choice.h"
#include "kinetty/physics/grid_extend.h"

struct extend_pass {
    const struct grid_extension *extension;
    const float *from;
    float *to;
    float unreached; /* for an entry with no known neighbour */
};

struct extend_kernels {
    pool_task *spread; /* over the layers of an extend_pass */
};

SIMD_DECLARE(struct extend_kernels, extend_kernels);

#endif
