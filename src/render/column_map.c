#include "kinetty/render/column_map.h"

#include "kinetty/base/text.h"
#include "kinetty/render/color_scale.h"
#include "kinetty/render/labels.h"

enum { OCTAVES = 20, BINS_PER_OCTAVE = 4, BIN_COUNT = OCTAVES * BINS_PER_OCTAVE };

static const double FAINT_MASS = 0.01; /* the share that lies below the scale's low end */
static const double MIN_RANGE = 10;
static const float ASCII_DIMMEST = 0.015F;

/* Up to the peak, from where the mass that is fainter hardly counts. */
static void fit_range(const float *values, size_t count, struct column_map *map) {
    float peak = 0;
    for (size_t i = 0; i < count; i++)
        peak = max_float(values[i], peak);
    double mass[BIN_COUNT] = {0}, total = 0;
    for (size_t i = 0; i < count; i++) {
        if (values[i] > 0) {
            mass[(int)clamp_float(log2f(peak / values[i]) * BINS_PER_OCTAVE, 0, BIN_COUNT - 1)] +=
                values[i];
            total += values[i];
        }
    }
    int bin = BIN_COUNT - 1;
    for (double faint = mass[bin]; bin > 0 && faint < FAINT_MASS * total;)
        faint += mass[--bin];
    const double range = fmax(exp2((bin + 1.0) / BINS_PER_OCTAVE), MIN_RANGE);
    map->high = text_rounded(peak * map->unit, 2);
    map->low = map->linear ? 0 : text_rounded(map->high / range, 1);
}

/* Below the scale it fades into the background. In ASCII the characters have to tell the value. */
static struct pixel pixel_of(const struct color_scale *scale, double value, bool by_brightness) {
    const float place = color_scale_place(scale, value);
    const double foot = scale->low > 0 ? scale->low : scale->high / COLOR_SCALE_SHADES;
    const float cover = saturate((float)(2 * value / foot - 1));
    const rgb color = color_scale_at(scale, value);
    if (by_brightness)
        return (struct pixel){
            rgb_scale(color, cover * (ASCII_DIMMEST + place * place) / rgb_largest(color))};
    return (struct pixel){rgb_scale(color, cover), cover};
}

static void paint(const void *data, const struct projection *projection, struct canvas *canvas) {
    struct column_map map = *(const struct column_map *)data;
    const float *values = column_map_project(map.blobs, map.count, projection, canvas);
    const size_t count = (size_t)canvas->width * (size_t)canvas->height;
    if (!values)
        return;
    if (map.low == map.high)
        fit_range(values, count, &map);
    if (!(map.high > map.low && isfinite(map.high)))
        return;
    const struct color_scale scale =
        color_scale_make(COLORMAP_HEAT, map.low, map.high, !map.linear);
    for (size_t i = 0; i < count; i++) {
        if (values[i] > 0) {
            canvas->pixels[i] = pixel_of(&scale, values[i] * map.unit, canvas->shape.ascii);
            canvas->pixels[i].depth = INFINITY;
        }
    }
    if (map.has_bar)
        labels_paint_color_bar(canvas, scale.logarithmic ? "mass/area (log)" : "mass/area",
                               scale.map, scale.low, scale.high);
}

struct blob *column_map_add(struct display_list *list, struct column_map map) {
    map.blobs = DISPLAY_NEW(list, struct blob, map.count);
    return map.blobs && display_list_add(list, PASS_OPAQUE, paint, &map, sizeof map) ? map.blobs
                                                                                     : NULL;
}
