/* What real terminals answer to queries, so that libvterm can stand in for them. */
#ifndef KINETTY_TESTS_TERMINAL_MODELS_H
#define KINETTY_TESTS_TERMINAL_MODELS_H

#include "kinetty/render/raster.h"

/* A reply is NULL if there is none. */
struct terminal_model {
    const char *name;
    const char *background, *cell_size, *window_size, *version, *secondary, *primary;
    const char *color;   /* to DECRQSS, after the colour 1,2,3 was set */
    bool shows_strings;  /* a DCS or an APC string would damage its screen or its title */
    bool has_one_screen; /* it ignores the switch to the alternate one */
    const char *kitty_images, *sixel_colors;
    struct pixel_size image_cell; /* 0 if an image would be a fault */
};

/* NULL gives "plain", which has 256 colours and tells only that its background is black. */
const struct terminal_model *terminal_model_named(const char *name);

/* The reply to a whole control sequence, or NULL. */
const char *terminal_model_reply(const struct terminal_model *model, const char *sequence);

#endif
