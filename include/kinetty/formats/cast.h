/* A recording of the screen in asciicast v2: a header and then one JSON array for each event. Every
 * line is flushed, so a recording that is cut off still plays. */
#ifndef KINETTY_FORMATS_CAST_H
#define KINETTY_FORMATS_CAST_H

#include "kinetty/base/error.h"

#include <stdio.h>

/* All functions do nothing with a cast of {0}. */
struct cast {
    FILE *out;
    const char *path;
    int columns, rows;
    int failure; /* the errno of the first write that failed */
};

bool cast_open(struct cast *cast, const char *path, int columns, int rows, struct error *error);

/* The bytes must be whole UTF-8 characters. Times are seconds from the start. */
void cast_output(struct cast *cast, double time, const char *bytes, size_t size);
void cast_resize(struct cast *cast, double time, int columns, int rows);

bool cast_close(struct cast *cast, struct error *error);

#endif
