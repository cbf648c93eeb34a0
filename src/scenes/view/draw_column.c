/* style=column: the bodies as blobs of mass. */
#include "draw.h"

#include "smoothing.h"

#include <string.h>

enum { MAX_BLOBS = 1 << 20 };

/* GADGET and AREPO give the radius of the kernel's support. Tipsy gives half of it, and SWIFT
 * twice the kernel's standard deviation (Dehnen and Aly 2012), in older files under GADGET's name.
 */
#define SWIFT_WIDTH 0.5F
static const struct {
    const char *name;
    float width;
} SMOOTHING_COLUMNS[] = {{"SmoothingLength", SPLINE_WIDTH},
                         {"hsml", SPLINE_WIDTH},
                         {"smoothing_length", SPLINE_WIDTH},
                         {"SmoothingLengths", SWIFT_WIDTH},
                         {"smoothing", 2 * SPLINE_WIDTH}};

static int find_smoothing(const struct dataset *data, float *width) {
    for (size_t i = 0; i < COUNT_OF(SMOOTHING_COLUMNS); i++) {
        const int column = quantity_by_name(data, SMOOTHING_COLUMNS[i].name, &(struct error){0});
        *width = strcmp(data->format, "SWIFT HDF5") == 0 ? SWIFT_WIDTH : SMOOTHING_COLUMNS[i].width;
        if (column >= 0)
            return column;
    }
    return QUANTITY_NONE;
}

static double mass_at(const struct dataset *data, size_t row) {
    const double mass = dataset_value(data, COLUMN_MASS, row);
    return mass > 0 ? mass : 0;
}

/* Too many bodies are thinned by systematic resampling: one stands for each share of the mass, so
 * the total is kept, and so is every heavy body. Those with no smoothing length go first. */
static void make_blobs(struct view *view) {
    const struct dataset *data = view_data(view);
    const uint32_t *rows = view->selection.shown.items;
    const size_t count = view->selection.shown.count, limit = min_size(count, MAX_BLOBS);
    double total = 0, passed = 0.5;
    for (size_t i = 0; i < count; i++)
        total += mass_at(data, rows[i]);
    if (!(total > 0) || !ARRAY_RESERVE(&view->blobs, limit))
        return;
    view->blob_mass = total / (double)limit;
    struct blob *blobs = view->blobs.items;
    float to_width = 0;
    const int smoothing = find_smoothing(data, &to_width);
    size_t unsmoothed = 0, smoothed = 0;
    for (size_t i = 0; i < count && unsmoothed + smoothed < limit; i++) {
        const double own = mass_at(data, rows[i]) / view->blob_mass;
        const double mass = count > limit ? floor(passed + own) : own;
        passed += own - mass;
        if (!(mass > 0))
            continue;
        const double length =
            smoothing >= 0 ? quantity_at(data, smoothing, rows[i]) / view->unit : 0;
        const float width =
            length > 0 ? to_width * (float)fmin(length * cbrt(fmax(mass / own, 1)), 1e15) : 0;
        blobs[width > 0 ? limit - ++smoothed : unsmoothed++] =
            (struct blob){view_position(view, rows[i]), (float)mass, width};
    }
    memmove(blobs + unsmoothed, blobs + limit - smoothed, smoothed * sizeof *blobs);
    view->blobs.count = smoothing_by_neighbors(blobs, unsmoothed) ? unsmoothed + smoothed : 0;
}

void draw_column(struct view *view, struct display_list *list) {
    if (view->blobs.count == 0)
        make_blobs(view);
    const struct column_map map = {.count = view->blobs.count,
                                   .unit = view->blob_mass / view->unit / view->unit,
                                   .low = view->coloring.range[0],
                                   .high = view->coloring.range[1],
                                   .linear = scene_int(view->context, VIEW_SCALE) == SPACING_LINEAR,
                                   .has_bar = scene_int(view->context, VIEW_GUIDES)};
    struct blob *blobs = map.count > 0 ? column_map_add(list, map) : NULL;
    if (blobs)
        memcpy(blobs, view->blobs.items, map.count * sizeof *blobs);
}

double column_density_at(const struct view *view, struct ray ray, float reach) {
    double sum = 0;
    for (const struct blob *blob = view->blobs.items; blob < view->blobs.items + view->blobs.count;
         blob++) {
        const vec3 miss = vec3_cross(vec3_sub(blob->position, ray.origin), ray.direction);
        const float variance = blob->width * blob->width + reach * reach;
        const float exponent = vec3_dot(miss, miss) / (2 * variance);
        sum += exponent < 16 ? blob->mass * expf(-exponent) / (2 * PI * variance) : 0;
    }
    return sum * view->blob_mass / view->unit / view->unit;
}
