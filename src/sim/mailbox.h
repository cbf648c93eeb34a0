/* All that the two threads share. runner.c is the screen's side, and simulator.c the other. */
#ifndef KINETTY_SIM_MAILBOX_H
#define KINETTY_SIM_MAILBOX_H

#include "kinetty/sim/runner.h"

struct picture_slot {
    struct display_list list;
    uint64_t run_number;
};

struct readings_slot {
    struct scratch memory;
    struct readings readings;
    uint64_t run_number; /* 0 once they are taken */
};

struct mailbox {
    struct runner_setup setup; /* constant */
    pthread_mutex_t lock;
    pthread_cond_t posted;

    /* To the simulation. A start overtakes the commands that were meant for the run it ends. */
    struct command *commands;
    size_t first_command, command_count, command_capacity;
    struct run_request request;
    uint64_t requested_runs;
    bool quitting;

    /* To the screen. Each side holds one slot, and swaps it with the one in the middle. */
    struct runner_status status;
    struct picture_slot slots[3];
    struct picture_slot *drawing, *middle, *showing;
    struct readings_slot posted_readings, taken_readings;
    bool middle_is_new, has_news;
    bool steps_are_short; /* then it is better to let one finish than to abandon it */

    struct run *final_run; /* set as the thread ends */
};

/* The argument is the mailbox. */
void *simulator_main(void *argument);

#endif
