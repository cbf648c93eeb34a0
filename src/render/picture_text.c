#include "kinetty/render/picture.h"

#include "kinetty/base/text.h"

static void write_color(cell_color color, bool background, FILE *out) {
    char parameters[SGR_SIZE];
    cell_color_to_sgr(color, background, parameters);
    fprintf(out, "\033[%sm", parameters);
}

void picture_write_text(const struct cell_grid *grid, FILE *out) {
    for (int row = 0; row < grid->rows; row++) {
        struct cell pen = CELL_BLANK;
        for (int column = 0; column < grid->columns; column++) {
            const struct cell cell = *cell_grid_at(grid, column, row);
            if (cell.glyph != ' ' && cell.foreground != pen.foreground) {
                write_color(cell.foreground, false, out);
                pen.foreground = cell.foreground;
            }
            if (cell.background != pen.background) {
                write_color(cell.background, true, out);
                pen.background = cell.background;
            }
            char bytes[4];
            fwrite(bytes, 1, text_encode_utf8(cell.glyph, bytes), out);
        }
        fputs(cell_equal(pen, CELL_BLANK) ? "\n" : "\033[0m\n", out);
    }
}
