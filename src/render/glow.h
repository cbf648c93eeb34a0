/* Adaptive smoothing of light that was gathered from points: sharp where they crowd, soft where
 * they are few. Each level of an image pyramid keeps the light that enough points support, and
 * hands the rest to the next, coarser one, so the total is conserved away from the edges. */
#ifndef KINETTY_RENDER_GLOW_H
#define KINETTY_RENDER_GLOW_H

#include "kinetty/render/canvas.h"

/* Red, green and blue light, and the number of points that gave it. */
typedef float glow_texel __attribute__((vector_size(16)));
enum { GLOW_POINTS = 3 };

/* Rows run from -1 to height and columns from -1 to width: a dark margin spares edge cases. */
struct glow_image {
    int width, height;
    glow_texel *texels;
};

/* A dark image, in the canvas's scratch memory. False if memory runs out. */
bool glow_begin(struct glow_image *glow, int width, int height, struct canvas *canvas);

static inline glow_texel *glow_row(const struct glow_image *glow, int y) {
    return glow->texels + (size_t)(y + 1) * (size_t)(glow->width + 2) + 1;
}

/* No light spreads much farther than `widest` pixels. False if memory runs out. */
bool glow_smooth(struct glow_image *glow, float widest, struct canvas *canvas);

/* Adds `factor` times part of row y of the image at twice its size. `first` is even. */
void glow_add_upsampled(const struct glow_image *coarse, int y, float factor, glow_texel *to,
                        int first, int count);

#endif
