/* A grid of letters over any canvas: the terminal's own cells, or in an image letters that are
 * drawn as strokes, at a size that suits it. */
#ifndef KINETTY_RENDER_LETTERING_H
#define KINETTY_RENDER_LETTERING_H

#include "kinetty/render/canvas.h"

struct sheet {
    struct canvas *canvas;
    int columns, rows;
    int cell_width, cell_height; /* in pixels */
    bool is_image;
};

struct sheet sheet_of(struct canvas *canvas);

/* From a point to the nearest stroke of an ASCII letter, both in heights of its cell. */
float letter_distance(uint32_t letter, vec3 point);

/* How many cells the text takes. */
int sheet_length(const char *text);

/* Safe off the sheet. */
void sheet_write(const struct sheet *sheet, int column, int row, const char *text, rgb color);

/* Whether any of these cells has been written on. */
bool sheet_holds_text(const struct sheet *sheet, int first, int end, int row);

/* Takes away the specks in these cells that could be mistaken for part of a guide. */
void sheet_sweep(const struct sheet *sheet, int first, int end, int row);

/* A line above everything, between two places in pixels. */
void sheet_line(const struct sheet *sheet, vec3 from, vec3 to, rgb color);

/* A band of colour across a cell, which does not touch one in the next row. */
void sheet_swatch(const struct sheet *sheet, int column, int row, rgb left, rgb right);

#endif
