#include "headless.h"

#include "console.h"
#include "kinetty/base/clock.h"
#include "kinetty/sim/pace.h"
#include "kinetty/term/signals.h"
#include "still.h"

#include <poll.h>
#include <unistd.h>

static const double FOLLOW_SECONDS = 0.1; /* between looks at a growing file */

struct driver {
    struct job *job;
    struct run *run;
    struct run_end end;
    bool has_end;
    double speed;
};

static struct driver plan(struct job *job, struct run *run) {
    const struct options *options = job->options;
    struct driver driver = {job, run, options->end, true, options->speed};
    if (options->end.steps < 0 && options->end.time < 0) {
        if (run->scene->plays_frames)
            driver.has_end = !options->given[OPTION_FOLLOW];
        else if (options->given[OPTION_STATS] || options->given[OPTION_CHECKPOINT])
            driver.has_end = false;
        else /* only a picture or a file is wanted: give what the screen would begin with */
            driver.end.time = job->request.input.count > 0
                                  ? 0
                                  : run->scene->presets[run->context.preset].head_start;
    }
    if (!options->given[OPTION_SPEED] && (driver.has_end || run->scene->plays_frames))
        driver.speed = INFINITY;
    return driver;
}

/* A run whose reader has left goes on only if it still owes a file. */
static bool is_wanted(const struct driver *driver) {
    const struct options *options = driver->job->options;
    const bool reader_left = options->given[OPTION_STATS] && driver->job->stats.sinks[0].closed;
    const bool owes_file = options->given[OPTION_SAVE] || options->given[OPTION_CHECKPOINT];
    return !signals_ending() && (!reader_left || (owes_file && driver->has_end));
}

static void wait_until(const struct driver *driver, double due) {
    struct stats_sink *output =
        driver->job->options->given[OPTION_STATS] ? &driver->job->stats.sinks[0] : NULL;
    for (double left; (left = due - clock_now()) > 0 && is_wanted(driver);) {
        struct pollfd files[] = {{.fd = signals_file(), .events = POLLIN},
                                 {.fd = output && !output->closed ? output->file : -1}};
        poll(files, COUNT_OF(files), (int)ceil(fmin(left, 1) * 1000));
        if (output && files[1].revents)
            output->closed = true;
    }
}

static void show_progress(const struct driver *driver) {
    const struct scene_context *context = &driver->run->context;
    const bool lines_show_it = driver->job->options->given[OPTION_STATS] && isatty(STDOUT_FILENO);
    const double by_steps = driver->end.steps > 0 ? (double)context->step / driver->end.steps : 0;
    const double by_time = driver->end.time > 0 ? context->time / driver->end.time : 0;
    if (!lines_show_it && fmax(by_steps, by_time) > 0)
        report_progress(&console_reporter, "running", fmax(by_steps, by_time));
}

static bool step_to_the_end(const struct driver *driver, struct error *error) {
    struct run *run = driver->run;
    const char *checkpoint = driver->job->checkpoint;
    double now = clock_now(), due = now, progress_due = now, checkpoint_due = now;
    while (!run_has_ended(run, driver->end)) {
        if (checkpoint && now >= checkpoint_due) {
            if (!run_checkpoint(run, checkpoint, error))
                return false;
            checkpoint_due = now + CHECKPOINT_SECONDS;
        }
        due = pace_next_step(run, driver->speed, due, now);
        if (due > now)
            wait_until(driver, due);
        if (!is_wanted(driver))
            break;
        const enum step_result result = stats_step(&driver->job->stats, run, error);
        if (result == STEP_FAILED || result == STEP_ENDED)
            return result == STEP_ENDED;
        now = clock_now();
        if (result == STEP_WAITING)
            wait_until(driver, now + FOLLOW_SECONDS);
        if (now >= progress_due) {
            show_progress(driver);
            progress_due = now + 0.1;
        }
    }
    return true;
}

static bool drive(struct job *job, struct run *run, struct error *error) {
    const struct options *options = job->options;
    /* With nothing to write at the end, a signal may end us at once, even in a long step. */
    if ((options->given[OPTION_CHECKPOINT] || options->given[OPTION_SAVE] ||
         options->given[OPTION_FRAME]) &&
        !signals_catch_endings(error))
        return false;
    const struct driver driver = plan(job, run);
    const struct camera camera = job_camera(options, &run->scene->presets[run->context.preset]);
    console_clear_progress();
    if (!stats_begin(&job->stats, run, error) || !step_to_the_end(&driver, error))
        return false;
    console_clear_progress();
    return job_finish(job, run, camera, error) &&
           (!options->given[OPTION_FRAME] || still_print(options, run, camera, error));
}

bool headless_run(struct job *job, struct error *error) {
    struct run *run = run_create(&job->request, job->pool, &console_reporter, error);
    const bool done = run && drive(job, run, error);
    run_destroy(run);
    return done;
}
