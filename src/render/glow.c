#include "glow.h"

#include <string.h>

/* A texel keeps its light once it holds about this many points after blurring. */
static const float ENOUGH_POINTS = 2.2F;
/* Some light always moves on, which gives bright cores a halo. */
static const float MAX_KEPT = 0.8F;

bool glow_begin(struct glow *glow, int width, int height, struct scratch *scratch) {
    const size_t count = (size_t)(width + 2) * (size_t)(height + 2);
    *glow = (struct glow){width, height, SCRATCH_NEW(scratch, glow_texel, count)};
    if (glow->texels)
        memset(glow->texels, 0, count * sizeof *glow->texels);
    return glow->texels != NULL;
}

/* Weights 1 2 1 along both axes. `above` is working memory for one row. */
static void blur(const struct glow *glow, glow_texel *above) {
    const int width = glow->width;
    memset(above, 0, (size_t)width * sizeof *above);
    for (int y = 0; y < glow->height; y++) {
        glow_texel *row = glow_row(glow, y);
        const glow_texel *below = glow_row(glow, y + 1);
        glow_texel left = {0}, middle = above[0] + 2 * row[0] + below[0];
        for (int x = 0; x < width; x++) {
            const glow_texel right =
                x + 1 < width ? above[x + 1] + 2 * row[x + 1] + below[x + 1] : (glow_texel){0};
            above[x] = row[x];
            row[x] = (left + 2 * middle + right) * (1.0F / 16);
            left = middle;
            middle = right;
        }
    }
}

static void hand_down(const struct glow *fine, const struct glow *coarse, float most_moved) {
    for (int y = 0; y < fine->height; y++) {
        glow_texel *from = glow_row(fine, y), *to = glow_row(coarse, y / 2);
        for (int x = 0; x < fine->width; x++) {
            const float points = from[x][GLOW_POINTS];
            const float kept = MAX_KEPT * points / (points + ENOUGH_POINTS);
            const glow_texel moved = from[x] * (most_moved * (1 - kept));
            from[x] -= moved;
            to[x / 2] += moved;
        }
    }
}

/* Bilinear: a fine texel lies a quarter of the way from its own coarse one to the next. */
static void take_back(const struct glow *fine, const struct glow *coarse) {
    for (int y = 0; y < fine->height; y++) {
        const glow_texel *own = glow_row(coarse, y / 2);
        const glow_texel *next = glow_row(coarse, y / 2 + (y % 2 ? 1 : -1));
        glow_texel *to = glow_row(fine, y);
        for (int x = 0; x < fine->width; x++) {
            const int near = x / 2, far = near + (x % 2 ? 1 : -1);
            to[x] += (9 * own[near] + 3 * (own[far] + next[near]) + next[far]) * (1.0F / 64);
        }
    }
}

bool glow_smooth(struct glow *glow, float widest, struct scratch *scratch) {
    glow_texel *row = SCRATCH_NEW(scratch, glow_texel, (size_t)glow->width);
    if (!row)
        return false;
    blur(glow, row);
    if (!(widest > 1) || min_int(glow->width, glow->height) < 4)
        return true;
    struct glow coarse;
    if (!glow_begin(&coarse, (glow->width + 1) / 2, (glow->height + 1) / 2, scratch))
        return false;
    /* The last level fades in, so that zooming shows no step. */
    hand_down(glow, &coarse, saturate(widest - 1));
    if (!glow_smooth(&coarse, widest / 2, scratch))
        return false;
    take_back(glow, &coarse);
    return true;
}
