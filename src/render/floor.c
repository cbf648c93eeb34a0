#include "kinetty/render/floor.h"

static const float TILE_CONTRAST = 0.22F;
static const float ASCII_SHADOW = 0.035F; /* just bright enough for the faintest character */
static const float ASCII_LAMP = 0.2F;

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

/* In ASCII a filled floor would bury the subject: only lamplight and shadows leave ink. */
static rgb as_ink(rgb color, rgb light) {
    const float level = rgb_largest(light);
    if (level < 1)
        return rgb_grey(ASCII_SHADOW * smoothstep(0.8F, 0.6F, level));
    return rgb_scale(rgb_multiply(color, rgb_add(light, rgb_grey(-1))), ASCII_LAMP);
}

static void paint_pixel(const struct floor *floor, vec3 offset, float depth, bool ascii,
                        struct pixel *pixel) {
    const struct floor_style *style = &floor->style;
    const float u = offset.x / style->half_x, v = offset.y / style->half_y;
    const float coverage = style->square ? smoothstep(1.01F, 0.99F, max_float(fabsf(u), fabsf(v)))
                                         : smoothstep(1, 0.3F, sqrtf(u * u + v * v));
    if (coverage == 0)
        return;
    const float check =
        style->tile > 0 ? stripes(offset.x / style->tile) * stripes(offset.y / style->tile) : 0;
    const rgb light = light_at(floor, u, v);
    const rgb color = ascii
                          ? as_ink(style->color, light)
                          : rgb_scale(rgb_multiply(style->color, light), 1 + TILE_CONTRAST * check);
    pixel->color = rgb_lerp(pixel->color, color, coverage * coverage);
    pixel->alpha = lerp(pixel->alpha, ascii ? 0 : 1, coverage * coverage);
    /* Seen at a slant in ASCII, a sharp floor would hide parts of the lines round it. */
    if (coverage > 0.5F && !(ascii && style->square))
        pixel->depth = depth;
}

static void paint(const void *data, const struct projection *projection, struct canvas *canvas) {
    const struct floor *floor = data;
    const vec3 center = floor->style.center, half = {floor->style.half_x, floor->style.half_y, 0};
    const struct pixel_box box =
        canvas_bounds(canvas, projection, vec3_sub(center, half), vec3_add(center, half));
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            const struct ray ray = projection_ray(projection, (float)x + 0.5F, (float)y + 0.5F);
            if (ray.direction.z > -1e-4F)
                continue;
            const float distance = (center.z - ray.origin.z) / ray.direction.z;
            const float depth = distance * vec3_dot(ray.direction, projection->forward);
            struct pixel *pixel = &canvas->pixels[canvas_index(canvas, x, y)];
            if (depth >= projection->near && depth < pixel->depth)
                paint_pixel(floor, vec3_sub(ray_at(ray, distance), center), depth,
                            canvas->shape.ascii, pixel);
        }
    }
}

struct floor *floor_add(struct display_list *list, struct floor_style style) {
    struct floor floor = {.style = style};
    for (int j = 0; j < FLOOR_MAP_SIDE; j++)
        for (int i = 0; i < FLOOR_MAP_SIDE; i++)
            floor.light[j][i] = rgb_grey(1);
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
