/* The whole way from a display list to cells, to text or to an image. */
#ifndef KINETTY_RENDER_PICTURE_H
#define KINETTY_RENDER_PICTURE_H

#include "kinetty/render/cells.h"
#include "kinetty/render/display_list.h"
#include "kinetty/render/style.h"

#include <stdio.h>

struct canvas_shape picture_shape(const struct style *style, int columns, int rows);
struct canvas_shape picture_image_shape(int width, int height);

/* Paints the list onto a fresh canvas of this shape. False if memory runs out. */
bool picture_paint(struct canvas *canvas, struct canvas_shape shape,
                   const struct display_list *list, struct camera camera, struct framing framing);

/* Chooses a glyph and two colours for each of the canvas's cells, into the grid's top left. */
void picture_to_cells(const struct canvas *canvas, const struct style *style,
                      struct cell_grid *grid);

/* All the canvas's pixels as 8-bit sRGB: three bytes each, row by row from the top. */
void picture_to_bytes(const struct canvas *canvas, const struct style *style, uint8_t *bytes);

/* Lines of UTF-8, with SGR sequences where the cells have colours. */
void picture_write_text(const struct cell_grid *grid, FILE *out);

#endif
