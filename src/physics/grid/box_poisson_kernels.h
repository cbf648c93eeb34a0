#ifndef KINETTY_PHYSICS_GRID_BOX_POISSON_KERNELS_H
#define KINETTY_PHYSICS_GRID_BOX_POISSON_KERNELS_H

#include "kinetty/base/simd_choice.h"
#include "kinetty/physics/grid_poisson.h"

/* Some of the modes along an axis. Both matrices have rows of `transform.pitch` floats. */
struct mode_set {
    int count;
    int slot;        /* where these modes, and the samples that they are made from, begin */
    float *analysis; /* by sample, then mode */
    float *shapes;   /* by mode, then sample */
};

/* Between two walls of one kind each mode is even or odd about the middle. Folding a line into
 * sums and differences then gives two transforms of half the size, and half the work. */
struct mode_transform {
    int length;
    int samples; /* in each set */
    int set_count;
    struct mode_set sets[2];
    int slots;
    ptrdiff_t pitch;
    double *eigenvalue; /* by slot */
};

struct box_poisson {
    struct grid grid;
    struct grid_boundary boundary;
    struct pool *pool;
    struct mode_transform x, y;
    float *pivot;  /* a field: the inverse pivots of the tridiagonal systems, by slot */
    float *sheets; /* two layers for each thread */
};

struct box_poisson_job {
    const struct box_poisson *poisson;
    float *field; /* the right-hand side, then its spectrum, then the solution */
};

struct box_poisson_kernels {
    pool_task *analyze;    /* over layers */
    pool_task *eliminate;  /* over the slots of y */
    pool_task *synthesize; /* over layers */
};

SIMD_DECLARE(struct box_poisson_kernels, box_poisson_kernels);

#endif
