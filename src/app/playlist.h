/* Which scene, preset and parameters run on the screen. Whatever the user has visited is an entry,
 * and comes back as it was left. */
#ifndef KINETTY_APP_PLAYLIST_H
#define KINETTY_APP_PLAYLIST_H

#include "kinetty/sim/runner.h"
#include "kinetty/ui/viewpoint.h"
#include "message.h"
#include "options.h"
#include "world_watch.h"

struct playlist_entry {
    struct run_start start;
    struct run_start replaced; /* by the last restart; its number is 0 if there is none */
    struct viewpoint viewpoint;
    uint64_t left_at; /* the playlist's start_count then */
    struct world_watch watch;
};

struct opened_world {
    const struct scene *scene;
    size_t entry;
    uint64_t last_number; /* of the runs that were started from it; 0 if none was */
};

struct playlist {
    /* Set these, zero the rest, and call playlist_begin. */
    const struct options *options;
    struct runner *runner;
    struct message *message;
    struct viewpoint *viewpoint; /* changes with the entry */
    bool is_bound;               /* to the first entry, whose data --save is to write */

    ARRAY(struct playlist_entry) entries;
    size_t current;
    struct runner_status status; /* of the present run */
    uint64_t start_count, newest_number;
    bool has_edits, has_built; /* as in the status, but with the commands that are on their way */
    bool falls_back;           /* to the replaced run, if the present one cannot be built */
    ARRAY(struct opened_world) worlds;
    struct arena paths;
};

bool playlist_begin(struct playlist *playlist, const struct run_request *first,
                    struct error *error);
/* After the last run has been destroyed. */
void playlist_free(struct playlist *playlist);

static inline struct run_request *playlist_request(const struct playlist *playlist) {
    return &playlist->entries.items[playlist->current].start.request;
}

/* Takes in the runner's status. False if it has not changed. */
bool playlist_poll(struct playlist *playlist);

/* Restarts a world whose file has been saved. Returns when it next needs a call. */
double playlist_watch(struct playlist *playlist);

/* By its place in the registry, at the preset that was last seen. */
void playlist_choose_scene(struct playlist *playlist, size_t scene);
void playlist_next_scene(struct playlist *playlist, int direction);
void playlist_next_preset(struct playlist *playlist, int direction);

/* "scene:preset", or the path of a world. With `fresh` it starts from another seed, and what is
 * left is not kept, unless the user has worked on it. */
void playlist_choose(struct playlist *playlist, const char *name, bool fresh);

void playlist_return_to(struct playlist *playlist, size_t entry);

/* To what the user has built, if there is any and `from_scratch` is false. */
void playlist_restart(struct playlist *playlist, bool from_scratch);
void playlist_reseed(struct playlist *playlist);

/* The last edit, or else the last restart. */
void playlist_undo(struct playlist *playlist);

void playlist_set_param(struct playlist *playlist, size_t row, const struct param_values *values);
void playlist_use_tool(struct playlist *playlist, struct tool_event event);

#endif
