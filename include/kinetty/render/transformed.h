/* Moves everything in a display list. So a painter that knows only upright boxes can paint a
 * tilted tank. */
#ifndef KINETTY_RENDER_TRANSFORMED_H
#define KINETTY_RENDER_TRANSFORMED_H

#include "kinetty/base/transform.h"
#include "kinetty/render/display_list.h"

/* Moves the batches that are in the list, with their light, and widens its framing to hold them. */
void display_list_transform(struct display_list *list, const struct transform *transform);

#endif
