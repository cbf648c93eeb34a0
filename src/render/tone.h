/* From linear light to what the screen shows: tone curve, palette and the terminal's background. */
#ifndef KINETTY_RENDER_TONE_H
#define KINETTY_RENDER_TONE_H

#include "kinetty/render/canvas.h"
#include "kinetty/render/style.h"

struct tone {
    rgb shown;   /* sRGB, 0 to 1, before the background is taken into account */
    float level; /* how bright it looks, 0 to 1 */
    float alpha;
};

/* Fainter than this, the terminal's own background is left alone. */
#define TONE_FAINTEST 0.045F

struct tone tone_of(rgb light, float alpha, const struct style *style);

static inline bool tone_is_empty(struct tone tone) {
    return tone.level < TONE_FAINTEST && tone.alpha < 0.9F;
}

/* The tone filling an area, over the background; not quantized. */
cell_color tone_fill(struct tone tone, const struct style *style);

/* For a glyph whose shape carries the brightness: the hue, at least `least` bright. Quantized. */
cell_color tone_ink(struct tone tone, float least, const struct style *style);

/* tone_fill of each pixel under its mark, as three bytes. */
void tone_to_bytes(const struct pixel *pixels, const struct mark *marks, size_t count,
                   const struct style *style, uint8_t *bytes);

#endif
