/* Products of small dense matrices, for the transforms of box_poisson. */
#ifndef KINETTY_PHYSICS_GRID_MATRIX_KERNELS_H
#define KINETTY_PHYSICS_GRID_MATRIX_KERNELS_H

#include "kinetty/base/simd_choice.h"

/* c = a b. The rows of b and c are padded to SIMD_MAX_LANES. */
struct matrix_product {
    const float *a, *b;
    float *c;
    ptrdiff_t a_row, a_column, b_row, c_row;
    int rows, depth, width;
};

struct matrix_kernels {
    void (*multiply)(const struct matrix_product *product);
};

SIMD_DECLARE_WIDE(struct matrix_kernels, matrix_kernels);

#endif
