#include "kinetty/world/color_names.h"

#include "kinetty/world/world.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Bright and pure, so that they survive 16 colours and leave the dark end to the shading. */
static const struct {
    const char *name;
    rgb color;
} COLORS[] = {
    {"red", {1.1F, 0.01F, 0.01F}},    {"magenta", {1, 0.01F, 0.85F}},
    {"blue", {0.01F, 0.22F, 1.2F}},   {"cyan", {0.01F, 0.85F, 1}},
    {"green", {0.01F, 0.9F, 0.02F}},  {"yellow", {1.1F, 0.8F, 0.01F}},
    {"orange", {1.2F, 0.3F, 0.01F}},  {"purple", {0.4F, 0.04F, 0.9F}},
    {"pink", {1.1F, 0.35F, 0.5F}},    {"brown", {0.3F, 0.11F, 0.03F}},
    {"white", {1.05F, 1.03F, 0.98F}}, {"grey", {0.45F, 0.45F, 0.45F}},
    {"gray", {0.45F, 0.45F, 0.45F}},  {"black", {0.03F, 0.03F, 0.035F}},
    {"silver", {0.85F, 0.9F, 1}},     {"steel", {0.7F, 0.74F, 0.8F}},
    {"gold", {1.2F, 0.7F, 0.03F}},    {"brass", {1, 0.62F, 0.1F}},
    {"wood", {0.6F, 0.3F, 0.1F}},     {"brick", {0.55F, 0.09F, 0.03F}},
    {"teal", {0.01F, 0.5F, 0.45F}},   {"navy", {0.01F, 0.04F, 0.4F}},
    {"lime", {0.45F, 1, 0.02F}},      {"tan", {0.8F, 0.55F, 0.28F}},
};

bool color_from_text(const char *text, rgb *color, struct error *error) {
    const char *digits = text + (*text == '#');
    const size_t count = strlen(digits);
    if (strspn(digits, "0123456789abcdefABCDEF") == count && (count == 6 || count == 3)) {
        uint32_t hex = (uint32_t)strtoul(digits, NULL, 16);
        if (count == 3)
            hex = ((hex & 0xf00) << 8 | (hex & 0xf0) << 4 | (hex & 0xf)) * 0x11;
        *color = rgb_from_hex(hex);
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(COLORS); i++) {
        *color = COLORS[i].color;
        if (strcasecmp(text, COLORS[i].name) == 0)
            return true;
    }
    return name_list_choose(NAME_LIST(COLORS, COUNT_OF(COLORS)), text, "colour", error) >= 0;
}

const char *color_name(rgb color) {
    for (size_t i = 0; i < COUNT_OF(COLORS); i++)
        if (COLORS[i].color.r == color.r && COLORS[i].color.g == color.g &&
            COLORS[i].color.b == color.b)
            return COLORS[i].name;
    return NULL;
}

rgb world_cycle_color(size_t index) {
    return COLORS[index % WORLD_COLOR_COUNT].color;
}
