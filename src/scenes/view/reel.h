/* The frames of a list of files, one after another. It holds the frame on show and the one being
 * read; of the others it remembers only where they begin. */
#ifndef KINETTY_SCENES_VIEW_REEL_H
#define KINETTY_SCENES_VIEW_REEL_H

#include "kinetty/formats/particle_file.h"
#include "kinetty/scenes/scene.h"

struct reel_entry {
    const char *path;
    struct particle_file file; /* only one entry's stream is open at a time */
    bool cut_is_known;         /* the user has been warned */
};

struct frame_place {
    size_t entry;
    struct stream_mark mark;
};

struct reel {
    const struct reporter *reporter;
    bool follow;
    struct reel_entry *entries;
    size_t entry_count, open_entry;

    struct frame_place *places; /* of every frame so far; unused once `rewinds` is false */
    size_t place_count, place_capacity;
    bool rewinds; /* no pipe has been met */
    bool started;

    struct dataset table, spare;
    size_t frame, shown_entry; /* which one `table` is, and from where */
    struct frame_place next;   /* where the frame after it is looked for */
};

/* Reads the first frame, and waits for it if it is still being written. Close it in any case. */
bool reel_open(struct reel *reel, struct scene_input input, const struct reporter *reporter,
               struct error *error);
void reel_close(struct reel *reel);

/* On any other result than STEP_DONE the frame on show stays. */
enum step_result reel_next(struct reel *reel, struct error *error);

/* To a frame that has been seen, in a list that rewinds. */
enum step_result reel_return(struct reel *reel, size_t frame, struct error *error);

#endif
