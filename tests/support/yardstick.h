/* The textbook gravity loop: the reference for the kernels, and the unit of the benchmark. */
#ifndef KINETTY_TESTS_YARDSTICK_H
#define KINETTY_TESTS_YARDSTICK_H

#include "kinetty/base/common.h"

struct textbook_body {
    double position[3], acceleration[3], mass;
};

/* G is 1. */
void textbook_gravity(struct textbook_body *bodies, size_t count, double softening);

/* Times one evaluation for 4096 bodies, now, in processor time. */
double yardstick_seconds(void);

#endif
