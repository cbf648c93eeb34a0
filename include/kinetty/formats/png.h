/* Images: PPM, and PNG if the program was built with libpng. */
#ifndef KINETTY_FORMATS_PNG_H
#define KINETTY_FORMATS_PNG_H

#include "kinetty/base/error.h"

struct image {
    int width, height;
    const uint8_t *bytes; /* 8-bit sRGB, three to a pixel, from the top left */
};

/* False, with the remedy, in a build without libpng. */
bool image_png_supported(struct error *error);

bool image_save_png(struct image image, const char *path, struct error *error);
bool image_save_ppm(struct image image, const char *path, struct error *error);

#endif
