/* The names that people give to columns and colours. */
#include "layout.h"

#include "kinetty/base/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* In lower case and without gaps; '*' stands for x, y or z. */
static const struct {
    const char *pattern;
    enum role role;
} SPELLINGS[] = {
    {"*", ROLE_X},          {"pos*", ROLE_X},        {"*pos", ROLE_X},
    {"position*", ROLE_X},  {"*position", ROLE_X},   {"coord*", ROLE_X},
    {"*coord", ROLE_X},     {"*coordinate", ROLE_X}, {"v*", ROLE_VX},
    {"vel*", ROLE_VX},      {"*vel", ROLE_VX},       {"velocity*", ROLE_VX},
    {"*velocity", ROLE_VX}, {"m", ROLE_MASS},        {"mass", ROLE_MASS},
    {"masses", ROLE_MASS},  {"type", ROLE_TYPE},     {"particletype", ROLE_TYPE},
    {"species", ROLE_TYPE}, {"element", ROLE_TYPE},  {"name", ROLE_NAME},
    {"color", ROLE_COLOR},  {"colour", ROLE_COLOR},  {"radius", ROLE_RADIUS},
    {"", ROLE_SKIPPED},
};

/* Units that may follow a name without brackets, as in mass_kg. */
static const char *const UNITS[] = {"m",    "km",  "cm", "mm",   "um",   "nm",    "au",   "pc",
                                    "kpc",  "mpc", "ly", "ms",   "mps",  "kms",   "kmps", "aud",
                                    "auyr", "kg",  "g",  "msun", "msol", "solar", "amu"};

/* Returns what follows the pattern in the name, or NULL. */
static const char *match(const char *pattern, const char *name, int *axis) {
    for (; *pattern; pattern++, name++) {
        if (*pattern == '*' && *name >= 'x' && *name <= 'z')
            *axis = *name - 'x';
        else if (*pattern != *name)
            return NULL;
    }
    return name;
}

enum role role_of_name(const char *name) {
    char plain[PARTICLE_NAME_SIZE] = "";
    bool begins_word[PARTICLE_NAME_SIZE] = {false};
    size_t length = 0;
    for (; *name && !strchr("([{/", *name) && length + 1 < sizeof plain; name++) {
        if (strchr(" _-.'$\t", *name) || skip_spaces(name) > name)
            begins_word[length] = true;
        else if (*name != '\xa0')
            plain[length++] = (char)tolower((unsigned char)*name);
    }
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++) {
        int axis = 0;
        const char *rest = match(SPELLINGS[i].pattern, plain, &axis);
        const bool has_unit = rest && rest > plain && begins_word[rest - plain] &&
                              name_list_find(NAME_LIST(UNITS, COUNT_OF(UNITS)), rest) >= 0;
        if (rest && (*rest == '\0' || has_unit))
            return (enum role)((int)SPELLINGS[i].role + axis);
    }
    return ROLE_EXTRA;
}

uint32_t color_of_name(const char *name) {
    static const struct {
        const char *name;
        uint32_t hex;
    } colors[] = {{"red", 0xff4040},    {"green", 0x40d040},   {"blue", 0x4878ff},
                  {"yellow", 0xffe040}, {"orange", 0xff9020},  {"purple", 0xa858e8},
                  {"cyan", 0x30e0e0},   {"magenta", 0xff50e0}, {"pink", 0xffa0c0},
                  {"brown", 0xa86838},  {"gold", 0xffc830},    {"white", 0xffffff},
                  {"grey", 0x989898},   {"gray", 0x989898},    {"black", 0x505050}};
    for (size_t i = 0; i < COUNT_OF(colors); i++)
        if (strcasecmp(name, colors[i].name) == 0)
            return colors[i].hex;
    const bool marked = *name == '#';
    name += marked ? 1 : strncasecmp(name, "0x", 2) == 0 ? 2 : 0;
    const size_t digits = strspn(name, "0123456789abcdefABCDEF");
    if (name[digits] != '\0' || (digits != 6 && !(marked && digits == 3)))
        return PARTICLE_NO_COLOR;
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

uint32_t particle_customary_color(const char *name) {
    for (size_t i = 0; i < COUNT_OF(NAMED); i++)
        if (strcasecmp(name, NAMED[i].name) == 0)
            return NAMED[i].color;
    return PARTICLE_NO_COLOR;
}
