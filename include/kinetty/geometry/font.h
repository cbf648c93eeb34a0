/* A stroke font for ASCII. */
#ifndef KINETTY_GEOMETRY_FONT_H
#define KINETTY_GEOMETRY_FONT_H

#include "kinetty/geometry/surface.h"

/* In the x-y plane: x runs from 0 to 4, and y from 0 at the top of a capital to FONT_BASELINE.
 * Tails reach 2 lower. */
enum { FONT_BASELINE = 6, FONT_ADVANCE = 6, FONT_MAX_STROKES = 24 };

static inline bool font_has(uint32_t letter) {
    return letter >= ' ' && letter <= '~';
}

/* Returns how many strokes the letter has. */
size_t font_strokes(uint32_t letter, struct segment strokes[FONT_MAX_STROKES]);

#endif
