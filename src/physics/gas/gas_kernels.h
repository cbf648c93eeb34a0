#ifndef KINETTY_PHYSICS_GAS_KERNELS_H
#define KINETTY_PHYSICS_GAS_KERNELS_H

#include "kinetty/base/simd_choice.h"
#include "kinetty/physics/gas.h"
#include "kinetty/physics/grid_momentum.h"

struct gas_job {
    const struct gas *gas;
    const struct gas_rules *rules;
    float gust[GRID_AXES]; /* a velocity to add everywhere */
};

/* to = kept * to + weight * from */
struct mix_job {
    const struct grid *grid;
    float *to;
    const float *from;
    float kept, weight;
};

/* Tasks over the layers of cells. Forces go through the gas's spare velocity, at cell centres. */
struct gas_kernels {
    pool_task *react;      /* fades, burns and cools the contents, and clears them from solids */
    pool_task *find_curl;  /* spare velocity = curl * spacing; scratch = its length */
    pool_task *confine;    /* spare velocity = the push that spins each eddy up again */
    pool_task *accelerate; /* over one more layer: adds that push, buoyancy and the gust */
    pool_task *mix;        /* its context is a mix_job */
};

SIMD_DECLARE(struct gas_kernels, gas_kernels);

static inline void gas_mix(const struct gas *gas, struct mix_job job) {
    job.grid = &gas->setup.grid;
    pool_for(gas->pool, (size_t)job.grid->size[GRID_Z], grid_layer_grain(job.grid),
             SIMD_KERNELS(gas_kernels)->mix, &job);
}

static inline enum advection_scheme gas_carrying_scheme(const struct gas_rules *rules) {
    return rules->advection == GAS_LINEAR ? ADVECTION_LINEAR : ADVECTION_MACCORMACK;
}

#endif
