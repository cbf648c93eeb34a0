/* Vector operations beyond simd.h that the gravity kernels need, for *_simd.c files. */
#ifndef KINETTY_PHYSICS_GRAVITY_LANES_H
#define KINETTY_PHYSICS_GRAVITY_LANES_H

#include "kinetty/base/simd.h"

/* Unrolled, so that small arrays of vectors live in registers. */
#define EACH_AXIS _Pragma("GCC unroll 3") for (int axis = 0; axis < 3; axis++)

/* Lane n of the result is lane order[n] of the value. */
SIMD_INLINE vint vi_permute(vint value, vint order) {
#if defined(__AVX2__)
    return (vint)_mm256_permutevar8x32_epi32((__m256i)value, (__m256i)order);
#else
    return (vint){value[order[0]], value[order[1]], value[order[2]], value[order[3]]};
#endif
}

/* Reads four floats for each lane, from `base` + `stride` * index bytes, and transposes them. */
SIMD_INLINE void vf_load_records(const void *base, size_t stride, const int32_t *indices,
                                 vfloat fields[4]) {
    const float *record[VF_LANES];
#pragma GCC unroll 8
    for (int lane = 0; lane < VF_LANES; lane++)
        record[lane] = (const float *)((const char *)base + stride * (uint32_t)indices[lane]);
#if defined(SIMD_X86)
    vfloat rows[4];
#pragma GCC unroll 4
    for (int row = 0; row < 4; row++)
#if defined(__AVX2__)
        rows[row] = _mm256_set_m128(_mm_loadu_ps(record[row + 4]), _mm_loadu_ps(record[row]));
#else
        rows[row] = _mm_loadu_ps(record[row]);
#endif
    enum { LOW = 0x44, HIGH = 0xee, EVEN = 0x88, ODD = 0xdd };
    const vfloat low_01 = SIMD_X86(shuffle_ps)(rows[0], rows[1], LOW);
    const vfloat low_23 = SIMD_X86(shuffle_ps)(rows[2], rows[3], LOW);
    const vfloat high_01 = SIMD_X86(shuffle_ps)(rows[0], rows[1], HIGH);
    const vfloat high_23 = SIMD_X86(shuffle_ps)(rows[2], rows[3], HIGH);
    fields[0] = SIMD_X86(shuffle_ps)(low_01, low_23, EVEN);
    fields[1] = SIMD_X86(shuffle_ps)(low_01, low_23, ODD);
    fields[2] = SIMD_X86(shuffle_ps)(high_01, high_23, EVEN);
    fields[3] = SIMD_X86(shuffle_ps)(high_01, high_23, ODD);
#else
    vfloat rows[4];
    for (int row = 0; row < 4; row++)
        memcpy(&rows[row], record[row], sizeof rows[row]);
#pragma GCC unroll 4
    for (int field = 0; field < 4; field++)
        fields[field] = (vfloat){rows[0][field], rows[1][field], rows[2][field], rows[3][field]};
#endif
}

#endif
