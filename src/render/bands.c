#include "kinetty/render/bands.h"

#include "kinetty/base/simd_choice.h"

#include <assert.h>
#include <string.h>

/* A smaller picture is done before the workers would have woken. */
enum { MIN_SHARED_PIXELS = 60000, ITEMS_PER_CHUNK = 1024 };

static bool is_shared(const struct canvas *canvas) {
    return canvas->pool && pool_threads(canvas->pool) > 1 &&
           (size_t)canvas->width * (size_t)canvas->height >= MIN_SHARED_PIXELS;
}

void bands_for(const struct canvas *canvas, size_t count, size_t grain, pool_task *task,
               void *context) {
    assert(grain > 0);
    simd_flush_denormals(); /* as the workers do */
    if (is_shared(canvas))
        pool_for(canvas->pool, count, grain, task, context);
    else
        task(context, (struct pool_chunk){.end = count});
}

static int band_height(const struct canvas *canvas) {
    const int cell = canvas->shape.cell_height;
    return BAND_ROWS % cell == 0 ? BAND_ROWS : BAND_ROWS * cell;
}

static size_t band_count(const struct canvas *canvas) {
    return (size_t)((canvas->height + band_height(canvas) - 1) / band_height(canvas));
}

struct band_job {
    const struct canvas *canvas;
    band_painter *paint;
    const void *context;
};

static void paint_bands(void *context, struct pool_chunk chunk) {
    const struct band_job *job = context;
    struct canvas band = *job->canvas;
    band.pool = NULL;
    for (size_t number = chunk.begin; number < chunk.end; number++) {
        band.top = (int)number * band_height(&band);
        band.bottom = min_int(band.top + band_height(&band), band.height);
        job->paint(job->context, &band);
    }
}

void bands_paint(const struct canvas *canvas, band_painter *paint, const void *context) {
    assert(canvas->top == 0 && canvas->bottom == canvas->height /* not inside a band */);
    bands_for(canvas, band_count(canvas), 1, paint_bands,
              &(struct band_job){canvas, paint, context});
}

/* The items, sorted by band with a counting sort. */
struct band_bins {
    const struct canvas *canvas;
    struct band_items items;
    struct band_range {
        uint32_t first, end;
    } * ranges;       /* by item */
    size_t *ends;     /* by band, in `sorted` */
    uint32_t *sorted; /* an item stands once for each band that it reaches */
};

static void find_ranges(void *context, struct pool_chunk chunk) {
    const struct band_bins *bins = context;
    const int height = band_height(bins->canvas);
    for (size_t item = chunk.begin; item < chunk.end; item++) {
        const struct pixel_box box = bins->items.bounds(bins->items.context, item, bins->canvas);
        bins->ranges[item] = box.top < box.bottom
                                 ? (struct band_range){(uint32_t)(box.top / height),
                                                       (uint32_t)((box.bottom - 1) / height + 1)}
                                 : (struct band_range){0};
    }
}

static bool fill_bins(struct band_bins *bins, struct scratch *scratch) {
    const size_t count = bins->items.count, bands = band_count(bins->canvas);
    bins->ranges = SCRATCH_NEW(scratch, struct band_range, count);
    bins->ends = SCRATCH_NEW(scratch, size_t, bands + 1);
    if (!bins->ranges || !bins->ends || count > UINT32_MAX)
        return false;
    bands_for(bins->canvas, count, ITEMS_PER_CHUNK, find_ranges, bins);
    memset(bins->ends, 0, (bands + 1) * sizeof *bins->ends);
    for (size_t item = 0; item < count; item++)
        for (uint32_t band = bins->ranges[item].first; band < bins->ranges[item].end; band++)
            bins->ends[band + 1]++;
    for (size_t band = 0; band < bands; band++)
        bins->ends[band + 1] += bins->ends[band];
    bins->sorted = SCRATCH_NEW(scratch, uint32_t, bins->ends[bands]);
    for (size_t item = 0; bins->sorted && item < count; item++)
        for (uint32_t band = bins->ranges[item].first; band < bins->ranges[item].end; band++)
            bins->sorted[bins->ends[band]++] = (uint32_t)item;
    return bins->sorted != NULL;
}

static void paint_bin(const void *context, struct canvas *band) {
    const struct band_bins *bins = context;
    const int number = band->top / band_height(band);
    for (size_t n = number ? bins->ends[number - 1] : 0; n < bins->ends[number]; n++)
        bins->items.paint(bins->items.context, bins->sorted[n], band);
}

void bands_paint_items(struct canvas *canvas, struct band_items items) {
    assert(items.bounds && items.paint);
    struct band_bins bins = {canvas, items};
    if (is_shared(canvas) && items.count > 0 && fill_bins(&bins, &canvas->scratch))
        bands_paint(canvas, paint_bin, &bins);
    else
        for (size_t item = 0; item < items.count; item++)
            items.paint(items.context, item, canvas);
}
