#include "kinetty/render/labels.h"

#include "lettering.h"

#include <stdio.h>

enum { BAR_COLUMNS = 20, CAPTION_SIZE = 64, MIN_ROWS = 8, MIN_COLUMNS = 30 };
enum { AXES_ROWS = 2, AXES_MIN_ROWS = 16 }; /* an axis's length, and the least room for them */

static const rgb INK = {0.6F, 0.6F, 0.6F};

struct labels {
    struct label *items;
    size_t count;
};

struct color_bar {
    char before[CAPTION_SIZE], after[CAPTION_SIZE];
    enum colormap map;
    bool is_constant;
};

struct color_key {
    struct key_entry *items;
    size_t count;
};

static bool has_room_for_guides(const struct text_grid *grid) {
    return grid->rows >= MIN_ROWS && grid->columns >= MIN_COLUMNS;
}

static void paint_labels(const void *data, const struct projection *projection,
                         struct canvas *canvas) {
    const struct labels *labels = data;
    const struct text_grid grid = text_grid_of(canvas);
    for (size_t i = 0; i < labels->count; i++) {
        const struct label *label = &labels->items[i];
        struct projected at;
        if (!project(projection, label->position, &at) ||
            !(at.x >= 0 && at.x < (float)canvas->width && at.y >= 0 &&
              at.y < (float)canvas->height))
            continue;
        const int length = text_grid_length(label->text), row = (int)at.y / grid.cell_height;
        const float radius =
            label->radius * projection->focal_x * projection_shrink(projection, at.depth);
        const int gap =
            2 + (int)clamp_float(radius / (float)grid.cell_width, 0, (float)grid.columns);
        int column = (int)at.x / grid.cell_width + gap;
        if (column + length > grid.columns)
            column -= length + 2 * gap - 1;
        if (!text_grid_holds_text(&grid, column - 1, column + length + 1, row))
            text_grid_write(&grid, column, row, label->text, label->color);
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
    const struct text_grid grid = text_grid_of(canvas);
    const int row = grid.rows - 1, first = 1 + text_grid_length(bar->before);
    const int room = grid.columns - first - text_grid_length(bar->after);
    const int columns = bar->is_constant ? 0 : min_int(BAR_COLUMNS, room);
    if (room < 4 || grid.rows < MIN_ROWS)
        return;
    text_grid_clear(&grid, 0, first + columns + text_grid_length(bar->after) + 1, row);
    text_grid_write(&grid, 1, row, bar->before, INK);
    text_grid_write(&grid, first + columns, row, bar->after, INK);
    for (int i = 0; i < columns; i++)
        text_grid_swatch(&grid, first + i, row, colormap_at(bar->map, (float)i / (float)columns),
                         colormap_at(bar->map, (float)(i + 1) / (float)columns));
}

static void paint_hue_bar(const void *data, const struct projection *projection,
                          struct canvas *canvas) {
    if (!canvas->shape.colorless)
        paint_color_bar(data, projection, canvas);
}

/* With as many digits as tell the ends apart. Equal ends get no bar, but their one value. */
static struct color_bar bar_of(const char *title, enum colormap map, double low, double high) {
    struct color_bar bar = {.map = map, .is_constant = low == high};
    const double closeness = fmax(fabs(low), fabs(high)) / fabs(high - low);
    const int digits =
        low == high ? 6 : (int)clamp_float(ceilf(log10f((float)closeness)) + 2, 3, 17);
    snprintf(bar.before, sizeof bar.before, "%.36s %s%.*g ", title, low == high ? "= " : "", digits,
             low);
    if (!bar.is_constant)
        snprintf(bar.after, sizeof bar.after, " %.*g", digits, high);
    return bar;
}

void labels_add_color_bar(struct display_list *list, const char *title, enum colormap map,
                          double low, double high) {
    const struct color_bar bar = bar_of(title, map, low, high);
    display_list_add(list, PASS_OVERLAY, paint_color_bar, &bar, sizeof bar);
}

void labels_paint_color_bar(struct canvas *canvas, const char *title, enum colormap map, double low,
                            double high) {
    const struct color_bar bar = bar_of(title, map, low, high);
    paint_color_bar(&bar, NULL, canvas);
}

void labels_add_hue_bar(struct display_list *list, const char *title, enum colormap map, double low,
                        double high) {
    const struct color_bar bar = bar_of(title, map, low, high);
    display_list_add(list, PASS_OVERLAY, paint_hue_bar, &bar, sizeof bar);
}

static void paint_key(const void *data, const struct projection *projection,
                      struct canvas *canvas) {
    (void)projection;
    const struct color_key *key = data;
    const struct text_grid grid = text_grid_of(canvas);
    const int rows = has_room_for_guides(&grid) ? min_int((int)key->count, grid.rows / 2) : 0;
    for (int row = 0; row < rows; row++) {
        const struct key_entry *entry = &key->items[row];
        const bool is_cut = row == rows - 1 && (size_t)rows < key->count;
        const bool has_swatch = entry->has_swatch && !is_cut && !canvas->shape.colorless;
        const char *text = is_cut ? "..." : entry->text;
        const int column = has_swatch ? 3 : 1;
        text_grid_clear(&grid, 0, column + text_grid_length(text) + 1, row);
        text_grid_write(&grid, column, row, text, has_swatch || is_cut ? INK : entry->color);
        if (has_swatch && canvas->shape.ascii)
            text_grid_write(&grid, 1, row, "# ", entry->color);
        else if (has_swatch)
            text_grid_swatch(&grid, 1, row, entry->color, entry->color);
    }
}

struct key_entry *labels_add_key(struct display_list *list, size_t count) {
    const struct color_key key = {DISPLAY_NEW(list, struct key_entry, count), count};
    const bool added =
        key.items && display_list_add(list, PASS_OVERLAY, paint_key, &key, sizeof key);
    return added ? key.items : NULL;
}

double labels_round_length(double limit) {
    const double power = pow(10, floor(log10(limit)));
    return power * (limit >= 5 * power ? 5 : limit >= 2 * power ? 2 : 1);
}

void labels_paint_scale_bar(struct canvas *canvas, const struct projection *projection,
                            double unit) {
    const struct text_grid grid = text_grid_of(canvas);
    const double pixels_to_one =
        projection->focal_x * projection_shrink(projection, projection->distance) / unit;
    const double length = labels_round_length(canvas->width / 5.0 / pixels_to_one);
    if (!has_room_for_guides(&grid) || !isnormal(length))
        return;
    char text[CAPTION_SIZE];
    snprintf(text, sizeof text, "%g ", length);
    const float right = (float)((grid.columns - 1) * grid.cell_width) - 0.5F;
    const float left = right - (float)(length * pixels_to_one);
    const int column = (int)left / grid.cell_width - text_grid_length(text);
    const int row =
        grid.rows - 1 - text_grid_holds_text(&grid, column - 1, grid.columns, grid.rows - 1);
    const float y = ((float)row + 0.6F) * (float)grid.cell_height;
    const float tick = 0.25F * (float)grid.cell_height;
    text_grid_clear(&grid, column - 1, grid.columns, row);
    text_grid_write(&grid, column, row, text, INK);
    text_grid_line(&grid, (vec3){left, y - tick, 0}, (vec3){left, y + tick, 0}, INK);
    text_grid_line(&grid, (vec3){right, y - tick, 0}, (vec3){right, y + tick, 0}, INK);
    text_grid_line(&grid, (vec3){left, y, 0}, (vec3){right, y, 0}, INK);
}

/* The line's cells, and two to each side. */
static void sweep_along(const struct text_grid *grid, vec3 from, vec3 to) {
    const int steps = 4 * AXES_ROWS;
    for (int step = 0; step <= steps; step++) {
        const vec3 at = vec3_lerp(from, to, (float)step / (float)steps);
        const int column = (int)at.x / grid->cell_width;
        text_grid_clear(grid, column - 2, column + 3, (int)at.y / grid->cell_height);
    }
}

void labels_paint_axes(struct canvas *canvas, const struct projection *projection) {
    static const struct {
        const char *name;
        vec3 direction;
        rgb color;
    } axes[] = {{"x", {1, 0, 0}, {0.9F, 0.2F, 0.15F}},
                {"y", {0, 1, 0}, {0.2F, 0.7F, 0.2F}},
                {"z", {0, 0, 1}, {0.2F, 0.4F, 1}}};
    const struct text_grid grid = text_grid_of(canvas);
    if (!has_room_for_guides(&grid) || grid.rows < AXES_MIN_ROWS)
        return;
    const float width = (float)grid.cell_width, height = (float)grid.cell_height;
    const float reach_y = AXES_ROWS * height;
    const float reach_x = reach_y * projection->focal_x / projection->focal_y;
    const vec3 origin = {(float)grid.columns * width - 1.5F * reach_x - width,
                         ((float)grid.rows - 1.5F) * height - 1.5F * reach_y, 0};
    vec3 arms[COUNT_OF(axes)], names[COUNT_OF(axes)];
    bool shows[COUNT_OF(axes)];
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        const vec3 seen = {vec3_dot(axes[i].direction, projection->right),
                           -vec3_dot(axes[i].direction, projection->up), 0};
        const float length = vec3_length(seen);
        shows[i] = length > 0.2F; /* else it points at us */
        arms[i] = (vec3){seen.x * reach_x, seen.y * reach_y, 0};
        names[i] = vec3_add_scaled(origin, arms[i], shows[i] ? 1 + 0.35F / length : 0);
        sweep_along(&grid, origin, names[i]);
    }
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        if (!shows[i])
            continue;
        text_grid_line(&grid, origin, vec3_add(origin, arms[i]), axes[i].color);
        text_grid_write(&grid, (int)(names[i].x / width), (int)(names[i].y / height), axes[i].name,
                        axes[i].color);
    }
}
