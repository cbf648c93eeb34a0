/* What colours the picture: a type, a body's own colour or name, or a number on a scale. */
#ifndef KINETTY_SCENES_VIEW_COLORING_H
#define KINETTY_SCENES_VIEW_COLORING_H

#include "view.h"

/* For the present selection. After a failure the types give the colours. */
bool coloring_update(struct view *view, struct error *error);

rgb coloring_at(const struct view *view, size_t row);

#endif
