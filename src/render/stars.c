#include "kinetty/render/stars.h"

#include "glow.h"

/* Surface brightness, where 1 is an even spread over the framing, is shown by its asinh (Lupton et
 * al. 2004): in proportion below the knee, by its logarithm above, and white at the top. */
static const float KNEE = 0.55F, WHITE = 60;
/* The glow spreads over at most this share of the framing's radius, or of the picture. */
static const float WIDEST_GLOW = 0.028F;
/* With more stars than this to a pixel, sharing each among four pixels would not show. */
static const float CROWD = 4;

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
    bool thinned;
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
    struct glow glow;
    struct candidate *candidates; /* the best of each pixel */
};

static float priority_of(uint32_t star) {
    uint32_t bits = (star + 1) * 0x9e3779b1U;
    bits = (bits ^ bits >> 15) * 0x85ebca6bU;
    return (float)(bits >> 8) * 0x1p-24F;
}

static void share_among_four(const struct glow *glow, struct projected at, glow_texel light) {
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
    const struct glow glow = accumulator->glow;
    const struct canvas canvas = *accumulator->canvas;
    const float width = (float)canvas.width, height = (float)canvas.height;
    const bool crowded = (float)stars.count > CROWD * width * height;
    for (size_t i = 0; i < stars.count; i++) {
        struct projected at;
        if (!project(&projection, stars.items[i].position, &at) ||
            !(at.x >= 0 && at.x < width && at.y >= 0 && at.y < height))
            continue;
        const size_t index = canvas_index(&canvas, (int)at.x, (int)at.y);
        if (at.depth > canvas.pixels[index].depth)
            continue;
        const rgb light = stars.items[i].light;
        const float brightness = rgb_largest(light);
        const glow_texel texel = {light.r, light.g, light.b, min_float(brightness, 1)};
        if (crowded)
            glow_row(&glow, (int)at.y)[(int)at.x] += texel;
        else
            share_among_four(&glow, at, texel);
        const float priority = priority_of((uint32_t)i);
        if (priority < accumulator->candidates[index].priority * brightness)
            accumulator->candidates[index] = (struct candidate){priority / brightness, (uint32_t)i};
    }
}

/* A lens's round, soft image of a point. */
static void paint_spot(struct canvas *canvas, struct projected at, rgb light, float radius) {
    const float reach = 3 * radius;
    const struct pixel_box box =
        canvas_clip(canvas, at.x - reach, at.y - reach, at.x + reach, at.y + reach);
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            const float right = (float)x + 0.5F - at.x, down = (float)y + 0.5F - at.y;
            const float share = expf(-(right * right + down * down) / (radius * radius));
            struct pixel *pixel = &canvas->pixels[canvas_index(canvas, x, y)];
            pixel->color = rgb_add_scaled(pixel->color, light, share);
        }
    }
}

static bool is_image(const struct canvas *canvas) {
    return canvas->shape.cell_width == 1;
}

/* `prominence` falls from 1 to 0 as the star is about to give way, so that it does not pop. */
static void paint_single(const struct accumulator *accumulator, struct candidate candidate,
                         float prominence, rgb behind) {
    const struct star star = accumulator->stars->items[candidate.star];
    struct projected at;
    if (!project(accumulator->projection, star.position, &at))
        return;
    const rgb hue = rgb_scale(star.light, 1 / rgb_largest(star.light));
    /* Faint stars far outnumber bright ones. */
    const float magnitude = 1 / sqrtf(candidate.priority + 0.004F);
    if (is_image(accumulator->canvas)) {
        const rgb light = rgb_scale(rgb_lerp(hue, rgb_grey(1), 0.015F * magnitude),
                                    0.2F * magnitude * prominence);
        paint_spot(accumulator->canvas, at, light, 0.62F + 0.05F * magnitude);
        return;
    }
    const rgb light =
        rgb_scale(hue, min_float(0.24F * magnitude, 1.2F) * lerp(0.3F, 1, prominence));
    canvas_mark(accumulator->canvas, at, rgb_add_scaled(light, behind, 1.8F),
                MARK_DOT_WEIGHT + 0.01F);
}

/* Keeps the hue, but for the brightest parts, which burn out as on film. */
static rgb glow_color(rgb light, float level) {
    const rgb hue = rgb_scale(light, 1 / rgb_largest(light));
    const float burn = smoothstep(0.55F, 1.25F, level);
    return rgb_scale(rgb_lerp(hue, rgb_grey(1), 0.7F * burn), level * level * (0.6F + level));
}

static void tone_map(const struct accumulator *accumulator, float gain) {
    struct canvas *canvas = accumulator->canvas;
    const struct dot_style dots = is_image(canvas)      ? IMAGE_DOTS
                                  : canvas->shape.ascii ? ASCII_DOTS
                                                        : BRAILLE_DOTS;
    const float level_scale = 1 / asinhf(WHITE / KNEE);
    const float max_dots = dots.max_per_pixel * (float)canvas->width * (float)canvas->height;
    const float last_priority =
        accumulator->stars->thinned ? min_float(max_dots / (float)accumulator->stars->count, 1) : 1;
    for (int y = 0; y < canvas->height; y++) {
        const glow_texel *row = glow_row(&accumulator->glow, y);
        for (int x = 0; x < canvas->width; x++) {
            const rgb light = {row[x][0], row[x][1], row[x][2]};
            if (!(rgb_largest(light) > 1e-9F))
                continue;
            const float knees = min_float(rgb_largest(light) * gain, 4 * WHITE) / KNEE;
            const float level = logf(knees + sqrtf(knees * knees + 1)) * level_scale;
            const size_t index = canvas_index(canvas, x, y);
            struct pixel *pixel = &canvas->pixels[index];
            pixel->color = rgb_add(pixel->color, glow_color(light, level));

            const float room = dots.max_per_pixel / row[x][GLOW_POINTS] *
                               (1 - smoothstep(dots.fade_from, dots.fade_to, level));
            const struct candidate candidate = accumulator->candidates[index];
            if (candidate.priority < min_float(room, last_priority))
                paint_single(accumulator, candidate, saturate(2 - 2 * candidate.priority / room),
                             pixel->color);
        }
    }
}

static void paint(const void *data, const struct projection *projection, struct canvas *canvas) {
    const struct stars *stars = data;
    const size_t pixel_count = (size_t)canvas->width * (size_t)canvas->height;
    struct accumulator accumulator = {
        stars, projection, canvas,
        .candidates = SCRATCH_NEW(&canvas->scratch, struct candidate, pixel_count)};
    if (!stars->count || !accumulator.candidates ||
        !glow_begin(&accumulator.glow, canvas->width, canvas->height, &canvas->scratch))
        return;
    for (size_t i = 0; i < pixel_count; i++)
        accumulator.candidates[i] = (struct candidate){.priority = 1};
    accumulate(&accumulator);

    const float radius = projection->radius * projection_shrink(projection, projection->distance);
    const float reach_x = radius * projection->focal_x, reach_y = radius * projection->focal_y;
    const float widest = WIDEST_GLOW * min_float(reach_x, (float)canvas->width);
    if (glow_smooth(&accumulator.glow, widest, &canvas->scratch))
        tone_map(&accumulator, stars->exposure * PI_F * reach_x * reach_y / (float)stars->count);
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

struct star *stars_add_thinned(struct display_list *list, size_t count, float exposure) {
    return add(list, (struct stars){.count = count, .exposure = exposure, .thinned = true});
}
