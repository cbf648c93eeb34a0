#include "frame.h"
#include "kinetty/base/simd.h"

typedef double real;
typedef vdouble vreal;
typedef vlong vmask;

#define LANES VD_LANES
#define PULL_FACTOR 1
#define vr_load vd_load
#define vr_store vd_store
#define vr_splat vd_splat
#define vr_keep vd_keep
#define vr_sum vd_sum

SIMD_INLINE void convert(const struct gravity_job *job, size_t begin, size_t end,
                         double *const to[4]) {
    for (size_t i = begin; i < end; i++) {
        to[0][i] = job->bodies.x[i];
        to[1][i] = job->bodies.y[i];
        to[2][i] = job->bodies.z[i];
        to[3][i] = job->bodies.mass[i];
    }
}

/* 1 / r to 12 bits or more. Short of AVX-512, halving the exponent gives it within 3.5% (Lomont
 * 2003), and the binomial series of (1 - miss)^(-1/2) improves that. */
SIMD_INLINE vdouble rough_inverse(vdouble square) {
#if defined(SIMD_WIDE)
    return _mm512_rsqrt14_pd(square);
#else
    typedef uint64_t vbits __attribute__((vector_size(SIMD_BYTES)));
    const vdouble inverse = (vdouble)(0x5fe6eb50c7b537a9U - ((vbits)square >> 1));
    const vdouble miss = 1 - square * (inverse * inverse);
    return inverse + inverse * miss * (1.0 / 2 + 3.0 / 8 * miss);
#endif
}

/* 1 / r^3 to the last bit or two, by the binomial series of (1 - miss)^(-3/2). */
SIMD_INLINE vdouble pull_without_divider(vdouble square) {
    const vdouble inverse = rough_inverse(square);
    const vdouble inverse_square = inverse * inverse, cube = inverse * inverse_square;
    const vdouble miss = 1 - square * inverse_square;
    return cube +
           cube * miss * (3.0 / 2 + miss * (15.0 / 8 + miss * (35.0 / 16 + miss * (315.0 / 128))));
}

/* The divider is the bottleneck and does not widen, so the wider the set, the more rows go round.
 */
SIMD_INLINE vdouble pull_at(vdouble square, size_t row) {
    if (VD_LANES == 8 || (VD_LANES == 4 && row == 0))
        return pull_without_divider(square);
    return 1 / (square * vd_sqrt(square));
}

SIMD_INLINE vdouble depth_at(vdouble square) {
    return vd_keep(square > FRAME_MIN_DOUBLE_SQUARE, 1 / vd_sqrt(square));
}

#include "direct_tile.h"

const struct direct_kernels SIMD_EXPORT(direct_double_kernels) = {load, accelerate, binding, store};
