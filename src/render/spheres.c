#include "kinetty/render/spheres.h"

#include "kinetty/base/sort.h"
#include "kinetty/render/light.h"

static const float SMALLEST_RADIUS = 0.9F; /* pixels */
static const float HALO_REACH = 3.0F;      /* radii */
static const float GLOSS = 0.7F;

struct spheres {
    struct sphere *items;
    size_t count;
};

/* A sphere as it appears on the canvas. */
struct disc {
    struct projected at;
    float radius_x, radius_y;
};

static rgb surface_color(const struct sphere *sphere, const struct projection *projection,
                         vec3 facing) {
    if (sphere->shine > 0)
        return rgb_scale(sphere->color, sphere->shine * (0.6F + facing.z));
    const vec3 to_eye = vec3_scale(projection->forward, -1);
    vec3 normal = vec3_scale(to_eye, facing.z);
    normal = vec3_add_scaled(normal, projection->right, facing.x);
    normal = vec3_add_scaled(normal, projection->up, facing.y);
    return light_shade((struct surface_point){sphere->color, normal, to_eye, GLOSS});
}

static void paint_pixel(const struct sphere *sphere, const struct projection *projection,
                        struct disc disc, vec3 offset, struct pixel *pixel) {
    const float distance = vec3_length(offset);
    const float coverage = saturate((1 - distance) * disc.radius_x + 0.5F);
    const float bulge = sqrtf(max_float(1 - distance * distance, 0));
    const float depth = disc.at.depth - bulge * sphere->radius;
    if (depth >= pixel->depth)
        return;
    if (sphere->shine > 0) {
        const float fade = saturate((HALO_REACH - distance) / (HALO_REACH - 1));
        pixel->color =
            rgb_add_scaled(pixel->color, sphere->color, 0.2F * sphere->shine * powf(fade, 4));
    }
    if (coverage == 0)
        return;
    const rgb color =
        surface_color(sphere, projection, vec3_normalize((vec3){offset.x, offset.y, bulge}));
    const float cue = light_depth_cue(depth, projection->distance, projection->radius);
    pixel->color = rgb_lerp(pixel->color, rgb_scale(color, cue), coverage);
    pixel->alpha = lerp(pixel->alpha, 1, coverage);
    if (coverage >= 0.5F)
        pixel->depth = depth;
}

static void paint_sphere(const struct sphere *sphere, const struct projection *projection,
                         struct canvas *canvas) {
    struct disc disc;
    if (!project(projection, sphere->center, &disc.at))
        return;
    const float size = sphere->radius * projection_shrink(projection, disc.at.depth);
    disc.radius_x = max_float(size * projection->focal_x, SMALLEST_RADIUS);
    disc.radius_y = disc.radius_x * projection->focal_y / projection->focal_x;
    const float reach = sphere->shine > 0 ? HALO_REACH : 1;
    const float reach_x = disc.radius_x * reach + 0.5F, reach_y = disc.radius_y * reach + 0.5F;
    const struct pixel_box box = canvas_clip(canvas, disc.at.x - reach_x, disc.at.y - reach_y,
                                             disc.at.x + reach_x, disc.at.y + reach_y);
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            const vec3 offset = {((float)x + 0.5F - disc.at.x) / disc.radius_x,
                                 (disc.at.y - (float)y - 0.5F) / disc.radius_y, 0};
            paint_pixel(sphere, projection, disc, offset,
                        &canvas->pixels[canvas_index(canvas, x, y)]);
        }
    }
}

/* Soft rims and halos are translucent, so the depth buffer is not enough: paint far to near. */
static void paint(const void *data, const struct projection *projection, struct canvas *canvas) {
    const struct spheres *spheres = data;
    struct sort_item *order = SCRATCH_NEW(&canvas->scratch, struct sort_item, 2 * spheres->count);
    if (!order)
        return;
    for (size_t i = 0; i < spheres->count; i++) {
        const float depth = projection_to_view(projection, spheres->items[i].center).z;
        order[i] = (struct sort_item){sort_key_of_float(-depth), (uint32_t)i};
    }
    sort_items(order, order + spheres->count, spheres->count);
    for (size_t i = 0; i < spheres->count; i++)
        paint_sphere(&spheres->items[order[i].index], projection, canvas);
}

struct sphere *spheres_add(struct display_list *list, size_t count) {
    const struct spheres spheres = {DISPLAY_NEW(list, struct sphere, count), count};
    const bool added =
        spheres.items && display_list_add(list, PASS_OPAQUE, paint, &spheres, sizeof spheres);
    return added ? spheres.items : NULL;
}
