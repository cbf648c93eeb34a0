/* The sum over all pairs, each visited once (Newton's third law). The bodies are cut into blocks,
 * and a tile is all pairs between two blocks. */
#ifndef KINETTY_PHYSICS_GRAVITY_DIRECT_H
#define KINETTY_PHYSICS_GRAVITY_DIRECT_H

#include "frame.h"
#include "kinetty/base/simd_choice.h"

size_t direct_bytes(size_t capacity);

/* `memory` holds direct_bytes. */
void direct_evaluate(const struct gravity_job *job, enum gravity_precision precision, void *memory);

struct direct {
    const struct gravity_job *job;
    void *memory;  /* DIRECT_ARRAYS arrays of float or of double */
    size_t stride; /* elements from one array to the next */
};

enum { DIRECT_MASS = 3, DIRECT_ACCELERATION = 4, DIRECT_ARRAYS = 7 };

/* `begin` is a multiple of SIMD_MAX_WIDE_LANES. Massless bodies fill the last vector. */
struct body_block {
    size_t begin, end;
};

/* In a tile, the two blocks are the same or do not overlap. */
struct direct_kernels {
    void (*load)(const struct direct *direct, struct body_block block);
    void (*accelerate)(const struct direct *direct, struct body_block rows,
                       struct body_block columns);
    double (*binding)(const struct direct *direct, struct body_block rows,
                      struct body_block columns);
    void (*store)(const struct direct *direct, struct body_block block);
};

SIMD_DECLARE_WIDE(struct direct_kernels, direct_single_kernels);
SIMD_DECLARE_WIDE(struct direct_kernels, direct_double_kernels);

#endif
