#include "light.h"

static const rgb KEY = {0.92F, 0.86F, 0.76F};
static const rgb SKY = {0.09F, 0.11F, 0.16F};
static const float FILL = 0.16F;
static const float ASCII_BRIGHTNESS = 0.85F;

rgb light_shade(struct surface_point point) {
    const float facing_key = max_float(vec3_dot(point.normal, LIGHT_DIRECTION), 0);
    const float facing_eye = max_float(vec3_dot(point.normal, point.to_eye), 0);
    rgb light = rgb_scale(SKY, 0.6F + 0.4F * point.normal.z);
    light = rgb_add_scaled(light, KEY, facing_key);
    light = rgb_add(light, rgb_gray(FILL * facing_eye * facing_eye));

    const vec3 halfway = vec3_normalize(vec3_add(LIGHT_DIRECTION, point.to_eye));
    float highlight = max_float(vec3_dot(point.normal, halfway), 0);
    for (int squaring = 0; squaring < 5; squaring++)
        highlight *= highlight;
    return rgb_add_scaled(rgb_multiply(point.albedo, light), KEY, point.gloss * highlight);
}

rgb light_ascii_albedo(rgb albedo) {
    const float brightness = 0.5F * (rgb_luminance(albedo) + rgb_largest(albedo));
    return rgb_scale(albedo, lerp(1, ASCII_BRIGHTNESS / max_float(brightness, 0.02F), 0.7F));
}

float light_depth_cue(float depth, float center_depth, float radius) {
    return clamp_float(0.85F - 0.35F * (depth - center_depth) / radius, 0.35F, 1);
}
