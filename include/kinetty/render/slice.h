/* An upright sheet of values, across x and z, coloured through a colour map. */
#ifndef KINETTY_RENDER_SLICE_H
#define KINETTY_RENDER_SLICE_H

#include "kinetty/render/display_list.h"

struct slice {
    vec3 low; /* its corner */
    float spacing;
    int columns, rows; /* along x and z */
    enum colormap map;
    float *values; /* by row from the bottom: 0 to 1 along the map */
};

/* Returns columns * rows values to fill in, or NULL. */
float *slice_add(struct display_list *list, struct slice slice);

#endif
