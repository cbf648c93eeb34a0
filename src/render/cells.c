#include "kinetty/render/cells.h"

#include <assert.h>
#include <stdlib.h>

bool cell_grid_reset(struct cell_grid *grid, int columns, int rows) {
    assert(columns >= 0 && rows >= 0);
    const size_t count = (size_t)columns * (size_t)rows;
    if (count > grid->capacity) {
        struct cell *cells = realloc(grid->cells, count * sizeof *cells);
        if (!cells)
            return false;
        grid->cells = cells;
        grid->capacity = count;
    }
    grid->columns = columns;
    grid->rows = rows;
    for (size_t i = 0; i < count; i++)
        grid->cells[i] = CELL_BLANK;
    return true;
}

void cell_grid_free(struct cell_grid *grid) {
    free(grid->cells);
    *grid = (struct cell_grid){0};
}

uint32_t cell_glyph_for_text(uint32_t character, bool ascii) {
    if (character >= ' ' && character <= '~')
        return character;
    /* Latin, Greek and Cyrillic letters; beyond them lie wide and combining characters. */
    const bool narrow = (character > 0xa0 && character < 0x250 && character != 0xad) ||
                        (character >= 0x391 && character <= 0x3c9 && character != 0x3a2) ||
                        (character >= 0x400 && character <= 0x47f);
    return narrow && !ascii ? character : '?';
}
