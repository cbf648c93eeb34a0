/* Writing a file so that the old one stays whole until the new one is complete. */
#ifndef KINETTY_FORMATS_OUTPUT_H
#define KINETTY_FORMATS_OUTPUT_H

#include "kinetty/base/error.h"

#include <stdio.h>

enum save_format { SAVE_CSV, SAVE_XYZ, SAVE_VTK, SAVE_PNG, SAVE_WORLD, SAVE_FORMAT_COUNT };

extern const char *const save_format_endings[SAVE_FORMAT_COUNT];

/* By the name's ending. `allowed` is a set of (1 << format); any other is a usage error. */
bool save_format_of(const char *path, unsigned allowed, enum save_format *format,
                    struct error *error);

/* A writer need not check its stream: output_write does. */
typedef bool output_writer(void *context, FILE *out, struct error *error);

/* Writes beside the file and renames. A link is followed; a device or pipe is written directly. */
bool output_write(const char *path, output_writer *write, void *context, struct error *error);

/* Whether two paths lead to one regular file, or would once it is written. */
bool output_same_file(const char *a, const char *b);

/* Whether output_write could begin, found out without touching the file. */
bool output_check(const char *path, struct error *error);

#endif
