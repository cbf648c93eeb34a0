#include "kinetty/render/ticks.h"

#include "kinetty/base/text.h"
#include "kinetty/render/labels.h"
#include "lettering.h"

#include <stdio.h>

enum { MIN_ROWS = 12, MIN_COLUMNS = 30, ROWS_APART = 7, COLUMNS_APART = 22, MAX_TICKS = 200 };

static const float ALIGNED = 0.99999F;
static const rgb INK = {0.6F, 0.6F, 0.6F};

struct ticks {
    double origin[3], unit;
};

/* An edge's pixel p is at the coordinate start + p * per_pixel. */
struct ruler {
    int axis; /* -1 if it runs along none */
    double start, per_pixel, step;
    int digits;
};

static struct ruler ruler_along(const struct ticks *ticks, vec3 corner, vec3 per_pixel, int length,
                                int apart) {
    const float way[3] = {per_pixel.x, per_pixel.y, per_pixel.z},
                from[3] = {corner.x, corner.y, corner.z};
    struct ruler ruler = {-1};
    for (int axis = 0; axis < 3; axis++)
        if (fabsf(way[axis]) > ALIGNED * vec3_length(per_pixel))
            ruler = (struct ruler){axis, ticks->origin[axis] + ticks->unit * from[axis],
                                   ticks->unit * way[axis]};
    ruler.step = labels_round_length(fabs(ruler.per_pixel) * apart);
    const double largest = fabs(ruler.start) + fabs(ruler.per_pixel) * length;
    ruler.axis = isnormal(ruler.step) && largest < 1e12 * ruler.step ? ruler.axis : -1;
    ruler.digits = ruler.axis < 0 ? 0 : max_int((int)log10(largest / ruler.step) + 2, 6);
    return ruler;
}

/* The pixel of the tick that is `index` from the edge's start, and its text. */
static double tick_at(const struct ruler *ruler, int index, char text[NUMBER_TEXT_SIZE]) {
    const double first = ruler->start / ruler->step;
    const double value =
        ruler->step * (ruler->per_pixel > 0 ? ceil(first) + index : floor(first) - index);
    snprintf(text, NUMBER_TEXT_SIZE, "%.*g", min_int(ruler->digits, 17), value + 0.0);
    return (value - ruler->start) / ruler->per_pixel;
}

static void write_clear(const struct text_grid *grid, int column, int row, const char *text) {
    const int end = column + text_grid_length(text);
    if (column < 0 || end > grid->columns || text_grid_holds_text(grid, column - 1, end + 1, row))
        return;
    text_grid_clear(grid, column, end, row);
    text_grid_write(grid, column, row, text, INK);
}

/* The last row is left to the colour bar. */
static void paint_bottom(const struct text_grid *grid, const struct ruler *ruler) {
    const int row = grid->rows - 2;
    const float top = (float)(row * grid->cell_height);
    char text[NUMBER_TEXT_SIZE];
    write_clear(grid, grid->columns - 2, row + 1, (const char[]){(char)('x' + ruler->axis), '\0'});
    for (int i = 0; i < MAX_TICKS; i++) {
        const float x = (float)tick_at(ruler, i, text);
        if (x >= (float)grid->canvas->width)
            break;
        text_grid_line(grid, (vec3){x, top - 0.6F * (float)grid->cell_height, 0},
                       (vec3){x, top - 1, 0}, INK);
        write_clear(grid,
                    (int)lroundf(x / (float)grid->cell_width - (float)text_grid_length(text) / 2),
                    row, text);
    }
}

static void paint_right(const struct text_grid *grid, const struct ruler *ruler) {
    const float right = (float)grid->canvas->width - 0.5F;
    char text[NUMBER_TEXT_SIZE];
    write_clear(grid, grid->columns - 2, 0, (const char[]){(char)('x' + ruler->axis), '\0'});
    for (int i = 0; i < MAX_TICKS; i++) {
        const float y = (float)tick_at(ruler, i, text);
        const int row = (int)y / grid->cell_height;
        if (row >= grid->rows - 3)
            break;
        if (row == 0)
            continue;
        text_grid_line(grid, (vec3){right - 0.7F * (float)grid->cell_width, y, 0},
                       (vec3){right, y, 0}, INK);
        write_clear(grid, grid->columns - 2 - text_grid_length(text), row, text);
    }
}

static void paint(const void *data, const struct projection *projection, struct canvas *canvas) {
    const struct ticks *ticks = data;
    const struct text_grid grid = text_grid_of(canvas);
    const vec3 corner = unproject(projection, (struct projected){0, 0, projection->distance});
    const struct ruler across =
        ruler_along(ticks, corner, vec3_scale(projection->right, 1 / projection->focal_x),
                    canvas->width, COLUMNS_APART * grid.cell_width);
    const struct ruler down =
        ruler_along(ticks, corner, vec3_scale(projection->up, -1 / projection->focal_y),
                    canvas->height, ROWS_APART * grid.cell_height);
    if (!projection->orthographic || across.axis < 0 || grid.rows < MIN_ROWS ||
        grid.columns < MIN_COLUMNS) {
        labels_paint_scale_bar(canvas, projection, ticks->unit);
        labels_paint_axes(canvas, projection);
        return;
    }
    paint_bottom(&grid, &across);
    if (down.axis >= 0)
        paint_right(&grid, &down);
}

void ticks_add(struct display_list *list) {
    const dvec origin = list->units.origin;
    const struct ticks ticks = {{origin.x, origin.y, origin.z}, list->units.length};
    display_list_add(list, PASS_OVERLAY, paint, &ticks, sizeof ticks);
}
