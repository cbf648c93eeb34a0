#include "glow.h"

#include "kinetty/render/bands.h"

#include <assert.h>
#include <string.h>

/* A texel keeps its light once it holds about this many points after blurring. */
static const float ENOUGH_POINTS = 2.2F;
/* Some light always moves on, which gives bright cores a halo. */
static const float MAX_KEPT = 0.8F;

enum { TEXELS_PER_CHUNK = 8192 };

static size_t rows_per_chunk(const struct glow_image *glow) {
    return TEXELS_PER_CHUNK / (size_t)glow->width + 1;
}

static bool allocate(struct glow_image *glow, int width, int height, struct canvas *canvas) {
    const size_t count = (size_t)(width + 2) * (size_t)(height + 2);
    *glow = (struct glow_image){width, height, SCRATCH_NEW(&canvas->scratch, glow_texel, count)};
    if (!glow->texels)
        return false;
    memset(glow_row(glow, -1) - 1, 0, (size_t)(width + 2) * sizeof(glow_texel));
    memset(glow_row(glow, height) - 1, 0, (size_t)(width + 2) * sizeof(glow_texel));
    return true;
}

static void clear_rows(void *context, struct pool_chunk chunk) {
    const struct glow_image *glow = context;
    memset(glow_row(glow, (int)chunk.begin) - 1, 0,
           (chunk.end - chunk.begin) * (size_t)(glow->width + 2) * sizeof(glow_texel));
}

bool glow_begin(struct glow_image *glow, int width, int height, struct canvas *canvas) {
    if (!allocate(glow, width, height, canvas))
        return false;
    bands_for(canvas, (size_t)height, rows_per_chunk(glow), clear_rows, glow);
    return true;
}

/* One level of the pyramid. */
struct glow_level {
    struct glow_image sharp, kept, coarse;
    float max_moved; /* 0 at the last level, which has no coarse one */
};

/* Weights 1 2 1 along both axes. */
static void blur_row(const struct glow_level *level, int y) {
    const glow_texel *above = glow_row(&level->sharp, y - 1), *row = glow_row(&level->sharp, y);
    const glow_texel *below = glow_row(&level->sharp, y + 1);
    const int width = level->sharp.width;
    glow_texel *to = glow_row(&level->kept, y);
    glow_texel left = {0}, middle = above[0] + 2 * row[0] + below[0];
    to[-1] = to[width] = left;
    for (int x = 0; x < width; x++) {
        const glow_texel right = above[x + 1] + 2 * row[x + 1] + below[x + 1];
        to[x] = (left + 2 * middle + right) * (1.0F / 16);
        left = middle;
        middle = right;
    }
}

static void downsample_row(const struct glow_level *level, int y) {
    glow_texel *from = glow_row(&level->kept, y), *to = glow_row(&level->coarse, y / 2);
    const float max_moved = level->max_moved;
    const int width = level->kept.width;
    for (int x = 0; x < width; x++) {
        const float points = from[x][GLOW_POINTS];
        const float kept = MAX_KEPT * points / (points + ENOUGH_POINTS);
        const glow_texel moved = from[x] * (max_moved * (1 - kept));
        from[x] -= moved;
        to[x >> 1] += moved;
    }
}

static void descend(void *context, struct pool_chunk chunk) {
    const struct glow_level *level = context;
    for (int y = (int)chunk.begin; y < (int)chunk.end; y++) {
        blur_row(level, y);
        if (level->max_moved > 0)
            downsample_row(level, y);
    }
}

/* Bilinear: a fine texel lies a quarter of the way from its own coarse one to the next. */
void glow_add_upsampled(const struct glow_image *coarse, int y, float factor, glow_texel *to,
                        int first, int count) {
    assert(first % 2 == 0);
    const glow_texel *own = glow_row(coarse, y / 2) + first / 2;
    const glow_texel *next = glow_row(coarse, y / 2 + (y % 2 ? 1 : -1)) + first / 2;
    const float share = factor / 16;
    glow_texel left = (3 * own[-1] + next[-1]) * share, middle = (3 * own[0] + next[0]) * share;
    for (int x = 0; x < count; x += 2) {
        const glow_texel right = (3 * *++own + *++next) * share;
        to[x] += 3 * middle + left;
        if (x + 1 < count)
            to[x + 1] += 3 * middle + right;
        left = middle;
        middle = right;
    }
}

static void ascend(void *context, struct pool_chunk chunk) {
    const struct glow_level *level = context;
    for (int y = (int)chunk.begin; y < (int)chunk.end; y++)
        glow_add_upsampled(&level->coarse, y, 0.25F, glow_row(&level->kept, y), 0,
                           level->kept.width);
}

bool glow_smooth(struct glow_image *glow, float widest, struct canvas *canvas) {
    const int width = glow->width, height = glow->height;
    /* The last level fades in, so that zooming shows no step. */
    struct glow_level level = {*glow,
                               .max_moved = min_int(width, height) < 4 ? 0 : saturate(widest - 1)};
    if (!allocate(&level.kept, width, height, canvas) ||
        (level.max_moved > 0 &&
         !glow_begin(&level.coarse, (width + 1) / 2, (height + 1) / 2, canvas)))
        return false;
    /* Two rows share a coarse one, and so a chunk. */
    const size_t grain = round_up(rows_per_chunk(glow), 2);
    bands_for(canvas, (size_t)height, grain, descend, &level);
    *glow = level.kept;
    if (level.max_moved == 0)
        return true;
    if (!glow_smooth(&level.coarse, widest / 2, canvas))
        return false;
    bands_for(canvas, (size_t)height, grain, ascend, &level);
    return true;
}
