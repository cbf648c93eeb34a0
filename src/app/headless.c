#include "headless.h"

#include "console.h"
#include "kinetty/base/clock.h"
#include "kinetty/base/cpu_limit.h"
#include "kinetty/sim/pace.h"
#include "kinetty/sim/timeline.h"
#include "kinetty/sim/trace.h"
#include "kinetty/term/signals.h"

#include <poll.h>
#include <unistd.h>

static const double FOLLOW_SECONDS = 0.1; /* between looks at a growing file */
static const double PROGRESS_SECONDS = 0.1;
static const double USUAL_SECONDS = 10; /* of a film, a series or a plot that has no end */

struct driver {
    struct job *job;
    struct run *run;
    struct run_end end;
    bool has_end, is_out_of_frames;
    double speed;
    struct observers observers;
    struct trace trace;
    struct timeline timeline; /* to get back the last whole step, if a signal cancels one */
};

static bool saves_in_mode(const struct job *job, enum saver_mode mode) {
    for (size_t i = 0; i < job->saver_count; i++)
        if (job->savers[i].mode == mode)
            return true;
    return false;
}

/* With neither --steps nor --until. */
static void choose_end(struct driver *driver) {
    const struct job *job = driver->job;
    const bool *given = job->options->given;
    const struct scene_context *context = &driver->run->context;
    const struct preset *preset = &driver->run->scene->presets[context->preset];
    const bool streams = given[OPTION_STATS] || given[OPTION_CHECKPOINT] ||
                         (given[OPTION_SAVE_EVERY] && job->standard_output) ||
                         !(given[OPTION_SAVE] || given[OPTION_FRAME]);
    if (driver->run->scene->plays_frames)
        driver->has_end = !given[OPTION_FOLLOW];
    else if (saves_in_mode(job, SAVER_FILM) || given[OPTION_PLOT] ||
             (!streams && given[OPTION_SAVE_EVERY]))
        driver->end.time = context->time + USUAL_SECONDS * context->pace;
    else if (streams)
        driver->has_end = false;
    else /* only a picture or a file is wanted: give what the screen would begin with */
        driver->end.time = job->request.input.count > 0 ? 0 : preset->head_start;
}

static void plan(struct driver *driver) {
    struct job *job = driver->job;
    const struct options *options = job->options;
    if (options->end.steps < 0 && options->end.time < 0)
        choose_end(driver);
    const bool unpaced = driver->has_end || driver->run->scene->plays_frames;
    if (saves_in_mode(job, SAVER_FILM) || (!options->given[OPTION_SPEED] && unpaced))
        driver->speed = INFINITY;
    if (options->given[OPTION_CHECKPOINT])
        observers_add(&driver->observers, &job->checkpointer.observer);
    for (size_t i = 0; i < job->outputs.count; i++)
        observers_add(&driver->observers, job->outputs.list[i]);
    for (size_t i = 0; i < job->plot.count; i++)
        trace_follow(&driver->trace, driver->run->scene, job->plot.metrics[i]);
    if (job->plot.count > 0)
        observers_add(&driver->observers, &driver->trace.observer);
    observers_add(&driver->observers, health_monitor());
    if ((job_saves_state(job) || options->given[OPTION_FRAME]) &&
        !run_has_ended(driver->run, driver->end))
        observers_add(&driver->observers, &driver->timeline.observer);
}

/* A run whose reader has left goes on only if it still has a file to write. */
static bool is_wanted(const struct driver *driver) {
    const struct job *job = driver->job;
    const bool reader_left = job->standard_output && job->standard_output->closed;
    const bool reader_gets_a_save = !job->options->given[OPTION_STATS];
    const bool writes_file =
        job->options->given[OPTION_CHECKPOINT] || job->saver_count > reader_gets_a_save;
    return !signals_ending() && (!reader_left || (writes_file && driver->has_end));
}

static void wait_until(const struct driver *driver, double due) {
    struct step_file *output = driver->job->standard_output;
    for (double left; (left = due - clock_now()) > 0 && is_wanted(driver);) {
        struct pollfd files[] = {{.fd = signals_file(), .events = POLLIN},
                                 {.fd = output && !output->closed ? output->descriptor : -1}};
        poll(files, COUNT_OF(files), (int)ceil(fmin(left, 1) * 1000));
        if (output && files[1].revents)
            output->closed = true;
    }
}

static void show_progress(const struct driver *driver) {
    const struct scene_context *context = &driver->run->context;
    const bool lines_show_it = driver->job->standard_output && isatty(STDOUT_FILENO);
    const double by_steps = driver->end.steps > 0 ? (double)context->step / driver->end.steps : 0;
    const double by_time = driver->end.time > 0 ? context->time / driver->end.time : 0;
    if (!lines_show_it && fmax(by_steps, by_time) > 0)
        report_progress(&console_reporter, "running", fmax(by_steps, by_time));
}

static bool step_to_the_end(struct driver *driver, struct error *error) {
    struct run *run = driver->run;
    double now = clock_now(), due = now, progress_due = now;
    struct cpu_limit limit = {driver->job->options->cpu_percent / 100};
    while (!run_has_ended(run, driver->end)) {
        due = fmax(pace_next_step(run, driver->speed, due, now), cpu_limit_allows_at(&limit, now));
        if (due > now)
            wait_until(driver, due);
        if (!is_wanted(driver))
            break;
        const enum step_result result = run_advance(run, &driver->observers, error);
        driver->is_out_of_frames = result == STEP_ENDED;
        if (result == STEP_FAILED || result == STEP_ENDED)
            return result == STEP_ENDED;
        now = clock_now();
        if (result == STEP_WAITING)
            wait_until(driver, now + FOLLOW_SECONDS);
        if (now >= progress_due) {
            show_progress(driver);
            progress_due = now + PROGRESS_SECONDS;
        }
    }
    return true;
}

static void cancel_step(void *pool) {
    pool_set_canceled(pool, true);
}

static bool print_frame(const struct driver *driver, struct error *error) {
    const struct job *job = driver->job;
    if (job->plot.count == 0)
        return still_print(job->options, driver->run, error);
    struct plot plot;
    trace_fill_plot(&driver->trace, NULL, driver->run->scene, job->plot, &plot);
    return still_print_plot(job->options, driver->run->scene, &plot, error);
}

static bool drive(struct driver *driver, struct error *error) {
    struct job *job = driver->job;
    struct run *run = driver->run;
    const bool *given = job->options->given;
    /* With nothing to write at the end, a signal may end us at once, even in a long step. */
    if ((job_saves_state(job) || given[OPTION_FRAME]) && !signals_catch_endings(error))
        return false;
    console_clear_progress();
    if (!observers_notify(&driver->observers, run, RUN_OPENED, error))
        return false;
    if (timeline_can_restore(&driver->timeline))
        signals_when_overdue(cancel_step, job->pool);
    const bool stepped = observers_notify(&driver->observers, run, RUN_BEGUN, error) &&
                         step_to_the_end(driver, error);
    signals_when_overdue(NULL, NULL);
    pool_set_canceled(job->pool, false);
    console_clear_progress();
    if (!stepped || !timeline_recover(&driver->timeline, run, error))
        return false;
    const bool ended = driver->is_out_of_frames || run_has_ended(run, driver->end);
    return observers_notify(&driver->observers, run, ended ? RUN_ENDED : RUN_INTERRUPTED, error) &&
           (!given[OPTION_FRAME] || print_frame(driver, error));
}

bool headless_run(struct job *job, struct error *error) {
    struct run *run = run_create(&job->request, job->pool, &console_reporter, error);
    if (!run)
        return false;
    struct driver driver = {.job = job,
                            .run = run,
                            .end = job->options->end,
                            .has_end = true,
                            .speed = job->options->speed,
                            .trace = trace_make((uint64_t)job->options->every),
                            .timeline = timeline_make(0, true)};
    plan(&driver);
    const bool done = drive(&driver, error);
    trace_free(&driver.trace);
    timeline_free(&driver.timeline);
    run_destroy(run);
    return done;
}
