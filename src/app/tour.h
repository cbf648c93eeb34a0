/* --tour and --screensaver: the scenes in turn, each time at their next preset. */
#ifndef KINETTY_APP_TOUR_H
#define KINETTY_APP_TOUR_H

#include "playlist.h"

/* Start from {0}, and postpone it. */
struct tour {
    double due;
    size_t round; /* how often it has been through the scenes */
};

void tour_postpone(struct tour *tour, const struct options *options);

/* Returns when it next needs a call. */
double tour_update(struct tour *tour, struct playlist *playlist);

#endif
