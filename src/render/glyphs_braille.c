#include "glyphs.h"

enum { ALL = 0xff, TOP = 0x0f, BOTTOM = 0xf0 };

/* Dots cover little of a cell, so they are drawn brighter than an area would be. */
static const float MIN_INK = 0.15F, MIN_BASIC_INK = 0.45F;

static uint32_t glyph_of(unsigned dots) {
    static const int bit_of_pixel[PATCH_MAX_PIXELS] = {0, 3, 1, 4, 2, 5, 6, 7};
    uint32_t glyph = GLYPH_EMPTY_BRAILLE;
    for (int i = 0; i < PATCH_MAX_PIXELS; i++)
        glyph |= (dots >> i & 1) << bit_of_pixel[i];
    return glyph;
}

static struct cell dotted(unsigned dots, struct tone ink, struct tone behind,
                          const struct style *style) {
    const bool rich = style->colors >= COLORS_256;
    const cell_color background = rich ? glyphs_background(behind, style) : CELL_DEFAULT;
    if (!dots)
        return (struct cell){' ', CELL_DEFAULT, background};
    /* Over an opaque surface, the terminal's background has no say in the ink. */
    struct style over = *style;
    over.background = rich && behind.alpha > 0.7F ? 0 : style->background;
    const cell_color foreground = rich && ink.level < behind.level
                                      ? cell_color_quantize(tone_fill(ink, style), style->colors)
                                      : tone_ink(ink, rich ? MIN_INK : MIN_BASIC_INK, &over);
    return (struct cell){glyph_of(dots), foreground, background};
}

/* Areas become dots by a fixed pattern (Bayer 1973), so nothing flickers where nothing moves. */
static unsigned dithered(const struct patch *patch, const struct style *style) {
    static const float thresholds[2][PATCH_MAX_PIXELS] = {{0, 8, 12, 4, 3, 11, 15, 7},
                                                          {2, 10, 14, 6, 1, 9, 13, 5}};
    const bool has_background = style->colors >= COLORS_256;
    unsigned dots = 0;
    for (int i = 0; i < PATCH_MAX_PIXELS; i++) {
        if (has_background && patch->pixels[i].alpha < 0.3F)
            continue;
        const float level = patch_area(patch, 1U << i, style).level;
        dots |= (unsigned)(level > 0.14F + thresholds[patch->column % 2][i] / 21) << i;
    }
    return dots;
}

struct cell glyphs_braille(const struct patch *patch, const struct style *style) {
    const unsigned area_dots = dithered(patch, style);
    struct tone behind = patch_area(patch, ALL, style);
    if (!area_dots)
        return dotted(patch->dots, patch_marks(patch, patch->dots, style), behind, style);
    const unsigned dots = area_dots | patch->dots;
    behind.shown = rgb_scale(behind.shown, 0.55F);
    behind.level *= 0.55F;
    return dotted(dots, patch_blend(patch, dots, style), behind, style);
}

struct cell glyphs_mixed(const struct patch *patch, const struct style *style) {
    if (!patch->dots)
        return glyphs_blocks(patch, style);
    const struct tone ink = patch_marks(patch, patch->dots, style);
    const struct tone behind = patch_area(patch, ALL, style);
    /* A cell has two colours: spend them on the dots, or on an edge that crosses it. */
    const float edge =
        fabsf(patch_area(patch, TOP, style).level - patch_area(patch, BOTTOM, style).level);
    const bool loses_its_area = style->colors < COLORS_256 && behind.level > 0.4F;
    if (loses_its_area || fabsf(ink.level - behind.level) < 1.2F * edge + 0.03F)
        return glyphs_blocks(patch, style);
    return dotted(patch->dots, ink, behind, style);
}
