/* Vectors. World space is right-handed with z up, in every scene and file. */
#ifndef KINETTY_BASE_VEC_H
#define KINETTY_BASE_VEC_H

#include "kinetty/base/common.h"

#include <math.h>

typedef struct {
    float x, y, z;
} vec3;

struct ray {
    vec3 origin;
    vec3 direction; /* of unit length */
};

/* The axes x, y and z are 0, 1 and 2. */
static inline float vec3_component(vec3 a, int axis) {
    return axis == 0 ? a.x : axis == 1 ? a.y : a.z;
}

static inline vec3 vec3_add(vec3 a, vec3 b) {
    return (vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vec3 vec3_sub(vec3 a, vec3 b) {
    return (vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline vec3 vec3_scale(vec3 a, float factor) {
    return (vec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline vec3 vec3_add_scaled(vec3 a, vec3 b, float factor) {
    return vec3_add(a, vec3_scale(b, factor));
}

static inline vec3 vec3_multiply(vec3 a, vec3 b) {
    return (vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

/* Of a box with these sides. */
static inline float vec3_volume(vec3 a) {
    return a.x * a.y * a.z;
}

static inline vec3 vec3_lerp(vec3 from, vec3 to, float t) {
    return vec3_add_scaled(from, vec3_sub(to, from), t);
}

static inline vec3 vec3_min(vec3 a, vec3 b) {
    return (vec3){min_float(a.x, b.x), min_float(a.y, b.y), min_float(a.z, b.z)};
}

static inline vec3 vec3_max(vec3 a, vec3 b) {
    return (vec3){max_float(a.x, b.x), max_float(a.y, b.y), max_float(a.z, b.z)};
}

static inline vec3 vec3_clamp(vec3 a, vec3 low, vec3 high) {
    return vec3_min(vec3_max(a, low), high);
}

static inline float vec3_dot(vec3 a, vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3 vec3_cross(vec3 a, vec3 b) {
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float vec3_length(vec3 a) {
    return sqrtf(vec3_dot(a, a));
}

static inline float vec3_distance(vec3 a, vec3 b) {
    return vec3_length(vec3_sub(a, b));
}

/* The zero vector stays zero. */
static inline vec3 vec3_normalize(vec3 a) {
    const float length = vec3_length(a);
    return length > 0 ? vec3_scale(a, 1 / length) : (vec3){0, 0, 0};
}

static inline vec3 vec3_limit(vec3 a, float longest) {
    const float square = vec3_dot(a, a);
    return square > longest * longest ? vec3_scale(a, longest / sqrtf(square)) : a;
}

static inline vec3 ray_at(struct ray ray, float distance) {
    return vec3_add_scaled(ray.origin, ray.direction, distance);
}

/* How far along the ray its nearest approach to the point lies. */
static inline float ray_nearest(struct ray ray, vec3 point) {
    return vec3_dot(vec3_sub(point, ray.origin), ray.direction);
}

/* From the ray to the point, at right angles to the ray. */
static inline vec3 ray_offset(struct ray ray, vec3 point) {
    return vec3_sub(point, ray_at(ray, ray_nearest(ray, point)));
}

/* Narrows the span of distances [*enter, *leave] to the part inside a box; false if none is. */
static inline bool ray_clip_to_box(struct ray ray, vec3 low, vec3 high, float *enter,
                                   float *leave) {
    const vec3 a = vec3_sub(low, ray.origin), b = vec3_sub(high, ray.origin), d = ray.direction;
    const vec3 at_low = {a.x / d.x, a.y / d.y, a.z / d.z};
    const vec3 at_high = {b.x / d.x, b.y / d.y, b.z / d.z};
    const vec3 first = vec3_min(at_low, at_high), last = vec3_max(at_low, at_high);
    *enter = max_float(first.x, max_float(first.y, max_float(first.z, *enter)));
    *leave = min_float(last.x, min_float(last.y, min_float(last.z, *leave)));
    return *enter < *leave;
}

#endif
