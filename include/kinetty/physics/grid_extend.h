/* Spreads a field from where it is known into where it is not, one layer of entries at a time, each
 * taking the mean of its known neighbours. */
#ifndef KINETTY_PHYSICS_GRID_EXTEND_H
#define KINETTY_PHYSICS_GRID_EXTEND_H

#include "kinetty/physics/grid.h"

#define GRID_UNKNOWN 1e30F

struct grid_extension {
    const struct grid *grid;
    struct pool *pool;
    enum grid_place place;
    int rounds;     /* each of two layers; at least 1 */
    float fallback; /* for entries that are still unknown after them */
    float *scratch; /* a field */
};

/* Replaces every GRID_UNKNOWN in the field. Its ghosts are neither read nor filled. */
void grid_extend(const struct grid_extension *extension, float *field);

#endif
