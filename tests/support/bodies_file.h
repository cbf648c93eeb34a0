#ifndef KINETTY_TESTS_BODIES_FILE_H
#define KINETTY_TESTS_BODIES_FILE_H

#include "kinetty/physics/bodies.h"

/* Writes them to a temporary table, and returns its path. */
const char *bodies_file(const struct bodies *bodies);

#endif
