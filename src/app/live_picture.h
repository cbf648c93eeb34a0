/* The picture on the screen: in pixels or in cells, in the best style that the link allows. */
#ifndef KINETTY_APP_LIVE_PICTURE_H
#define KINETTY_APP_LIVE_PICTURE_H

#include "kinetty/base/array.h"
#include "kinetty/base/pool.h"
#include "kinetty/term/quality.h"
#include "kinetty/term/terminal.h"

struct live_picture {
    struct cell_grid cells;       /* blank while there is an image */
    struct pixel_size image_cell; /* 0 while there is none */
    struct terminal_image image;
    const char *saving; /* what a slow link has cost it, in words, or NULL */

    struct pool *pool; /* its own, since the simulation is at work in the other */
    struct canvas canvas, trial_canvas;
    ARRAY(uint8_t) image_bytes;
    struct quality quality;
    struct style style;
};

struct live_picture_request {
    const struct display_list *list; /* or NULL */
    struct camera camera;
    struct framing framing;
    struct cell_box box;
    struct style best; /* of cells */
    struct quality_fixed fixed;
    bool wants_pixels;
    bool moved; /* since the last call */
    bool still; /* it has not moved for a while */
};

bool live_picture_init(struct live_picture *picture, int threads, struct error *error);
void live_picture_update(struct live_picture *picture, struct terminal *terminal,
                         const struct live_picture_request *request);
void live_picture_free(struct live_picture *picture);

#endif
