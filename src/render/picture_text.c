#include "kinetty/render/picture.h"

#include "kinetty/base/text.h"

enum { FOREGROUND = 30, BACKGROUND = 40, EXTENDED = 8, OWN_COLOR = 9, BRIGHT = 60 };

static void write_color(cell_color color, int side, enum color_depth depth, FILE *out) {
    if (color == CELL_DEFAULT) {
        fprintf(out, "\033[%dm", side + OWN_COLOR);
    } else if (depth == COLORS_TRUE) {
        fprintf(out, "\033[%d;2;%d;%d;%dm", side + EXTENDED, cell_color_channel(color, 0),
                cell_color_channel(color, 1), cell_color_channel(color, 2));
    } else {
        const int index = cell_color_index(color, depth);
        if (depth == COLORS_256)
            fprintf(out, "\033[%d;5;%dm", side + EXTENDED, index);
        else
            fprintf(out, "\033[%dm", side + index % 8 + (index >= 8 ? BRIGHT : 0));
    }
}

void picture_write_text(const struct cell_grid *grid, enum color_depth depth, FILE *out) {
    for (int row = 0; row < grid->rows; row++) {
        struct cell pen = CELL_BLANK;
        for (int column = 0; column < grid->columns; column++) {
            const struct cell cell = *cell_grid_at(grid, column, row);
            if (cell.glyph != ' ' && cell.foreground != pen.foreground) {
                write_color(cell.foreground, FOREGROUND, depth, out);
                pen.foreground = cell.foreground;
            }
            if (cell.background != pen.background) {
                write_color(cell.background, BACKGROUND, depth, out);
                pen.background = cell.background;
            }
            char bytes[4];
            fwrite(bytes, 1, text_encode_utf8(cell.glyph, bytes), out);
        }
        fputs(cell_equal(pen, CELL_BLANK) ? "\n" : "\033[0m\n", out);
    }
}
