#include "world_watch.h"

#include "kinetty/base/clock.h"

#include <math.h>
#include <string.h>
#include <sys/stat.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

static const double LOOK_SECONDS = 0.15;

static bool read_version(const char *path, struct file_version *version) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    *version = (struct file_version){status.st_ino, (uint64_t)status.st_size, status.st_mtim.tv_sec,
                                     status.st_mtim.tv_nsec};
    return true;
}

static bool is_same(const struct file_version *a, const struct file_version *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

struct world_watch world_watch_make(const char *path) {
    struct world_watch watch = {.path = path, .due = path ? 0 : INFINITY};
    if (path)
        read_version(path, &watch.taken);
    return watch;
}

bool world_watch_changed(struct world_watch *watch) {
    if (clock_now() < watch->due)
        return false;
    watch->due = clock_now() + LOOK_SECONDS;
    const struct file_version before = watch->seen;
    if (!read_version(watch->path, &watch->seen) || !is_same(&watch->seen, &before) ||
        is_same(&watch->seen, &watch->taken))
        return false;
    watch->taken = watch->seen;
    return true;
}
