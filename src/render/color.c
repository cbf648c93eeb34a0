#include "kinetty/render/color.h"

#include <math.h>

enum { MAP_STOPS = 5 };

static float linear_of(uint32_t byte) {
    const float value = (float)(byte & 0xff) / 255;
    return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

rgb rgb_from_hex(uint32_t hex) {
    return (rgb){linear_of(hex >> 16), linear_of(hex >> 8), linear_of(hex)};
}

static float srgb_of(float light) {
    return light <= 0.0031308F ? 12.92F * light : 1.055F * powf(saturate(light), 1 / 2.4F) - 0.055F;
}

rgb rgb_to_srgb(rgb light) {
    return (rgb){srgb_of(light.r), srgb_of(light.g), srgb_of(light.b)};
}

rgb rgb_from_hue(float hue) {
    const float sixths = (hue - floorf(hue)) * 6;
    const rgb wheel = {saturate(fabsf(sixths - 3) - 1), saturate(2 - fabsf(sixths - 2)),
                       saturate(2 - fabsf(sixths - 4))};
    return rgb_multiply(wheel, wheel);
}

rgb colormap_at(enum colormap map, float t) {
    /* Square roots of linear light, which blend evenly to the eye. */
    static const rgb stops[][MAP_STOPS] = {
        [COLORMAP_OCEAN] = {{0.25F, 0.10F, 0.45F},
                            {0.16F, 0.34F, 0.68F},
                            {0.10F, 0.60F, 0.60F},
                            {0.40F, 0.80F, 0.36F},
                            {1.00F, 0.92F, 0.20F}},
        [COLORMAP_HEAT] = {{0.18F, 0.08F, 0.38F},
                           {0.48F, 0.12F, 0.48F},
                           {0.80F, 0.22F, 0.32F},
                           {0.98F, 0.55F, 0.14F},
                           {1.00F, 0.96F, 0.65F}},
        [COLORMAP_DIVERGING] = {{0.45F, 0.85F, 1.00F},
                                {0.12F, 0.40F, 0.85F},
                                {0.20F, 0.20F, 0.23F},
                                {0.85F, 0.32F, 0.10F},
                                {1.00F, 0.82F, 0.38F}},
    };
    const float position = saturate(t) * (MAP_STOPS - 1);
    const int stop = min_int((int)position, MAP_STOPS - 2);
    const rgb root = rgb_lerp(stops[map][stop], stops[map][stop + 1], position - (float)stop);
    return rgb_multiply(root, root);
}

rgb colormap_for_lines(enum colormap map, float t) {
    const float least = 0.6F;
    const rgb shade = colormap_at(map, t);
    return rgb_scale(shade, max_float(least / rgb_largest(shade), 1));
}
