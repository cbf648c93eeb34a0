/* The frames of a list of sources, one after another. It holds the present frame and the one being
 * read; of the others it remembers only where they begin. */
#ifndef KINETTY_FORMATS_SERIES_H
#define KINETTY_FORMATS_SERIES_H

#include "kinetty/base/array.h"
#include "kinetty/formats/source.h"

struct series_def {
    const char *const *paths; /* "-" is standard input */
    size_t count;
    struct source_options options;
    bool follow; /* the last file may still grow */
    const struct reporter *reporter;
};

struct series_entry {
    const char *path;
    struct source source; /* only one entry's stream is open at a time */
    bool cut_is_known;    /* the user has been warned */
};

struct series_place {
    size_t entry;
    struct stream_mark mark;
};

struct series {
    struct series_def def;
    struct series_entry *entries;
    size_t entry_count, open_entry;
    bool is_numbered; /* the names differ only by a number */

    ARRAY(struct series_place) places; /* of every frame so far; unused once `rewinds` is false */
    bool rewinds;                      /* no pipe has been met */
    bool started;

    struct dataset data;
    size_t frame, entry;      /* which one `data` is, and from where */
    struct series_place next; /* where the frame after it is looked for */
};

/* Reads the first frame, and waits for it if it is still being written. Close it in any case. */
bool series_open(struct series *series, const struct series_def *def, struct error *error);
void series_close(struct series *series);

/* Goes to a frame, or as near as it can: READ_ENDED and READ_WAITING mean that it lies past the
 * last one there is. Only a series that rewinds goes back. `data` always holds a whole frame. */
enum read_result series_seek(struct series *series, size_t frame, struct error *error);

/* The same, but it waits for frames that are still to come, and fails if there is no such frame.
 * SIZE_MAX means the last. */
bool series_start_at(struct series *series, size_t frame, struct error *error);

/* Whether the names differ only by a number. If so, and they are in a shell's order, they are put
 * in that of the numbers, and *moved says whether that is another. */
bool series_order_paths(struct series_entry *entries, size_t count, bool *moved);

#endif
