#include "tone.h"

#include <math.h>
#include <string.h>

const char *const palette_names[PALETTE_COUNT] = {"natural", "colorblind", "magma", "ice",
                                                  "amber",   "green",      "grey"};

static const float SHOULDER = 0.7F; /* light below this is shown as it is */

static rgb rgb_of_cell_color(cell_color color) {
    return rgb_scale((rgb){(float)cell_color_channel(color, 0), (float)cell_color_channel(color, 1),
                           (float)cell_color_channel(color, 2)},
                     1.0F / 255);
}

static inline cell_color cell_color_of_rgb(rgb shown) {
    return cell_color_make((int)(saturate(shown.r) * 255 + 0.5F),
                           (int)(saturate(shown.g) * 255 + 0.5F),
                           (int)(saturate(shown.b) * 255 + 0.5F));
}

bool style_has_light_background(const struct style *style) {
    return rgb_luminance(rgb_of_cell_color(style->background)) > 0.5F;
}

/* Rolls off softly towards 1 and applies the sRGB curve, fitted by square roots to 0.5%. */
static float tone_curve(float light) {
    if (light > SHOULDER)
        light = 1 - (1 - SHOULDER) * (1 - SHOULDER) / (light + 1 - 2 * SHOULDER);
    if (light < 0.0031308F)
        return 12.92F * light;
    const float root = sqrtf(light);
    return 0.8537F * root + 0.3297F * sqrtf(root) - 0.0984F * light - 0.085F;
}

/* The curve is tabulated by the leading bits of a float: 256 steps to each doubling of the light,
 * from 2^-13, which is black. */
enum { DROPPED_BITS = 15, OCTAVES = 20, CURVE_STEPS = OCTAVES << 8, FIRST_STEP = (127 - 13) << 8 };
static float curve[CURVE_STEPS];

__attribute__((constructor)) static void tabulate_curve(void) {
    for (uint32_t step = 1; step < CURVE_STEPS; step++) {
        const uint32_t bits = (FIRST_STEP + step) << DROPPED_BITS | 1U << (DROPPED_BITS - 1);
        float light;
        memcpy(&light, &bits, sizeof light);
        curve[step] = tone_curve(light);
    }
}

static inline float shown_channel(float light) {
    light = clamp_float(light, 0x1p-13F, 127);
    uint32_t bits;
    memcpy(&bits, &light, sizeof bits);
    return curve[(bits >> DROPPED_BITS) - FIRST_STEP];
}

static inline float level_of(rgb shown) {
    return 0.5F * (rgb_luminance(shown) + rgb_largest(shown));
}

/* Protans and deutans see brightness and blue against yellow: say everything with those. */
static rgb for_the_color_blind(rgb shown) {
    const float warmth = 0.9F * (shown.r - shown.b) + 0.5F * (shown.r - shown.g);
    const float level = level_of(shown);
    const rgb hue = warmth > 0 ? (rgb){1.25F, 0.82F, 0.05F} : (rgb){0.2F, 0.8F, 1.35F};
    return rgb_scale(rgb_lerp(rgb_gray(1), hue, saturate(fabsf(warmth) / (level + 0.02F))), level);
}

static rgb ramp(float level, rgb dark, rgb bright) {
    if (level < 0.3F)
        return rgb_scale(dark, level / 0.3F);
    if (level < 0.7F)
        return rgb_lerp(dark, bright, (level - 0.3F) / 0.4F);
    return rgb_lerp(bright, rgb_lerp(bright, rgb_gray(1), 0.85F), (level - 0.7F) / 0.3F);
}

static rgb gradient_at(const struct gradient *gradient, float level) {
    const float place = saturate(level) * (float)gradient->count;
    const int above = min_int((int)place, gradient->count - 1);
    return rgb_lerp(above > 0 ? gradient->colors[above - 1] : rgb_gray(0), gradient->colors[above],
                    place - (float)above);
}

static rgb recolored(rgb shown, float level, const struct style *style) {
    switch (style->palette) {
    case PALETTE_OWN:
        return gradient_at(style->gradient, level);
    case PALETTE_COLORBLIND:
        return for_the_color_blind(shown);
    case PALETTE_MAGMA:
        return ramp(level, (rgb){0.42F, 0.1F, 0.5F}, (rgb){1, 0.5F, 0.22F});
    case PALETTE_ICE:
        return ramp(level, (rgb){0.08F, 0.22F, 0.55F}, (rgb){0.35F, 0.8F, 1});
    case PALETTE_AMBER:
        return ramp(level, (rgb){0.45F, 0.22F, 0}, (rgb){1, 0.66F, 0.05F});
    case PALETTE_GREEN:
        return ramp(level, (rgb){0, 0.38F, 0.1F}, (rgb){0.2F, 0.95F, 0.35F});
    case PALETTE_GRAY:
        return rgb_gray(level);
    default:
        return shown;
    }
}

__attribute__((always_inline)) static inline struct tone tone_of_light(rgb light, float alpha,
                                                                       const struct style *style) {
    /* As on film, a very bright colour spills into the other channels. */
    light = rgb_add(light, rgb_gray(0.1F * max_float(rgb_largest(light) - 1, 0)));
    const rgb shown = {shown_channel(light.r), shown_channel(light.g), shown_channel(light.b)};
    const float level = level_of(shown);
    return (struct tone){style->palette == PALETTE_NATURAL ? shown : recolored(shown, level, style),
                         level, saturate(alpha)};
}

struct tone tone_of(rgb light, float alpha, const struct style *style) {
    return tone_of_light(light, alpha, style);
}

/* The same hue with black and white exchanged: light on a dark screen is ink on a pale one. */
static rgb as_ink(rgb shown) {
    const float shift = 1 - rgb_largest(shown) - rgb_smallest(shown);
    return rgb_scale(rgb_add(shown, rgb_gray(shift)), 1 - 0.25F * rgb_largest(shown));
}

static inline rgb over_background(struct tone tone, rgb background, bool is_light) {
    if (is_light)
        return rgb_lerp(rgb_multiply(as_ink(tone.shown), background), rgb_scale(tone.shown, 0.92F),
                        tone.alpha * tone.alpha);
    return rgb_add_scaled(tone.shown, background, (1 - tone.alpha) * (1 - tone.level));
}

cell_color tone_fill(struct tone tone, const struct style *style) {
    return cell_color_of_rgb(over_background(tone, rgb_of_cell_color(style->background),
                                             style_has_light_background(style)));
}

void tone_to_bytes(const struct pixel *pixels, const struct mark *marks, size_t count,
                   const struct style *style, uint8_t *bytes) {
    const rgb background = rgb_of_cell_color(style->background);
    const bool is_light = style_has_light_background(style);
    const cell_color empty = tone_fill(tone_of(rgb_gray(0), 0, style), style);
    for (size_t i = 0; i < count; i++) {
        const struct pixel pixel = pixels[i];
        const rgb light = marks[i].weight > 0
                              ? rgb_lerp(pixel.color, marks[i].color, marks[i].weight)
                              : pixel.color;
        const cell_color color =
            light.r + light.g + light.b + pixel.alpha == 0
                ? empty
                : cell_color_of_rgb(over_background(tone_of_light(light, pixel.alpha, style),
                                                    background, is_light));
        for (int channel = 0; channel < 3; channel++)
            *bytes++ = (uint8_t)cell_color_channel(color, channel);
    }
}

cell_color tone_ink(struct tone tone, float least, const struct style *style) {
    const float brightest = rgb_largest(tone.shown);
    const float wanted = lerp(least, 1, brightest);
    tone.shown = brightest > 0 ? rgb_scale(tone.shown, wanted / brightest) : rgb_gray(least);
    tone.alpha = 0;
    const cell_color ink = cell_color_quantize(tone_fill(tone, style), style->colors);
    /* The basic blue fills an area well enough, but its thin strokes vanish on black. */
    enum { BLUE = 4, BRIGHT_BLUE = 12 };
    const bool vanishes = style->colors == COLORS_16 && ink == cell_color_of_index(BLUE) &&
                          !style_has_light_background(style);
    return vanishes ? cell_color_of_index(BRIGHT_BLUE) : ink;
}
