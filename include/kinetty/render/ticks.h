/* Numbered ticks along the bottom and the right edge of an orthographic picture, for each edge that
 * runs along x, y or z. */
#ifndef KINETTY_RENDER_TICKS_H
#define KINETTY_RENDER_TICKS_H

#include "kinetty/render/display_list.h"

/* In the list's units. A picture that gets no ticks along its bottom
 * gets the scale bar and the axes of labels.h. */
void ticks_add(struct display_list *list);

#endif
