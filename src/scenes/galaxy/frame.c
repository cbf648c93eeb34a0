#include "frame.h"

#include "kinetty/base/sort.h"

#include <string.h>

/* In picture units. */
static const float MIN_HALF_SIZE = 0.02F;

void frame_sample_add(struct frame_sample *sample, vec3 point) {
    if (sample->count == FRAME_SAMPLES)
        return;
    sample->x[sample->count] = point.x;
    sample->y[sample->count] = point.y;
    sample->z[sample->count++] = point.z;
}

static float ranked(const float *values, size_t count, size_t rank) {
    float copy[FRAME_SAMPLES];
    memcpy(copy, values, count * sizeof *copy);
    return sort_select(copy, count, rank);
}

static vec3 corner_at(const struct frame_sample *sample, size_t rank) {
    return (vec3){ranked(sample->x, sample->count, rank), ranked(sample->y, sample->count, rank),
                  ranked(sample->z, sample->count, rank)};
}

struct framing frame_sample_framing(const struct frame_sample *sample, float left_out,
                                    float margin) {
    if (sample->count == 0)
        return (struct framing){.half_size = {1, 1, 1}, .round = true};
    const size_t rank = (size_t)(left_out * (float)sample->count);
    const vec3 low = corner_at(sample, rank), high = corner_at(sample, sample->count - 1 - rank);
    const struct framing box = framing_of_box(low, high);
    const vec3 least = {MIN_HALF_SIZE, MIN_HALF_SIZE, MIN_HALF_SIZE};
    return (struct framing){box.center, vec3_max(vec3_scale(box.half_size, margin), least), true};
}

struct framing frame_sample_widen(const struct frame_sample *sample, struct framing framing,
                                  float kept) {
    if (sample->count == 0)
        return framing;
    float reaches[FRAME_SAMPLES];
    for (size_t i = 0; i < sample->count; i++)
        reaches[i] = hypotf((sample->x[i] - framing.center.x) / framing.half_size.x,
                            (sample->y[i] - framing.center.y) / framing.half_size.y);
    const size_t rank = (size_t)(kept * (float)(sample->count - 1));
    const float growth = max_float(sort_select(reaches, sample->count, rank), 1);
    framing.half_size.x *= growth;
    framing.half_size.y *= growth;
    return framing;
}
