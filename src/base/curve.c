#include "kinetty/base/curve.h"

static void merge_pairs(struct curve *curve) {
    for (size_t i = 0; i < curve->count; i += 2)
        curve->bins[i / 2] = curve_bin_merged(
            curve->bins[i], i + 1 < curve->count ? curve->bins[i + 1] : CURVE_BIN_EMPTY);
    curve->count = (curve->count + 1) / 2;
    curve->width *= 2;
}

/* Samples fall on the bins' edges at first, and rounding must not move them back. */
static double bin_of(const struct curve *curve, double time) {
    return curve->width > 0 ? floor((time - curve->start) / curve->width + 1e-6) : 0;
}

void curve_add(struct curve *curve, double time, double value) {
    if (curve->count == 0) {
        curve->start = curve->end = time;
        curve->width = 0;
    }
    if (!(time >= curve->start) || !isfinite(time - curve->start))
        return;
    if (curve->width == 0)
        curve->width = time - curve->start;
    while (bin_of(curve, time) >= CURVE_BINS)
        merge_pairs(curve);
    const size_t bin = (size_t)bin_of(curve, time);
    while (curve->count <= bin)
        curve->bins[curve->count++] = CURVE_BIN_EMPTY;
    curve->bins[bin] = curve_bin_merged(curve->bins[bin], (struct curve_bin){value, value});
    curve->end = fmax(curve->end, time);
}

void curve_truncate(struct curve *curve, double time) {
    if (time >= curve->end)
        return;
    curve->count = time < curve->start ? 0 : (size_t)bin_of(curve, time) + 1;
    curve->end = time;
}
