#include "kinetty/base/simd.h"
#include "matrix_kernels.h"

/* Twelve sums, two vectors of b and one value of a fill the sixteen registers. */
enum { BLOCK_ROWS = 6, BLOCK_VECTORS = 2 };

SIMD_INLINE void multiply_block(const struct matrix_product *product, int row, int column, int rows,
                                int vectors) {
    const ptrdiff_t a_row = product->a_row, a_column = product->a_column, b_row = product->b_row;
    const float *a = product->a + row * a_row, *b = product->b + column;
    vfloat sum[BLOCK_ROWS][BLOCK_VECTORS];
#pragma GCC unroll 12
    for (int n = 0; n < rows * vectors; n++)
        sum[n / vectors][n % vectors] = (vfloat){0};
    for (int left = product->depth; left > 0; left--, a += a_column, b += b_row) {
#pragma GCC unroll 12
        for (int n = 0; n < rows * vectors; n++)
            sum[n / vectors][n % vectors] +=
                a[n / vectors * a_row] * vf_load(b + n % vectors * VF_LANES);
    }
    float *c = product->c + row * product->c_row + column;
#pragma GCC unroll 12
    for (int n = 0; n < rows * vectors; n++)
        vf_store_padded(c + n / vectors * product->c_row + n % vectors * VF_LANES,
                        sum[n / vectors][n % vectors],
                        product->width - column - n % vectors * VF_LANES);
}

SIMD_INLINE void multiply_columns(const struct matrix_product *product, int column, int vectors) {
    int row = 0;
    for (; row + BLOCK_ROWS <= product->rows && product->rows - row != 8; row += BLOCK_ROWS)
        multiply_block(product, row, column, BLOCK_ROWS, vectors);
    for (; row + 4 <= product->rows; row += 4)
        multiply_block(product, row, column, 4, vectors);
    for (; row + 3 <= product->rows; row += 3)
        multiply_block(product, row, column, 3, vectors);
    for (; row < product->rows; row++)
        multiply_block(product, row, column, 1, vectors);
}

static void multiply(const struct matrix_product *shared) {
    const struct matrix_product product = *shared;
    int column = 0;
    for (; column + VF_LANES < product.width; column += BLOCK_VECTORS * VF_LANES)
        multiply_columns(&product, column, BLOCK_VECTORS);
    if (column < product.width)
        multiply_columns(&product, column, 1);
}

const struct matrix_kernels SIMD_EXPORT(matrix_kernels) = {multiply};
