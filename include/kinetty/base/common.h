/* The standard types that every module uses, and a few small helpers. */
#ifndef KINETTY_BASE_COMMON_H
#define KINETTY_BASE_COMMON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

#define PI 3.14159265358979323846
#define PI_F ((float)PI)

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high) {
    return min_int(max_int(value, low), high);
}

static inline size_t min_size(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t max_size(size_t a, size_t b) {
    return a > b ? a : b;
}

static inline size_t round_up(size_t value, size_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

/* Unlike fminf and fmaxf these are one instruction. They give b if either is NaN. */
static inline float min_float(float a, float b) {
    return a < b ? a : b;
}

static inline float max_float(float a, float b) {
    return a > b ? a : b;
}

/* NaN becomes low, so that the result is always safe to turn into an index. */
static inline float clamp_float(float value, float low, float high) {
    return min_float(max_float(value, low), high);
}

static inline float saturate(float value) {
    return clamp_float(value, 0, 1);
}

static inline float lerp(float from, float to, float t) {
    return from + (to - from) * t;
}

static inline float smoothstep(float low, float high, float value) {
    const float t = saturate((value - low) / (high - low));
    return t * t * (3 - 2 * t);
}

static inline float radians(float degrees) {
    return degrees * (PI_F / 180);
}

#endif
