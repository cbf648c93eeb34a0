/* The simulation thread. It owns the run and the pool, takes commands in order, and publishes its
 * newest picture and readings. Old pictures are dropped; commands and stats lines never are.
 * Every function here is for the one thread that owns the screen. */
#ifndef KINETTY_SIM_RUNNER_H
#define KINETTY_SIM_RUNNER_H

#include "kinetty/sim/stats.h"

enum command_kind {
    COMMAND_START, /* ends the present run, even in the middle of a long step */
    COMMAND_PAUSE,
    COMMAND_RESUME,
    COMMAND_STEP,
    COMMAND_SPEED,
    COMMAND_SEEK,
    COMMAND_SET_PARAM,
    COMMAND_TOOL,
};

struct command {
    enum command_kind kind;
    union {
        const struct run_request *request; /* copied before runner_send returns */
        double speed;
        int frames;
        struct {
            size_t row;
            char text[PARAM_TEXT_SIZE];
        } param;
        struct tool_event tool;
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
    uint64_t run_number; /* how many COMMAND_STARTs have been taken */
    enum run_phase phase;
    struct error error;
    struct param_values params;
    uint64_t step;
    double time;
    double achieved_speed; /* 0 until it is known */
    char title[PARAM_TEXT_SIZE];
    char note[MESSAGE_SIZE];
    uint64_t note_count;
    char progress[PARAM_TEXT_SIZE]; /* while building */
};

struct runner_setup {
    struct pool *pool;
    struct stats *stats;
    struct run_end end;
    const char *checkpoint; /* for the first run only: a stray key must not overwrite it */
    void (*wake)(void);     /* called from the simulation thread when there is news */
};

struct runner;

struct runner *runner_create(struct runner_setup setup, struct error *error);

/* Ends the thread. With `keep_state` the present step is finished first. Returns the run, which the
 * caller now owns, unless it was abandoned or never built. */
struct run *runner_finish(struct runner *runner, bool keep_state, struct runner_status *status);

void runner_send(struct runner *runner, struct command command);

/* Copies the status. True if it, or the picture, has changed since the last call. */
bool runner_poll(struct runner *runner, struct runner_status *status);

/* The newest readings of the newest run, valid until the next call; NULL if none has come since. */
const struct readings *runner_take_readings(struct runner *runner);

/* The newest picture of the newest run, valid until the next call; NULL before its first. */
const struct display_list *runner_take_picture(struct runner *runner, bool *is_new);

#endif
