/* Chooses a palette for one image by median cut (Heckbert 1982), splitting at the mean the box with
 * the most error. There is no dithering, which would shimmer from frame to frame. */
#ifndef KINETTY_RENDER_QUANTIZE_H
#define KINETTY_RENDER_QUANTIZE_H

#include "kinetty/base/memory.h"
#include "kinetty/render/raster.h"

enum { QUANTIZE_MAX_COLORS = 256 };

struct indexed_image {
    int color_count;
    uint8_t colors[QUANTIZE_MAX_COLORS][3];
    uint8_t *indices; /* one a pixel, row by row, in the scratch */
};

/* False if memory runs out. */
bool quantize(struct raster raster, int max_colors, struct scratch *scratch,
              struct indexed_image *image);

#endif
