#include "kinetty/render/color_scale.h"

#include "kinetty/base/sort.h"

static const double TAIL = 0.01;      /* of the values, at each end of the scale */
static const double WIDE_RANGE = 100; /* from here on a scale may be logarithmic */

struct color_scale color_scale_make(enum colormap map, double low, double high, bool logarithmic) {
    struct color_scale scale = {map, low, high, logarithmic && low > 0 && high > 0};
    scale.start = scale.logarithmic ? log(low) : low;
    const double span = (scale.logarithmic ? log(high) : high) - scale.start;
    scale.per_unit = span != 0 ? 1 / span : 0;
    for (int i = 0; i < COLOR_SCALE_SHADES; i++)
        scale.shades[i] = colormap_at(map, ((float)i + 0.5F) / COLOR_SCALE_SHADES);
    return scale;
}

struct color_scale color_scale_fit(double *sample, size_t count, enum colormap map,
                                   enum color_spacing spacing) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (isfinite(sample[i]) && (spacing != SPACING_LOG || sample[i] > 0))
            sample[kept++] = sample[i];
    if (kept == 0)
        return color_scale_make(map, 0, 0, false);
    sort_numbers(sample, kept);
    double low = sort_quantile(sample, kept, TAIL), high = sort_quantile(sample, kept, 1 - TAIL);
    if (low == high) {
        low = sample[0];
        high = sample[kept - 1];
    }
    if (color_range_diverges(low, high))
        return color_scale_diverging(low, high);
    const bool skewed = high > WIDE_RANGE * low && sort_quantile(sample, kept, 0.5) < high / 10;
    return color_scale_make(map, low, high,
                            spacing == SPACING_LOG || (spacing == SPACING_AUTO && skewed));
}

struct color_scale color_scale_diverging(double low, double high) {
    return color_scale_make(COLORMAP_DIVERGING, -fmax(high, -low), fmax(high, -low), false);
}
