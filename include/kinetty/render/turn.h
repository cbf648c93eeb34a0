/* Turns everything in a display list. So a painter that knows only upright boxes can paint a
 * tilted tank. */
#ifndef KINETTY_RENDER_TURN_H
#define KINETTY_RENDER_TURN_H

#include "kinetty/base/turn.h"
#include "kinetty/render/display_list.h"

/* Turns the batches that are in the list, with their light, and widens its framing to hold them. */
void turn_display_list(struct display_list *list, struct turn turn);

#endif
