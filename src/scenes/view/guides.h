/* What is drawn around the bodies: the box, the legend, the axes and the scale bar. */
#ifndef KINETTY_SCENES_VIEW_GUIDES_H
#define KINETTY_SCENES_VIEW_GUIDES_H

#include "coloring.h"

void guides_draw(const struct view *view, const struct coloring *coloring,
                 struct display_list *list);

#endif
