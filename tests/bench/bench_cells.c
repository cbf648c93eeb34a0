/* The renderer's last stage: from pixels to glyphs and colours. */
#include "kinetty/render/picture.h"
#include "kinetty/sim/run.h"
#include "support/bench.h"

#include <stdlib.h>

enum { COLUMNS = 120, ROWS = 40, UPPER_HALF = 0x2580, CELL_PIXEL_ROWS = 4 };

static const struct style STYLE = {GLYPHS_MIXED, COLORS_TRUE, .cell_aspect = USUAL_CELL_ASPECT};

struct sheet {
    struct canvas canvas;
    struct cell_grid grid;
};

static void *prepare(int scale, struct pool *pool) {
    static struct sheet sheet;
    struct display_list list = {0};
    const int columns = (int)(COLUMNS * sqrt(scale)), rows = (int)(ROWS * sqrt(scale));
    run_draw(bench_scene("cloth:flag", "", pool), &list);
    if (!picture_paint(&sheet.canvas, picture_shape(&STYLE, columns, rows), &list,
                       (struct camera){.zoom = 2.5F}, list.framing) ||
        !cell_grid_reset(&sheet.grid, columns, rows))
        abort();
    return &sheet;
}

static void work(void *state) {
    struct sheet *sheet = state;
    picture_to_cells(&sheet->canvas, &STYLE, &sheet->grid);
}

/* The top left pixel of each plain or half-block cell, against that of a saved image. */
static bool check(void *state, char text[BENCH_TEXT_SIZE]) {
    const struct sheet *sheet = state;
    double error = 0;
    int count = 0;
    static uint8_t image[ROWS * CELL_PIXEL_ROWS][2 * COLUMNS * 3];
    picture_to_bytes(&sheet->canvas, &STYLE, image[0]);
    for (int row = 0; row < ROWS; row++) {
        const uint8_t *bytes = image[row * CELL_PIXEL_ROWS];
        for (int column = 0; column < COLUMNS; column++) {
            const struct cell cell = *cell_grid_at(&sheet->grid, column, row);
            const cell_color top = cell.glyph == ' ' ? cell.background : cell.foreground;
            if (top == CELL_DEFAULT || (cell.glyph != ' ' && cell.glyph != UPPER_HALF))
                continue;
            for (int channel = 0; channel < 3; channel++, count++)
                error += abs(cell_color_channel(top, channel) - bytes[6 * column + channel]);
        }
    }
    snprintf(text, BENCH_TEXT_SIZE, "colours within %.1f of 255", error / count);
    return count > COLUMNS * ROWS && error / count < 6;
}

int main(int count, char **words) {
    static const struct bench_case cases[] = {
        {"Render: cells, 120x40", 0, prepare, work, check, .serial = true, .scalar = true},
    };
    return bench_main(count, words, cases, COUNT_OF(cases));
}
