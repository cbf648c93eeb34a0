#ifndef KINETTY_TESTS_BODIES_FILE_H
#define KINETTY_TESTS_BODIES_FILE_H

#include "kinetty/physics/point_masses.h"

/* Writes them to a temporary table, and returns its path. */
const char *bodies_file(const struct point_masses *bodies);

#endif
