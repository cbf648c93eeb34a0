#include "mailbox.h"

#include <stdlib.h>

struct runner {
    struct mailbox mailbox;
    pthread_t thread;
};

static void destroy(struct runner *runner) {
    struct mailbox *mailbox = &runner->mailbox;
    for (size_t i = 0; i < COUNT_OF(mailbox->slots); i++)
        display_list_free(&mailbox->slots[i].list);
    scratch_free(&mailbox->posted_readings.memory);
    scratch_free(&mailbox->taken_readings.memory);
    pthread_cond_destroy(&mailbox->posted);
    pthread_mutex_destroy(&mailbox->lock);
    free(mailbox->commands);
    free(runner);
}

struct runner *runner_create(struct runner_setup setup, struct error *error) {
    struct runner *runner = calloc(1, sizeof *runner);
    if (!runner) {
        error_set(error, ERROR_FAILURE, "out of memory");
        return NULL;
    }
    struct mailbox *mailbox = &runner->mailbox;
    mailbox->setup = setup;
    mailbox->drawing = &mailbox->slots[0];
    mailbox->middle = &mailbox->slots[1];
    mailbox->showing = &mailbox->slots[2];
    pthread_mutex_init(&mailbox->lock, NULL);
    pthread_cond_init(&mailbox->posted, NULL);
    if (pool_spawn_thread(&runner->thread, simulator_main, mailbox, error))
        return runner;
    destroy(runner);
    return NULL;
}

static void abandon_long_work(struct mailbox *mailbox, bool keep_state) {
    const bool building = mailbox->status.phase == PHASE_BUILDING;
    const bool owes_checkpoint = mailbox->setup.checkpoint && mailbox->status.run_number <= 1;
    if (building || (!mailbox->steps_are_short && !keep_state && !owes_checkpoint))
        pool_set_cancelled(mailbox->setup.pool, true);
}

struct run *runner_finish(struct runner *runner, bool keep_state, struct runner_status *status) {
    struct mailbox *mailbox = &runner->mailbox;
    pthread_mutex_lock(&mailbox->lock);
    mailbox->quitting = true;
    abandon_long_work(mailbox, keep_state);
    pthread_cond_signal(&mailbox->posted);
    pthread_mutex_unlock(&mailbox->lock);
    pthread_join(runner->thread, NULL);
    pool_set_cancelled(mailbox->setup.pool, false);
    struct run *run = mailbox->final_run;
    *status = mailbox->status;
    destroy(runner);
    return run;
}

static void enqueue(struct mailbox *mailbox, struct command command) {
    if (mailbox->first_command == mailbox->command_count)
        mailbox->first_command = mailbox->command_count = 0;
    if (mailbox->command_count == mailbox->command_capacity) {
        const size_t capacity = 2 * mailbox->command_capacity + 64;
        struct command *commands = realloc(mailbox->commands, capacity * sizeof *commands);
        if (!commands)
            return;
        mailbox->commands = commands;
        mailbox->command_capacity = capacity;
    }
    mailbox->commands[mailbox->command_count++] = command;
}

/* Pause and speed outlast a run; the other commands mean nothing to the next one. */
static void drop_commands_for_old_run(struct mailbox *mailbox) {
    size_t kept = 0;
    for (size_t i = mailbox->first_command; i < mailbox->command_count; i++) {
        const enum command_kind kind = mailbox->commands[i].kind;
        if (kind == COMMAND_PAUSE || kind == COMMAND_RESUME || kind == COMMAND_SPEED)
            mailbox->commands[kept++] = mailbox->commands[i];
    }
    mailbox->first_command = 0;
    mailbox->command_count = kept;
}

void runner_send(struct runner *runner, struct command command) {
    struct mailbox *mailbox = &runner->mailbox;
    pthread_mutex_lock(&mailbox->lock);
    if (command.kind == COMMAND_START) {
        mailbox->request = *command.request;
        mailbox->requested_runs++;
        drop_commands_for_old_run(mailbox);
        abandon_long_work(mailbox, false);
    } else {
        enqueue(mailbox, command);
    }
    pthread_cond_signal(&mailbox->posted);
    pthread_mutex_unlock(&mailbox->lock);
}

bool runner_poll(struct runner *runner, struct runner_status *status) {
    struct mailbox *mailbox = &runner->mailbox;
    pthread_mutex_lock(&mailbox->lock);
    const bool has_news =
        mailbox->has_news && mailbox->status.run_number == mailbox->requested_runs;
    if (has_news)
        *status = mailbox->status;
    mailbox->has_news = false;
    pthread_mutex_unlock(&mailbox->lock);
    return has_news;
}

const struct readings *runner_take_readings(struct runner *runner) {
    struct mailbox *mailbox = &runner->mailbox;
    pthread_mutex_lock(&mailbox->lock);
    const struct readings_slot posted = mailbox->posted_readings;
    const bool is_new = posted.run_number == mailbox->requested_runs;
    if (is_new) {
        mailbox->posted_readings = mailbox->taken_readings;
        mailbox->posted_readings.run_number = 0;
        mailbox->taken_readings = posted;
    }
    pthread_mutex_unlock(&mailbox->lock);
    return is_new ? &mailbox->taken_readings.readings : NULL;
}

const struct display_list *runner_take_picture(struct runner *runner, bool *is_new) {
    struct mailbox *mailbox = &runner->mailbox;
    pthread_mutex_lock(&mailbox->lock);
    *is_new = mailbox->middle_is_new;
    if (*is_new) {
        struct picture_slot *newest = mailbox->middle;
        mailbox->middle = mailbox->showing;
        mailbox->showing = newest;
        mailbox->middle_is_new = false;
        pthread_cond_signal(&mailbox->posted);
    }
    const bool current = mailbox->showing->run_number == mailbox->requested_runs;
    pthread_mutex_unlock(&mailbox->lock);
    return current ? &mailbox->showing->list : NULL;
}
