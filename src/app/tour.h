/* --tour and --screensaver: when to move on to the next stop of tour_order.h. */
#ifndef KINETTY_APP_TOUR_H
#define KINETTY_APP_TOUR_H

#include "playlist.h"

struct tour {
    double due;
    size_t first_item, next_stop;
};

/* For options that want the screen: checks the playlist, and names the first scene if they do not.
 */
bool tour_plan(struct options *options, struct error *error);

struct tour tour_begin(const struct options *options, const struct run_request *first);
void tour_postpone(struct tour *tour, const struct options *options);

/* Returns when it next needs a call. */
double tour_update(struct tour *tour, struct playlist *playlist);

#endif
