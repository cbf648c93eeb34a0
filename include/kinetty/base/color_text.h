/* Colours as people write them, in worlds and in tables. */
#ifndef KINETTY_BASE_COLOR_TEXT_H
#define KINETTY_BASE_COLOR_TEXT_H

#include "kinetty/base/vec.h"

enum { NAMED_COLOR_COUNT = 24 };

struct named_color {
    const char *name;
    uint32_t hex; /* sRGB, for data: light enough to show as a dot on black */
    vec3 linear;  /* for lit bodies: pure, so that it survives shading and 16 colours */
};

/* Worlds colour their bodies with the first few in turn. */
extern const struct named_color named_colors[NAMED_COLOR_COUNT];

/* In either case; NULL if there is none. */
const struct named_color *color_find_name(const char *name);

/* Six digits, bare or after # or 0x, or three, bare or after #. */
bool color_parse_hex(const char *text, uint32_t *hex);

#endif
