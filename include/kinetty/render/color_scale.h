/* From values to colours. labels.h draws the legend from `map`, `low` and `high`. */
#ifndef KINETTY_RENDER_COLOR_SCALE_H
#define KINETTY_RENDER_COLOR_SCALE_H

#include "kinetty/render/color.h"

#include <math.h>

enum { COLOR_SCALE_SHADES = 128 };

enum color_spacing { SPACING_AUTO, SPACING_LINEAR, SPACING_LOG };

struct color_scale {
    enum colormap map;
    double low, high;
    bool logarithmic;
    double start, per_unit; /* from a value, or its logarithm, to a place on the map */
    rgb shades[COLOR_SCALE_SHADES];
};

/* It is logarithmic only if `low` is above zero. If the ends are equal, all is the middle shade. */
struct color_scale color_scale_make(enum colormap map, double low, double high, bool logarithmic);

/* Fits the central 98% of a sample, which it reorders and overwrites. Values of both signs get the
 * diverging map about zero, and others `map`. SPACING_AUTO is logarithmic for a wide, skewed range.
 */
struct color_scale color_scale_fit(double *sample, size_t count, enum colormap map,
                                   enum color_spacing spacing);

/* Whether its ends differ by more than the rounding of a float. */
static inline bool color_scale_varies(const struct color_scale *scale) {
    return scale->high - scale->low > 1e-6 * fmax(fabs(scale->low), fabs(scale->high));
}

/* From 0 at the low end to 1 at the high one. */
static inline float color_scale_place(const struct color_scale *scale, double value) {
    if (scale->per_unit == 0)
        return 0.5F;
    const double spaced = scale->logarithmic ? log(value) : value;
    return saturate((float)((spaced - scale->start) * scale->per_unit));
}

/* NaN is dark grey. */
static inline rgb color_scale_at(const struct color_scale *scale, double value) {
    const int shade = (int)(color_scale_place(scale, value) * COLOR_SCALE_SHADES);
    return isnan(value) ? rgb_gray(0.12F) : scale->shades[min_int(shade, COLOR_SCALE_SHADES - 1)];
}

/* Whether it reaches well to both sides of zero. */
static inline bool color_range_diverges(double low, double high) {
    return low < -high / 4 && high > -low / 4;
}

/* Covers the range, with zero in the middle. */
struct color_scale color_scale_diverging(double low, double high);

#endif
