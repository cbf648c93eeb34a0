/* Files for one test program, in a folder that is removed when the program ends. */
#ifndef KINETTY_TESTS_FILES_H
#define KINETTY_TESTS_FILES_H

#include "kinetty/base/common.h"

/* What these return lives until the program ends. */
const char *temporary_path(const char *name);
const char *temporary_file(const char *name, const void *bytes, size_t size);
const char *temporary_text(const char *name, const char *text);

/* The whole file with a NUL after it, or NULL if it cannot be opened. `size` may be NULL. */
const char *read_whole_file(const char *path, size_t *size);

/* The paths that a shell pattern matches, in order; ends with NULL. It fails if there are none. */
const char *const *matching_paths(const char *pattern);

const char *formatted(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
