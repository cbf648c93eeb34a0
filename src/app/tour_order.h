/* The stops of a tour. Each round shows every item of --playlist, or else every scene, once. An
 * item that names a scene alone comes back at its next preset. */
#ifndef KINETTY_APP_TOUR_ORDER_H
#define KINETTY_APP_TOUR_ORDER_H

#include "options.h"

#include <limits.h>

enum { TOUR_NAME_SIZE = PATH_MAX };

/* "scene:preset", or the path of a world. The rounds begin with item `first`, unless shuffled. */
void tour_order_name(const struct options *options, size_t first, size_t stop,
                     char name[TOUR_NAME_SIZE]);

/* The item that names this run or its scene, or -1. */
int tour_order_find(const struct options *options, const struct run_request *request);

/* Opens each item, so that a mistake shows before the tour begins. */
bool tour_order_check(const struct options *options, struct error *error);

#endif
