/* The names that people give to colours. */
#include "kinetty/formats/dataset.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

uint32_t dataset_color(const struct dataset *data, size_t row) {
    static const struct {
        const char *name;
        uint32_t hex;
    } colors[] = {{"red", 0xff4040},    {"green", 0x40d040},   {"blue", 0x4878ff},
                  {"yellow", 0xffe040}, {"orange", 0xff9020},  {"purple", 0xa858e8},
                  {"cyan", 0x30e0e0},   {"magenta", 0xff50e0}, {"pink", 0xffa0c0},
                  {"brown", 0xa86838},  {"gold", 0xffc830},    {"white", 0xffffff},
                  {"grey", 0x989898},   {"gray", 0x989898},    {"black", 0x505050}};
    const char *name = dataset_text(data, COLUMN_COLOR, row);
    for (size_t i = 0; *name > '9' && i < COUNT_OF(colors); i++)
        if (strcasecmp(name, colors[i].name) == 0)
            return colors[i].hex;
    const bool marked = *name == '#';
    name += marked ? 1 : strncasecmp(name, "0x", 2) == 0 ? 2 : 0;
    const size_t digits = strspn(name, "0123456789abcdefABCDEF");
    if (name[digits] != '\0' || (digits != 6 && !(marked && digits == 3)))
        return DATASET_NO_COLOR;
    const uint32_t hex = (uint32_t)strtoul(name, NULL, 16);
    return digits == 6 ? hex : ((hex & 0xf00) << 8 | (hex & 0xf0) << 4 | (hex & 0xf)) * 0x11;
}

static const struct {
    const char *name;
    uint32_t color;
} NAMED[] = {
    {"gas", 0x38d8c0},     {"halo", 0x9a70f0},    {"dark", 0x9a70f0},     {"disk", 0x88c0ff},
    {"bulge", 0xffb860},   {"stars", 0xffe0a0},   {"boundary", 0xc06080}, {"sun", 0xffd070},
    {"mercury", 0xb8aca0}, {"venus", 0xf0d898},   {"earth", 0x4898ff},    {"moon", 0xc8c8c8},
    {"mars", 0xf06838},    {"jupiter", 0xe0b080}, {"saturn", 0xf0d890},   {"uranus", 0x90e0e8},
    {"neptune", 0x5078ff},
};

uint32_t dataset_customary_color(const char *name) {
    for (size_t i = 0; i < COUNT_OF(NAMED); i++)
        if (strcasecmp(name, NAMED[i].name) == 0)
            return NAMED[i].color;
    return DATASET_NO_COLOR;
}
