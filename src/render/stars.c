#include "kinetty/render/stars.h"

#include "glow.h"
#include "kinetty/render/bands.h"

/* Surface brightness, where 1 is an even spread over the framing, is shown by its asinh (Lupton et
 * al. 2004): in proportion below the knee, by its logarithm above, and white at the top. */
static const float KNEE = 0.55F, WHITE = 60;
/* The glow spreads over at most this share of the framing's radius, or of the picture. */
static const float WIDEST_GLOW = 0.028F;
/* With more stars than this to a pixel, sharing each among four pixels would not show. */
static const float CROWD = 4;
/* In an image with fewer stars than this to a pixel, the glow has no detail as fine as one. */
static const float SPARSE = 0.25F;
static const float DATA_MAGNITUDE = 2.2F;

enum { ROWS_PER_CHUNK = 8, RUN_LENGTH = 64, MAX_SPOT_REACH = 6 };

/* Only some stars show singly, or the dots would merge into a grid that hides the glow. */
struct dot_style {
    float max_per_pixel;
    float fade_from, fade_to; /* the levels of glow between which they give way to it */
};
static const struct dot_style BRAILLE_DOTS = {0.13F, 0.45F, 0.8F};
static const struct dot_style ASCII_DOTS = {0.03F, 0.15F, 0.26F};
static const struct dot_style IMAGE_DOTS = {0.2F, 0.7F, 1.1F};

struct stars {
    struct star *items;
    size_t count;
    float exposure;
    bool are_data;
};

/* Every star has a fixed priority, and the lowest numbers show singly. So the same stars stay
 * lit from frame to frame, and the eye can follow them. */
struct candidate {
    float priority; /* 0 to 1 for an ordinary star; less for a bright one */
    uint32_t star;
};

struct accumulator {
    const struct stars *stars;
    const struct projection *projection;
    struct canvas *canvas;
    int scale; /* pixels to a texel's side: 1, or 2 */
    struct glow_image glow;
    struct candidate *candidates; /* the best of each texel */
    float gain;
};

static float priority_of(uint32_t star) {
    uint32_t bits = (star + 1) * 0x9e3779b1U;
    bits = (bits ^ bits >> 15) * 0x85ebca6bU;
    return (float)(bits >> 8) * 0x1p-24F;
}

static void share_among_four(const struct glow_image *glow, struct projected at, glow_texel light) {
    const int right = (int)(at.x + 0.5F), below = (int)(at.y + 0.5F);
    const float across = at.x + 0.5F - (float)right, down = at.y + 0.5F - (float)below;
    glow_texel *upper = glow_row(glow, below - 1) + right, *lower = glow_row(glow, below) + right;
    const glow_texel lower_light = light * down, upper_light = light - lower_light;
    upper[-1] += upper_light * (1 - across);
    upper[0] += upper_light * across;
    lower[-1] += lower_light * (1 - across);
    lower[0] += lower_light * across;
}

static void accumulate(const struct accumulator *accumulator) {
    /* Copies, which the compiler can keep in registers while it stores floats. */
    const struct projection projection = *accumulator->projection;
    const struct stars stars = *accumulator->stars;
    const struct glow_image glow = accumulator->glow;
    const struct canvas canvas = *accumulator->canvas;
    const float width = (float)canvas.width, height = (float)canvas.height;
    const float shrink = 1 / (float)accumulator->scale;
    const bool crowded = (float)stars.count > CROWD * width * height;
    for (size_t i = 0; i < stars.count; i++) {
        struct projected at;
        if (!project(&projection, stars.items[i].position, &at) ||
            !(at.x >= 0 && at.x < width && at.y >= 0 && at.y < height) ||
            at.depth > canvas.pixels[canvas_index(&canvas, (int)at.x, (int)at.y)].depth)
            continue;
        at = (struct projected){at.x * shrink, at.y * shrink};
        const rgb light = stars.items[i].light;
        const float brightness = rgb_largest(light);
        const glow_texel texel = {light.r, light.g, light.b, min_float(brightness, 1)};
        if (crowded)
            glow_row(&glow, (int)at.y)[(int)at.x] += texel;
        else
            share_among_four(&glow, at, texel);
        struct candidate *best = &accumulator->candidates[(int)at.y * glow.width + (int)at.x];
        const float priority = priority_of((uint32_t)i);
        if (priority < best->priority * brightness)
            *best = (struct candidate){priority / brightness, (uint32_t)i};
    }
}

/* Keeps the hue, but for the brightest parts, which burn out as on film. */
static rgb glow_color(rgb light, float level) {
    const rgb hue = rgb_scale(light, 1 / rgb_largest(light));
    const float burn = smoothstep(0.55F, 1.25F, level);
    return rgb_scale(rgb_lerp(hue, rgb_gray(1), 0.7F * burn), level * level * (0.6F + level));
}

/* The series serves the faint glow that fills most of a picture. */
static float quick_asinh(float x) {
    return x < 0.25F ? x * (1 - x * x / 6) : logf(x + sqrtf(x * x + 1));
}

/* Turns each texel into the colour to show, and its candidate's prominence in place of the points.
 * That falls from 1 to 0 as the star is about to give way, so that it does not pop. */
static void tone_map(void *context, struct pool_chunk chunk) {
    const struct accumulator *accumulator = context;
    const struct canvas_shape shape = accumulator->canvas->shape;
    const struct glow_image glow = accumulator->glow;
    const struct dot_style dots = shape.image   ? IMAGE_DOTS
                                  : shape.ascii ? ASCII_DOTS
                                                : BRAILLE_DOTS;
    const float level_scale = 1 / asinhf(WHITE / KNEE), gain = accumulator->gain;
    const float per_texel = dots.max_per_pixel * (float)(accumulator->scale * accumulator->scale);
    const float max_dots = per_texel * (float)glow.width * (float)glow.height;
    const float last_priority = accumulator->stars->are_data
                                    ? min_float(max_dots / (float)accumulator->stars->count, 1)
                                    : 1;
    for (int y = (int)chunk.begin; y < (int)chunk.end; y++) {
        glow_texel *row = glow_row(&glow, y);
        const struct candidate *candidates = &accumulator->candidates[y * glow.width];
        for (int x = 0; x < glow.width; x++) {
            const rgb light = {row[x][0], row[x][1], row[x][2]};
            if (!(rgb_largest(light) > 1e-9F)) {
                row[x] = (glow_texel){0};
                continue;
            }
            const float level =
                quick_asinh(min_float(rgb_largest(light) * gain, 4 * WHITE) / KNEE) * level_scale;
            float prominence = 0;
            if (candidates[x].priority < last_priority) {
                const float room = per_texel / row[x][GLOW_POINTS] *
                                   (1 - smoothstep(dots.fade_from, dots.fade_to, level));
                prominence = saturate(2 - 2 * candidates[x].priority / room);
            }
            const rgb color = glow_color(light, level);
            row[x] = (glow_texel){color.r, color.g, color.b, prominence};
        }
    }
}

static void add_glow(const struct accumulator *accumulator, struct canvas *band, int y) {
    for (int first = 0; first < band->width; first += RUN_LENGTH) {
        const int count = min_int(RUN_LENGTH, band->width - first);
        glow_texel doubled[RUN_LENGTH] = {{0}};
        const glow_texel *run = doubled;
        if (accumulator->scale == 2)
            glow_add_upsampled(&accumulator->glow, y, 1, doubled, first, count);
        else
            run = glow_row(&accumulator->glow, y) + first;
        struct pixel *pixels = &band->pixels[canvas_index(band, first, y)];
        for (int x = 0; x < count; x++)
            pixels[x].color = rgb_add(pixels[x].color, (rgb){run[x][0], run[x][1], run[x][2]});
    }
}

/* Close to exp(-offset^2), and zero from an offset of 2.83. */
static float bell(float offset) {
    float share = max_float(1 - offset * offset / 8, 0);
    share *= share;
    share *= share;
    return share * share;
}

/* A lens's round, soft image of a point. */
static void paint_spot(struct canvas *band, struct projected at, rgb light, float radius) {
    const float reach = min_float(2.2F * radius, MAX_SPOT_REACH - 1), sharpness = 1 / radius;
    const struct pixel_box box = canvas_clip(band, at.x - reach + 0.5F, at.y - reach + 0.5F,
                                             at.x + reach - 0.5F, at.y + reach - 0.5F);
    float across[2 * MAX_SPOT_REACH] = {0};
    for (int x = box.left; x < box.right; x++)
        across[x - box.left] = bell(((float)x + 0.5F - at.x) * sharpness);
    for (int y = box.top; y < box.bottom; y++) {
        const rgb row_light = rgb_scale(light, bell(((float)y + 0.5F - at.y) * sharpness));
        struct pixel *row = &band->pixels[canvas_index(band, 0, y)];
        for (int x = box.left; x < box.right; x++)
            row[x].color = rgb_add_scaled(row[x].color, row_light, across[x - box.left]);
    }
}

static void paint_single(const struct accumulator *accumulator, struct canvas *band, int x, int y) {
    const struct candidate candidate = accumulator->candidates[y * accumulator->glow.width + x];
    const float prominence = glow_row(&accumulator->glow, y)[x][GLOW_POINTS];
    const struct star star = accumulator->stars->items[candidate.star];
    struct projected at;
    if (!project(accumulator->projection, star.position, &at))
        return;
    const rgb hue = rgb_scale(star.light, 1 / rgb_largest(star.light));
    /* Faint stars far outnumber bright ones. */
    const float magnitude =
        accumulator->stars->are_data ? DATA_MAGNITUDE : 1 / sqrtf(candidate.priority + 0.004F);
    if (band->shape.image) {
        const rgb light = rgb_scale(rgb_lerp(hue, rgb_gray(1), 0.015F * magnitude),
                                    0.2F * magnitude * prominence);
        paint_spot(band, at, light, 0.62F + 0.05F * magnitude);
        return;
    }
    const rgb light =
        rgb_scale(hue, min_float(0.24F * magnitude, 1.2F) * lerp(0.3F, 1, prominence));
    const rgb behind = band->pixels[canvas_index(band, x, y)].color;
    canvas_mark(band, at, rgb_add_scaled(light, behind, 1.8F), MARK_DOT_WEIGHT + 0.01F);
}

static void paint_band(const void *context, struct canvas *band) {
    const struct accumulator *accumulator = context;
    const struct glow_image *glow = &accumulator->glow;
    for (int y = band->top; y < band->bottom; y++)
        add_glow(accumulator, band, y);
    const int reach = band->shape.image ? MAX_SPOT_REACH - 2 : 0, scale = accumulator->scale;
    const int end = min_int((band->bottom + reach + scale - 1) / scale, glow->height);
    for (int y = max_int(band->top - reach, 0) / scale; y < end; y++) {
        const glow_texel *row = glow_row(glow, y);
        for (int x = 0; x < glow->width; x++)
            if (row[x][GLOW_POINTS] > 0)
                paint_single(accumulator, band, x, y);
    }
}

static void paint(const void *data, const struct projection *projection, struct canvas *canvas) {
    const struct stars *stars = data;
    const bool sparse = (float)stars->count < SPARSE * (float)canvas->width * (float)canvas->height;
    const int scale = canvas->shape.image && sparse ? 2 : 1;
    const int width = (canvas->width + scale - 1) / scale,
              height = (canvas->height + scale - 1) / scale;
    const size_t texel_count = (size_t)width * (size_t)height;
    struct accumulator accumulator = {
        stars, projection, canvas, scale,
        .candidates = SCRATCH_NEW(&canvas->scratch, struct candidate, texel_count)};
    if (!stars->count || !accumulator.candidates ||
        !glow_begin(&accumulator.glow, width, height, canvas))
        return;
    for (size_t i = 0; i < texel_count; i++)
        accumulator.candidates[i] = (struct candidate){.priority = 1};
    accumulate(&accumulator);

    const float reach_x = projection_pixels(projection, projection->radius) / (float)scale;
    const float reach_y = reach_x * projection->focal_y / projection->focal_x;
    accumulator.gain = stars->exposure * PI_F * reach_x * reach_y / (float)stars->count;
    if (!glow_smooth(&accumulator.glow, WIDEST_GLOW * min_float(reach_x, (float)width), canvas))
        return;
    bands_for(canvas, (size_t)height, ROWS_PER_CHUNK, tone_map, &accumulator);
    bands_paint(canvas, paint_band, &accumulator);
}

static struct star *add(struct display_list *list, struct stars stars) {
    stars.items = DISPLAY_NEW(list, struct star, stars.count);
    const bool added =
        stars.items && display_list_add(list, PASS_MARKS, paint, &stars, sizeof stars);
    return added ? stars.items : NULL;
}

struct star *stars_add(struct display_list *list, size_t count, float exposure) {
    return add(list, (struct stars){.count = count, .exposure = exposure});
}

struct star *stars_add_data(struct display_list *list, size_t count, float exposure) {
    return add(list, (struct stars){.count = count, .exposure = exposure, .are_data = true});
}
