/* The sums over one particle's neighbours. Distances in the results are in spacings. */
#ifndef KINETTY_PHYSICS_PFLUID_KERNELS_H
#define KINETTY_PHYSICS_PFLUID_KERNELS_H

#include "kinetty/base/simd_choice.h"
#include "kinetty/physics/neighbors.h"

/* Twice as many as in water at rest. A list takes up to PAIR_ROOM entries while it is made. */
enum { PAIR_LIMIT = 56, PAIR_ROOM = PAIR_LIMIT + 2 * SIMD_MAX_LANES };

/* The smoothing kernel is Wendland's, (1 - q)^4 (1 + 4q) with q = r / SMOOTHING_REACH, under which
 * particles do not clump (Dehnen and Aly 2012). It is scaled so that a cubic lattice sums to 1. */
#define SMOOTHING_REACH 2.0F
#define SMOOTHING_PEAK 0.40408F

/* A position and one more number, so that a neighbour is one load. */
struct tagged_point {
    vec3 at;
    float tag;
};

/* The slots near one particle, its own among them. That one also pads the list to whole vectors. */
struct pair_list {
    const int32_t *slots;
    int32_t count, self;
};

struct density_sums {
    float density;
    vec3 slope;          /* the gradient of the density as the particle itself moves */
    float slope_squares; /* the squared gradients as each neighbour moves */
};

struct blend_sums {
    vec3 move;      /* the neighbours' moves less its own, weighted by the kernel */
    float approach; /* the same for how much nearer they came, squared; none for moving apart */
};

struct contact_sums {
    vec3 overlap; /* of each ball that it touches, pointing away from that ball */
    vec3 closing; /* how much nearer each of them came, in the same directions */
    float total_overlap, contacts;
};

/* `now` holds where the particles are, and `before` where they began the sub-step. */
struct pfluid_kernels {
    /* Lists, in rising order, the first PAIR_LIMIT or so slots within the radius of `self`. */
    struct pair_list (*find_pairs)(const struct neighbors *cells, const struct neighbor_run *runs,
                                   int32_t self, int32_t *slots);
    struct density_sums (*density)(const struct tagged_point *now, struct pair_list pairs,
                                   float per_spacing);
    /* The push of the pressures in the tags. */
    vec3 (*push)(const struct tagged_point *now, struct pair_list pairs, float per_spacing);
    struct blend_sums (*blend)(const struct tagged_point *now, const struct tagged_point *before,
                               struct pair_list pairs, float per_spacing);
    struct contact_sums (*contacts)(const struct tagged_point *now,
                                    const struct tagged_point *before, struct pair_list pairs,
                                    float per_spacing);
};

SIMD_DECLARE(struct pfluid_kernels, pfluid_kernels);

#endif
