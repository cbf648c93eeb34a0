/* Colours in linear light. 1 is the screen's white; more than that burns out towards white. */
#ifndef KINETTY_RENDER_COLOR_H
#define KINETTY_RENDER_COLOR_H

#include "kinetty/base/common.h"

typedef struct {
    float r, g, b;
} rgb;

static inline rgb rgb_add(rgb a, rgb b) {
    return (rgb){a.r + b.r, a.g + b.g, a.b + b.b};
}

static inline rgb rgb_scale(rgb a, float factor) {
    return (rgb){a.r * factor, a.g * factor, a.b * factor};
}

static inline rgb rgb_add_scaled(rgb a, rgb b, float factor) {
    return rgb_add(a, rgb_scale(b, factor));
}

static inline rgb rgb_multiply(rgb a, rgb b) {
    return (rgb){a.r * b.r, a.g * b.g, a.b * b.b};
}

static inline rgb rgb_lerp(rgb from, rgb to, float t) {
    return (rgb){lerp(from.r, to.r, t), lerp(from.g, to.g, t), lerp(from.b, to.b, t)};
}

static inline rgb rgb_gray(float level) {
    return (rgb){level, level, level};
}

static inline float rgb_largest(rgb a) {
    return max_float(a.r, max_float(a.g, a.b));
}

static inline float rgb_smallest(rgb a) {
    return min_float(a.r, min_float(a.g, a.b));
}

static inline float rgb_luminance(rgb a) {
    return 0.2126F * a.r + 0.7152F * a.g + 0.0722F * a.b;
}

/* From 0xRRGGBB in sRGB, as colour pickers give it. */
rgb rgb_from_hex(uint32_t hex);

/* The inverse, from 0 to 1; what is brighter than white is cut off. */
rgb rgb_to_srgb(rgb light);

/* A full colour; the hue is in turns: 0 is red, 1/3 green, 2/3 blue. */
rgb rgb_from_hue(float hue);

enum colormap {
    COLORMAP_OCEAN,     /* violet, teal, yellow: for any magnitude */
    COLORMAP_HEAT,      /* purple, orange, pale yellow */
    COLORMAP_DIVERGING, /* blue, grey at 0.5, orange: for signed values */
};

/* t runs from 0 to 1. No map begins at black, which would vanish into the background. */
rgb colormap_at(enum colormap map, float t);

/* The same hue, brightened where the map is too dark for a thin line. */
rgb colormap_for_lines(enum colormap map, float t);

#endif
