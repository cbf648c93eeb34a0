#include "kinetty/base/color_text.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

const struct named_color named_colors[] = {
    {"red", 0xff4040, {1.1F, 0.01F, 0.01F}},    {"magenta", 0xff50e0, {1, 0.01F, 0.85F}},
    {"blue", 0x4878ff, {0.01F, 0.22F, 1.2F}},   {"cyan", 0x30e0e0, {0.01F, 0.85F, 1}},
    {"green", 0x40d040, {0.01F, 0.9F, 0.02F}},  {"yellow", 0xffe040, {1.1F, 0.8F, 0.01F}},
    {"orange", 0xff9020, {1.2F, 0.3F, 0.01F}},  {"purple", 0xa858e8, {0.4F, 0.04F, 0.9F}},
    {"pink", 0xffa0c0, {1.1F, 0.35F, 0.5F}},    {"brown", 0xa86838, {0.3F, 0.11F, 0.03F}},
    {"white", 0xffffff, {1.05F, 1.03F, 0.98F}}, {"grey", 0x989898, {0.45F, 0.45F, 0.45F}},
    {"gray", 0x989898, {0.45F, 0.45F, 0.45F}},  {"black", 0x505050, {0.03F, 0.03F, 0.035F}},
    {"silver", 0xedf3ff, {0.85F, 0.9F, 1}},     {"steel", 0xdadfe7, {0.7F, 0.74F, 0.8F}},
    {"gold", 0xffc830, {1.2F, 0.7F, 0.03F}},    {"brass", 0xffce59, {1, 0.62F, 0.1F}},
    {"wood", 0xcb9559, {0.6F, 0.3F, 0.1F}},     {"brick", 0xc45530, {0.55F, 0.09F, 0.03F}},
    {"teal", 0x19bcb3, {0.01F, 0.5F, 0.45F}},   {"navy", 0x1938aa, {0.01F, 0.04F, 0.4F}},
    {"lime", 0xb3ff27, {0.45F, 1, 0.02F}},      {"tan", 0xe7c490, {0.8F, 0.55F, 0.28F}},
};

const struct named_color *color_find_name(const char *name) {
    for (size_t i = 0; *name > '9' && i < NAMED_COLOR_COUNT; i++)
        if (strcasecmp(name, named_colors[i].name) == 0)
            return &named_colors[i];
    return NULL;
}

bool color_parse_hex(const char *text, uint32_t *hex) {
    const bool as_in_c = strncasecmp(text, "0x", 2) == 0;
    const char *digits = text + (as_in_c ? 2 : *text == '#');
    const size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[count] != '\0' || (count != 6 && (as_in_c || count != 3)))
        return false;
    *hex = (uint32_t)strtoul(digits, NULL, 16);
    if (count == 3)
        *hex = ((*hex & 0xf00) << 8 | (*hex & 0xf0) << 4 | (*hex & 0xf)) * 0x11;
    return true;
}
