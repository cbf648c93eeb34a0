/* Cholesky factorisation in place, within the envelope (Jennings 1966). The diagonal is left as
 * its reciprocal. */
#include "links.h"

static double dot(const double *a, const double *b, uint32_t count) {
    double sums[4] = {0};
    uint32_t i = 0;
    for (; i + 4 <= count; i += 4)
        for (uint32_t k = 0; k < 4; k++)
            sums[k] += a[i + k] * b[i + k];
    for (; i < count; i++)
        sums[0] += a[i] * b[i];
    return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

void skyline_factor(const struct skyline *matrix, uint32_t begin, uint32_t end) {
    for (uint32_t i = begin; i < end; i++) {
        const uint32_t first = matrix->first_column[i];
        double *row = skyline_at(matrix, i, first);
        for (uint32_t j = first; j < i; j++) {
            const uint32_t from = (uint32_t)max_size(first, matrix->first_column[j]);
            const double *other = skyline_at(matrix, j, from);
            row[j - first] =
                (row[j - first] - dot(row + from - first, other, j - from)) * other[j - from];
        }
        /* A row that rounding makes dependent on the others drops out. */
        const double pivot = row[i - first] - dot(row, row, i - first);
        row[i - first] = pivot > 1e-13 * row[i - first] ? 1 / sqrt(pivot) : 0;
    }
}

void skyline_solve(const struct skyline *matrix, uint32_t begin, uint32_t end, double *vector) {
    for (uint32_t i = begin; i < end; i++) {
        const uint32_t first = matrix->first_column[i];
        const double *row = skyline_at(matrix, i, first);
        vector[i] = (vector[i] - dot(row, vector + first, i - first)) * row[i - first];
    }
    for (uint32_t i = end; i-- > begin;) {
        const uint32_t first = matrix->first_column[i];
        const double *row = skyline_at(matrix, i, first);
        const double value = vector[i] *= row[i - first];
        for (uint32_t j = first; j < i; j++)
            vector[j] -= row[j - first] * value;
    }
}
