/* A rectangle of 8-bit sRGB pixels, three bytes each, from the top left. It owns nothing. */
#ifndef KINETTY_RENDER_RASTER_H
#define KINETTY_RENDER_RASTER_H

#include "kinetty/base/common.h"

struct pixel_size {
    int width, height;
};

struct raster {
    int width, height;
    size_t stride; /* bytes from one row to the next */
    const uint8_t *bytes;
};

static inline const uint8_t *raster_at(struct raster raster, int x, int y) {
    return raster.bytes + (size_t)y * raster.stride + 3 * (size_t)x;
}

#endif
