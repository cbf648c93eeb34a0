#include "walls_kernels.h"

#include "kinetty/base/simd.h"

/* Sets a row of ghosts, with the ghosts at its own two ends, from the row beside it. */
SIMD_INLINE void fill_row(const struct grid_boundary *boundary, int side, float *inner,
                          float *ghost, int width) {
    const float factor = boundary->factor[side], offset = boundary->offset[side];
    if (boundary->given[side])
        return;
    if (boundary->sealed[side])
        memset(inner - 1, 0, (size_t)(width + 2) * sizeof(float));
    int i = -1;
    for (; i + VF_LANES <= width + 1; i += VF_LANES)
        vf_store(ghost + i, vf_load(inner + i) * factor + offset);
    for (; i <= width; i++)
        ghost[i] = inner[i] * factor + offset;
}

SIMD_INLINE void fill_column(const struct grid_boundary *boundary, int side, float *inner,
                             ptrdiff_t row, int rows, const float *held) {
    const float factor = boundary->factor[side], offset = boundary->offset[side];
    const bool sealed = boundary->sealed[side];
    const int outwards = side == SIDE_LEFT ? -1 : 1;
    if (boundary->given[side])
        return;
    for (int j = 0; j < rows; j++, inner += row) {
        if (sealed)
            *inner = held ? held[j] : 0;
        inner[outwards] = *inner * factor + offset;
    }
}

static void fill_layer(const struct grid *grid, const struct grid_boundary *boundary, float *field,
                       int k) {
    const int width = grid_extent(grid, boundary->place, GRID_X);
    const int rows = grid_extent(grid, boundary->place, GRID_Y);
    const int layers = grid_extent(grid, boundary->place, GRID_Z);
    const ptrdiff_t y = grid->stride[GRID_Y], z = grid->stride[GRID_Z];
    float *layer = field + k * z;
    fill_column(boundary, SIDE_LEFT, layer, y, rows,
                boundary->inflow ? boundary->inflow + (ptrdiff_t)k * rows : NULL);
    fill_column(boundary, SIDE_RIGHT, layer + width - 1, y, rows, NULL);
    fill_row(boundary, SIDE_FRONT, layer, layer - y, width);
    fill_row(boundary, SIDE_BACK, layer + (rows - 1) * y, layer + rows * y, width);
    for (int j = -1; k == 0 && j <= rows; j++)
        fill_row(boundary, SIDE_FLOOR, layer + j * y, layer + j * y - z, width);
    for (int j = -1; k == layers - 1 && j <= rows; j++)
        fill_row(boundary, SIDE_TOP, layer + j * y, layer + j * y + z, width);
}

const struct walls_kernels SIMD_EXPORT(walls_kernels) = {fill_layer};
