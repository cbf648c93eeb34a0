/* A vec3 in each lane, for *_simd.c files. */
#ifndef KINETTY_BASE_SIMD_VEC_H
#define KINETTY_BASE_SIMD_VEC_H

#include "kinetty/base/simd.h"
#include "kinetty/base/vec.h"

typedef struct {
    vfloat x, y, z;
} vvec3;

SIMD_INLINE vvec3 vv_splat(vec3 a) {
    return (vvec3){vf_splat(a.x), vf_splat(a.y), vf_splat(a.z)};
}

SIMD_INLINE vvec3 vv_load(const float *x, const float *y, const float *z, size_t at) {
    return (vvec3){vf_load(x + at), vf_load(y + at), vf_load(z + at)};
}

SIMD_INLINE void vv_store(float *x, float *y, float *z, size_t at, vvec3 a) {
    vf_store(x + at, a.x);
    vf_store(y + at, a.y);
    vf_store(z + at, a.z);
}

SIMD_INLINE vvec3 vv_add(vvec3 a, vvec3 b) {
    return (vvec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

SIMD_INLINE vvec3 vv_sub(vvec3 a, vvec3 b) {
    return (vvec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

SIMD_INLINE vvec3 vv_scale(vvec3 a, vfloat factor) {
    return (vvec3){a.x * factor, a.y * factor, a.z * factor};
}

SIMD_INLINE vvec3 vv_add_scaled(vvec3 a, vvec3 b, vfloat factor) {
    return vv_add(a, vv_scale(b, factor));
}

SIMD_INLINE vvec3 vv_select(vint mask, vvec3 if_set, vvec3 if_clear) {
    return (vvec3){vf_select(mask, if_set.x, if_clear.x), vf_select(mask, if_set.y, if_clear.y),
                   vf_select(mask, if_set.z, if_clear.z)};
}

SIMD_INLINE vfloat vv_dot(vvec3 a, vvec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

SIMD_INLINE vvec3 vv_cross(vvec3 a, vvec3 b) {
    return (vvec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

SIMD_INLINE vfloat vv_length(vvec3 a) {
    return vf_sqrt(vv_dot(a, a));
}

SIMD_INLINE vint vv_is_zero(vvec3 a) {
    return vv_dot(a, a) == 0;
}

/* The zero vector stays zero. */
SIMD_INLINE vvec3 vv_normalize(vvec3 a) {
    const vfloat length = vv_length(a);
    return vv_scale(a, vf_keep(length > 0, 1 / length));
}

/* The zero vector points along x, for where some direction is needed. */
SIMD_INLINE vvec3 vv_direction(vvec3 a) {
    return vv_select(vv_is_zero(a), vv_splat((vec3){1, 0, 0}), vv_normalize(a));
}

/* `axis` is of unit length, or zero. */
SIMD_INLINE vvec3 vv_without_part_along(vvec3 a, vvec3 axis) {
    return vv_add_scaled(a, axis, -vv_dot(a, axis));
}

#endif
