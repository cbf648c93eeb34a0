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

SIMD_INLINE vdouble pull_at(vdouble square) {
    return vd_keep(square != 0, 1 / (square * vd_sqrt(square)));
}

SIMD_INLINE vdouble depth_at(vdouble square) {
    return vd_keep(square != 0, 1 / vd_sqrt(square));
}

#include "direct_tile.h"

const struct direct_kernels SIMD_EXPORT(direct_double_kernels) = {load, accelerate, binding, store};
