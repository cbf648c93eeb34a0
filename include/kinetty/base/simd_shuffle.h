/* Gathers, and moves between the lanes of a vector. */
#ifndef KINETTY_BASE_SIMD_SHUFFLE_H
#define KINETTY_BASE_SIMD_SHUFFLE_H

#include "kinetty/base/simd.h"

/* Bit n is set if lane n of the mask is. */
SIMD_INLINE unsigned vi_bits(vint mask) {
#if defined(SIMD_WIDE)
    return _mm512_test_epi32_mask((__m512i)mask, (__m512i)mask);
#elif defined(SIMD_X86)
    return (unsigned)SIMD_X86(movemask_ps)((vfloat)mask);
#else
    return (unsigned)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
#endif
}

#ifndef SIMD_WIDE /* these are written for at most eight lanes */
/* Slow on many processors: prefer loads of contiguous runs. */
SIMD_INLINE vfloat vf_gather(const float *table, vint index) {
#if defined(__AVX2__)
    return _mm256_i32gather_ps(table, (__m256i)index, 4);
#else
    return (vfloat){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
#endif
}

/* The lanes whose bits vi_bits has set, in rising order. Any lane may follow them. */
struct lane_list {
    vint lanes;
    int32_t count;
};

SIMD_INLINE struct lane_list vi_list_lanes(unsigned bits) {
    /* For each mask of four lanes: their numbers, one to a hexadecimal digit, and how many. */
    static const uint32_t digits[] = {0x0, 0x0,  0x1,  0x10,  0x2,  0x20,  0x21,  0x210,
                                      0x3, 0x30, 0x31, 0x310, 0x32, 0x320, 0x321, 0x3210};
    static const int32_t counts[] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    const unsigned low = bits % 16, high = bits / 16;
    const uint32_t both = digits[low] | (digits[high] | 0x4444) << 4 * counts[low];
    return (struct lane_list){vi_splat((int32_t)both) >> 4 * vi_lanes() & (VF_LANES - 1),
                              counts[low] + counts[high]};
}

/* A fast gather from within one vector's worth of floats. */
SIMD_INLINE vfloat vf_load_lanes(const float *from, vint lanes) {
#if defined(__AVX2__)
    return _mm256_permutevar8x32_ps(vf_load(from), (__m256i)lanes);
#else
    return vf_gather(from, lanes);
#endif
}

/* Adds the sum of each of four vectors to its total, for the price of about two sums. */
SIMD_INLINE void vf_add_four_sums(float totals[4], vfloat a, vfloat b, vfloat c, vfloat d) {
#if defined(__AVX2__)
    const vfloat ab = _mm256_unpacklo_ps(a, b) + _mm256_unpackhi_ps(a, b);
    const vfloat cd = _mm256_unpacklo_ps(c, d) + _mm256_unpackhi_ps(c, d);
    const vfloat halves = _mm256_shuffle_ps(ab, cd, 0x44) + _mm256_shuffle_ps(ab, cd, 0xee);
    _mm_storeu_ps(totals, _mm256_castps256_ps128(halves) + _mm256_extractf128_ps(halves, 1) +
                              _mm_loadu_ps(totals));
#else
    const vfloat even = (vfloat){a[0], b[0], c[0], d[0]} + (vfloat){a[2], b[2], c[2], d[2]};
    const vfloat odd = (vfloat){a[1], b[1], c[1], d[1]} + (vfloat){a[3], b[3], c[3], d[3]};
    vf_store(totals, even + odd + vf_load(totals));
#endif
}

/* Lane n of the result is lane order[n] of the value. */
SIMD_INLINE vint vi_permute(vint value, vint order) {
#if defined(__AVX2__)
    return (vint)_mm256_permutevar8x32_epi32((__m256i)value, (__m256i)order);
#else
    return (vint){value[order[0]], value[order[1]], value[order[2]], value[order[3]]};
#endif
}

#endif

/* The sums of neighbouring lanes: a's in the lower half, and b's in the upper. */
SIMD_INLINE vfloat vf_pair_sums(vfloat a, vfloat b) {
#if defined(SIMD_WIDE)
    const vint even = 2 * vi_lanes();
    return _mm512_permutex2var_ps(a, (__m512i)even, b) +
           _mm512_permutex2var_ps(a, (__m512i)(even + 1), b);
#elif defined(__AVX2__)
    return (vfloat)_mm256_permute4x64_pd((__m256d)_mm256_hadd_ps(a, b), 0xd8);
#else
    return (vfloat){a[0], a[2], b[0], b[2]} + (vfloat){a[1], a[3], b[1], b[3]};
#endif
}

/* Lane n is the sum of vector n of the first `count`, and zero beyond. They lie `stride` apart. */
SIMD_INLINE vfloat vf_sums(const vfloat *vectors, int stride, int count) {
    vfloat sums[VF_LANES];
#pragma GCC unroll 16
    for (int i = 0; i < VF_LANES; i++)
        sums[i] = i < count ? vectors[(ptrdiff_t)i * stride] : vf_splat(0);
#pragma GCC unroll 4
    for (size_t width = VF_LANES / 2; width > 0; width /= 2)
#pragma GCC unroll 8
        for (size_t i = 0; i < width; i++)
            sums[i] = vf_pair_sums(sums[2 * i], sums[2 * i + 1]);
    return sums[0];
}

/* Reads four floats for each lane, from `base` + `stride` * index bytes, and transposes them. */
SIMD_INLINE void vf_load_records(const void *base, size_t stride, const int32_t *indices,
                                 vfloat fields[4]) {
    const float *record[VF_LANES];
#pragma GCC unroll 16
    for (int lane = 0; lane < VF_LANES; lane++)
        record[lane] = (const float *)((const char *)base + stride * (uint32_t)indices[lane]);
#if defined(SIMD_X86)
    vfloat rows[4];
#pragma GCC unroll 4
    for (int row = 0; row < 4; row++)
#if defined(SIMD_WIDE)
        rows[row] = _mm512_mask_broadcast_f32x4(
            _mm512_mask_broadcast_f32x4(
                _mm512_mask_broadcast_f32x4(_mm512_broadcast_f32x4(_mm_loadu_ps(record[row])),
                                            0x00f0, _mm_loadu_ps(record[row + 4])),
                0x0f00, _mm_loadu_ps(record[row + 8])),
            0xf000, _mm_loadu_ps(record[row + 12]));
#elif defined(__AVX2__)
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
