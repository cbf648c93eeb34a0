/* What the grid's kernels share. For *_simd.c files only. */
#ifndef KINETTY_PHYSICS_GRID_LANES_H
#define KINETTY_PHYSICS_GRID_LANES_H

#include "kinetty/base/simd_shuffle.h"
#include "kinetty/physics/grid.h"

/* The lanes of the vector at column i that lie inside a row of this width. */
SIMD_INLINE vint lanes_inside(int i, int width) {
    return vi_lanes() + i < width;
}

/* Stores the vector at column i of a row, with zeros in its padding. */
SIMD_INLINE void lanes_store_inside(float *to, vfloat value, int i, int width) {
    vf_store_padded(to, vf_keep(lanes_inside(i, width), value), width - i);
}

/* A grid outgrows the core's own cache, and a pass reads too many rows at once for the hardware to
 * foresee. This asks for the same place some layers further up, which may lie past the field. */
SIMD_INLINE void lanes_prefetch(const float *at, ptrdiff_t layer_stride, int layers) {
    __builtin_prefetch(at + layers * layer_stride, 0, 2);
}

/* The lanes of one colour of the checkerboard, in any vector of row (j, k). */
SIMD_INLINE vint lanes_of_color(int color, int j, int k) {
    return ((vi_lanes() + j + k) & 1) == color;
}

#ifndef SIMD_WIDE /* these are written for at most eight lanes */
SIMD_INLINE vfloat lanes_reversed(vfloat v) {
#if SIMD_BYTES == 32
    return (vfloat){v[7], v[6], v[5], v[4], v[3], v[2], v[1], v[0]};
#else
    return (vfloat){v[3], v[2], v[1], v[0]};
#endif
}

/* Each of the first VF_LANES / 2 values twice. */
SIMD_INLINE vfloat lanes_load_doubled(const float *from) {
    const vfloat v = vf_load(from);
#if SIMD_BYTES == 32
    return (vfloat){v[0], v[0], v[1], v[1], v[2], v[2], v[3], v[3]};
#else
    return (vfloat){v[0], v[0], v[1], v[1]};
#endif
}

/* Stores VF_LANES / 2 values: each even lane plus `odd_weight` times the lane after it. */
SIMD_INLINE void lanes_store_pairs(float *to, vfloat value, float odd_weight) {
#pragma GCC unroll 4
    for (int pair = 0; pair < VF_LANES / 2; pair++)
        to[pair] = value[2 * pair] + odd_weight * value[2 * pair + 1];
}
#endif

#endif
