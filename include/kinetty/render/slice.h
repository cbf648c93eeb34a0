/* A flat sheet of values across two axes, coloured through a colour map. */
#ifndef KINETTY_RENDER_SLICE_H
#define KINETTY_RENDER_SLICE_H

#include "kinetty/render/display_list.h"

enum slice_plane { SLICE_XZ, SLICE_XY, SLICE_YZ };

struct slice {
    vec3 low; /* its corner */
    float spacing;
    int columns, rows; /* along the plane's first and second axis */
    enum colormap map;
    float *values; /* by row from the bottom: 0 to 1 along the map, or NaN for a hole */
    enum slice_plane plane;
};

/* Returns columns * rows values to fill in, or NULL. */
float *slice_add(struct display_list *list, struct slice slice);

#endif
