/* The names that people give to columns. */
#include "layout.h"

#include "kinetty/base/text.h"

#include <ctype.h>
#include <string.h>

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
    char plain[DATASET_NAME_SIZE] = "";
    bool begins_word[DATASET_NAME_SIZE] = {false};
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
