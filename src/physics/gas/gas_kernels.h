#ifndef KINETTY_PHYSICS_GAS_KERNELS_H
#define KINETTY_PHYSICS_GAS_KERNELS_H

#include "kinetty/base/simd_choice.h"
#include "kinetty/physics/gas.h"
#include "kinetty/physics/grid_momentum.h"

#define PER_KILOKELVIN 1e-3F

/* In gas->curl, each slab has a ring of this many layers of this many fields. */
enum { CURL_RING = 3, CURL_FIELDS = 4 };

struct gas_job {
    const struct gas *gas;
    const struct gas_rules *rules;
    float gust[GRID_AXES]; /* a velocity to add everywhere */
    struct grid_faces to;  /* for the new velocity: with confinement, not the old one's fields */
};

/* to = kept * to + weight * from */
struct mix_job {
    const struct grid *grid;
    float *to;
    const float *from;
    float kept, weight;
};

/* Tasks over the layers of cells. */
struct gas_kernels {
    pool_task *react; /* fades, burns and cools the contents, and clears them from solids */
    pool_task *mix;   /* its context is a mix_job */
};

struct gas_force_kernels {
    pool_task *apply; /* over slabs of layers; its result does not depend on where they meet */
};

SIMD_DECLARE_WIDE(struct gas_kernels, gas_kernels);
SIMD_DECLARE_WIDE(struct gas_force_kernels, gas_force_kernels);

static inline void gas_mix(const struct gas *gas, struct mix_job job) {
    job.grid = &gas->setup.grid;
    pool_for(gas->pool, (size_t)job.grid->size[GRID_Z], grid_layer_grain(job.grid),
             SIMD_WIDE_KERNELS(gas_kernels)->mix, &job);
}

static inline enum advection_scheme gas_carrying_scheme(const struct gas_rules *rules) {
    return rules->advection == GAS_LINEAR ? ADVECTION_LINEAR : ADVECTION_MACCORMACK;
}

#endif
