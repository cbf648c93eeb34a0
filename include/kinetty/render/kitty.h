/* Encodes images in the kitty graphics protocol: exact pixels, deflated, in chunks of base64. */
#ifndef KINETTY_RENDER_KITTY_H
#define KINETTY_RENDER_KITTY_H

#include "kinetty/base/bytes.h"
#include "kinetty/base/memory.h"
#include "kinetty/render/raster.h"

/* The terminal scales the image to this many cells from the cursor. It lies over the text:
 * kitty 0.26 smears its screen around an image that lies under. */
struct kitty_placement {
    uint32_t id; /* not 0; of two images that overlap, the higher is in front */
    int columns, rows;
};

/* Appends nothing if memory runs out. It resets the scratch. */
void kitty_encode(struct raster raster, struct kitty_placement placement, struct scratch *scratch,
                  byte_array *out);

/* Takes the image off the screen, and frees its memory in the terminal. */
void kitty_encode_deletion(uint32_t id, byte_array *out);

#define KITTY_DELETE_ALL "\033_Ga=d,d=A,q=2\033\\"

#endif
