#include "kinetty/render/liquid.h"

#include "kinetty/render/light.h"
#include "liquid_field.h"

static const float USUAL_CLARITY = 8; /* spacings */
static const float INDEX_OF_AIR = 1 / 1.33F;
static const rgb ABSORPTION = {3.0F, 0.9F, 0.35F}; /* over a thickness of `clarity` */
static const rgb DEEP = {0.005F, 0.16F, 0.52F};
static const rgb THIN = {0.16F, 0.62F, 0.95F};
static const rgb FOAM = {0.9F, 0.97F, 1};

/* One painting of a liquid, in lattice units. */
struct view {
    const struct liquid *liquid;
    vec3 tank_low, tank_high, wet_low, wet_high;
    float per_clarity;
};

static vec3 to_lattice(const struct liquid_lattice *lattice, vec3 point) {
    return vec3_scale(vec3_sub(point, lattice->origin), 1 / lattice->spacing);
}

static rgb transmitted(float thickness) {
    return (rgb){expf(-ABSORPTION.r * thickness), expf(-ABSORPTION.g * thickness),
                 expf(-ABSORPTION.b * thickness)};
}

static vec3 refracted(vec3 direction, vec3 normal) {
    const float cosine = -vec3_dot(direction, normal);
    const float inside = sqrtf(1 - INDEX_OF_AIR * INDEX_OF_AIR * (1 - cosine * cosine));
    return vec3_add_scaled(vec3_scale(direction, INDEX_OF_AIR), normal,
                           INDEX_OF_AIR * cosine - inside);
}

static rgb tile_color(const struct view *view, vec3 point) {
    const float scale = view->liquid->lattice.spacing / view->liquid->style.tile;
    const float check = sinf(PI_F * point.x * scale) * sinf(PI_F * point.y * scale);
    return rgb_scale((rgb){0.4F, 0.55F, 0.6F}, 1 + clamp_float(check, -0.2F, 0.2F));
}

static vec3 wall_normal(const struct view *view, vec3 point) {
    const vec3 a = vec3_sub(point, view->tank_low), b = vec3_sub(view->tank_high, point);
    const vec3 gap = vec3_min(a, b);
    if (gap.x < gap.y && gap.x < gap.z)
        return (vec3){a.x < b.x ? -1.0F : 1.0F, 0, 0};
    return gap.y < gap.z ? (vec3){0, a.y < b.y ? -1.0F : 1.0F, 0}
                         : (vec3){0, 0, a.z < b.z ? -1.0F : 1.0F};
}

static void paint_pixel(const struct view *view, struct ray ray, float near, float per_depth,
                        struct canvas *canvas, size_t index) {
    const struct liquid *liquid = view->liquid;
    struct pixel *pixel = &canvas->pixels[index];
    const float opaque = pixel->depth * per_depth;
    float from = near * per_depth, to = opaque, entry = INFINITY;
    if (ray_clip_to_box(ray, view->wet_low, view->wet_high, &from, &to))
        entry = liquid_entry(liquid, ray, from, to);
    if (entry == INFINITY)
        return;
    const vec3 point = ray_at(ray, entry), to_eye = vec3_scale(ray.direction, -1);
    const vec3 normal = entry == from ? wall_normal(view, point) : liquid_normal(liquid, point);
    const float thickness = liquid_thickness(liquid, (struct ray){point, ray.direction}, to - entry);
    const rgb clear = transmitted(thickness * view->per_clarity);
    rgb behind = rgb_add_scaled(pixel->color, THIN, 0.5F * (1 - pixel->alpha));
    const vec3 bent = refracted(ray.direction, normal);
    if (liquid->style.tile > 0 && to < opaque && bent.z < 0)
        behind = tile_color(view,
                            vec3_add_scaled(point, bent, (view->tank_low.z - point.z) / bent.z));
    rgb albedo = rgb_lerp(DEEP, THIN, clear.g);
    const float foam = liquid->foam ? liquid_sample(&liquid->lattice, liquid->foam, point) : 0;
    albedo = rgb_lerp(albedo, FOAM, saturate(foam));
    const rgb lit = light_shade((struct surface_point){albedo, normal, to_eye, 0.8F});
    const rgb color = rgb_add_scaled(rgb_scale(lit, 0.8F), rgb_multiply(behind, clear), 0.6F);
    canvas_veil(canvas, index, (struct pixel){color, 1, entry / per_depth});
}

static void paint(const void *data, const struct projection *projection, struct canvas *canvas) {
    const struct liquid *liquid = data;
    const struct liquid_lattice *lattice = &liquid->lattice;
    struct view view = {.liquid = liquid,
                        .tank_low = to_lattice(lattice, liquid->style.tank_low),
                        .tank_high = to_lattice(lattice, liquid->style.tank_high),
                        .per_clarity = lattice->spacing / liquid->style.clarity};
    if (!liquid_bounds(liquid, &view.wet_low, &view.wet_high))
        return;
    view.wet_low = vec3_max(view.wet_low, view.tank_low);
    view.wet_high = vec3_min(view.wet_high, view.tank_high);
    const struct pixel_box box =
        canvas_bounds(canvas, projection, liquid->style.tank_low, liquid->style.tank_high);
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            struct ray ray = projection_ray(projection, (float)x + 0.5F, (float)y + 0.5F);
            ray.origin = to_lattice(lattice, ray.origin);
            const float per_depth =
                1 / (lattice->spacing * vec3_dot(ray.direction, projection->forward));
            paint_pixel(&view, ray, projection->near, per_depth, canvas, canvas_index(canvas, x, y));
        }
    }
}

struct liquid *liquid_add(struct display_list *list, struct liquid_lattice lattice,
                          struct liquid_style style) {
    if (!(style.tank_low.x < style.tank_high.x)) {
        const vec3 counts = {(float)lattice.nx, (float)lattice.ny, (float)lattice.nz};
        style.tank_low = vec3_add_scaled(lattice.origin, (vec3){1, 1, 1}, -0.5F * lattice.spacing);
        style.tank_high = vec3_add_scaled(style.tank_low, counts, lattice.spacing);
    }
    if (!(style.clarity > 0))
        style.clarity = USUAL_CLARITY * lattice.spacing;
    const size_t count = (size_t)lattice.nx * (size_t)lattice.ny * (size_t)lattice.nz;
    const struct liquid liquid = {lattice, style, DISPLAY_NEW(list, float, count),
                                  style.foamy ? DISPLAY_NEW(list, float, count) : NULL};
    if (!liquid.distance || (style.foamy && !liquid.foam))
        return NULL;
    return display_list_add(list, PASS_TRANSLUCENT, paint, &liquid, sizeof liquid);
}
