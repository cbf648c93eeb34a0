#include "kinetty/render/stars.h"

#include "kinetty/render/light.h"

#include <string.h>

struct stars {
    struct star *items;
    size_t count;
    float exposure;
};

static void paint(const void *data, const struct projection *projection, struct canvas *canvas) {
    const struct stars *stars = data;
    const float reach = projection->radius * projection->focal_x *
                        projection_shrink(projection, projection->distance);
    const float gain = 0.02F * stars->exposure * PI_F * reach * reach / (float)stars->count;
    for (size_t i = 0; i < stars->count; i++) {
        struct projected at;
        if (!project(projection, stars->items[i].position, &at))
            continue;
        const rgb light =
            rgb_scale(stars->items[i].light,
                      light_depth_cue(at.depth, projection->distance, projection->radius));
        canvas_mark(canvas, at, light, 0.6F);
        const struct pixel_box box = canvas_clip(canvas, at.x - 2, at.y - 2, at.x + 2, at.y + 2);
        for (int y = box.top; y < box.bottom; y++)
            for (int x = box.left; x < box.right; x++) {
                struct pixel *pixel = &canvas->pixels[canvas_index(canvas, x, y)];
                pixel->color = rgb_add_scaled(pixel->color, light, gain / 25);
            }
    }
}

struct star *stars_add(struct display_list *list, size_t count, float exposure) {
    const struct stars stars = {DISPLAY_NEW(list, struct star, count), count, exposure};
    const bool added =
        stars.items && display_list_add(list, PASS_MARKS, paint, &stars, sizeof stars);
    return added ? stars.items : NULL;
}
