/* A field of arrows on a plane. The painter leaves out rows and columns until they have room. */
#ifndef KINETTY_RENDER_ARROWS_H
#define KINETTY_RENDER_ARROWS_H

#include "kinetty/render/display_list.h"

struct arrow {
    vec3 vector; /* a length of 1 or more is drawn at full length */
    rgb color;
};

struct arrows {
    vec3 first, across, up; /* the first one's place, and the steps to the next column and row */
    int columns, rows;
    struct arrow *items; /* by row */
};

/* Returns columns * rows arrows to fill in, or NULL. */
struct arrow *arrows_add(struct display_list *list, struct arrows arrows);

#endif
