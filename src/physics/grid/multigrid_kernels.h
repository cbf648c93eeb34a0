#ifndef KINETTY_PHYSICS_GRID_MULTIGRID_KERNELS_H
#define KINETTY_PHYSICS_GRID_MULTIGRID_KERNELS_H

#include "kinetty/base/simd_choice.h"
#include "multigrid.h"

enum { BOTH_COLORS = -1 };

/* A is the level's operator and D its diagonal. The next coarser level follows it in memory. */
struct multigrid_job {
    const struct multigrid_level *level;
    const float *from;
    float *to;
    float weight;
    int color;
};

/* Tasks over the level's layers, or over the coarser level's if they say so. */
struct multigrid_kernels {
    pool_task *invert_diagonal;
    pool_task *coarsen_operator;  /* coarser layers */
    pool_task *restrict_residual; /* coarser layers: their right = the sums of right - A from */
    pool_task *prolong;           /* to += the coarser solution */
    pool_task *begin_smoothing;   /* to = weight right / D */
    pool_sum_task *smooth;        /* to = from + weight (right - A from) / D; sums to . right */
    pool_task *take_guess;        /* solution = `to` where there are unknowns; to = 0 */
    pool_task *turn;              /* to = from + weight to */
    pool_sum_task *apply;         /* spare = A from; sums from . spare, from . right, right^2 */
    pool_sum_task *advance;       /* to += weight from; right -= weight spare; sums right^2 */
};

SIMD_DECLARE(struct multigrid_kernels, multigrid_kernels);

#endif
