/* How light becomes cells on one particular terminal. */
#ifndef KINETTY_RENDER_STYLE_H
#define KINETTY_RENDER_STYLE_H

#include "kinetty/render/cell_color.h"
#include "kinetty/render/color.h"

enum glyph_set {
    GLYPHS_MIXED, /* blocks for areas and braille for fine marks, cell by cell */
    GLYPHS_ASCII,
    GLYPHS_HALF,
    GLYPHS_QUAD,
    GLYPHS_SEXTANT,
    GLYPHS_BRAILLE,
    GLYPH_SET_COUNT
};

enum palette {
    PALETTE_NATURAL,
    PALETTE_COLORBLIND, /* moves red against green onto orange against blue */
    PALETTE_MAGMA,
    PALETTE_ICE,
    PALETTE_AMBER,
    PALETTE_GREEN,
    PALETTE_GRAY,
    PALETTE_COUNT,
    PALETTE_OWN = PALETTE_COUNT /* the style's gradient */
};

enum { GRADIENT_MAX_COLORS = 16 };

/* Colours in sRGB, evenly spaced from faint light to the brightest. No light is black. */
struct gradient {
    int count;
    rgb colors[GRADIENT_MAX_COLORS];
};

extern const char *const palette_names[PALETTE_COUNT];

struct style {
    enum glyph_set glyphs;
    enum color_depth colors;
    enum palette palette;
    cell_color background;           /* the terminal's background, black unless it has told us */
    float cell_aspect;               /* a cell's height over its width */
    const struct gradient *gradient; /* for PALETTE_OWN */
};

#define USUAL_CELL_ASPECT 2.0F

bool style_has_light_background(const struct style *style);

#endif
