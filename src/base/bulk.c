#include "kinetty/base/bulk.h"

#include "kinetty/base/sort.h"

#include <assert.h>

static const double FENCE_TAIL = 0.05, FENCE_REACH = 7;
/* Fewer points than this have no bulk: each of them matters. */
enum { MIN_FOR_A_FENCE = 8 };

void bulk_add(struct bulk_sample *sample, dvec point) {
    if (sample->count < BULK_SAMPLES && isfinite(point.x) && isfinite(point.y) && isfinite(point.z))
        sample->points[sample->count++] = point;
}

static struct bulk_box box_without(const struct bulk_sample *sample, size_t left_out) {
    double along[3][BULK_SAMPLES], center[3], half[3];
    const size_t count = sample->count;
    for (size_t i = 0; i < count; i++) {
        along[0][i] = sample->points[i].x;
        along[1][i] = sample->points[i].y;
        along[2][i] = sample->points[i].z;
    }
    for (int axis = 0; axis < 3; axis++) {
        const double low = sort_select_number(along[axis], count, left_out);
        const double high = sort_select_number(along[axis], count, count - 1 - left_out);
        center[axis] = low / 2 + high / 2;
        half[axis] = high / 2 - low / 2;
    }
    return (struct bulk_box){{center[0], center[1], center[2]}, {half[0], half[1], half[2]}};
}

struct bulk_box bulk_box(const struct bulk_sample *sample, double tail) {
    assert(tail >= 0 && tail <= 0.5);
    if (sample->count == 0)
        return (struct bulk_box){0};
    return box_without(sample,
                       min_size((size_t)(tail * (double)sample->count), (sample->count - 1) / 2));
}

struct bulk_box bulk_fence(const struct bulk_sample *sample) {
    const struct bulk_box box =
        sample->count < MIN_FOR_A_FENCE
            ? (struct bulk_box){0}
            : box_without(sample, (size_t)ceil(FENCE_TAIL * (double)sample->count));
    const double half = bulk_largest_half(box), reach = half > 0 ? FENCE_REACH * half : INFINITY;
    return (struct bulk_box){box.center, {reach, reach, reach}};
}

bool bulk_contains(struct bulk_box box, dvec point) {
    const dvec offset = dvec_sub(point, box.center);
    return fabs(offset.x) <= box.half_size.x && fabs(offset.y) <= box.half_size.y &&
           fabs(offset.z) <= box.half_size.z;
}
