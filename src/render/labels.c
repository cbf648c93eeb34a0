#include "kinetty/render/labels.h"

#include <stdio.h>
#include <string.h>

enum { BAR_COLUMNS = 20, CAPTION_SIZE = 64 };

struct labels {
    struct label *items;
    size_t count;
};

struct color_bar {
    char before[CAPTION_SIZE], after[CAPTION_SIZE];
    enum colormap map;
};

static bool holds_text(const struct canvas *canvas, int first, int end, int row) {
    const struct overprint *cells = &canvas->overprint[(size_t)row * (size_t)canvas->shape.columns];
    for (int column = max_int(first, 0); column < min_int(end, canvas->shape.columns); column++)
        if (cells[column].glyph && isinf(cells[column].depth))
            return true;
    return false;
}

static void paint_labels(const void *data, const struct projection *projection,
                         struct canvas *canvas) {
    const struct labels *labels = data;
    for (size_t i = 0; i < labels->count; i++) {
        const struct label *label = &labels->items[i];
        struct projected at;
        if (!project(projection, label->position, &at) ||
            !(at.x >= 0 && at.x < (float)canvas->width && at.y >= 0 &&
              at.y < (float)canvas->height))
            continue;
        const int length = (int)strlen(label->text), row = (int)at.y / canvas->shape.cell_height;
        int column = (int)at.x / canvas->shape.cell_width + 2;
        if (column + length > canvas->shape.columns)
            column -= length + 3;
        if (!holds_text(canvas, column - 1, column + length + 1, row))
            canvas_text(canvas, column, row, label->text, label->color);
    }
}

struct label *labels_add(struct display_list *list, size_t count) {
    const struct labels labels = {DISPLAY_NEW(list, struct label, count), count};
    const bool added =
        labels.items && display_list_add(list, PASS_OVERLAY, paint_labels, &labels, sizeof labels);
    return added ? labels.items : NULL;
}

static void paint_color_bar(const void *data, const struct projection *projection,
                            struct canvas *canvas) {
    (void)projection;
    const struct color_bar *bar = data;
    const struct canvas_shape shape = canvas->shape;
    const int row = shape.rows - 1, first = 1 + (int)strlen(bar->before);
    const int columns = min_int(BAR_COLUMNS, shape.columns - first - (int)strlen(bar->after));
    if (columns < 4 || shape.rows < 8 || shape.cell_width == 1)
        return;
    canvas_text(canvas, 1, row, bar->before, rgb_grey(0.6F));
    canvas_text(canvas, first + columns, row, bar->after, rgb_grey(0.6F));
    const int width = columns * shape.cell_width;
    for (int y = row * shape.cell_height; y < canvas->height; y++) {
        for (int x = 0; x < width; x++) {
            const size_t index = canvas_index(canvas, first * shape.cell_width + x, y);
            const rgb color = colormap_at(bar->map, (float)x / (float)(width - 1));
            canvas_veil(canvas, index, (struct pixel){color, 1, -INFINITY});
        }
    }
}

void labels_add_color_bar(struct display_list *list, const char *title, enum colormap map,
                          double low, double high) {
    struct color_bar bar = {.map = map};
    snprintf(bar.before, sizeof bar.before, "%.30s %.3g ", title, low);
    snprintf(bar.after, sizeof bar.after, " %.3g", high);
    display_list_add(list, PASS_OVERLAY, paint_color_bar, &bar, sizeof bar);
}
