#include "interactive.h"

#include "kinetty/base/clock.h"
#include "kinetty/term/signals.h"
#include "session.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* A flood of input must not keep the picture from being drawn. */
enum { MAX_INPUTS_A_TURN = 512 };

static const double MESSAGE_SECONDS = 2, SECONDS_A_LETTER = 0.06;

void session_say(struct session *session, bool is_error, const char *format, ...) {
    struct message *message = &session->message;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message->text, sizeof message->text, format, arguments);
    va_end(arguments);
    message->is_error = is_error;
    message->expires =
        clock_now() + MESSAGE_SECONDS + SECONDS_A_LETTER * (double)strlen(message->text);
    session->presenter.changed = true;
}

static void take_inputs(struct session *session) {
    struct input input;
    for (int taken = 0; taken < MAX_INPUTS_A_TURN && !session->quitting &&
                        terminal_read(session->terminal, &input);
         taken++) {
        if (session->options->given[OPTION_SCREENSAVER])
            session->quitting = true;
        else if (input.kind == INPUT_KEY)
            controls_key(session, input.key);
        else
            pointer_mouse(session, input.mouse);
        session->presenter.changed = session->presenter.stale = session->presenter.urgent = true;
        playlist_postpone_tour(session);
    }
}

static void take_news(struct session *session) {
    struct runner_status *status = &session->status;
    const uint64_t notes = status->note_count;
    if (!runner_poll(session->runner, status))
        return;
    const struct readings *readings = runner_take_readings(session->runner);
    if (readings)
        history_add(&session->history, readings, session_request(session)->scene->metric_count);
    if (status->note_count != notes)
        session_say(session, false, "%s", status->note);
    playlist_undo_refused_change(session);
    session->presenter.changed = true;
}

/* A first run that cannot be built is the command line's fault; later the user can try another. */
static bool cannot_begin(const struct runner_status *status) {
    return status->phase == PHASE_NOT_BUILT && status->run_number == 1;
}

static void loop(struct session *session) {
    for (;;) {
        take_inputs(session);
        take_news(session);
        if (session->quitting || signals_ending() || cannot_begin(&session->status) ||
            session->status.phase == PHASE_AT_END)
            return;
        const double tour_due = playlist_tour(session);
        terminal_wait(session->terminal, fmin(tour_due, presenter_update(session)));
    }
}

/* The terminal is the user's again by now, so a slow step or a large file holds nothing up. */
static bool finish(struct session *session, struct job *job, struct error *error) {
    const struct options *options = job->options;
    const bool owes_state = options->given[OPTION_SAVE] || options->given[OPTION_CHECKPOINT];
    struct runner_status *status = &session->status;
    struct run *run = runner_finish(session->runner, owes_state, status);
    const bool failed = status->phase == PHASE_FAILED || status->phase == PHASE_NOT_BUILT;
    bool done = true;
    if (cannot_begin(status) || (failed && (owes_state || options->given[OPTION_LOG]))) {
        *error = status->error;
        done = false;
    } else if (run && !failed) {
        if (status->run_number > 1)
            job->checkpoint = NULL;
        done = job_finish(job, run, session->viewpoint.camera, error);
    } else if (options->given[OPTION_SAVE]) {
        done = error_fail(error, "%.300s was not written: the run had not begun",
                          options->text[OPTION_SAVE]);
    }
    run_destroy(run);
    return done;
}

static bool run_session(struct session *session, struct job *job, struct error *error) {
    const struct options *options = job->options;
    session->terminal = terminal_open(
        (struct terminal_request){
            .mouse = !options->given[OPTION_SCREENSAVER] && !options->given[OPTION_NO_MOUSE],
            .cap_kbit = options->given[OPTION_BANDWIDTH] ? options->bandwidth : -1,
            .record = options->text[OPTION_RECORD]},
        error);
    if (!session->terminal)
        return false;
    session->runner = runner_create(
        (struct runner_setup){job->pool, &job->stats, options->end, job->checkpoint, signals_wake},
        error);
    if (session->runner) {
        runner_send(session->runner, (struct command){COMMAND_SPEED, .speed = session->speed});
        playlist_begin(session, &job->request);
        loop(session);
    }
    struct error recording;
    const bool recorded = terminal_close(session->terminal, &recording);
    if (!session->runner || !finish(session, job, error))
        return false;
    if (!recorded)
        *error = recording;
    return recorded;
}

bool interactive_run(struct job *job, struct error *error) {
    const struct options *options = job->options;
    struct session *session = calloc(1, sizeof *session);
    if (!session)
        return error_fail(error, "out of memory");
    session->options = options;
    session->glyphs = options->choice[OPTION_GLYPHS];
    session->palette = (enum palette)options->choice[OPTION_PALETTE];
    session->speed = options->speed;
    session->saves_data = options->given[OPTION_SAVE] && job->save_format != SAVE_PNG;
    session->shows_hud = !options->given[OPTION_SCREENSAVER];
    const bool done = run_session(session, job, error);
    presenter_free(&session->presenter);
    free(session);
    return done;
}
