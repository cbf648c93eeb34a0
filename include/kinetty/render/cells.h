/* A grid of character cells: the picture after glyphs and colours are chosen, and the HUD. */
#ifndef KINETTY_RENDER_CELLS_H
#define KINETTY_RENDER_CELLS_H

#include "kinetty/render/cell_color.h"

enum { GLYPH_FULL_BLOCK = 0x2588, GLYPH_LIGHT_SHADE = 0x2591, GLYPH_EMPTY_BRAILLE = 0x2800 };

struct cell {
    uint32_t glyph; /* a Unicode character, one column wide */
    cell_color foreground, background;
};

#define CELL_BLANK ((struct cell){' ', CELL_DEFAULT, CELL_DEFAULT})

struct cell_box {
    int column, row, columns, rows;
};

/* Start from {0}. */
struct cell_grid {
    int columns, rows;
    struct cell *cells;
    size_t capacity;
};

/* Makes every cell blank. False if memory runs out. */
bool cell_grid_reset(struct cell_grid *grid, int columns, int rows);
void cell_grid_free(struct cell_grid *grid);

static inline struct cell *cell_grid_at(const struct cell_grid *grid, int column, int row) {
    return &grid->cells[(size_t)row * (size_t)grid->columns + (size_t)column];
}

static inline bool cell_equal(struct cell a, struct cell b) {
    return a.glyph == b.glyph && a.foreground == b.foreground && a.background == b.background;
}

static inline bool cell_box_holds(struct cell_box box, int column, int row) {
    return column >= box.column && column < box.column + box.columns && row >= box.row &&
           row < box.row + box.rows;
}

/* The character itself if it is safe to show in one column, and '?' if it is not. */
uint32_t cell_glyph_for_text(uint32_t character, bool ascii);

#endif
