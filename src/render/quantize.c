#include "quantize.h"

#include <assert.h>
#include <math.h>
#include <string.h>

enum { BITS = 6, KEYS = 1 << 3 * BITS };

/* The pixels whose channels agree in their top bits. */
struct bin {
    uint32_t key, count, sum[3];
    float color[3], weight;
};

/* A range of bins. */
struct color_box {
    struct bin *first, *end;
    float error, middle;
    int axis;
};

static uint32_t key_of(const uint8_t *pixel) {
    return (uint32_t)(pixel[0] >> (8 - BITS) << 2 * BITS | pixel[1] >> (8 - BITS) << BITS |
                      pixel[2] >> (8 - BITS));
}

/* Leaves in `slots` each key's bin, counted from 1, and returns the end of the bins. */
static struct bin *fill_bins(struct raster raster, uint32_t *slots, struct bin *bins) {
    uint32_t count = 0;
    for (int y = 0; y < raster.height; y++) {
        const uint8_t *pixel = raster_at(raster, 0, y);
        for (int x = 0; x < raster.width; x++, pixel += 3) {
            const uint32_t key = key_of(pixel);
            if (slots[key] == 0) {
                bins[count] = (struct bin){.key = key};
                slots[key] = ++count;
            }
            struct bin *bin = &bins[slots[key] - 1];
            bin->count++;
            for (int channel = 0; channel < 3; channel++)
                bin->sum[channel] += pixel[channel];
        }
    }
    for (struct bin *bin = bins; bin < bins + count; bin++) {
        /* By the root, so that a wide sky does not take the colours from a small subject. */
        bin->weight = sqrtf((float)bin->count);
        for (int channel = 0; channel < 3; channel++)
            bin->color[channel] = (float)bin->sum[channel] / (float)bin->count;
    }
    return bins + count;
}

static struct color_box box_of(struct bin *first, struct bin *end) {
    double weight = 0, sum[3] = {0}, squares[3] = {0};
    for (const struct bin *bin = first; bin < end; bin++) {
        weight += bin->weight;
        for (int axis = 0; axis < 3; axis++) {
            sum[axis] += (double)bin->weight * bin->color[axis];
            squares[axis] += (double)bin->weight * bin->color[axis] * bin->color[axis];
        }
    }
    struct color_box box = {first, end};
    for (int axis = 0; axis < 3 && end - first > 1; axis++) {
        const float error = (float)(squares[axis] - sum[axis] * sum[axis] / weight);
        if (error > box.error)
            box = (struct color_box){first, end, error, (float)(sum[axis] / weight), axis};
    }
    return box;
}

/* Returns where the upper part begins. Neither part is empty. */
static struct bin *partition(struct color_box box) {
    struct bin *upper = box.first;
    for (struct bin *bin = box.first; bin < box.end; bin++) {
        if (bin->color[box.axis] < box.middle) {
            const struct bin lower = *bin;
            *bin = *upper;
            *upper++ = lower;
        }
    }
    return upper + (upper == box.first) - (upper == box.end);
}

static int split_boxes(struct color_box *boxes, int max_count) {
    int count = 1;
    for (; count < max_count; count++) {
        struct color_box *worst = boxes;
        for (int i = 1; i < count; i++)
            worst = boxes[i].error > worst->error ? &boxes[i] : worst;
        if (worst->error <= 0)
            break;
        struct bin *upper = partition(*worst);
        boxes[count] = box_of(upper, worst->end);
        *worst = box_of(worst->first, upper);
    }
    return count;
}

/* The mean is by pixels here, so that a plain background keeps its exact colour. */
static void assign(struct color_box box, uint32_t index, uint32_t *slots, uint8_t color[3]) {
    uint64_t count = 0, sum[3] = {0};
    for (const struct bin *bin = box.first; bin < box.end; bin++) {
        slots[bin->key] = index;
        count += bin->count;
        for (int channel = 0; channel < 3; channel++)
            sum[channel] += bin->sum[channel];
    }
    assert(count > 0);
    for (int channel = 0; channel < 3; channel++)
        color[channel] = (uint8_t)((sum[channel] + count / 2) / count);
}

bool quantize(struct raster raster, int max_colors, struct scratch *scratch,
              struct indexed_image *image) {
    const size_t pixels = (size_t)raster.width * (size_t)raster.height;
    assert(pixels > 0 && pixels <= UINT32_MAX / 255);
    assert(max_colors > 0 && max_colors <= QUANTIZE_MAX_COLORS);
    uint32_t *slots = SCRATCH_NEW(scratch, uint32_t, KEYS);
    struct bin *bins = SCRATCH_NEW(scratch, struct bin, min_size(pixels, KEYS));
    uint8_t *index = image->indices = SCRATCH_NEW(scratch, uint8_t, pixels);
    if (!slots || !bins || !index)
        return false;
    memset(slots, 0, KEYS * sizeof *slots);
    struct color_box boxes[QUANTIZE_MAX_COLORS] = {box_of(bins, fill_bins(raster, slots, bins))};
    image->color_count = split_boxes(boxes, max_colors);
    for (int i = 0; i < image->color_count; i++)
        assign(boxes[i], (uint32_t)i, slots, image->colors[i]);
    for (int y = 0; y < raster.height; y++)
        for (int x = 0; x < raster.width; x++)
            *index++ = (uint8_t)slots[key_of(raster_at(raster, x, y))];
    return true;
}
