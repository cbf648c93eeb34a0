/* Thin lines: edges, springs and trails. In ASCII they are / \ | - _ by direction. */
#ifndef KINETTY_RENDER_LINES_H
#define KINETTY_RENDER_LINES_H

#include "kinetty/render/display_list.h"

struct line {
    vec3 from, to;
    rgb color;
    bool zigzag; /* in ASCII it is w and z, for a spring */
};

struct lines {
    struct line *items;
    size_t count;   /* may be lowered after filling in fewer */
    bool is_detail; /* left out in ASCII, where they would crowd the others */
};

/* Returns a batch whose items are to be filled in, or NULL. */
struct lines *lines_add(struct display_list *list, size_t count);

/* The twelve edges of a box. Bit n of a corner's index says that it is at the far end of edge n. */
void lines_add_edges(struct display_list *list, const vec3 corners[8], rgb color);
void lines_add_box(struct display_list *list, vec3 low, vec3 high, rgb color);

/* For other painters. */
void line_paint(struct line line, const struct projection *projection, struct canvas *canvas);

/* The direction is in cells, and `drop` is how far down its cell the line passes, 0 to 1. */
char line_glyph(float columns, float rows, float drop);

#endif
