#include "command_line.h"
#include "completion.h"
#include "console.h"
#include "headless.h"
#include "interactive.h"
#include "kinetty/term/signals.h"
#include "kinetty/world/world_scene.h"
#include "listing.h"
#include "request.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

static bool list(const struct options *options, struct error *error) {
    struct run_request request = {0};
    const bool named = options->given[OPTION_SCENE];
    bool valid = !named || request_named(options, &request, error);
    if (!named)
        listing_scenes();
    else if (valid && (options->file_count > 0 || options->given[OPTION_LOAD]))
        valid = request_attach_input(options, &request, error) && listing_file(&request, error);
    else if (valid)
        listing_scene(&request);
    world_scene_close(request.world);
    return valid;
}

static bool drive(struct job *job, struct error *error) {
    const bool *given = job->options->given;
    if (options_want_screen(job->options))
        return interactive_run(job, error);
    if (given[OPTION_RECORD])
        return error_usage(
            error, "--record needs the screen, so a terminal and neither --stats nor --frame");
    if (given[OPTION_PLOT] && !given[OPTION_FRAME])
        return error_usage(error, "--plot needs the screen, or --frame to print it");
    if (!given[OPTION_STATS] && !given[OPTION_FRAME] && !given[OPTION_SAVE] &&
        !given[OPTION_CHECKPOINT] && !given[OPTION_LOG])
        return error_usage(error, "there is no terminal to draw on (the output is redirected, or "
                                  "TERM is unset or dumb); use --stats, --frame or --save");
    return headless_run(job, error);
}

static bool carry_out(const struct options *options, struct error *error) {
    if (options->given[OPTION_HELP]) {
        listing_help();
    } else if (options->given[OPTION_VERSION]) {
        listing_version();
    } else if (options->given[OPTION_COMPLETE]) {
        completion_print(options->text[OPTION_COMPLETE]);
    } else if (options->given[OPTION_LIST]) {
        return list(options, error);
    } else {
        struct job job;
        const bool done = job_prepare(&job, options, error) && drive(&job, error);
        job_release(&job);
        return done;
    }
    return true;
}

static bool flush_output(struct error *error) {
    return (fflush(stdout) == 0 && !ferror(stdout)) || errno == EPIPE ||
           error_fail(error, "cannot write standard output: %s", strerror(errno));
}

int main(int count, char **words) {
    /* A closed pipe and a file size limit are met as errors from write(). */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    struct options options;
    struct error error = {0};
    const bool done = command_line_read(count, words, &options, &error) &&
                      carry_out(&options, &error) && flush_output(&error);
    arena_free(&options.arena);
    if (!done)
        console_say(error.message);
    if (signals_ending())
        signals_default_action(signals_ending());
    return done ? 0 : (int)error.kind;
}
