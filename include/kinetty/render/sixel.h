/* Encodes images as DEC sixels, with a palette chosen for each. */
#ifndef KINETTY_RENDER_SIXEL_H
#define KINETTY_RENDER_SIXEL_H

#include "kinetty/base/bytes.h"
#include "kinetty/base/memory.h"
#include "kinetty/render/raster.h"

enum { SIXEL_HEIGHT = 6, SIXEL_MAX_COLORS = 256 };

/* A terminal does not scale sixels, so the raster is stretched to `size` here. Appends nothing if
 * memory runs out. It resets the scratch. */
void sixel_encode(struct raster raster, struct pixel_size size, int max_colors,
                  struct scratch *scratch, byte_array *out);

#endif
