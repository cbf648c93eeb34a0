/* The parts of a file name. Nothing here looks at the file system. */
#ifndef KINETTY_BASE_PATH_H
#define KINETTY_BASE_PATH_H

#include <stddef.h>

/* What follows the last slash. */
const char *path_name(const char *path);

/* From the last dot of the name on, or the empty string at the path's end. */
const char *path_extension(const char *path);

/* Writes where `name` lies if it is taken from the folder of `file`. An absolute name stays. */
void path_beside(const char *file, const char *name, char *path, size_t size);

#endif
