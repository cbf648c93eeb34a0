/* A terminal's images: decodes sixel and kitty strings, and keeps what a screen would show. */
#ifndef KINETTY_TESTS_IMAGE_DECODER_H
#define KINETTY_TESTS_IMAGE_DECODER_H

#include "kinetty/render/cells.h"
#include "kinetty/render/raster.h"

struct image_decoder;

/* For a screen of at most this many cells. */
struct image_decoder *image_decoder_create(int columns, int rows, struct pixel_size cell);
void image_decoder_destroy(struct image_decoder *decoder);

/* A whole DCS or APC string, with the cursor's place. A malformed image fails the test. */
void image_decoder_take(struct image_decoder *decoder, const char *string, int column, int row);

/* Text and erasing destroy the sixels of their cells. kitty's images stay until they are deleted.
 */
void image_decoder_erase(struct image_decoder *decoder, struct cell_box box);

/* 0xRRGGBB, or -1 where there is no image. */
int image_decoder_pixel(const struct image_decoder *decoder, int x, int y);

/* Of the kitty images that the terminal holds. */
size_t image_decoder_bytes(const struct image_decoder *decoder);

#endif
