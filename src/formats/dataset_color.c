/* The names that people give to colours. */
#include "kinetty/formats/dataset.h"

#include "kinetty/base/color_text.h"

#include <string.h>
#include <strings.h>

uint32_t dataset_color(const struct dataset *data, size_t row) {
    const char *text = dataset_text(data, COLUMN_COLOR, row);
    const struct named_color *named = color_find_name(text);
    if (named)
        return named->hex;
    uint32_t hex = 0;
    /* Three bare digits in a table are more likely a number. */
    return strlen(text) > 3 && color_parse_hex(text, &hex) ? hex : DATASET_NO_COLOR;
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

uint32_t dataset_conventional_color(const char *name) {
    for (size_t i = 0; i < COUNT_OF(NAMED); i++)
        if (strcasecmp(name, NAMED[i].name) == 0)
            return NAMED[i].color;
    return DATASET_NO_COLOR;
}
