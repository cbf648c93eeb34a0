/* What a boid perceives of its neighbours, and how it steers by that. */
#ifndef KINETTY_PHYSICS_FLOCK_SENSE_H
#define KINETTY_PHYSICS_FLOCK_SENSE_H

#include "kinetty/base/simd_choice.h"
#include "kinetty/physics/flock.h"

/* Sums over the neighbours, where r leads from the boid to a neighbour whose velocity is v.
 *
 *                Reynolds, starling    Couzin
 *   away         -r / |r|^2            -r / |r| in the zone of repulsion
 *   along        v                     v in the zone of orientation
 *   toward       r                     r / |r| in the zone of attraction
 */
struct flock_percept {
    float count;
    vec3 away, along, toward;
};

struct flock_kernels {
    /* For the slots from `begin` to `end` of flock->sorted. */
    void (*sense)(const struct flock *flock, const struct flock_rule *rule, size_t begin,
                  size_t end, struct flock_percept *percepts);
};

SIMD_DECLARE(struct flock_kernels, flock_kernels);

/* Fills flock->cells and flock->sorted from the state. */
void flock_sort(struct flock *flock, struct pool *pool, float radius);

/* Gives the boid its new velocity and lean. */
void flock_steer(struct boid *boid, const struct flock_percept *percept,
                 const struct flock_rule *rule, const struct flock_world *world);

#endif
