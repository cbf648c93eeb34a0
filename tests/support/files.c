#include "files.h"

#include "check.h"
#include "kinetty/base/memory.h"

#include <ftw.h>
#include <glob.h>
#include <stdio.h>
#include <string.h>

static struct arena memory;
static const char *folder;

const char *formatted(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = ARENA_NEW(&memory, char, size);
    require(text);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void remove_folder(void) {
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *temporary_path(const char *name) {
    if (!folder) {
        static char pattern[] = "/tmp/kinetty-test-XXXXXX";
        folder = mkdtemp(pattern);
        require(folder);
        atexit(remove_folder);
    }
    return formatted("%s/%s", folder, name);
}

const char *temporary_file(const char *name, const void *bytes, size_t size) {
    const char *path = temporary_path(name);
    FILE *file = fopen(path, "wb");
    require(file);
    const size_t written = fwrite(bytes, 1, size, file);
    require(fclose(file) == 0 && written == size);
    return path;
}

const char *temporary_text(const char *name, const char *text) {
    return temporary_file(name, text, strlen(text));
}

const char *const *matching_paths(const char *pattern) {
    glob_t found;
    require(glob(pattern, 0, NULL, &found) == 0);
    const char **paths = ARENA_NEW(&memory, const char *, found.gl_pathc + 1);
    require(paths);
    for (size_t i = 0; i < found.gl_pathc; i++)
        paths[i] = formatted("%s", found.gl_pathv[i]);
    globfree(&found);
    return paths;
}

const char *read_whole_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return NULL;
    fseek(file, 0, SEEK_END);
    const size_t length = (size_t)ftell(file);
    rewind(file);
    char *text = ARENA_NEW(&memory, char, length + 1);
    require(text && fread(text, 1, length, file) == length);
    fclose(file);
    if (size)
        *size = length;
    return text;
}
