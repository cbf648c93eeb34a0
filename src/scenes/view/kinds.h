/* The types of bodies: their numbers, colours and sizes, and which of them are shown. */
#ifndef KINETTY_SCENES_VIEW_KINDS_H
#define KINETTY_SCENES_VIEW_KINDS_H

#include "view.h"

/* Call for every new frame. */
void kinds_update(struct view *view);

/* By the parameters `hide` and `only`. */
bool kind_is_shown(const struct view *view, size_t kind);

/* The usual colour of what has this name, such as a planet; else the next of a palette. */
rgb color_for_name(const char *name, size_t number);

#endif
