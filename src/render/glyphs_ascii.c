#include "glyphs.h"

#include <string.h>

enum { ALL = 0xff, TOP = 0x0f, BOTTOM = 0xf0, LEFT = 0x55, RIGHT = 0xaa };

static const float MIN_INK = 0.42F;
static const float FAINTEST_AREA = 0.13F; /* a dot in every cell would turn a faint glow to noise */

static int bits_in(unsigned mask) {
    return __builtin_popcount(mask);
}

/* The stroke along the outline of a solid thing, or 0 if the cell holds none. */
static char outline_of(const struct patch *patch) {
    unsigned solid = 0, clear = 0;
    for (int i = 0; i < min_int(patch->count, PATCH_MAX_PIXELS); i++) {
        solid |= (unsigned)(patch->pixels[i].alpha > 0.6F) << i;
        clear |= (unsigned)(patch->pixels[i].alpha < 0.1F) << i;
    }
    if (bits_in(solid) < 2 || bits_in(clear) < 2)
        return 0;
    const int down = bits_in(solid & BOTTOM) - bits_in(solid & TOP);
    const int right = bits_in(solid & RIGHT) - bits_in(solid & LEFT);
    if (down == 0)
        return right == 0 ? '-' : '|';
    if (right == 0)
        return down > 0 ? (bits_in(solid) > 2 ? '=' : '_') : '"';
    if (bits_in(solid) < 3)
        return down > 0 ? '.' : '\'';
    return down * right > 0 ? '/' : '\\';
}

static char speck_of(unsigned dots, float level) {
    if (bits_in(dots) > 3)
        return level > 0.7F ? '*' : '+';
    if (dots & TOP && dots & BOTTOM)
        return ':';
    return dots & TOP ? '\'' : '.';
}

struct cell glyphs_ascii(const struct patch *patch, const char *ramp, const struct style *style) {
    const struct tone tone = patch_blend(patch, ALL, style);
    const int steps = (int)strlen(ramp) - 1;
    const float area_level = patch->dots ? patch_area(patch, ALL, style).level : tone.level;
    if (patch->dots && area_level < 2 * FAINTEST_AREA) {
        const struct tone dots = patch_marks(patch, patch->dots, style);
        return (struct cell){(uint32_t)speck_of(patch->dots, dots.level),
                             tone_ink(dots, MIN_INK, style), CELL_DEFAULT};
    }
    if (tone.level < FAINTEST_AREA)
        return CELL_BLANK;
    const float height = (tone.level - FAINTEST_AREA) / (0.92F - FAINTEST_AREA);
    const char outline = outline_of(patch);
    const char glyph = outline ? outline : ramp[min_int(1 + (int)(height * (float)steps), steps)];
    return (struct cell){(uint32_t)glyph, tone_ink(tone, MIN_INK, style), CELL_DEFAULT};
}
