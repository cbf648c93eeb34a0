#include "kinetty/base/slab.h"

#include <assert.h>
#include <ctype.h>
#include <stdio.h>
#include <string.h>

static const double FIRST_SHARE = 0.1; /* of the room, for a new slab's thickness */

bool slab_parse(const char *text, struct slab *slab, struct error *error) {
    char axis = 0, middle[NUMBER_TEXT_SIZE], thickness[NUMBER_TEXT_SIZE], rest = 0;
    const bool is_valid =
        sscanf(text, " %c , %31[^, ] , %31[^, ] %c", &axis, middle, thickness, &rest) == 3 &&
        strchr("xyzXYZ", axis) && text_to_number(middle, &slab->middle) &&
        text_to_number(thickness, &slab->thickness) && slab->thickness > 0;
    slab->axis = tolower((unsigned char)axis) - 'x';
    return is_valid || error_usage(error,
                                   "--slab must be x, y or z, a middle and a thickness above 0, "
                                   "as z,21.7,4, not '%.60s'",
                                   text);
}

void slab_format(struct slab slab, char text[SLAB_TEXT_SIZE]) {
    char middle[NUMBER_TEXT_SIZE], thickness[NUMBER_TEXT_SIZE];
    text_from_number(slab.middle, middle);
    text_from_number(slab.thickness, thickness);
    snprintf(text, SLAB_TEXT_SIZE, "%c,%s,%s", 'x' + slab.axis, middle, thickness);
}

/* To a hundredth of the thickness or finer, so that it prints as a short number. */
static double rounded_middle(double middle, double thickness) {
    const double digits = floor(log10(fabs(middle))) - floor(log10(thickness)) + 3;
    return digits >= 1 ? text_rounded(middle, (int)fmin(digits, 17)) : 0;
}

struct slab slab_moved(struct slab slab, const struct data_bounds *room, int axis, int steps) {
    assert(axis >= 0 && axis < 3);
    if (!slab_cuts(slab)) {
        const double half = room->high[axis] / 2 - room->low[axis] / 2;
        const double thickness = text_rounded(2 * FIRST_SHARE * half, 1);
        return thickness > 0
                   ? (struct slab){axis, rounded_middle(room->low[axis] + half, thickness),
                                   thickness}
                   : slab;
    }
    slab.middle = rounded_middle(slab.middle + steps * slab.thickness / 2, slab.thickness);
    const bool has_left = steps > 0 ? slab.middle - slab.thickness / 2 > room->high[slab.axis]
                                    : slab.middle + slab.thickness / 2 < room->low[slab.axis];
    return has_left ? (struct slab){0} : slab;
}
