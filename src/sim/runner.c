#include "mailbox.h"

#include "kinetty/base/clock.h"

#include <stdlib.h>

/* A step that ends within this is waited for. */
static const double GRACE_SECONDS = 0.2, POLL_SECONDS = 0.002;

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
    ARRAY_FREE(&mailbox->commands);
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

/* Returns whether there is no more to do than to wait for the thread. */
static bool request_quit(struct mailbox *mailbox, bool timed_out) {
    pthread_mutex_lock(&mailbox->lock);
    mailbox->quitting = true;
    const bool building = mailbox->status.phase == PHASE_BUILDING;
    const bool cancels = !mailbox->finishing &&
                         (building || ((timed_out || !mailbox->steps_are_short) &&
                                       (mailbox->can_recover || !mailbox->setup.saves_state)));
    if (cancels)
        pool_set_canceled(mailbox->setup.pool, true);
    const bool done = cancels || timed_out || mailbox->finishing;
    pthread_cond_signal(&mailbox->posted);
    pthread_mutex_unlock(&mailbox->lock);
    return done;
}

struct run *runner_finish(struct runner *runner, struct runner_status *status,
                          struct observers *observers) {
    struct mailbox *mailbox = &runner->mailbox;
    const double deadline = clock_now() + GRACE_SECONDS;
    while (!request_quit(mailbox, clock_now() >= deadline))
        clock_sleep(POLL_SECONDS);
    pthread_join(runner->thread, NULL);
    struct run *run = mailbox->final_run;
    *status = mailbox->status;
    *observers = mailbox->final_observers;
    destroy(runner);
    return run;
}

void runner_start(struct runner *runner, const struct run_start *start) {
    struct mailbox *mailbox = &runner->mailbox;
    pthread_mutex_lock(&mailbox->lock);
    mailbox->start = *start;
    mailbox->start_count++;
    if (mailbox->status.phase == PHASE_BUILDING ||
        (!mailbox->steps_are_short && (mailbox->can_recover || !mailbox->is_irreplaceable)))
        pool_set_canceled(mailbox->setup.pool, true);
    pthread_cond_signal(&mailbox->posted);
    pthread_mutex_unlock(&mailbox->lock);
}

void runner_send(struct runner *runner, struct command command) {
    struct mailbox *mailbox = &runner->mailbox;
    pthread_mutex_lock(&mailbox->lock);
    if (mailbox->first_command == mailbox->commands.count)
        mailbox->first_command = mailbox->commands.count = 0;
    if (ARRAY_PUSH(&mailbox->commands, (struct queued_command){command, mailbox->start_count}))
        pthread_cond_signal(&mailbox->posted);
    pthread_mutex_unlock(&mailbox->lock);
}

bool runner_poll(struct runner *runner, struct runner_status *status) {
    struct mailbox *mailbox = &runner->mailbox;
    pthread_mutex_lock(&mailbox->lock);
    const bool status_is_new =
        mailbox->status_is_new && mailbox->status.start_count == mailbox->start_count;
    if (status_is_new)
        *status = mailbox->status;
    mailbox->status_is_new = false;
    pthread_mutex_unlock(&mailbox->lock);
    return status_is_new;
}

const struct readings *runner_take_readings(struct runner *runner) {
    struct mailbox *mailbox = &runner->mailbox;
    pthread_mutex_lock(&mailbox->lock);
    const struct readings_slot posted = mailbox->posted_readings;
    const bool is_new = posted.start_count == mailbox->start_count;
    if (is_new) {
        mailbox->posted_readings = mailbox->taken_readings;
        mailbox->posted_readings.start_count = 0;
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
    const bool current = mailbox->showing->start_count == mailbox->start_count;
    pthread_mutex_unlock(&mailbox->lock);
    return current ? &mailbox->showing->list : NULL;
}

const struct plot *runner_plot(const struct runner *runner) {
    const struct mailbox *mailbox = &runner->mailbox; /* only this thread changes these two */
    const struct picture_slot *slot = mailbox->showing;
    return slot->start_count == mailbox->start_count ? &slot->plot : NULL;
}
