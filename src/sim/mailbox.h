/* All that the two threads share. runner.c is the screen's side, and simulator.c the other. */
#ifndef KINETTY_SIM_MAILBOX_H
#define KINETTY_SIM_MAILBOX_H

#include "kinetty/sim/runner.h"

struct picture_slot {
    struct display_list list;
    struct plot plot;
    uint64_t start_count;
};

struct readings_slot {
    struct scratch memory;
    struct readings readings;
    uint64_t start_count; /* 0 once they are taken */
};

struct queued_command {
    struct command command;
    uint64_t start_count; /* names the run that it is for */
};

struct mailbox {
    struct runner_setup setup; /* constant */
    pthread_mutex_t lock;
    pthread_cond_t posted;

    /* To the simulation. A start waits for the commands before it, which are cancelled if slow. */
    ARRAY(struct queued_command) commands;
    size_t first_command;
    struct run_start start;
    uint64_t start_count;
    bool quitting;

    /* To the screen. Each side holds one slot, and swaps it with the one in the middle. */
    struct runner_status status;
    struct picture_slot slots[3];
    struct picture_slot *drawing, *middle, *showing;
    struct readings_slot posted_readings, taken_readings;
    bool middle_is_new, status_is_new;
    bool steps_are_short;  /* then it is better to let one finish than to cancel it */
    bool can_recover;      /* from a cancelled step */
    bool is_irreplaceable; /* the run must not be lost by leaving it */

    /* Set as the thread ends. */
    bool finishing;
    struct run *final_run;
    struct observers final_observers;
};

/* The argument is the mailbox. */
void *simulator_main(void *argument);

#endif
