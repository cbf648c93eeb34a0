/* Any shape, lit, at a transform. */
#ifndef KINETTY_RENDER_SOLID_H
#define KINETTY_RENDER_SOLID_H

#include "kinetty/geometry/shape.h"
#include "kinetty/render/display_list.h"

void solid_add(struct display_list *list, const struct shape *shape, const struct transform *at,
               rgb color);

#endif
