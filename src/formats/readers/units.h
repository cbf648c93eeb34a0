/* The units that people write after the name of a column. */
#ifndef KINETTY_FORMATS_READERS_UNITS_H
#define KINETTY_FORMATS_READERS_UNITS_H

#include "kinetty/base/common.h"

enum dimension {
    DIMENSION_NONE,
    DIMENSION_LENGTH,
    DIMENSION_SPEED,
    DIMENSION_MASS,
    DIMENSION_TIME
};

struct unit {
    enum dimension dimension; /* none if the text is not understood */
    double in_si;
};

/* As "[kpc]", "_km_s-1", " in au per day" or "(10^10 M_sun)". */
struct unit unit_parse(const char *text, size_t length);

#endif
