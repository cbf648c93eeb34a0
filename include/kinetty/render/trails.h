/* The paths that things have taken: curves that fade from head to tail. */
#ifndef KINETTY_RENDER_TRAILS_H
#define KINETTY_RENDER_TRAILS_H

#include "kinetty/render/display_list.h"

struct trail {
    vec3 *points; /* from the head backwards */
    size_t count; /* may be lowered after filling in fewer */
    rgb color;
    float head, tail; /* the share of that light at the first and the last of `length` points */
    float radius;     /* of the thing at its head, which ASCII must keep clear of strokes */
};

/* Returns `count` trails with room for `length` points each, to fill in; or NULL. */
struct trail *trails_add(struct display_list *list, size_t count, size_t length);

#endif
