/* File names such as frame%05d.png. */
#ifndef KINETTY_FORMATS_NUMBERED_NAME_H
#define KINETTY_FORMATS_NUMBERED_NAME_H

#include "kinetty/base/error.h"

#include <limits.h>

/* The pattern has one %d or %0Nd, and %% for a per cent sign. Any other is a usage error. */
bool numbered_name(const char *pattern, uint64_t number, char name[PATH_MAX], struct error *error);

bool has_number_pattern(const char *pattern);

#endif
