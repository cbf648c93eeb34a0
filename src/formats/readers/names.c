/* The names that people give to columns. */
#include "layout.h"

#include "kinetty/base/text.h"

#include <ctype.h>
#include <string.h>

/* In lower case and without gaps; '*' stands for x, y or z, and '#' for ParaView's 0, 1 or 2. */
static const struct {
    const char *pattern;
    enum role role;
} SPELLINGS[] = {
    {"*", ROLE_X},
    {"pos*", ROLE_X},
    {"*pos", ROLE_X},
    {"position*", ROLE_X},
    {"*position", ROLE_X},
    {"coord*", ROLE_X},
    {"*coord", ROLE_X},
    {"*coordinate", ROLE_X},
    {"v*", ROLE_VX},
    {"vel*", ROLE_VX},
    {"*vel", ROLE_VX},
    {"velocity*", ROLE_VX},
    {"*velocity", ROLE_VX},
    {"m", ROLE_MASS},
    {"mass", ROLE_MASS},
    {"masses", ROLE_MASS},
    {"type", ROLE_TYPE},
    {"particletype", ROLE_TYPE},
    {"species", ROLE_TYPE},
    {"element", ROLE_TYPE},
    {"name", ROLE_NAME},
    {"color", ROLE_COLOR},
    {"colour", ROLE_COLOR},
    {"radius", ROLE_RADIUS},
    {"typelabel", ROLE_TYPE},
    {"points:#", ROLE_X},
    {"coordinates:#", ROLE_X},
    {"velocity:#", ROLE_VX},
    {"velocities:#", ROLE_VX},
    {"u:#", ROLE_VX},
    {"", ROLE_SKIPPED},
};

/* Units that may follow a name without brackets, as in mass_kg. */
static const char *const UNITS[] = {
    "m",    "km",    "cm",  "mm",  "um",       "nm",   "au",     "pc",   "kpc",  "mpc",
    "ly",   "ms",    "mps", "kms", "kmps",     "aud",  "auyr",   "kg",   "g",    "msun",
    "msol", "solar", "amu", "ang", "angstrom", "bohr", "mearth", "mjup", "rsun", "rearth"};
/* What may follow those, as in vx_au_per_day or vx_km_s-1. */
static const char *const RATES[] = {"per",  "s",   "sec", "h",  "hr", "d",  "day", "yr",
                                    "year", "myr", "gyr", "ps", "fs", "ns", "1"};

/* Returns what follows the pattern in the name, or NULL. */
static const char *match(const char *pattern, const char *name, int *axis) {
    for (; *pattern; pattern++, name++) {
        if (*pattern == '*' && *name >= 'x' && *name <= 'z')
            *axis = *name - 'x';
        else if (*pattern == '#' && *name >= '0' && *name <= '2')
            *axis = *name - '0';
        else if (*pattern != *name || *pattern == '#' || *pattern == '*')
            return NULL;
    }
    return name;
}

/* Whether the words from `at` on are a unit. */
static bool is_unit(const char *plain, const bool *begins_word, size_t at) {
    struct name_list known = NAME_LIST(UNITS, COUNT_OF(UNITS));
    if (at == 0 || !begins_word[at])
        return false;
    if (name_list_find(known, plain + at) >= 0)
        return true;
    for (size_t end = at; plain[at]; at = end, known = NAME_LIST(RATES, COUNT_OF(RATES))) {
        char word[DATASET_NAME_SIZE] = "";
        do
            word[end - at] = plain[end];
        while (plain[++end] && !begins_word[end]);
        if (name_list_find(known, word) < 0)
            return false;
    }
    return true;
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
        if (rest && (*rest == '\0' || is_unit(plain, begins_word, (size_t)(rest - plain))))
            return (enum role)((int)SPELLINGS[i].role + axis);
    }
    return ROLE_EXTRA;
}
