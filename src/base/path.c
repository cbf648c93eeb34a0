#include "kinetty/base/path.h"

#include <stdio.h>
#include <string.h>

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot : path + strlen(path);
}

void path_beside(const char *file, const char *name, char *path, size_t size) {
    const int folder = *name == '/' ? 0 : (int)(path_name(file) - file);
    snprintf(path, size, "%.*s%s", folder, file, name);
}
