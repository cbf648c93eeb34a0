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
    int colour;
    const float *old, *guess, *no_slip, *solid_velocity;
    float no_slip_rate;
    float *to;
};

enum { DIFFUSE_RED, DIFFUSE_BLACK };

/* One sweep, over a job for each colour. A slab leaves the black entries of its first and last
 * layer, which need the red ones of other slabs, for the seams. */
struct diffuse_kernels {
    pool_task *sweep_slab;
    pool_task *sweep_seams;
};

SIMD_DECLARE(struct diffuse_kernels, diffuse_kernels);

#endif
