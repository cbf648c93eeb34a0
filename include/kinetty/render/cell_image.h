/* Cells as a terminal would show them, in pixels. */
#ifndef KINETTY_RENDER_CELL_IMAGE_H
#define KINETTY_RENDER_CELL_IMAGE_H

#include "kinetty/render/cells.h"
#include "kinetty/render/style.h"

enum { CELL_IMAGE_WIDTH = 8, CELL_IMAGE_HEIGHT = 16 }; /* of one cell */

/* 8-bit sRGB: three bytes to a pixel, row by row from the top. */
void cell_image_paint(const struct cell_grid *grid, const struct style *style, uint8_t *bytes);

#endif
