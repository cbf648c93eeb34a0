#include "kinetty/render/floor.h"

#include "kinetty/render/shading.h"

#include <assert.h>

static const float TILE_CONTRAST = 0.22F;
static const float ASCII_SHADOW = 0.035F; /* just bright enough for the faintest character */
static const float ASCII_LAMP = 0.2F;
static const float MIN_IMAGE_SPACING = 4, CONTRAST = 0.08F; /* for shading.h */

/* u and v run from -1 to 1 across the floor. */
static rgb light_at(const struct floor *floor, float u, float v) {
    const float last = FLOOR_MAP_SIDE - 1.001F;
    const float x = clamp_float((u + 1) / 2 * last, 0, last);
    const float y = clamp_float((v + 1) / 2 * last, 0, last);
    const int i = (int)x, j = (int)y;
    const rgb *near = &floor->light[j][i], *far = &floor->light[j + 1][i];
    return rgb_lerp(rgb_lerp(near[0], near[1], x - (float)i),
                    rgb_lerp(far[0], far[1], x - (float)i), y - (float)j);
}

/* A square wave of period 2 with soft edges, which do not crawl as the camera turns. */
static float stripes(float position) {
    const float triangle = fabsf(position - 2 * floorf(position / 2) - 1) - 0.5F;
    return clamp_float(triangle * 10, -1, 1);
}

/* In ASCII a filled floor would hide the subject: only lamplight and shadows leave ink. */
static rgb as_ink(rgb color, rgb light) {
    const float level = rgb_largest(light);
    if (level < 1)
        return rgb_gray(ASCII_SHADOW * smoothstep(0.8F, 0.6F, level));
    return rgb_scale(rgb_multiply(color, rgb_add(light, rgb_gray(-1))), ASCII_LAMP);
}

struct floor_view {
    const struct floor *floor;
    const struct projection *projection;
    bool ascii;
};

static struct pixel shade(const void *context, int x, int y, struct pixel behind) {
    (void)behind;
    const struct floor_view *view = context;
    const struct floor_style *style = &view->floor->style;
    const struct ray ray = projection_ray(view->projection, (float)x + 0.5F, (float)y + 0.5F);
    const float distance = (style->center.z - ray.origin.z) / ray.direction.z;
    const float depth = distance * vec3_dot(ray.direction, view->projection->forward);
    const vec3 offset = vec3_sub(ray_at(ray, distance), style->center);
    const float u = offset.x / style->half_x, v = offset.y / style->half_y;
    const float coverage = style->square ? smoothstep(1.01F, 0.99F, max_float(fabsf(u), fabsf(v)))
                                         : smoothstep(1, 0.3F, sqrtf(u * u + v * v));
    if (ray.direction.z > -1e-4F || !(depth >= view->projection->near) || coverage == 0)
        return (struct pixel){0};
    const float check =
        style->tile > 0 ? stripes(offset.x / style->tile) * stripes(offset.y / style->tile) : 0;
    const rgb light = light_at(view->floor, u, v);
    const rgb color = view->ascii
                          ? as_ink(style->color, light)
                          : rgb_scale(rgb_multiply(style->color, light), 1 + TILE_CONTRAST * check);
    return (struct pixel){rgb_scale(color, coverage * coverage), coverage * coverage, depth};
}

static void blend(const void *context, struct canvas *band, int x, int y, const struct pixel *found,
                  int count) {
    const struct floor_view *view = context;
    /* Seen at a slant in ASCII, a sharp floor would hide parts of the lines round it. */
    const float hides_from = view->ascii && view->floor->style.square ? INFINITY : 0.25F;
    const float opacity = view->ascii ? 0 : 1;
    struct pixel *pixels = &band->pixels[canvas_index(band, x, y)];
    for (int n = 0; n < count; n++) {
        const struct pixel old = pixels[n], new = found[n];
        if (new.depth < old.depth)
            pixels[n] = (struct pixel){rgb_add_scaled(new.color, old.color, 1 - new.alpha),
                                       lerp(old.alpha, opacity, new.alpha),
                                       new.alpha > hides_from ? new.depth : old.depth};
    }
}

static void paint(const void *data, const struct projection *projection, struct canvas *canvas) {
    const struct floor *floor = data;
    const struct floor_style *style = &floor->style;
    const vec3 center = style->center, half = {style->half_x, style->half_y, 0};
    /* Its finest detail is the edge of a tile, or else a point of the light map, foreshortened. */
    const float detail =
        style->tile > 0 ? style->tile / 6 : 2 * min_float(half.x, half.y) / FLOOR_MAP_SIDE;
    const float pixels = projection_pixels(projection, detail) * fabsf(projection->forward.z);
    shading_paint(
        canvas,
        &(struct shading){
            shade, blend, &(struct floor_view){floor, projection, canvas->shape.ascii},
            canvas_bounds(canvas, projection, vec3_sub(center, half), vec3_add(center, half)),
            .spacing = canvas->shape.image ? max_float(pixels, MIN_IMAGE_SPACING) : 1,
            .contrast = CONTRAST});
}

struct floor *floor_add(struct display_list *list, struct floor_style style) {
    assert(!(style.half_x < 0 || style.half_y < 0 || style.tile < 0));
    struct floor floor = {.style = style};
    for (int j = 0; j < FLOOR_MAP_SIDE; j++)
        for (int i = 0; i < FLOOR_MAP_SIDE; i++)
            floor.light[j][i] = rgb_gray(1);
    return display_list_add(list, PASS_OPAQUE, paint, &floor, sizeof floor);
}

static vec3 map_point(const struct floor_style *style, int i, int j) {
    const float step = 2.0F / (FLOOR_MAP_SIDE - 1);
    return vec3_add(style->center, (vec3){((float)i * step - 1) * style->half_x,
                                          ((float)j * step - 1) * style->half_y, 0});
}

static int map_index(float offset, float half_size) {
    return (int)clamp_float((offset / half_size + 1) / 2 * (FLOOR_MAP_SIDE - 1) + 0.5F, 0,
                            FLOOR_MAP_SIDE - 1);
}

void floor_shadow(struct floor *floor, vec3 center, float radius, float darkness) {
    if (!floor)
        return;
    const struct floor_style *style = &floor->style;
    const vec3 offset = vec3_sub(center, style->center);
    const float reach = 1.4F * radius + 0.1F * fabsf(offset.z);
    const float strength = darkness * 1.4F * radius / reach;
    const int last_i = map_index(offset.x + reach, style->half_x);
    const int last_j = map_index(offset.y + reach, style->half_y);
    center.z = style->center.z;
    for (int j = map_index(offset.y - reach, style->half_y); j <= last_j; j++) {
        for (int i = map_index(offset.x - reach, style->half_x); i <= last_i; i++) {
            const float distance = vec3_distance(map_point(style, i, j), center);
            const float shade = saturate(strength * smoothstep(reach, 0.4F * reach, distance));
            floor->light[j][i] = rgb_scale(floor->light[j][i], 1 - shade);
        }
    }
}

void floor_lamp(struct floor *floor, vec3 position, rgb light) {
    for (int j = 0; floor && j < FLOOR_MAP_SIDE; j++) {
        for (int i = 0; i < FLOOR_MAP_SIDE; i++) {
            const vec3 towards = vec3_normalize(vec3_sub(position, map_point(&floor->style, i, j)));
            const float steepness = saturate(towards.z);
            floor->light[j][i] =
                rgb_add_scaled(floor->light[j][i], light, steepness * steepness * steepness);
        }
    }
}
