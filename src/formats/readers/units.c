#include "units.h"

#include "kinetty/base/text.h"
#include "kinetty/formats/dataset.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WORDS = 8, WORD_SIZE = 16 };

/* The IAU's values. A body's mass is known best as its product with G. */
#define AU 1.495978707e11
#define PARSEC 3.0856775814913673e16
#define DAY 86400.0
#define YEAR (365.25 * DAY)
#define SUN (1.32712440018e20 / GRAVITATIONAL_CONSTANT)
#define EARTH (3.986004e14 / GRAVITATIONAL_CONSTANT)
#define JUPITER (1.2668653e17 / GRAVITATIONAL_CONSTANT)

static const struct {
    const char *spellings; /* in lower case, with a space before and after each */
    struct unit unit;
} UNITS[] = {
    {" m ", {DIMENSION_LENGTH, 1}},
    {" km ", {DIMENSION_LENGTH, 1e3}},
    {" cm ", {DIMENSION_LENGTH, 1e-2}},
    {" mm ", {DIMENSION_LENGTH, 1e-3}},
    {" um \u00b5m \u03bcm ", {DIMENSION_LENGTH, 1e-6}},
    {" nm ", {DIMENSION_LENGTH, 1e-9}},
    {" ang angstrom ", {DIMENSION_LENGTH, 1e-10}},
    {" bohr ", {DIMENSION_LENGTH, 5.29177210903e-11}},
    {" rearth ", {DIMENSION_LENGTH, 6.3781e6}},
    {" rsun ", {DIMENSION_LENGTH, 6.957e8}},
    {" au ", {DIMENSION_LENGTH, AU}},
    {" ly ", {DIMENSION_LENGTH, 299792458 * YEAR}},
    {" pc ", {DIMENSION_LENGTH, PARSEC}},
    {" kpc ckpc ", {DIMENSION_LENGTH, 1e3 * PARSEC}},
    {" mpc cmpc ", {DIMENSION_LENGTH, 1e6 * PARSEC}},
    {" ms mps ", {DIMENSION_SPEED, 1}},
    {" kms kmps ", {DIMENSION_SPEED, 1e3}},
    {" aud ", {DIMENSION_SPEED, AU / DAY}},
    {" auyr ", {DIMENSION_SPEED, AU / YEAR}},
    {" kg ", {DIMENSION_MASS, 1}},
    {" g ", {DIMENSION_MASS, 1e-3}},
    {" amu ", {DIMENSION_MASS, 1.6605390666e-27}},
    {" mearth earth earthmass earthmasses ", {DIMENSION_MASS, EARTH}},
    {" mjup mjupiter jup jupiter ", {DIMENSION_MASS, JUPITER}},
    {" msun msol m\u2609 modot sun solar solmass solarmass solarmasses ", {DIMENSION_MASS, SUN}},
    {" fs ", {DIMENSION_TIME, 1e-15}},
    {" ps ", {DIMENSION_TIME, 1e-12}},
    {" ns ", {DIMENSION_TIME, 1e-9}},
    {" s sec ", {DIMENSION_TIME, 1}},
    {" h hr ", {DIMENSION_TIME, 3600}},
    {" d day ", {DIMENSION_TIME, DAY}},
    {" yr year ", {DIMENSION_TIME, YEAR}},
    {" myr ", {DIMENSION_TIME, 1e6 * YEAR}},
    {" gyr ", {DIMENSION_TIME, 1e9 * YEAR}},
};

struct words {
    size_t count;
    char text[MAX_WORDS][WORD_SIZE];
};

/* Whatever is no letter or digit only parts the words. */
static struct words words_of(const char *text, const char *end) {
    struct words words = {0};
    while (text < end && words.count < MAX_WORDS) {
        char word[WORD_SIZE] = "";
        for (; text < end && (isalnum((unsigned char)*text) || *text & 0x80); text++)
            text_append(word, sizeof word, "%c", tolower((unsigned char)*text));
        text += text < end;
        if (*word && strcmp(word, "in") != 0 && strcmp(word, "per") != 0)
            memcpy(words.text[words.count++], word, sizeof word);
    }
    return words;
}

static struct unit unit_named(const char *first, const char *second) {
    char spelling[3 * WORD_SIZE] = "";
    text_append(spelling, sizeof spelling, " %s%s ", first, second);
    for (size_t i = 0; i < COUNT_OF(UNITS); i++)
        if (strstr(UNITS[i].spellings, spelling))
            return UNITS[i].unit;
    return (struct unit){0};
}

/* A power of ten, as 1e10 or 10^10, which may touch the unit. */
static double take_factor(const char **text, const char *end) {
    const char *at = *text;
    while (at < end && !isalnum((unsigned char)*at))
        at++;
    const size_t base = text_starts_with(at, "10^")                            ? 3
                        : at[0] == '1' && tolower((unsigned char)at[1]) == 'e' ? 2
                                                                               : 0;
    char *after = NULL;
    const long power = base > 0 ? strtol(at + base, &after, 10) : 0;
    *text = power != 0 ? after : *text;
    return pow(10, (double)power);
}

struct unit unit_parse(const char *text, size_t length) {
    const char *end = text + length;
    const double factor = take_factor(&text, end);
    const struct words words = words_of(text, end);
    struct unit unit = unit_named(words.text[0], words.text[1]);
    size_t next = 2;
    if (!unit.dimension) {
        unit = unit_named(words.text[0], "");
        next = 1;
    }
    const struct unit time = unit_named(words.text[next], "");
    if (unit.dimension == DIMENSION_LENGTH && time.dimension == DIMENSION_TIME) {
        unit = (struct unit){DIMENSION_SPEED, unit.in_si / time.in_si};
        next++;
    }
    next += unit.dimension == DIMENSION_SPEED && strcmp(words.text[next], "1") == 0; /* s-1 */
    return next >= words.count ? (struct unit){unit.dimension, factor * unit.in_si}
                               : (struct unit){0};
}
