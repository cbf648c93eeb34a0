#include "extend_kernels.h"
#include "kinetty/physics/grid_lanes.h"

/* `outwards` leads to the four neighbours in other rows, or is 0 where a wall is in the way. */
SIMD_INLINE void spread_row(const struct extend_pass *pass, ptrdiff_t row, int count,
                            const ptrdiff_t outwards[4]) {
    const vfloat one = vf_splat(1), unreached = vf_splat(pass->unreached);
    for (int i = 0; i < count; i += VF_LANES) {
        const float *at = pass->from + row + i;
        const vint column = vi_lanes() + i;
        const vfloat here = vf_keep(lanes_inside(i, count), vf_load(at));
        const vint unknown = here == GRID_UNKNOWN;
        if (!vi_bits(unknown)) {
            vf_store(pass->to + row + i, here);
            continue;
        }
        const vfloat left = vf_load(at - 1), right = vf_load(at + 1);
        const vint left_known = (left != GRID_UNKNOWN) & (column > 0);
        const vint right_known = (right != GRID_UNKNOWN) & (column < count - 1);
        vfloat sum = vf_keep(left_known, left) + vf_keep(right_known, right);
        vint minus_count = left_known + right_known;
#pragma GCC unroll 4
        for (int n = 0; n < 4; n++) {
            const vfloat value = vf_load(at + outwards[n]);
            sum += vf_keep(value != GRID_UNKNOWN, value);
            minus_count += value != GRID_UNKNOWN;
        }
        const vfloat mean = sum / vf_max(vf_from_int(-minus_count), one);
        vf_store(pass->to + row + i,
                 vf_select(unknown, vf_select(minus_count < 0, mean, unreached), here));
    }
}

static void spread(void *context, struct pool_chunk chunk) {
    const struct extend_pass pass = *(const struct extend_pass *)context;
    const struct grid *grid = pass.extension->grid;
    const enum grid_place place = pass.extension->place;
    const int ny = grid_extent(grid, place, GRID_Y), nz = grid_extent(grid, place, GRID_Z);
    const ptrdiff_t y = grid->stride[GRID_Y], z = grid->stride[GRID_Z];
    for (int k = (int)chunk.begin; k < (int)chunk.end; k++) {
        for (int j = 0; j < ny; j++) {
            const ptrdiff_t outwards[4] = {j > 0 ? -y : 0, j < ny - 1 ? y : 0, k > 0 ? -z : 0,
                                           k < nz - 1 ? z : 0};
            spread_row(&pass, j * y + k * z, grid_extent(grid, place, GRID_X), outwards);
        }
    }
}

const struct extend_kernels SIMD_EXPORT(extend_kernels) = {spread};
