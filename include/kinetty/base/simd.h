/* Vectors of the native width, for *_simd.c files only. Arithmetic and comparisons are the
 * compiler's vector extensions (a comparison gives -1 or 0 in each lane); this is the rest,
 * apart from what moves values between lanes, which is in simd_shuffle.h. */
#ifndef KINETTY_BASE_SIMD_H
#define KINETTY_BASE_SIMD_H

#include "kinetty/base/simd_choice.h"

#include <math.h>
#include <string.h>

#define SIMD_JOIN(name, set) name##_##set
#define SIMD_EXPAND(name, set) SIMD_JOIN(name, set)
#define SIMD_EXPORT(name) SIMD_EXPAND(name, SIMD_SET)
#define SIMD_INLINE static inline __attribute__((always_inline))

#if defined(SIMD_WIDE)
#include <immintrin.h>
#define SIMD_BYTES 64
#define SIMD_X86(operation) _mm512_##operation
#elif defined(__AVX2__)
#include <immintrin.h>
#define SIMD_BYTES 32
#define SIMD_X86(operation) _mm256_##operation
#elif defined(__SSE2__)
#include <emmintrin.h>
#define SIMD_BYTES 16
#define SIMD_X86(operation) _mm_##operation
#elif defined(__aarch64__)
#include <arm_neon.h>
#define SIMD_BYTES 16
#define SIMD_NEON
#else
#define SIMD_BYTES 16
#endif

enum { VF_LANES = SIMD_BYTES / 4, VD_LANES = SIMD_BYTES / 8 };

typedef float vfloat __attribute__((vector_size(SIMD_BYTES)));
typedef int32_t vint __attribute__((vector_size(SIMD_BYTES)));
typedef double vdouble __attribute__((vector_size(SIMD_BYTES)));
typedef int64_t vlong __attribute__((vector_size(SIMD_BYTES)));

/* Loads and stores need no alignment. These types, unlike memcpy, tell the compiler that a store
 * of floats cannot change a pointer or an index. */
typedef float vfloat_unaligned __attribute__((vector_size(SIMD_BYTES), aligned(4)));
typedef int32_t vint_unaligned __attribute__((vector_size(SIMD_BYTES), aligned(4)));
typedef double vdouble_unaligned __attribute__((vector_size(SIMD_BYTES), aligned(8)));

SIMD_INLINE vfloat vf_load(const float *from) {
    return *(const vfloat_unaligned *)from;
}

SIMD_INLINE void vf_store(float *to, vfloat value) {
    *(vfloat_unaligned *)to = value;
}

/* For an array that is padded to SIMD_MAX_LANES only, with `left` floats to go before its padding:
 * a wide vector then stores just its lower half. */
SIMD_INLINE void vf_store_padded(float *to, vfloat value, ptrdiff_t left) {
#ifdef SIMD_WIDE
    if (left <= SIMD_MAX_LANES) {
        _mm256_storeu_ps(to, _mm512_castps512_ps256(value));
        return;
    }
#endif
    (void)left;
    vf_store(to, value);
}

/* Likewise, where another thread may be writing to what follows. */
SIMD_INLINE vfloat vf_load_padded(const float *from, ptrdiff_t left) {
#ifdef SIMD_WIDE
    if (left <= SIMD_MAX_LANES)
        return _mm512_zextps256_ps512(_mm256_loadu_ps(from));
#endif
    (void)left;
    return vf_load(from);
}

SIMD_INLINE vint vi_load(const int32_t *from) {
    return *(const vint_unaligned *)from;
}

SIMD_INLINE void vi_store(int32_t *to, vint value) {
    *(vint_unaligned *)to = value;
}

SIMD_INLINE vdouble vd_load(const double *from) {
    return *(const vdouble_unaligned *)from;
}

SIMD_INLINE void vd_store(double *to, vdouble value) {
    *(vdouble_unaligned *)to = value;
}

SIMD_INLINE vfloat vf_splat(float value) {
    return value - (vfloat){0};
}

SIMD_INLINE vint vi_splat(int32_t value) {
    return value - (vint){0};
}

SIMD_INLINE vdouble vd_splat(double value) {
    return value - (vdouble){0};
}

/* 0, 1, 2, ... */
SIMD_INLINE vint vi_lanes(void) {
    static const int32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return vi_load(numbers);
}

SIMD_INLINE vfloat vf_from_int(vint value) {
    return __builtin_convertvector(value, vfloat);
}

/* Rounds towards zero. */
SIMD_INLINE vint vi_from_float(vfloat value) {
    return __builtin_convertvector(value, vint);
}

/* The value where the mask is set, and zero elsewhere. */
SIMD_INLINE vfloat vf_keep(vint mask, vfloat value) {
    return (vfloat)(mask & (vint)value);
}

SIMD_INLINE vdouble vd_keep(vlong mask, vdouble value) {
    return (vdouble)(mask & (vlong)value);
}

SIMD_INLINE vfloat vf_select(vint mask, vfloat if_set, vfloat if_clear) {
#if SIMD_BYTES == 32
    return _mm256_blendv_ps(if_clear, if_set, (vfloat)mask);
#else
    return (vfloat)((mask & (vint)if_set) | (~mask & (vint)if_clear));
#endif
}

SIMD_INLINE vfloat vf_abs(vfloat value) {
    return (vfloat)((vint)value & INT32_MAX);
}

/* These two give b if either is NaN. */
SIMD_INLINE vfloat vf_min(vfloat a, vfloat b) {
#ifdef SIMD_X86
    return SIMD_X86(min_ps)(a, b);
#else
    return vf_select(a < b, a, b);
#endif
}

SIMD_INLINE vfloat vf_max(vfloat a, vfloat b) {
#ifdef SIMD_X86
    return SIMD_X86(max_ps)(a, b);
#else
    return vf_select(a > b, a, b);
#endif
}

/* NaN becomes low, so that the result is always safe to turn into an index. */
SIMD_INLINE vfloat vf_clamp(vfloat value, vfloat low, vfloat high) {
    return vf_min(vf_max(value, low), high);
}

SIMD_INLINE vfloat vf_lerp(vfloat from, vfloat to, vfloat t) {
    return from + (to - from) * t;
}

SIMD_INLINE vfloat vf_sqrt(vfloat value) {
#if defined(SIMD_X86)
    return SIMD_X86(sqrt_ps)(value);
#elif defined(SIMD_NEON)
    return vsqrtq_f32(value);
#else
    for (int lane = 0; lane < VF_LANES; lane++)
        value[lane] = sqrtf(value[lane]);
    return value;
#endif
}

SIMD_INLINE vdouble vd_sqrt(vdouble value) {
#if defined(SIMD_X86)
    return SIMD_X86(sqrt_pd)(value);
#elif defined(SIMD_NEON)
    return vsqrtq_f64(value);
#else
    for (int lane = 0; lane < VD_LANES; lane++)
        value[lane] = sqrt(value[lane]);
    return value;
#endif
}

/* 1 / sqrt(value) to about 12 bits. The bits differ between makes of processor. */
SIMD_INLINE vfloat vf_rsqrt_estimate(vfloat value) {
#if defined(SIMD_WIDE)
    return _mm512_rsqrt14_ps(value);
#elif defined(SIMD_X86)
    return SIMD_X86(rsqrt_ps)(value);
#elif defined(SIMD_NEON)
    const vfloat rough = vrsqrteq_f32(value);
    return rough * vrsqrtsq_f32(value * rough, rough);
#else
    return 1 / vf_sqrt(value);
#endif
}

SIMD_INLINE float vf_sum(vfloat value) {
#if defined(SIMD_WIDE)
    return _mm512_reduce_add_ps(value);
#elif defined(__AVX2__)
    __m128 half = _mm256_castps256_ps128(value) + _mm256_extractf128_ps(value, 1);
    half += _mm_movehl_ps(half, half);
    return half[0] + half[1];
#else
    return (value[0] + value[2]) + (value[1] + value[3]);
#endif
}

SIMD_INLINE double vd_sum(vdouble value) {
#if defined(SIMD_WIDE)
    return _mm512_reduce_add_pd(value);
#else
    double sum = value[0];
    for (int lane = 1; lane < VD_LANES; lane++)
        sum += value[lane];
    return sum;
#endif
}

SIMD_INLINE float vf_largest(vfloat value) {
#if defined(SIMD_WIDE)
    return _mm512_reduce_max_ps(value);
#elif defined(__AVX2__)
    __m128 half = _mm_max_ps(_mm256_castps256_ps128(value), _mm256_extractf128_ps(value, 1));
    half = _mm_max_ps(half, _mm_movehl_ps(half, half));
    return max_float(half[1], half[0]);
#else
    float largest = value[0];
    for (int lane = 1; lane < VF_LANES; lane++)
        largest = max_float(value[lane], largest);
    return largest;
#endif
}

SIMD_INLINE vfloat vf_floor(vfloat value) {
#if defined(SIMD_WIDE)
    return _mm512_floor_ps(value);
#elif SIMD_BYTES == 32
    return _mm256_floor_ps(value);
#else
    const vint whole = vi_from_float(value);
    return vf_from_int(whole + (vf_from_int(whole) > value));
#endif
}

#endif
