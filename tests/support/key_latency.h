/* The seconds from typing a key to its whole answer on the screen. The key opens or closes the
 * help; an arrow's answer takes the same way, but is hard to tell from the scene's own motion. */
#ifndef KINETTY_TESTS_KEY_LATENCY_H
#define KINETTY_TESTS_KEY_LATENCY_H

#include "terminal.h"

double key_latency(struct screen *screen);
double key_latency_median(struct screen *screen);

/* With this much longer between the presses. */
double key_latency_median_after(struct screen *screen, double seconds);

#endif
