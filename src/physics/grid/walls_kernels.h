#ifndef KINETTY_PHYSICS_GRID_WALLS_KERNELS_H
#define KINETTY_PHYSICS_GRID_WALLS_KERNELS_H

#include "kinetty/base/simd_choice.h"
#include "kinetty/physics/grid_walls.h"

struct walls_kernels {
    void (*fill_layer)(const struct grid *grid, const struct grid_boundary *boundary, float *field,
                       int k);
};

SIMD_DECLARE(struct walls_kernels, walls_kernels);

#endif
