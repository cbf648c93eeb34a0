/* The colour of a liquid where a ray meets it: what it mirrors, over what shows through. */
#include "liquid_view.h"

#include "light.h"

static const float INDEX_OF_AIR = 1 / 1.33F;       /* over water's */
static const rgb ABSORPTION = {3.6F, 0.95F, 0.3F}; /* over a thickness of `clarity` */
static const rgb DEEP = {0.001F, 0.075F, 0.36F};   /* scattered back by thick liquid */
static const rgb TILES = {0.03F, 0.35F, 0.6F};
static const rgb DAYLIGHT = {0.2F, 0.72F, 1}; /* comes through drops and sheets */
static const rgb FOAM = {0.85F, 0.95F, 1};
static const rgb HORIZON = {0.4F, 0.82F, 1.15F}, ZENITH = {0.03F, 0.4F, 1};
static const rgb SUN = {1.5F, 1.45F, 1.3F};

static const float ASCII_FULL = 0.42F; /* the luminance that ASCII shows as it is */
static const float ASCII_SOLID = 0.8F, ASCII_SURFACE = 0.06F, ASCII_BODY = 0.01F;

/* Close to exp(-x), and cheaper. */
static float decay(float x) {
    return 1 / (1 + x * (1 + x * (0.5F + 0.25F * x)));
}

/* What is left of a light behind this thickness, with what the liquid scatters back itself. */
static rgb seen_through(rgb light, float thickness) {
    return (rgb){lerp(DEEP.r, light.r, decay(ABSORPTION.r * thickness)),
                 lerp(DEEP.g, light.g, decay(ABSORPTION.g * thickness)),
                 lerp(DEEP.b, light.b, decay(ABSORPTION.b * thickness))};
}

/* Snell's law. */
static vec3 refracted(vec3 direction, vec3 normal) {
    const float cosine = saturate(-vec3_dot(direction, normal));
    const float inside = sqrtf(1 - INDEX_OF_AIR * INDEX_OF_AIR * (1 - cosine * cosine));
    return vec3_add_scaled(vec3_scale(direction, INDEX_OF_AIR), normal,
                           INDEX_OF_AIR * cosine - inside);
}

/* Opaque things are known only along the straight ray, so they are seen unbent. They keep more of
 * their colour than they would in truth: a warm one, half mixed with blue, would be mud. */
static rgb solid_within(const struct liquid_view *view, const struct liquid_hit *hit) {
    const float thickness =
        view->per_clarity *
        liquid_thickness(view->liquid, (struct ray){hit->point, hit->direction}, hit->room);
    const rgb tinted =
        rgb_lerp(seen_through(hit->behind.color, thickness), hit->behind.color, 0.7F);
    const rgb lost = seen_through(DAYLIGHT, 0.6F + thickness);
    return rgb_lerp(lost, tinted,
                    0.97F * decay(0.1F * thickness) *
                        saturate(30 * rgb_largest(hit->behind.color)));
}

/* Most rays stay under the surface all the way down. Unlike the steps of a march, these samples do
 * not wait for each other. */
static bool reaches_floor(const struct liquid_view *view, struct ray ray, float to_floor) {
    const vec3 early = ray_at(ray, 0.3F * to_floor);
    return ray.direction.z < -0.6F && liquid_column_at(view, early).top > early.z &&
           liquid_column_at(view, ray_at(ray, to_floor)).top > view->tank_low.z;
}

static rgb light_from_within(const struct liquid_view *view, const struct liquid_hit *hit) {
    if (hit->sees_solid)
        return solid_within(view, hit);
    const struct ray bent = {hit->point, refracted(hit->direction, hit->normal)};
    const float longest = 4 / view->per_clarity;
    const float to_floor = (hit->point.z - view->tank_low.z) / max_float(-bent.direction.z, 1e-3F);
    const float thickness =
        reaches_floor(view, bent, to_floor)
            ? to_floor
            : liquid_thickness(view->liquid, bent, min_float(to_floor, longest));
    const bool tiled = view->per_tile > 0 && !view->ascii;
    rgb light = DAYLIGHT;
    if (thickness == to_floor)
        light = rgb_scale(TILES, tiled ? liquid_tiles(view, ray_at(bent, to_floor)) : 1);
    return seen_through(light, thickness * view->per_clarity);
}

static float cells_below_surface(const struct liquid *liquid, vec3 point) {
    return -liquid_sample(&liquid->lattice, liquid->distance, point) / liquid->lattice.spacing;
}

/* Through the glass, the liquid is brightest just under its surface, which shows as a line. */
static rgb shade_side(const struct liquid_view *view, const struct liquid_hit *hit) {
    const float below = cells_below_surface(view->liquid, hit->point);
    const float depth = max_float(liquid_column_at(view, hit->point).top - hit->point.z, 0);
    const rgb glow = seen_through(DAYLIGHT, 0.7F + 1.8F * depth * view->per_clarity);
    rgb color = rgb_lerp(light_from_within(view, hit), glow, hit->sees_solid ? 0.03F : 0.6F);
    const float lit = 0.7F + 0.35F * vec3_dot(hit->normal, LIGHT_DIRECTION);
    color = rgb_scale(color, lit * (0.65F + 0.45F * decay(2 * depth * view->per_clarity)));
    return rgb_lerp(color, HORIZON, 0.55F * smoothstep(1, 0.2F, below));
}

static vec3 steepened(vec3 normal, float relief) {
    const float level = max_float(normal.z, 0), gain = 1 + relief * level * level * level * level;
    return vec3_normalize((vec3){normal.x * gain, normal.y * gain, normal.z});
}

static float glint(vec3 mirror) {
    float strength = max_float(vec3_dot(mirror, LIGHT_DIRECTION), 0);
    for (int squaring = 0; squaring < 5; squaring++)
        strength *= strength;
    return strength;
}

static rgb shade_surface(const struct liquid_view *view, const struct liquid_hit *hit) {
    const struct liquid *liquid = view->liquid;
    const vec3 normal = steepened(hit->normal, liquid->style.relief);
    const struct liquid_column column = liquid_column_at(view, hit->point);
    const float crest = column.crest * saturate(2 - fabsf(column.top - hit->point.z));

    /* Slopes that face the eye or turn from it are told apart by the sky, and the rest by this. */
    const float sideways = vec3_dot(normal, view->across);
    rgb color = rgb_scale(light_from_within(view, hit), 1 - 0.45F * sideways + 0.75F * crest);
    const float facing = vec3_dot(normal, LIGHT_DIRECTION);
    color = rgb_lerp(color, rgb_scale(DAYLIGHT, 0.65F + 0.45F * facing),
                     0.9F * smoothstep(0, 1, crest));

    /* Schlick's form of Fresnel's law, with a gentler power so that the sky shows from above. */
    const float cosine = saturate(-vec3_dot(hit->direction, normal)), grazing = 1 - cosine;
    const vec3 mirror = vec3_add_scaled(hit->direction, normal, 2 * cosine);
    const rgb sky = rgb_lerp(HORIZON, ZENITH, saturate(1.3F * mirror.z));
    color = rgb_lerp(color, sky, 0.02F + 0.75F * grazing * grazing * grazing * grazing);

    if (liquid->foam) {
        /* Thin foam is turquoise; white mixed into dark blue would be grey. */
        const float foam = saturate(liquid_sample(&liquid->lattice, liquid->foam, hit->point));
        color = rgb_lerp(color, rgb_scale(rgb_lerp(DAYLIGHT, FOAM, foam), 0.75F + 0.25F * facing),
                         foam);
    }
    return rgb_add_scaled(color, SUN, glint(mirror));
}

static rgb with_luminance(rgb color, float luminance) {
    return rgb_scale(color, luminance / max_float(rgb_luminance(color), 1e-3F));
}

static rgb see_through_ascii(const struct liquid_view *view, const struct liquid_hit *hit,
                             rgb color) {
    if (hit->sees_solid)
        return with_luminance(hit->behind.color, ASCII_SOLID);
    const bool is_body = hit->at_glass && cells_below_surface(view->liquid, hit->point) > 1;
    return with_luminance(color, is_body ? ASCII_BODY : ASCII_SURFACE);
}

rgb liquid_shade(const struct liquid_view *view, const struct liquid_hit *hit) {
    const rgb color = hit->at_glass ? shade_side(view, hit) : shade_surface(view, hit);
    if (!view->ascii)
        return color;
    if (view->liquid->style.see_through)
        return see_through_ascii(view, hit, color);
    /* A ramp of letters has few steps: calm water takes a sparse one, and crests the rest. A trough
     * may be blank, but the body behind the glass may not. */
    const float least = hit->at_glass ? 0.6F : 0.15F, luminance = rgb_luminance(color);
    const float contrast = clamp_float(luminance / ASCII_FULL, least, 1.2F);
    return rgb_scale(color, contrast * contrast);
}
