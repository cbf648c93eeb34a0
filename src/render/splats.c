#include "kinetty/render/splats.h"

#include "kinetty/render/light.h"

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

static void paint(const void *data, const struct projection *projection, struct canvas *canvas) {
    const struct splats *splats = data;
    for (size_t n = 0; n < splats->count; n++) {
        const struct splat splat = splats->items[n];
        struct projected at;
        if (!(splat.opacity > 0) || !project(projection, splat.position, &at))
            continue;
        if (splats->radius > 0)
            paint_blot(splat, at, splats->radius, projection, canvas);
        else if (!canvas->shape.image)
            canvas_mark(canvas, at, splat.color, splat.opacity);
        else /* one pixel of an image would be lost */
            paint_blot((struct splat){splat.position, splat.color, splat.opacity / BLOT_OPACITY},
                       at, IMAGE_DOT * projection->radius, projection, canvas);
    }
}

struct splat *splats_add(struct display_list *list, size_t count, float radius) {
    const struct splats splats = {DISPLAY_NEW(list, struct splat, count), count, radius};
    return splats.items && display_list_add(list, PASS_MARKS, paint, &splats, sizeof splats)
               ? splats.items
               : NULL;
}
