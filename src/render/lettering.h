/* A grid of letters over any canvas: the terminal's own cells, or in an image letters that are
 * drawn as strokes, at a size that suits it. */
#ifndef KINETTY_RENDER_LETTERING_H
#define KINETTY_RENDER_LETTERING_H

#include "kinetty/render/canvas.h"

struct text_grid {
    struct canvas *canvas;
    int columns, rows;
    int cell_width, cell_height; /* in pixels */
    bool is_image;
};

struct text_grid text_grid_of(struct canvas *canvas);

/* From a point to the nearest stroke of an ASCII letter, both in heights of its cell. */
float letter_distance(uint32_t letter, vec3 point);

/* How many cells the text takes. */
int text_grid_length(const char *text);

/* Safe off the grid. */
void text_grid_write(const struct text_grid *grid, int column, int row, const char *text,
                     rgb color);

/* Whether any of these cells has been written on. */
bool text_grid_holds_text(const struct text_grid *grid, int first, int end, int row);

/* Takes away the specks in these cells that could be mistaken for part of a guide. */
void text_grid_clear(const struct text_grid *grid, int first, int end, int row);

/* A line above everything, between two places in pixels. */
void text_grid_line(const struct text_grid *grid, vec3 from, vec3 to, rgb color);

/* A band of colour across a cell, which does not touch one in the next row. */
void text_grid_swatch(const struct text_grid *grid, int column, int row, rgb left, rgb right);

#endif
