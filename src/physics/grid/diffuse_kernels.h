#ifndef KINETTY_PHYSICS_GRID_DIFFUSE_KERNELS_H
#define KINETTY_PHYSICS_GRID_DIFFUSE_KERNELS_H

#include "kinetty/base/simd_choice.h"
#include "kinetty/physics/grid_diffuse.h"

/* Half a sweep: entries of one colour are relaxed and the others copied. Writing to a second field
 * keeps threads, and a vector's loads and stores, out of each other's way. */
struct diffuse_job {
    const struct grid *grid;
    const struct grid_boundary *boundary;
    float rate[GRID_AXES];
    float relaxation;
    int color;
    const float *old, *guess, *no_slip, *solid_velocity;
    float no_slip_rate;
    float *to;
};

enum { DIFFUSE_RED, DIFFUSE_BLACK };

/* Several sweeps in one pass through memory. Only the first half sweep reads the first guess. */
struct diffuse_pass {
    struct diffuse_job first_red, red, black;
    int halves, layers;
};

/* Split tiling, over slabs of at least 2 * halves layers. In a slab each half sweep stops one layer
 * further from its neighbours; the seam at its bottom then fills in what both have left. The result
 * is that of whole half sweeps in turn, wherever the seams lie. */
struct diffuse_kernels {
    pool_task *sweep_slab;
    pool_task *sweep_seam;
};

SIMD_DECLARE_WIDE(struct diffuse_kernels, diffuse_kernels);

#endif
