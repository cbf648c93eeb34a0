/* Colours as a world file names them. */
#ifndef KINETTY_WORLD_COLOR_NAMES_H
#define KINETTY_WORLD_COLOR_NAMES_H

#include "kinetty/base/error.h"
#include "kinetty/render/color.h"

/* A name, or #rrggbb or #rgb in sRGB. */
bool color_from_text(const char *text, rgb *color, struct error *error);

/* NULL unless it is exactly one of the named ones. */
const char *color_name(rgb color);

#endif
