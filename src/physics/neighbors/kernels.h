/* The vector loops of the cell list. */
#ifndef KINETTY_PHYSICS_NEIGHBORS_KERNELS_H
#define KINETTY_PHYSICS_NEIGHBORS_KERNELS_H

#include "kinetty/base/simd_choice.h"
#include "kinetty/physics/neighbors.h"

struct neighbor_kernels {
    /* The least and the greatest of the finite values; both 0 if there is none. */
    void (*fit_axis)(const float *values, size_t count, float *low, float *high);
    /* Fills `cells` from the chunk's beginning to its end, rounded up to whole vectors. */
    void (*find_cells)(const struct neighbor_search *search, struct cell_axes axes,
                       struct pool_chunk chunk, int32_t *cells);
};

SIMD_DECLARE(struct neighbor_kernels, neighbor_kernels);

#endif
