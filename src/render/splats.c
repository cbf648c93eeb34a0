#include "kinetty/render/splats.h"

#include "light.h"

#include "kinetty/render/bands.h"

#include <assert.h>

/* A blot is never lost between the pixels, and never fills the picture from close by. */
static const float MIN_RADIUS = 1.2F;  /* pixels */
static const float MAX_RADIUS = 0.16F; /* of the canvas's height */
static const float BLOT_OPACITY = 0.4F;
static const float IMAGE_DOT = 0.006F; /* of the framing's radius */

struct splats {
    struct splat *items;
    size_t count;
    float radius;
};

static void paint_blot(struct splat splat, struct projected at, float radius,
                       const struct projection *projection, struct canvas *canvas) {
    const float size = radius * projection_shrink(projection, at.depth);
    const float largest = MIN_RADIUS + MAX_RADIUS * (float)canvas->height;
    const float wide = clamp_float(size * projection->focal_x, MIN_RADIUS, largest);
    const float tall = clamp_float(size * projection->focal_y, MIN_RADIUS, largest);
    const struct pixel_box box = canvas_clip(canvas, at.x - wide + 0.5F, at.y - tall + 0.5F,
                                             at.x + wide - 0.5F, at.y + tall - 0.5F);
    const rgb color =
        rgb_scale(splat.color, light_depth_cue(at.depth, projection->distance, projection->radius));
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            const float u = ((float)x + 0.5F - at.x) / wide, v = ((float)y + 0.5F - at.y) / tall;
            const float fall = max_float(1 - u * u - v * v, 0);
            const float alpha = BLOT_OPACITY * splat.opacity * fall * fall;
            struct pixel *pixel = &canvas->pixels[canvas_index(canvas, x, y)];
            if (at.depth < pixel->depth) {
                pixel->color = rgb_lerp(pixel->color, color, alpha);
                pixel->alpha = lerp(pixel->alpha, 1, alpha);
            }
        }
    }
}

struct splat_view {
    const struct splats *splats;
    const struct projection *projection;
    float radius; /* 0 for dots */
    float gain;   /* of the opacity */
};

static struct pixel_box bounds_of_item(const void *context, size_t item,
                                       const struct canvas *canvas) {
    const struct splat_view *view = context;
    struct projected at;
    if (!project(view->projection, view->splats->items[item].position, &at))
        return (struct pixel_box){0};
    const float tall = MIN_RADIUS + view->radius * view->projection->focal_y *
                                        projection_shrink(view->projection, at.depth);
    return canvas_clip(canvas, 0, at.y - tall, 0, at.y + tall);
}

static void paint_item(const void *context, size_t item, struct canvas *band) {
    const struct splat_view *view = context;
    struct splat splat = view->splats->items[item];
    struct projected at;
    if (!(splat.opacity > 0) || !project(view->projection, splat.position, &at))
        return;
    splat.opacity *= view->gain;
    if (view->radius > 0)
        paint_blot(splat, at, view->radius, view->projection, band);
    else
        canvas_mark(band, at, splat.color, splat.opacity);
}

static void paint(const void *data, const struct projection *projection, struct canvas *canvas) {
    const struct splats *splats = data;
    struct splat_view view = {splats, projection, splats->radius, 1};
    if (canvas->shape.image && !(splats->radius > 0)) /* one pixel of an image would be lost */
        view = (struct splat_view){splats, projection, IMAGE_DOT * projection->radius,
                                   1 / BLOT_OPACITY};
    bands_paint_items(canvas,
                      (struct band_items){splats->count, bounds_of_item, paint_item, &view});
}

struct splat *splats_add(struct display_list *list, size_t count, float radius) {
    assert(!(radius < 0));
    const struct splats splats = {DISPLAY_NEW(list, struct splat, count), count, radius};
    return splats.items && display_list_add(list, PASS_MARKS, paint, &splats, sizeof splats)
               ? splats.items
               : NULL;
}
