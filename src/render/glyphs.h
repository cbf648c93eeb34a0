/* Choosing one cell's glyph and colours from the pixels under it. */
#ifndef KINETTY_RENDER_GLYPHS_H
#define KINETTY_RENDER_GLYPHS_H

#include "kinetty/render/canvas.h"
#include "kinetty/render/cells.h"
#include "tone.h"

enum { PATCH_MAX_PIXELS = 8 };

/* The pixels of one cell, two to a row. Bit n of a mask is pixel n. */
struct patch {
    struct pixel pixels[PATCH_MAX_PIXELS];
    struct mark marks[PATCH_MAX_PIXELS];
    int count;
    unsigned dots; /* the marks that are heavy enough for a dot */
    int column;    /* of the cell, for dithering */
};

/* The mean of the pixels in the mask, with or without the marks above them. */
struct tone patch_area(const struct patch *patch, unsigned mask, const struct style *style);
struct tone patch_blend(const struct patch *patch, unsigned mask, const struct style *style);

/* The mean colour of the marks in the mask. */
struct tone patch_marks(const struct patch *patch, unsigned mask, const struct style *style);

/* Quantized, and the terminal's own background where there is nothing to show. */
cell_color glyphs_background(struct tone tone, const struct style *style);

/* With 16 colours or fewer: a shade glyph that thins one colour out, or mixes two. */
struct cell glyphs_stipple(struct tone tone, const struct style *style);

struct cell glyphs_ascii(const struct patch *patch, const char *ramp, const struct style *style);
struct cell glyphs_blocks(const struct patch *patch, const struct style *style);
struct cell glyphs_braille(const struct patch *patch, const struct style *style);
struct cell glyphs_mixed(const struct patch *patch, const struct style *style);

#endif
