/* The sums over neighbours, for a group of consecutive slots at a time. Each lane of a vector works
 * for one particle, so nothing is summed across lanes. Distances in the results are in spacings. */
#ifndef KINETTY_PHYSICS_PARTICLE_FLUID_KERNELS_H
#define KINETTY_PHYSICS_PARTICLE_FLUID_KERNELS_H

#include "kinetty/base/simd_choice.h"
#include "kinetty/physics/neighbors.h"

/* A particle in water at rest has 27 neighbours. A list is closed when it passes PAIR_LIMIT. */
enum { GROUP = SIMD_MAX_LANES, PAIR_LIMIT = 56, PAIR_CAPACITY = PAIR_LIMIT + SIMD_MAX_LANES };

/* The smoothing kernel is Wendland's, (1 - q)^4 (1 + 4q) with q = r / SMOOTHING_REACH, under which
 * particles do not clump (Dehnen and Aly 2012). It is scaled so that a cubic lattice sums to 1. */
#define SMOOTHING_REACH 2.0F
#define SMOOTHING_PEAK 0.40408F

/* A position and one more number, so that a neighbour is one load. */
struct tagged_point {
    vec3 at;
    float tag;
};

/* Neighbour k of slot first + n is slots[k * GROUP + n]. They rise with k, but the particle's own
 * slot, which the kernels pass over, is among them and also pads a short list. */
struct pair_group {
    const int32_t *slots;
    int32_t first, length;
};

/* For each pattern of bits, the numbers of those that are set, and how many they are. */
struct bit_table {
    int32_t set[1 << SIMD_MAX_LANES][SIMD_MAX_LANES];
    uint8_t count[1 << SIMD_MAX_LANES];
};

void bit_table_fill(struct bit_table *table);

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

/* Where the particles are, and where they began the sub-step, by slot and padded to whole groups.
 */
struct pair_points {
    const struct tagged_point *now, *before;
    float per_spacing;
};

struct particle_kernels {
    /* `slots` has room for GROUP * PAIR_CAPACITY. */
    struct pair_group (*find_pairs)(const struct neighbors *cells, const struct bit_table *bits,
                                    int32_t first, int32_t *slots);
    void (*density)(struct pair_points points, struct pair_group pairs,
                    struct density_sums sums[GROUP]);
    /* The push of the pressures in the tags. */
    void (*push)(struct pair_points points, struct pair_group pairs, vec3 sums[GROUP]);
    void (*blend)(struct pair_points points, struct pair_group pairs,
                  struct blend_sums sums[GROUP]);
    /* Of the balls as they stood before. */
    void (*contacts)(struct pair_points points, struct pair_group pairs,
                     struct contact_sums sums[GROUP]);
};

SIMD_DECLARE(struct particle_kernels, particle_kernels);

#endif
