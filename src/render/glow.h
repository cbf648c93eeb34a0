/* Adaptive smoothing of light that was gathered from points: sharp where they crowd, soft where
 * they are few. Each level of an image pyramid keeps the light that enough points support, and
 * hands the rest to the next, coarser one, so the total is conserved away from the edges. */
#ifndef KINETTY_RENDER_GLOW_H
#define KINETTY_RENDER_GLOW_H

#include "kinetty/base/memory.h"

/* Red, green and blue light, and the number of points that gave it. */
typedef float glow_texel __attribute__((vector_size(16)));
enum { GLOW_POINTS = 3 };

/* Rows run from -1 to height and columns from -1 to width: a dark margin spares edge cases. */
struct glow {
    int width, height;
    glow_texel *texels;
};

/* A dark image. False if memory runs out. */
bool glow_begin(struct glow *glow, int width, int height, struct scratch *scratch);

static inline glow_texel *glow_row(const struct glow *glow, int y) {
    return glow->texels + (size_t)(y + 1) * (size_t)(glow->width + 2) + 1;
}

/* In place. No light spreads much farther than `widest` pixels. False if memory runs out. */
bool glow_smooth(struct glow *glow, float widest, struct scratch *scratch);

#endif
