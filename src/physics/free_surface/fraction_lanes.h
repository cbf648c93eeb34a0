/* What the kernels of the volume fraction share. For *_simd.c files only. */
#ifndef KINETTY_PHYSICS_FRACTION_LANES_H
#define KINETTY_PHYSICS_FRACTION_LANES_H

#include "fraction_kernels.h"
#include "kinetty/physics/grid_lanes.h"

SIMD_INLINE vfloat vf_saturate(vfloat value) {
    return vf_clamp(value, vf_splat(0), vf_splat(1));
}

/* See volume_fraction_capacity. */
SIMD_INLINE vfloat capacity_at(const struct grid_solids *solids, ptrdiff_t at) {
    if (!solids)
        return vf_splat(1);
    vfloat widest = {0};
#pragma GCC unroll 3
    for (int axis = 0; axis < GRID_AXES; axis++) {
        const float *open = solids->fluid_fraction.along[axis] + at;
        widest = vf_max(widest, vf_max(vf_load(open), vf_load(open + solids->grid.stride[axis])));
    }
    const vfloat own = vf_saturate(0.5F + vf_load(solids->distance + at));
    return vf_keep(widest > 0, vf_max(own, 0.5F * widest));
}

typedef vfloat cell_rule(const struct fraction_pass *pass, ptrdiff_t at, vint inside);

/* Writes layer k of `to`, and returns whether anything in it is not zero. */
SIMD_INLINE bool map_layer(const struct fraction_pass *shared, int k, cell_rule *rule) {
    const struct fraction_pass pass = *shared;
    const struct grid grid = *pass.liquid->grid;
    vint any = {0};
    for (int j = 0; j < grid.size[GRID_Y]; j++) {
        for (int i = 0; i < grid.size[GRID_X]; i += VF_LANES) {
            const ptrdiff_t at = grid_index(&grid, i, j, k);
            const vint inside = lanes_inside(i, grid.size[GRID_X]);
            const vfloat value = vf_keep(inside, rule(&pass, at, inside));
            vf_store(pass.to + at, value);
            any |= value != 0;
        }
    }
    return vi_bits(any);
}

#endif
