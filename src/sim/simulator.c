#include "simulator.h"

#include "kinetty/base/clock.h"
#include "kinetty/sim/pace.h"

#include <time.h>

static const double READING_SECONDS = 0.25;
static const double READING_SHARE = 0.05; /* of the time, at most */
/* Steps may run into this much debt under a limit, and frames into none, so steps come first. */
static const double CPU_DEBT_SECONDS = 0.1;
static const double SHORT_STEP_SECONDS = 0.15;
static const double SPEED_WINDOW_SECONDS = 1;
static const double FRAME_WAIT_SECONDS = 0.05; /* between looks at a file or pipe with no frame */
static const size_t ASIDE_SHARE = 16; /* a run that is put aside keeps 1 snapshot in this */

static bool is_canceled(const struct simulator *sim) {
    return pool_canceled(sim->mailbox->setup.pool);
}

static bool is_running(const struct simulator *sim) {
    return sim->present && !sim->present->run->damaged && sim->status.phase == PHASE_RUNNING;
}

static void enter_phase(struct simulator *sim, enum run_phase phase) {
    sim->status.phase = phase;
    if (sim->present)
        sim->present->failure = phase == PHASE_FAILED ? sim->status.error : (struct error){0};
    simulator_publish(sim);
}

/* The present state is shown for a whole step's time, the first one too. */
static void restart_pace(struct simulator *sim) {
    const double now = sim->window_start = clock_now();
    sim->step_due = sim->present && !sim->fast_forwarding
                        ? pace_next_step(sim->present->run, sim->speed, now, now)
                        : now;
    sim->window_seconds_simulated = 0;
    sim->status.achieved_speed = 0;
}

/* What a cancelled step leaves behind is not a state, and must not be saved or logged. */
static bool recover(struct cached_run *cached) {
    return timeline_recover(&cached->timeline, cached->run, &(struct error){0}) &&
           !cached->run->damaged;
}

static void leave_run(struct simulator *sim, bool forget) {
    struct cached_run *left = sim->present;
    if (!left)
        return;
    if (left->keeps_checkpoint)
        recover(left);
    if (is_running(sim))
        observers_notify(&sim->observers, left->run, RUN_LEFT, &(struct error){0});
    if (is_running(sim))
        timeline_release_tool(&left->timeline, left->run);
    sim->present = NULL;
    timeline_trim(&left->timeline, left->timeline.budget / ASIDE_SHARE);
    if ((forget && !cached_run_is_irreplaceable(left)) ||
        (left->run->damaged && !timeline_can_restore(&left->timeline)))
        run_cache_drop(&sim->cache, left);
}

static struct observers outputs_of(const struct simulator *sim, const struct cached_run *cached) {
    const struct runner_setup *setup = &sim->mailbox->setup;
    struct observers observers = {0};
    if (cached->keeps_checkpoint)
        observers_add(&observers, setup->checkpointer);
    for (size_t i = 0; i < setup->outputs.count; i++)
        observers_add(&observers, setup->outputs.list[i]);
    return observers;
}

static struct cached_run *build(struct simulator *sim, const struct run_start *start) {
    const struct runner_setup *setup = &sim->mailbox->setup;
    run_cache_make_room(&sim->cache, start->entry);
    struct run *run = run_create(&start->request, setup->pool, &sim->reporter, &sim->status.error);
    if (!run || is_canceled(sim)) {
        run_destroy(run);
        return NULL;
    }
    struct cached_run *cached =
        run_cache_add(&sim->cache, start, run, setup->rewind_bytes, setup->saves_state);
    if (!cached)
        error_set(&sim->status.error, ERROR_FAILURE, "out of memory");
    return cached;
}

static bool is_before_head_start(const struct run *run) {
    return run->context.time < run->scene->presets[run->context.preset].head_start;
}

static void start_run(struct simulator *sim, const struct run_start *start, uint64_t start_count) {
    leave_run(sim, start->forgets_present);
    sim->status =
        (struct runner_status){.start_count = start_count, .params = start->request.params};
    sim->steps_are_short = false;
    sim->plot.count = 0;
    sim->stages_shown = 0;
    simulator_publish(sim);
    struct cached_run *found = run_cache_find(&sim->cache, start);
    struct cached_run *cached = found ? found : build(sim, start);
    if (!cached || !recover(cached)) {
        if (!is_canceled(sim))
            enter_phase(sim, PHASE_NOT_BUILT);
        return;
    }
    sim->present = cached;
    sim->observers = outputs_of(sim, cached);
    observers_add(&sim->observers, &cached->trace.observer);
    observers_add(&sim->observers, &cached->timeline.observer);
    sim->status.error = cached->failure;
    const bool begun = cached->failure.kind == ERROR_NONE &&
                       run_begin(cached->run, &sim->observers, &sim->status.error);
    sim->fast_forwarding = !found && !sim->paused && start->request.input.count == 0 &&
                           !start->request.resume && is_before_head_start(cached->run);
    sim->undrawn = sim->unmeasured = true;
    sim->reading_due = 0;
    restart_pace(sim);
    enter_phase(sim, !begun ? (found ? PHASE_FAILED : PHASE_NOT_BUILT)
                     : run_has_ended(cached->run, sim->mailbox->setup.end) ? PHASE_AT_END
                                                                           : PHASE_RUNNING);
}

static void account_for_step(struct simulator *sim, double now) {
    const struct run *run = sim->present->run;
    if (sim->fast_forwarding) {
        sim->fast_forwarding = is_before_head_start(run);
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
    if (result == STEP_FAILED) {
        enter_phase(sim, PHASE_FAILED);
    } else if (result == STEP_DONE) {
        sim->undrawn = sim->unmeasured = true;
        sim->stages_shown = 0;
        if (run_has_ended(sim->present->run, sim->mailbox->setup.end))
            enter_phase(sim, PHASE_AT_END);
        else if (sim->status.phase == PHASE_FAILED) /* it was rewound */
            enter_phase(sim, PHASE_RUNNING);
    }
}

static void step(struct simulator *sim) {
    const double start = clock_now();
    const enum step_result result =
        run_advance(sim->present->run, &sim->observers, &sim->status.error);
    const double now = clock_now();
    sim->steps_are_short = now - start < SHORT_STEP_SECONDS;
    if (result == STEP_DONE)
        account_for_step(sim, now);
    else
        sim->step_due = result == STEP_WAITING ? now + FRAME_WAIT_SECONDS : INFINITY;
    take_result(sim, result);
}

static void next_stage(struct simulator *sim) {
    if (sim->stages_shown == STAGE_COUNT)
        step(sim);
    timeline_release_tool(&sim->present->timeline, sim->present->run);
    sim->stages_shown++;
    sim->undrawn = true;
}

static void apply_command(struct simulator *sim, const struct queued_command *queued) {
    const struct command *command = &queued->command;
    if (command->kind <= COMMAND_SPEED) {
        if (command->kind == COMMAND_SPEED)
            sim->speed = command->speed;
        else
            sim->paused = command->kind == COMMAND_PAUSE;
        if (!sim->paused && is_running(sim))
            timeline_drop_future(&sim->present->timeline, sim->present->run);
        restart_pace(sim);
    } else if (queued->start_count != sim->status.start_count || !sim->present ||
               sim->present->run->damaged) {
        return;
    } else if (command->kind == COMMAND_STEP) {
        if (is_running(sim))
            step(sim);
    } else if (command->kind == COMMAND_STAGE) {
        if (is_running(sim))
            next_stage(sim);
    } else {
        const uint64_t rewinds = sim->status.rewind_count;
        take_result(sim, simulator_apply_command(sim, command));
        if (sim->status.rewind_count != rewinds || command->kind == COMMAND_SEEK) {
            sim->fast_forwarding = false;
            restart_pace(sim);
        }
    }
}

static void measure(struct simulator *sim) {
    struct run *run = sim->present->run;
    const bool finite = run_update_readings(run, &sim->status.error);
    const double cores = sim->cpu_limit.share > 0 ? fmin(sim->cpu_limit.share, 1) : 1;
    const double rest = fmax(READING_SECONDS, run->measured.seconds / (READING_SHARE * cores));
    /* Frames of a file differ abruptly, so their readings must keep up with the picture. */
    sim->reading_due = run->scene->plays_frames ? 0 : clock_now() + rest;
    sim->unmeasured = false;
    if (run->measured.is_current)
        simulator_publish_readings(sim);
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

enum task { TASK_QUIT, TASK_START, TASK_COMMAND, TASK_DRAW, TASK_MEASURE, TASK_STEP };

/* With the lock held. */
static enum task wait_for_task(struct simulator *sim) {
    struct mailbox *mailbox = sim->mailbox;
    for (;;) {
        const bool starts = mailbox->start_count != sim->status.start_count && !mailbox->quitting;
        if (mailbox->first_command < mailbox->commands.count &&
            !(starts &&
              mailbox->commands.items[mailbox->first_command].start_count == mailbox->start_count))
            return TASK_COMMAND;
        if (starts || mailbox->quitting)
            return starts ? TASK_START : TASK_QUIT;
        /* Drawing waits until the screen has taken the last picture: it sets the frame rate. */
        if (is_running(sim) && sim->undrawn && !mailbox->middle_is_new)
            return TASK_DRAW;
        const double now = clock_now();
        const double reading_due = !is_running(sim) || !sim->unmeasured ? INFINITY
                                   : sim->paused                        ? now
                                                                        : sim->reading_due;
        const double affordable = cpu_limit_allows_at(&sim->cpu_limit, now) - CPU_DEBT_SECONDS;
        const double step_due =
            is_running(sim) && !sim->paused ? fmax(sim->step_due, affordable) : INFINITY;
        if (now >= reading_due)
            return TASK_MEASURE;
        if (now >= step_due)
            return TASK_STEP;
        sleep_until(mailbox, fmin(reading_due, step_due));
    }
}

/* Called with the lock held, and lets go of it. */
static void do_task(struct simulator *sim, enum task task) {
    struct mailbox *mailbox = sim->mailbox;
    if (task == TASK_START) {
        const struct run_start start = mailbox->start;
        const uint64_t start_count = mailbox->start_count;
        pool_set_canceled(mailbox->setup.pool, false);
        pthread_mutex_unlock(&mailbox->lock);
        start_run(sim, &start, start_count);
    } else if (task == TASK_COMMAND) {
        const struct queued_command queued = mailbox->commands.items[mailbox->first_command++];
        pthread_mutex_unlock(&mailbox->lock);
        apply_command(sim, &queued);
    } else if (task == TASK_DRAW) {
        pthread_mutex_unlock(&mailbox->lock);
        sim->undrawn = false;
        simulator_publish_picture(sim);
    } else {
        pthread_mutex_unlock(&mailbox->lock);
        (task == TASK_MEASURE ? measure : step)(sim);
    }
}

void *simulator_main(void *argument) {
    struct mailbox *mailbox = argument;
    struct simulator sim = {
        .mailbox = mailbox, .speed = 1, .cpu_limit = {mailbox->setup.cpu_share}};
    sim.reporter = simulator_reporter(&sim);
    pthread_mutex_lock(&mailbox->lock);
    for (enum task task; (task = wait_for_task(&sim)) != TASK_QUIT;) {
        do_task(&sim, task);
        pthread_mutex_lock(&mailbox->lock);
    }
    mailbox->finishing = true;
    pool_set_canceled(mailbox->setup.pool, false);
    pthread_mutex_unlock(&mailbox->lock);
    struct cached_run *last = sim.present;
    if (last && (mailbox->setup.saves_state ? recover(last) : !last->run->damaged)) {
        mailbox->final_run = last->run;
        mailbox->final_observers = outputs_of(&sim, last);
        last->run->context.reporter = NULL; /* it lives on this stack */
        last->run = NULL;
    }
    run_cache_free(&sim.cache);
    return NULL;
}
