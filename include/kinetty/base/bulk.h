/* Where most of a set of points lies, whatever a few outliers do. It works on an even sample:
 *
 *     struct bulk_sample sample = {0};
 *     for (size_t i = 0; i < count; i += bulk_stride(count))
 *         bulk_add(&sample, point i);
 */
#ifndef KINETTY_BASE_BULK_H
#define KINETTY_BASE_BULK_H

#include "kinetty/base/dvec.h"

enum { BULK_SAMPLES = 2048 };

struct bulk_sample {
    size_t count;
    dvec points[BULK_SAMPLES];
};

/* By half sizes, because the difference of two doubles can overflow. */
struct bulk_box {
    dvec center, half_size;
};

/* Taking one point in this many fits the sample. It is odd, because models lay out bodies in
 * opposite pairs. */
static inline size_t bulk_stride(size_t count) {
    return (count + BULK_SAMPLES - 1) / BULK_SAMPLES | 1;
}

/* Ignores a point that is not finite, or does not fit. */
void bulk_add(struct bulk_sample *sample, dvec point);

/* The box that leaves out this share of the points, 0 to 0.5, at each of its six faces. At 0.5 it
 * is the median point. It is all zero for an empty sample. */
struct bulk_box bulk_box(const struct bulk_sample *sample, double tail);

/* The cube outside which a point is an outlier: several times as wide as the central 90%, like
 * Tukey's far fence. It is infinite if those all coincide. */
struct bulk_box bulk_fence(const struct bulk_sample *sample);

bool bulk_contains(struct bulk_box box, dvec point);

static inline double bulk_largest_half(struct bulk_box box) {
    return fmax(box.half_size.x, fmax(box.half_size.y, box.half_size.z));
}

#endif
