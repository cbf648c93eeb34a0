#include "mailbox.h"

#include "kinetty/base/clock.h"
#include "kinetty/sim/pace.h"

#include <string.h>
#include <time.h>

static const double READING_SECONDS = 0.25;
static const double READING_SHARE = 0.05; /* of the time, at most */
static const double SHORT_STEP_SECONDS = 0.15;
static const double SPEED_WINDOW_SECONDS = 1;
static const double FRAME_WAIT_SECONDS = 0.05; /* between looks at a file or pipe with no frame */

struct simulator {
    struct mailbox *mailbox;
    struct reporter reporter;
    struct run *run;
    struct runner_status status; /* our own copy, published now and then */
    const char *checkpoint;
    bool paused, hurrying;
    double speed;
    bool undrawn, unmeasured, steps_are_short;
    double step_due, reading_due, checkpoint_due;
    double window_start, window_seconds_simulated;
};

static void publish(struct simulator *sim, bool with_picture) {
    struct mailbox *mailbox = sim->mailbox;
    if (sim->run) {
        sim->status.params = sim->run->context.params;
        memcpy(sim->status.title, sim->run->context.title, sizeof sim->status.title);
        sim->status.step = sim->run->context.step;
        sim->status.time = sim->run->context.time;
    }
    pthread_mutex_lock(&mailbox->lock);
    mailbox->status = sim->status;
    mailbox->steps_are_short = sim->steps_are_short;
    mailbox->has_news = true;
    if (with_picture) {
        struct picture_slot *drawn = mailbox->drawing;
        mailbox->drawing = mailbox->middle;
        mailbox->middle = drawn;
        mailbox->middle_is_new = true;
    }
    pthread_mutex_unlock(&mailbox->lock);
    mailbox->setup.wake();
}

static bool is_abandoned(const struct simulator *sim) {
    return pool_cancelled(sim->mailbox->setup.pool);
}

static void take_note(void *listener, const char *text) {
    struct simulator *sim = listener;
    /* The notes of a build come in a burst, and each would hide the one before. */
    if (sim->status.phase != PHASE_BUILDING)
        sim->status.note[0] = '\0';
    text_append(sim->status.note, sizeof sim->status.note, "%s%s", *sim->status.note ? "; " : "",
                text);
    sim->status.note_count++;
    publish(sim, false);
}

static bool take_progress(void *listener, const char *activity, double fraction) {
    struct simulator *sim = listener;
    char text[sizeof sim->status.progress];
    snprintf(text, sizeof text, "%.60s %.0f%%", activity, 100 * fraction);
    text_sanitize(text);
    if (sim->status.phase == PHASE_BUILDING && strcmp(text, sim->status.progress) != 0) {
        memcpy(sim->status.progress, text, sizeof text);
        publish(sim, false);
    }
    return !is_abandoned(sim);
}

static void enter_phase(struct simulator *sim, enum run_phase phase) {
    sim->status.phase = phase;
    publish(sim, false);
}

/* The present state is shown for a whole step's time, the first one too. */
static void restart_pace(struct simulator *sim) {
    const double now = sim->window_start = clock_now();
    sim->step_due =
        sim->run && !sim->hurrying ? pace_next_step(sim->run, sim->speed, now, now) : now;
    sim->window_seconds_simulated = 0;
    sim->status.achieved_speed = 0;
}

/* What a cancelled step leaves behind is not a state, and must not be saved or logged. */
static void drop_if_abandoned(struct simulator *sim) {
    if (!is_abandoned(sim))
        return;
    run_destroy(sim->run);
    sim->run = NULL;
}

static void keep_checkpoint(struct simulator *sim) {
    struct error error;
    if (sim->checkpoint && !run_checkpoint(sim->run, sim->checkpoint, &error))
        take_note(sim, error.message);
    sim->checkpoint_due = clock_now() + CHECKPOINT_SECONDS;
}

static void end_run(struct simulator *sim) {
    if (sim->run && sim->status.phase != PHASE_FAILED) {
        keep_checkpoint(sim);
        if (sim->steps_are_short)
            stats_end(sim->mailbox->setup.stats, sim->run, &(struct error){0});
    }
    run_destroy(sim->run);
    sim->run = NULL;
}

static bool is_before_head_start(const struct run *run) {
    return run && run->context.time < run->scene->presets[run->context.preset].head_start;
}

static void start_run(struct simulator *sim, const struct run_request *request, uint64_t number) {
    const struct runner_setup *setup = &sim->mailbox->setup;
    end_run(sim);
    sim->status = (struct runner_status){.run_number = number, .params = request->params};
    sim->steps_are_short = false;
    publish(sim, false);
    if (number > 1 && sim->checkpoint) {
        sim->checkpoint = NULL;
        take_note(sim, "the checkpoint keeps the run that you left");
    }
    sim->run = run_create(request, setup->pool, &sim->reporter, &sim->status.error);
    const bool begun = sim->run && stats_begin(setup->stats, sim->run, &sim->status.error);
    drop_if_abandoned(sim);
    if (is_abandoned(sim))
        return;
    sim->hurrying = request->input.count == 0 && !request->resume && is_before_head_start(sim->run);
    sim->undrawn = sim->unmeasured = true;
    sim->reading_due = sim->checkpoint_due = 0;
    restart_pace(sim);
    enter_phase(sim, !begun                                ? PHASE_NOT_BUILT
                     : run_has_ended(sim->run, setup->end) ? PHASE_AT_END
                                                           : PHASE_RUNNING);
}

static bool is_running(const struct simulator *sim) {
    return sim->run && sim->status.phase == PHASE_RUNNING;
}

static void account_for_step(struct simulator *sim, double now) {
    const struct run *run = sim->run;
    if (sim->hurrying) {
        sim->hurrying = is_before_head_start(run);
        restart_pace(sim);
        return;
    }
    sim->step_due = pace_next_step(run, sim->speed, sim->step_due, now);
    sim->window_seconds_simulated += run_step_seconds(run);
    if (now > sim->window_start + SPEED_WINDOW_SECONDS) {
        sim->status.achieved_speed = sim->window_seconds_simulated / (now - sim->window_start);
        sim->window_start = now;
        sim->window_seconds_simulated = 0;
    }
}

static void take_result(struct simulator *sim, enum step_result result) {
    drop_if_abandoned(sim);
    if (!sim->run)
        return;
    if (result == STEP_FAILED) {
        enter_phase(sim, PHASE_FAILED);
    } else if (result == STEP_DONE) {
        sim->undrawn = sim->unmeasured = true;
        if (run_has_ended(sim->run, sim->mailbox->setup.end))
            enter_phase(sim, PHASE_AT_END);
    }
}

static void step(struct simulator *sim) {
    const double start = clock_now();
    const enum step_result result =
        stats_step(sim->mailbox->setup.stats, sim->run, &sim->status.error);
    const double now = clock_now();
    sim->steps_are_short = now - start < SHORT_STEP_SECONDS;
    if (result == STEP_DONE)
        account_for_step(sim, now);
    else
        sim->step_due = result == STEP_WAITING ? now + FRAME_WAIT_SECONDS : INFINITY;
    take_result(sim, result);
    if (is_running(sim) && now >= sim->checkpoint_due)
        keep_checkpoint(sim);
}

static void obey_for_run(struct simulator *sim, const struct command *command) {
    struct run *run = sim->run;
    if (command->kind == COMMAND_STEP) {
        step(sim);
    } else if (command->kind == COMMAND_SEEK) {
        take_result(sim, run_seek(run, command->frames, &sim->status.error));
    } else {
        if (command->kind == COMMAND_SET_PARAM)
            run_parse_param(run, command->param.row, command->param.text, &sim->status.error);
        else
            run_use_tool(run, &command->tool);
        sim->undrawn = sim->unmeasured = true;
    }
}

static void obey(struct simulator *sim, const struct command *command) {
    if (command->kind == COMMAND_PAUSE || command->kind == COMMAND_RESUME) {
        sim->paused = command->kind == COMMAND_PAUSE;
        restart_pace(sim);
    } else if (command->kind == COMMAND_SPEED) {
        sim->speed = command->speed;
        restart_pace(sim);
    } else if (is_running(sim)) {
        obey_for_run(sim, command);
    }
}

static void draw(struct simulator *sim) {
    struct picture_slot *slot = sim->mailbox->drawing;
    run_draw(sim->run, &slot->list);
    slot->run_number = sim->status.run_number;
    sim->undrawn = false;
    publish(sim, true);
}

static void post_readings(struct simulator *sim) {
    struct readings_slot *slot = &sim->mailbox->posted_readings;
    const struct readings from = sim->run->readings;
    const size_t count = sim->run->scene->metric_count;
    pthread_mutex_lock(&sim->mailbox->lock);
    scratch_reset(&slot->memory);
    slot->readings = (struct readings){SCRATCH_NEW(&slot->memory, double, count),
                                       SCRATCH_NEW(&slot->memory, enum health, count)};
    slot->run_number = 0;
    if (slot->readings.value && slot->readings.health) {
        memcpy(slot->readings.value, from.value, count * sizeof *from.value);
        memcpy(slot->readings.health, from.health, count * sizeof *from.health);
        slot->run_number = sim->status.run_number;
    }
    pthread_mutex_unlock(&sim->mailbox->lock);
}

static void measure(struct simulator *sim) {
    const double start = clock_now();
    const bool finite = run_measure(sim->run, &sim->status.error);
    const double rest = fmax(READING_SECONDS, (clock_now() - start) / READING_SHARE);
    /* Frames of a file differ abruptly, so their readings must keep up with the picture. */
    sim->reading_due = sim->run->scene->plays_frames ? start : start + rest;
    sim->unmeasured = false;
    drop_if_abandoned(sim);
    if (!sim->run)
        return;
    if (finite)
        post_readings(sim);
    enter_phase(sim, finite ? PHASE_RUNNING : PHASE_FAILED);
}

static void sleep_until(struct mailbox *mailbox, double due) {
    if (isinf(due)) {
        pthread_cond_wait(&mailbox->posted, &mailbox->lock);
        return;
    }
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    const long nanoseconds = until.tv_nsec + (long)(fmin(fmax(due - clock_now(), 0), 1) * 1e9);
    until.tv_sec += nanoseconds / 1000000000;
    until.tv_nsec = nanoseconds % 1000000000;
    pthread_cond_timedwait(&mailbox->posted, &mailbox->lock, &until);
}

enum chore { CHORE_QUIT, CHORE_START, CHORE_OBEY, CHORE_DRAW, CHORE_MEASURE, CHORE_STEP };

/* With the lock held. */
static enum chore wait_for_chore(const struct simulator *sim) {
    struct mailbox *mailbox = sim->mailbox;
    for (;;) {
        if (mailbox->requested_runs != sim->status.run_number && !mailbox->quitting)
            return CHORE_START;
        /* After a start that was never taken, the commands are for a run that will not be. */
        if (mailbox->first_command < mailbox->command_count &&
            mailbox->requested_runs == sim->status.run_number)
            return CHORE_OBEY;
        if (mailbox->quitting)
            return CHORE_QUIT;
        /* Drawing waits until the screen has taken the last picture: it sets the frame rate. */
        if (is_running(sim) && sim->undrawn && !mailbox->middle_is_new)
            return CHORE_DRAW;
        const double now = clock_now();
        const double reading_due = !is_running(sim) || !sim->unmeasured ? INFINITY
                                   : sim->paused                        ? now
                                                                        : sim->reading_due;
        const double step_due = is_running(sim) && !sim->paused ? sim->step_due : INFINITY;
        if (now >= reading_due)
            return CHORE_MEASURE;
        if (now >= step_due)
            return CHORE_STEP;
        sleep_until(mailbox, fmin(reading_due, step_due));
    }
}

void *simulator_main(void *argument) {
    struct mailbox *mailbox = argument;
    struct simulator sim = {
        .mailbox = mailbox, .checkpoint = mailbox->setup.checkpoint, .speed = 1};
    sim.reporter = (struct reporter){take_note, take_progress, &sim};
    for (enum chore chore = CHORE_START; chore != CHORE_QUIT;) {
        pthread_mutex_lock(&mailbox->lock);
        chore = wait_for_chore(&sim);
        if (chore == CHORE_START) {
            const struct run_request request = mailbox->request;
            const uint64_t number = mailbox->requested_runs;
            pool_set_cancelled(mailbox->setup.pool, false);
            pthread_mutex_unlock(&mailbox->lock);
            start_run(&sim, &request, number);
        } else if (chore == CHORE_OBEY) {
            const struct command command = mailbox->commands[mailbox->first_command++];
            pthread_mutex_unlock(&mailbox->lock);
            obey(&sim, &command);
        } else {
            pthread_mutex_unlock(&mailbox->lock);
            if (chore != CHORE_QUIT)
                (chore == CHORE_DRAW ? draw : chore == CHORE_MEASURE ? measure : step)(&sim);
        }
    }
    if (sim.run)
        sim.run->context.reporter = NULL; /* it lives on this stack */
    mailbox->final_run = sim.run;
    return NULL;
}
