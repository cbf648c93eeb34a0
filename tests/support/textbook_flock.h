/* What a boid perceives, by a plain loop over all the others: the reference for the kernel. */
#ifndef KINETTY_TESTS_TEXTBOOK_FLOCK_H
#define KINETTY_TESTS_TEXTBOOK_FLOCK_H

#include "kinetty/physics/flock.h"

/* Boids at random in a cube, with random headings and speeds of 0.5 to 1. */
void scatter_boids(struct flock *flock, uint64_t seed, float half_side);

/* The sums of struct flock_block, for one boid. */
struct percept {
    float count;
    vec3 away, along, toward;
    bool doubtful; /* a neighbour lies on a boundary, within rounding */
};

struct percept textbook_percept(const struct flock *flock, struct boid self,
                                const struct flock_rule *rule);

/* The kernel's largest difference from the plain loop, over every `stride`th boid, as a fraction
 * of the size of the sums. A neighbour too many or too few is a difference of at least 1. */
double flock_kernel_error(struct flock *flock, struct pool *pool, const struct flock_rule *rule,
                          size_t stride);

#endif
