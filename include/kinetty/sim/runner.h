/* The simulation thread. It owns the runs and the pool, takes commands in order, and publishes its
 * newest picture and readings. Old pictures are dropped; commands and stats lines never are.
 * Every function here is for the one thread that owns the screen. */
#ifndef KINETTY_SIM_RUNNER_H
#define KINETTY_SIM_RUNNER_H

#include "kinetty/base/curve.h"
#include "kinetty/sim/timeline.h"

/* A run that is left is put aside, and goes on when its number is asked for again. Of each
 * playlist entry the newest two are kept, so that a restart can be taken back. */
struct run_start {
    struct run_request request;
    size_t entry;
    uint64_t number; /* from 1, and higher for a newer run */
    bool keeps_checkpoint;
    bool forgets_present; /* unless the user has worked on it */
};

enum command_kind {
    /* These outlast a run. */
    COMMAND_PAUSE,
    COMMAND_RESUME,
    COMMAND_SPEED,
    /* These belong to the run that was started last, and reach no other. */
    COMMAND_STEP,
    COMMAND_STAGE, /* shows the next stage of the coming step; after the last it takes that step */
    COMMAND_SLAB,
    COMMAND_SEEK,
    COMMAND_EDIT,
    COMMAND_REWIND,
    COMMAND_UNDO,
    COMMAND_RETURN_TO_BUILT,
    COMMAND_PLOT,
    COMMAND_SAVE, /* as a world, else as a checkpoint, else as a table, under a name that is free */
};

struct command {
    enum command_kind kind;
    union {
        double speed;
        int frames;
        double seconds; /* to rewind, at speed 1; at least one step */
        struct edit edit;
        struct {
            int axis, steps; /* as for slab_moved */
        } slab;
        struct plot_choice plot;
    };
};

enum run_phase {
    PHASE_BUILDING,
    PHASE_RUNNING,
    PHASE_NOT_BUILT, /* with an error */
    PHASE_FAILED,    /* with an error; the last picture stays */
    PHASE_AT_END,    /* of --steps or --until */
};

struct runner_status {
    uint64_t start_count; /* how many starts it has come to */
    enum run_phase phase;
    struct error error;
    struct param_values params;
    char title[PARAM_TEXT_SIZE];
    struct fixed_framing framing;
    struct slab slab;
    uint64_t step;
    double time;
    double achieved_speed; /* 0 until it is known */
    bool has_edits, has_built;
    uint64_t oldest_number; /* of the runs that are kept of this entry; 0 until one runs */
    uint64_t rewind_count;
    char warning[MESSAGE_SIZE]; /* that the run has gone wrong */
    char note[MESSAGE_SIZE];
    uint64_t note_count;
    char progress[PARAM_TEXT_SIZE]; /* while building */
};

struct runner_setup {
    struct pool *pool;
    struct observer *checkpointer; /* of the runs that keep a checkpoint */
    struct observers outputs;      /* of every run */
    struct run_end end;
    double cpu_share; /* of one core, for the whole process; 0 for no limit */
    size_t rewind_bytes;
    bool saves_state;   /* to a file, at the end */
    void (*wake)(void); /* called from the simulation thread when the status changes */
};

struct runner;

struct runner *runner_create(struct runner_setup setup, struct error *error);

/* Ends the thread, within a moment if it can. Returns the present run at its last whole step, which
 * the caller now owns, and its observers; NULL if it was abandoned or never built. */
struct run *runner_finish(struct runner *runner, struct runner_status *status,
                          struct observers *observers);

/* Leaves the present run, even in the middle of a long step. */
void runner_start(struct runner *runner, const struct run_start *start);
void runner_send(struct runner *runner, struct command command);

/* Copies the status. True if it, or the picture, has changed since the last call. */
bool runner_poll(struct runner *runner, struct runner_status *status);

/* The newest readings of the newest run, valid until the next call; NULL if none has come since. */
const struct readings *runner_take_readings(struct runner *runner);

/* The newest picture of the newest run, valid until the next call; NULL before its first. */
const struct display_list *runner_take_picture(struct runner *runner, bool *is_new);

/* The plot that came with that picture, or NULL. */
const struct plot *runner_plot(const struct runner *runner);

#endif
