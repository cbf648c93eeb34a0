#include "kinetty/render/column_map.h"

#include <assert.h>
#include <string.h>

/* Level 0 is the pixels. Level n has texels of 2^(n-1) pixels, and is blurred. */
enum { MAX_LEVELS = 16, BORDER = 6, BLUR_REACH = 2 };

struct pyramid_level {
    float *mass; /* at texel (0, 0); there is a border, for what lies just off the picture */
    int width, height;
    ptrdiff_t pitch;
    float shrink;   /* from pixels to texels */
    float variance; /* in square pixels, of a point that is added here */
};

struct pyramid {
    struct pyramid_level level[MAX_LEVELS];
    int count;
    float *spare;
};

static size_t texel_count(const struct pyramid_level *level) {
    return (size_t)level->pitch * (size_t)(level->height + 2 * BORDER);
}

static float *corner_of(const struct pyramid_level *level) {
    return level->mass - BORDER * level->pitch - BORDER;
}

/* In its own texels a point gains a variance of 1/6 from being shared among four, 1 from each blur,
 * and 3/16 from each doubling. Level 0 counts as sharp, as a pixel is itself that wide. */
static bool build(struct pyramid *pyramid, struct canvas *canvas) {
    float later = 0; /* from the blurs and doublings on the way down */
    for (int n = 0, side = 1; n < MAX_LEVELS && side <= 2 * max_int(canvas->width, canvas->height);
         n++) {
        const float area = (float)side * (float)side;
        later += n == 0 ? 0 : n == 1 ? area : area * (1 + 3.0F / 16);
        struct pyramid_level *level = &pyramid->level[pyramid->count++];
        *level = (struct pyramid_level){
            NULL, (canvas->width + side - 1) / side, (canvas->height + side - 1) / side,
            .shrink = 1 / (float)side, .variance = n == 0 ? 0 : later + area / 6};
        level->pitch = level->width + 2 * BORDER;
        float *texels = SCRATCH_NEW(&canvas->scratch, float, texel_count(level));
        if (!texels)
            return false;
        memset(texels, 0, texel_count(level) * sizeof *texels);
        level->mass = texels + BORDER * level->pitch + BORDER;
        side *= n > 0 ? 2 : 1;
    }
    pyramid->spare = SCRATCH_NEW(&canvas->scratch, float, texel_count(&pyramid->level[0]));
    return pyramid->spare != NULL;
}

static inline void deposit(const struct pyramid_level *level, struct projected at, float mass) {
    const float x = at.x * level->shrink + (BORDER - 0.5F),
                y = at.y * level->shrink + (BORDER - 0.5F);
    if (!(x >= 0 && y >= 0 && x < (float)(level->pitch - 1) &&
          y < (float)(level->height + 2 * BORDER - 1)))
        return;
    const int column = (int)x, row = (int)y;
    const float right = x - (float)column, lower = mass * (y - (float)row), upper = mass - lower;
    float *texel = corner_of(level) + row * level->pitch + column;
    texel[0] += upper - upper * right;
    texel[1] += upper * right;
    texel[level->pitch] += lower - lower * right;
    texel[level->pitch + 1] += lower * right;
}

/* A blob is shared between two levels so that its variance comes out right. */
static void add_blobs(const struct pyramid *pyramid, const struct blob *blobs, size_t count,
                      struct projection projection) {
    const int top = pyramid->count - 1;
    int n = 0; /* neighbours in the list are alike in size */
    for (size_t i = 0; i < count; i++) {
        struct projected at;
        if (!project(&projection, blobs[i].position, &at))
            continue;
        const float shrink = projection_shrink(&projection, at.depth);
        const float pixels = projection.focal_x * projection.focal_y * shrink * shrink;
        const float variance = blobs[i].width * blobs[i].width * pixels,
                    mass = blobs[i].mass * pixels;
        while (n > 0 && variance < pyramid->level[n].variance)
            n--;
        while (n < top && variance >= pyramid->level[n + 1].variance)
            n++;
        const struct pyramid_level *level = &pyramid->level[n];
        if (n == top) { /* wider than the picture: only its height matters */
            deposit(level, at, mass * level->variance / variance);
            continue;
        }
        const float share =
            (variance - level[0].variance) / (level[1].variance - level[0].variance);
        deposit(level, at, mass - mass * share);
        deposit(level + 1, at, mass * share);
    }
}

static void blur_along(float *to, const float *from, size_t count, ptrdiff_t step) {
    const size_t reach = (size_t)(BLUR_REACH * step);
    memset(to, 0, count * sizeof *to);
    for (size_t i = reach; i + reach < count; i++) {
        const float *at = from + i;
        to[i] = (at[-2 * step] + at[2 * step] + 4 * (at[-step] + at[step]) + 6 * at[0]) / 16;
    }
}

/* Bilinear, so each of the finer texels takes a quarter of the weighted mean. */
static void add_doubled(const struct pyramid_level *fine, const struct pyramid_level *coarse) {
    for (int y = -BORDER; y < fine->height + BORDER; y++) {
        const float *near = coarse->mass + ((y + 2 * BORDER) / 2 - BORDER) * coarse->pitch;
        const float *far = near + (y % 2 ? coarse->pitch : -coarse->pitch);
        float *row = fine->mass + y * fine->pitch;
        for (int x = -BORDER; x < fine->width + BORDER; x++) {
            const int own = (x + 2 * BORDER) / 2 - BORDER, other = own + (x % 2 ? 1 : -1);
            row[x] += (9 * near[own] + 3 * (near[other] + far[own]) + far[other]) / 64;
        }
    }
}

float *column_map_project(const struct blob *blobs, size_t count,
                          const struct projection *projection, struct canvas *canvas) {
    struct pyramid pyramid = {0};
    if (!build(&pyramid, canvas))
        return NULL;
    assert(pyramid.count >= 2);
    add_blobs(&pyramid, blobs, count, *projection);
    for (int n = pyramid.count - 1; n > 0; n--) {
        const struct pyramid_level *level = &pyramid.level[n];
        blur_along(pyramid.spare, corner_of(level), texel_count(level), 1);
        blur_along(corner_of(level), pyramid.spare, texel_count(level), level->pitch);
        if (n > 1)
            add_doubled(level - 1, level);
    }
    const struct pyramid_level *sharp = &pyramid.level[0], *blurred = &pyramid.level[1];
    for (int y = 0; y < canvas->height; y++)
        for (int x = 0; x < canvas->width; x++)
            pyramid.spare[canvas_index(canvas, x, y)] =
                sharp->mass[y * sharp->pitch + x] + blurred->mass[y * blurred->pitch + x];
    return pyramid.spare;
}
