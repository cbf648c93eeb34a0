/* How a picture is to look: the scene's defaults and the terminal's, with the options over them. */
#ifndef KINETTY_APP_LOOK_H
#define KINETTY_APP_LOOK_H

#include "kinetty/ui/viewpoint.h"
#include "options.h"

/* It orbits as the preset says, unless --camera fixes it. */
struct viewpoint look_viewpoint(const struct options *options, const struct preset *preset);

/* What the terminal, or the lack of one, suggests. */
struct terminal_look {
    enum color_depth colors;
    cell_color background;
    float cell_aspect;
};

struct style look_style(const struct options *options, const struct scene *scene,
                        struct terminal_look look);

#endif
