/* Which rows are shown. */
#ifndef KINETTY_SCENES_VIEW_SELECTION_H
#define KINETTY_SCENES_VIEW_SELECTION_H

#include "view.h"

/* After a failure nothing is selected. */
bool selection_update(struct view *view, struct error *error);

/* Picks up to `limit` of the rows, evenly and always the same, and returns how many. */
size_t selection_sample(const uint32_t *rows, size_t count, uint32_t *picked, size_t limit);

#endif
