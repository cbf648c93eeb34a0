/* Each kernel works on layer k, and leaves the ghosts of `to` to its caller. */
#ifndef KINETTY_PHYSICS_LEVEL_KERNELS_H
#define KINETTY_PHYSICS_LEVEL_KERNELS_H

#include "kinetty/base/simd_choice.h"
#include "kinetty/physics/level_set.h"

struct level_pass {
    const struct grid *grid;
    const float *from;
    float *to;
    float amount; /* advection: dt over the spacing; the others: cells */
    /* A stage of advection gives `kept` of `start`, and the rest from an Euler step of `from`. */
    const struct grid_faces *velocity;
    const float *start;
    float kept;
};

typedef void level_kernel(const struct level_pass *pass, int k);

struct level_kernels {
    level_kernel *advect, *redistance, *swell;
    struct level_measure (*measure)(const struct level_set *level, const float *room, int k);
};

SIMD_DECLARE(struct level_kernels, level_kernels);

#endif
