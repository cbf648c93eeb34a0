/* Any shape, lit, at a transform. */
#ifndef KINETTY_RENDER_SOLID_H
#define KINETTY_RENDER_SOLID_H

#include "kinetty/geometry/shape.h"
#include "kinetty/render/display_list.h"

struct solid {
    const struct shape *shape;
    const struct transform *at;
    rgb color;
};

/* Many at once are far cheaper: their balls share one batch, and so do their boxes. */
void solids_add(struct display_list *list, const struct solid *solids, size_t count);

static inline void solid_add(struct display_list *list, const struct shape *shape,
                             const struct transform *at, rgb color) {
    solids_add(list, &(struct solid){shape, at, color}, 1);
}

#endif
