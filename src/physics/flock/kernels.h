/* The stages of a step, through which a block of boids passes: sense, find_steering, steer, move.
 */
#ifndef KINETTY_PHYSICS_FLOCK_KERNELS_H
#define KINETTY_PHYSICS_FLOCK_KERNELS_H

#include "kinetty/base/simd_choice.h"
#include "kinetty/physics/flock.h"

enum { FLOCK_BLOCK = 128 }; /* about 15 microseconds of work */

struct flock_vectors {
    float x[FLOCK_BLOCK], y[FLOCK_BLOCK], z[FLOCK_BLOCK];
};

/* The slots from `begin` to `end`. Kernels work on whole vectors, so `begin` is a multiple of the
 * lanes, and after the last boid they read and write the arrays' padding. */
struct flock_block {
    size_t begin, end;
    /* Sums over the neighbours, where r leads from the boid to a neighbour whose velocity is v.
     *
     *                Reynolds, starling    Couzin
     *   away         -r / |r|^2            -r / |r| in the zone of repulsion
     *   along        v                     v in the zone of orientation
     *   toward       r                     r / |r| in the zone of attraction */
    float count[FLOCK_BLOCK];
    struct flock_vectors away, along, toward;
    struct flock_vectors steering; /* of the world */
};

struct flock_sense_kernels {
    /* Fills in the block's sums. */
    void (*sense)(const struct flock *flock, const struct flock_rule *rule,
                  struct flock_block *block);
};

struct flock_steer_kernels {
    /* Writes the state's velocity and lean. */
    void (*steer)(struct flock *flock, const struct flock_rule *rule, float world_size,
                  const struct flock_block *block);
};

struct flock_world_kernels {
    void (*find_steering)(const struct flock *flock, const struct flock_world *world,
                          struct flock_block *block);
    /* Writes the state's position, and wraps it round. */
    void (*move)(struct flock *flock, const struct flock_world *world, float dt,
                 const struct flock_block *block);
};

SIMD_DECLARE(struct flock_sense_kernels, flock_sense_kernels);
SIMD_DECLARE(struct flock_steer_kernels, flock_steer_kernels);
SIMD_DECLARE(struct flock_world_kernels, flock_world_kernels);

/* obstacles.c: after `find_steering`, after `steer` and after `move`. */
void flock_avoid_solids(struct flock *flock, const struct flock_world *world,
                        struct flock_block *block);
void flock_stop_at_solids(struct flock *flock, const struct flock_world *world,
                          const struct flock_rule *rule, struct flock_block *block);
void flock_leave_solids(struct flock *flock, const struct flock_world *world,
                        struct flock_block *block);

/* Fills flock->cells and flock->sorted from the state. */
void flock_sort(struct flock *flock, struct pool *pool, float radius);

#endif
