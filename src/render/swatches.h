/* Choosing among a few colours the one that looks most like a wanted one. A wrong hue counts for
 * more than a wrong strength, so that a shaded surface keeps one hue from light to dark. */
#ifndef KINETTY_RENDER_SWATCHES_H
#define KINETTY_RENDER_SWATCHES_H

#include "kinetty/render/cell_color.h"

enum { SWATCHES_MAX = 255, SWATCHES_BITS = 6 };

/* Start from {0}. It remembers its answers. Once it is filled, any thread may ask. */
struct swatches {
    struct swatch {
        float lightness, redness, yellowness; /* in Ottosson's Oklab */
        float chroma, penalty;
    } rows[SWATCHES_MAX];
    int count;
    _Atomic uint8_t answers[1 << 3 * SWATCHES_BITS]; /* the row plus one, or 0 if never asked */
};

/* `penalty` is a distance in Oklab that this swatch must make up for to be chosen. */
void swatches_add(struct swatches *swatches, cell_color color, float penalty);

int swatches_nearest(struct swatches *swatches, cell_color color);

#endif
