/* Random numbers that depend on a seed, a step and an item alone, so that neither the order of
 * threads nor a resumed run changes them. SplitMix64 (Steele, Lea and Flood 2014). */
#ifndef KINETTY_BASE_RANDOM_H
#define KINETTY_BASE_RANDOM_H

#include "kinetty/base/vec.h"

struct random {
    uint64_t state;
};

static inline uint64_t random_bits(struct random *random) {
    uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

static inline struct random random_stream(uint64_t seed, uint64_t step, uint64_t item) {
    struct random random = {seed};
    random.state = random_bits(&random) + step;
    random.state = random_bits(&random) + item;
    random.state = random_bits(&random);
    return random;
}

/* The order in which C evaluates arguments and initialisers is the compiler's choice: draw at
 * most once in an expression. */

/* In [0, 1). */
static inline double random_unit(struct random *random) {
    return (double)(random_bits(random) >> 11) * 0x1p-53;
}

static inline double random_between(struct random *random, double low, double high) {
    return low + (high - low) * random_unit(random);
}

static inline float random_float(struct random *random, float low, float high) {
    return (float)random_between(random, low, high);
}

static inline size_t random_below(struct random *random, size_t limit) {
    return (size_t)(random_bits(random) % limit);
}

/* Mean 0, standard deviation 1. */
static inline double random_normal(struct random *random) {
    const double radius = sqrt(-2 * log(1 - random_unit(random)));
    return radius * cos(2 * PI * random_unit(random));
}

static inline vec3 random_in_cube(struct random *random, float half_side) {
    const float x = random_float(random, -half_side, half_side);
    const float y = random_float(random, -half_side, half_side);
    return (vec3){x, y, random_float(random, -half_side, half_side)};
}

static inline vec3 random_direction(struct random *random) {
    const float z = random_float(random, -1, 1), angle = random_float(random, 0, 2 * PI_F);
    const float across = sqrtf(1 - z * z);
    return (vec3){across * cosf(angle), across * sinf(angle), z};
}

/* Smooth value noise between -1 and 1, with a new value at each unit of a finite `place`. */
static inline float random_noise(uint64_t seed, uint64_t item, double place) {
    struct random phase = random_stream(seed, UINT64_MAX, item);
    const double shifted = fmod(fabs(place), 1e15) + random_unit(&phase);
    struct random last = random_stream(~seed, (uint64_t)shifted, item);
    struct random next = random_stream(~seed, (uint64_t)shifted + 1, item);
    return lerp(random_float(&last, -1, 1), random_float(&next, -1, 1),
                smoothstep(0, 1, (float)(shifted - floor(shifted))));
}

#endif
