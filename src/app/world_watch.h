/* Notices that a file has been saved, whether in place or by renaming another over it. */
#ifndef KINETTY_APP_WORLD_WATCH_H
#define KINETTY_APP_WORLD_WATCH_H

#include "kinetty/base/common.h"

struct file_version {
    uint64_t inode, size;
    int64_t seconds, nanoseconds;
};

struct world_watch {
    const char *path; /* NULL watches nothing */
    struct file_version taken, seen;
    double due; /* of the next look */
};

struct world_watch world_watch_make(const char *path);

/* True once for each version, when it has stood still for two looks: an editor is done by then. */
bool world_watch_changed(struct world_watch *watch);

#endif
