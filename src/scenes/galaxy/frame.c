#include "frame.h"

#include "kinetty/base/sort.h"

/* In picture units. */
static const float LEAST_HALF_SIZE = 0.02F;

void frame_sample_add(struct frame_sample *sample, vec3 point) {
    if (sample->count == FRAME_SAMPLES)
        return;
    sample->x[sample->count] = point.x;
    sample->y[sample->count] = point.y;
    sample->z[sample->count++] = point.z;
}

static vec3 corner_at(struct frame_sample *sample, size_t rank) {
    return (vec3){sort_select(sample->x, sample->count, rank),
                  sort_select(sample->y, sample->count, rank),
                  sort_select(sample->z, sample->count, rank)};
}

struct framing frame_sample_framing(struct frame_sample *sample, float left_out, float margin) {
    if (sample->count == 0)
        return (struct framing){.half_size = {1, 1, 1}, .round = true};
    const size_t rank = (size_t)(left_out * (float)sample->count);
    const vec3 low = corner_at(sample, rank), high = corner_at(sample, sample->count - 1 - rank);
    const struct framing box = framing_of_box(low, high);
    const vec3 least = {LEAST_HALF_SIZE, LEAST_HALF_SIZE, LEAST_HALF_SIZE};
    return (struct framing){box.center, vec3_max(vec3_scale(box.half_size, margin), least), true};
}
