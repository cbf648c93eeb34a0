/* The part of space between two planes across an axis: all that --slab leaves to be seen. */
#ifndef KINETTY_BASE_SLAB_H
#define KINETTY_BASE_SLAB_H

#include "kinetty/base/bounds.h"
#include "kinetty/base/text.h"

#include <math.h>

enum { SLAB_TEXT_SIZE = 3 * NUMBER_TEXT_SIZE };

/* {0} cuts nothing. */
struct slab {
    int axis; /* 0 to 2 for x to z */
    double middle, thickness;
};

/* "z,21.7,4". */
bool slab_parse(const char *text, struct slab *slab, struct error *error);
void slab_format(struct slab slab, char text[SLAB_TEXT_SIZE]);

/* Moves it by half its thickness for each step. Where there is none, one appears across `axis` in
 * the middle of the room, and one that is moved out of the room is gone. */
struct slab slab_moved(struct slab slab, const struct data_bounds *room, int axis, int steps);

static inline bool slab_cuts(struct slab slab) {
    return slab.thickness > 0;
}

/* By a point's coordinate on the slab's axis. */
static inline bool slab_contains(struct slab slab, double coordinate) {
    return !slab_cuts(slab) || fabs(coordinate - slab.middle) <= slab.thickness / 2;
}

#endif
