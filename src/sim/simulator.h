/* The state of the simulation thread. simulator.c says what it does next, and does the stepping;
 * simulator_commands.c carries out commands; simulator_publish.c publishes the results. */
#ifndef KINETTY_SIM_SIMULATOR_H
#define KINETTY_SIM_SIMULATOR_H

#include "kinetty/base/cpu_limit.h"
#include "mailbox.h"
#include "run_cache.h"

struct simulator {
    struct mailbox *mailbox;
    struct reporter reporter;
    struct run_cache cache;
    struct cached_run *present;  /* or NULL */
    struct observers observers;  /* of that run */
    struct runner_status status; /* our own copy, published now and then */
    struct plot_choice plot;
    int stages_shown; /* 0 for the usual picture */
    bool paused, fast_forwarding;
    double speed;
    bool undrawn, unmeasured, steps_are_short;
    double step_due, reading_due;
    double burst_end; /* a note before this time joins the last */
    struct cpu_limit cpu_limit;
    double window_start, window_seconds_simulated;
};

struct reporter simulator_reporter(struct simulator *sim);
void simulator_publish(struct simulator *sim);
void simulator_publish_picture(struct simulator *sim);
void simulator_publish_readings(struct simulator *sim);

/* For a command that works on the present run, and takes no step. */
enum step_result simulator_apply_command(struct simulator *sim, const struct command *command);

#endif
