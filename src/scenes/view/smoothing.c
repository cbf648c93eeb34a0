/* The points are counted in a grid, and a crowded cell gets a grid of its own, so the work is
 * nearly linear however they are clumped. */
#include "smoothing.h"

#include <stdlib.h>
#include <string.h>

enum { NEIGHBORS = 48, CROWDED = 6 * NEIGHBORS, PER_CELL = 6, MAX_SIDE = 24, MAX_DEPTH = 16 };
enum { MAX_SUMS = (MAX_SIDE + 1) * (MAX_SIDE + 1) * (MAX_SIDE + 1) };

struct count_grid {
    vec3 low;
    float side;
    int size[3];
    uint32_t start[MAX_SUMS];
    uint32_t below[MAX_SUMS]; /* a summed-volume table: the points in all cells before a corner */
    float width[MAX_SUMS];    /* by corner, the mean of the cells round it; 0 until it is needed */
    float cell_width[MAX_SUMS];
};

static int corner_at(const struct count_grid *bins, int x, int y, int z) {
    return x + (bins->size[0] + 1) * (y + (bins->size[1] + 1) * z);
}

static int cell_of(const struct count_grid *bins, vec3 point, float per_length) {
    const vec3 at = vec3_scale(vec3_sub(point, bins->low), per_length);
    return min_int((int)at.x, bins->size[0] - 1) +
           bins->size[0] * (min_int((int)at.y, bins->size[1] - 1) +
                            bins->size[1] * min_int((int)at.z, bins->size[2] - 1));
}

/* False if they all but coincide. */
static bool fit_bins(struct count_grid *bins, const struct blob *blobs, size_t count) {
    vec3 low = blobs[0].position, high = low;
    for (size_t i = 1; i < count; i++) {
        low = vec3_min(low, blobs[i].position);
        high = vec3_max(high, blobs[i].position);
    }
    const vec3 span = vec3_sub(high, low);
    const float spans[3] = {span.x, span.y, span.z};
    const int most = clamp_int((int)cbrtf((float)count / PER_CELL), 1, MAX_SIDE);
    bins->low = low;
    bins->side = max_float(span.x, max_float(span.y, span.z)) / (float)most;
    for (int axis = 0; axis < 3; axis++)
        bins->size[axis] = (int)clamp_float(ceilf(spans[axis] / bins->side), 1, (float)most);
    return bins->side > 1e-20F;
}

static void sort_into_bins(struct count_grid *bins, struct blob *blobs, struct blob *spare,
                           size_t count) {
    const int cells = bins->size[0] * bins->size[1] * bins->size[2];
    const float per_length = 1 / bins->side;
    memset(bins->start, 0, (size_t)(cells + 2) * sizeof *bins->start);
    for (size_t i = 0; i < count; i++) {
        const int cell = cell_of(bins, blobs[i].position, per_length);
        spare[i] = (struct blob){blobs[i].position, blobs[i].mass, (float)cell};
        bins->start[cell + 2]++;
    }
    for (int cell = 0; cell < cells; cell++)
        bins->start[cell + 2] += bins->start[cell + 1];
    for (size_t i = 0; i < count; i++)
        blobs[bins->start[(int)spare[i].width + 1]++] = spare[i];
}

static void sum_bins(struct count_grid *bins) {
    const int row = corner_at(bins, 0, 1, 0), layer = corner_at(bins, 0, 0, 1);
    memset(bins->below, 0, (size_t)(layer * (bins->size[2] + 1)) * sizeof *bins->below);
    const uint32_t *start = bins->start;
    for (int z = 1; z <= bins->size[2]; z++) {
        for (int y = 1; y <= bins->size[1]; y++, start += bins->size[0]) {
            uint32_t *sum = bins->below + corner_at(bins, 0, y, z);
            for (int x = 1; x <= bins->size[0]; x++)
                sum[x] = start[x] - start[0] + sum[x - row] + sum[x - layer] - sum[x - row - layer];
        }
    }
}

/* From the density in the smallest block of cells round this one that holds enough neighbours.
 * One cell alone would beat with a lattice. */
static float width_in(const struct count_grid *bins, const int cell[3], size_t total) {
    const uint32_t wanted = (uint32_t)min_size(NEIGHBORS, total);
    for (int reach = 1;; reach++) {
        int ends[3][2], volume = 1;
        for (int axis = 0; axis < 3; axis++) {
            ends[axis][0] = max_int(cell[axis] - reach, 0);
            ends[axis][1] = min_int(cell[axis] + reach + 1, bins->size[axis]);
            volume *= ends[axis][1] - ends[axis][0];
        }
        uint32_t count = 0;
        for (int i = 0; i < 8; i++) {
            const uint32_t sum =
                bins->below[corner_at(bins, ends[0][i & 1], ends[1][i >> 1 & 1], ends[2][i >> 2])];
            count += (i ^ i >> 1 ^ i >> 2) & 1 ? sum : -sum;
        }
        if (count >= wanted)
            return SPLINE_WIDTH * bins->side *
                   cbrtf((float)volume * (float)wanted / (float)count * 3 / (4 * PI_F));
    }
}

static float cell_width(struct count_grid *bins, int x, int y, int z, size_t total) {
    const int cell[3] = {clamp_int(x, 0, bins->size[0] - 1), clamp_int(y, 0, bins->size[1] - 1),
                         clamp_int(z, 0, bins->size[2] - 1)};
    float *width = &bins->cell_width[corner_at(bins, cell[0], cell[1], cell[2])];
    if (*width == 0)
        *width = width_in(bins, cell, total);
    return *width;
}

static float corner_width(struct count_grid *bins, int x, int y, int z, size_t total) {
    float *width = &bins->width[corner_at(bins, x, y, z)];
    if (*width == 0)
        for (int i = 0; i < 8; i++)
            *width += cell_width(bins, x - (i & 1), y - (i >> 1 & 1), z - (i >> 2), total) / 8;
    return *width;
}

/* A step in the widths would show in the map as a ridge beside a trough. */
static void interpolate_widths(struct count_grid *bins, const int cell[3], struct blob *blobs,
                               size_t count, size_t total) {
    float w[8];
    for (int i = 0; i < 8; i++)
        w[i] = corner_width(bins, cell[0] + (i & 1), cell[1] + (i >> 1 & 1), cell[2] + (i >> 2),
                            total);
    const vec3 corner = {(float)cell[0], (float)cell[1], (float)cell[2]};
    const float per_length = 1 / bins->side;
    for (size_t i = 0; i < count; i++) {
        const vec3 t =
            vec3_sub(vec3_scale(vec3_sub(blobs[i].position, bins->low), per_length), corner);
        blobs[i].width = lerp(lerp(lerp(w[0], w[1], t.x), lerp(w[2], w[3], t.x), t.y),
                              lerp(lerp(w[4], w[5], t.x), lerp(w[6], w[7], t.x), t.y), t.z);
    }
}

/* `bins` has room for each further depth. */
static void smooth(struct blob *blobs, struct blob *spare, size_t count, struct count_grid *bins,
                   int depth) {
    if (!fit_bins(bins, blobs, count)) {
        for (size_t i = 0; i < count; i++)
            blobs[i].width = 0;
        return;
    }
    sort_into_bins(bins, blobs, spare, count);
    sum_bins(bins);
    const int *size = bins->size;
    const size_t corners = (size_t)corner_at(bins, 0, 0, size[2] + 1);
    memset(bins->width, 0, corners * sizeof *bins->width);
    memset(bins->cell_width, 0, corners * sizeof *bins->cell_width);
    for (int cell = 0; cell < size[0] * size[1] * size[2]; cell++) {
        const size_t first = bins->start[cell], inside = bins->start[cell + 1] - first;
        const int place[3] = {cell % size[0], cell / size[0] % size[1], cell / (size[0] * size[1])};
        if (inside > CROWDED && depth + 1 < MAX_DEPTH)
            smooth(blobs + first, spare, inside, bins + 1, depth + 1);
        else if (inside > 0)
            interpolate_widths(bins, place, blobs + first, inside, count);
    }
}

bool smoothing_by_neighbors(struct blob *blobs, size_t count) {
    struct blob *spare = malloc(max_size(count, 1) * sizeof *spare);
    struct count_grid *bins = malloc(MAX_DEPTH * sizeof *bins);
    const bool has_memory = spare && bins;
    if (has_memory && count > 0)
        smooth(blobs, spare, count, bins, 0);
    free(spare);
    free(bins);
    return has_memory;
}
