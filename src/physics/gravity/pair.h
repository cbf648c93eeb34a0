/* The law of a single pair in single precision, for *_simd.c files. Both functions take the
 * softened square of the distance, in the units of frame.h. */
#ifndef KINETTY_PHYSICS_GRAVITY_PAIR_H
#define KINETTY_PHYSICS_GRAVITY_PAIR_H

#include "frame.h"
#include "kinetty/base/simd.h"

#define PAIR_PULL_FACTOR 1.5F

/* 1 / r^3, short of PAIR_PULL_FACTOR, which the caller applies once to a whole sum. One Newton step
 * on the cube of the estimate leaves an error below 1e-6. */
SIMD_INLINE vfloat pair_pull(vfloat square) {
    const vfloat inverse = vf_rsqrt_estimate(square), inverse_square = inverse * inverse;
    return (inverse * inverse_square) * (5.0F / 3 - square * inverse_square);
}

/* Leaves out the infinite energy of unsoftened bodies that coincide. */
SIMD_INLINE vfloat pair_if_apart(vfloat square, vfloat value) {
    return vf_keep(square > FRAME_MIN_SQUARE, value);
}

/* 1 / r. */
SIMD_INLINE vfloat pair_inverse(vfloat square) {
    const vfloat inverse = vf_rsqrt_estimate(square);
    return inverse * (1.5F - 0.5F * square * inverse * inverse);
}

SIMD_INLINE vfloat pair_depth(vfloat square) {
    return pair_if_apart(square, pair_inverse(square));
}

#endif
