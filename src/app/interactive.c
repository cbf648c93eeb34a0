#include "interactive.h"

#include "console.h"
#include "kinetty/term/signals.h"
#include "session.h"

#include <stdlib.h>
#include <string.h>

/* A flood of input must not keep the picture from being drawn. */
enum { MAX_INPUTS_A_TURN = 512 };

/* The tool in hand, the panel's row and the plot stay as far as the new run has their like. */
static void follow_start(struct session *session) {
    const struct run_request *request = session_request(session);
    const struct scene *scene = request->scene;
    if (!session->scene || strcmp(scene->name, session->scene->name) != 0) {
        session->pointer = (struct pointer){.tool = NO_TOOL};
        session->panel = (struct panel){.open = session->panel.open};
    }
    if (session->pointer.tool >= (int)scene->tool_count)
        session->pointer.tool = NO_TOOL;
    if (session->scene)
        session->plot = plot_choice_carry(session->plot, session->scene, scene, request->preset);
    runner_send(session->runner, (struct command){COMMAND_PLOT, .plot = session->plot});
    session->scene = scene;
}

/* Drops what belonged to the run, or the moment, that has been left. */
static void follow_playlist(struct session *session) {
    const struct playlist *playlist = &session->playlist;
    const bool started = session->start_count != playlist->start_count;
    if (started || session->rewind_count != playlist->status.rewind_count) {
        session->history.count = 0;
        session->pointer.pressed = false;
        session->presenter.changed = session->presenter.stale = true;
    }
    if (started)
        follow_start(session);
    if (*playlist->status.warning)
        memcpy(session->warning, playlist->status.warning, sizeof session->warning);
    session->presenter.changed |= session->message.is_new;
    session->message.is_new = false;
    session->start_count = playlist->start_count;
    session->rewind_count = playlist->status.rewind_count;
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
            controls_mouse(session, input.mouse);
        session->presenter.changed = session->presenter.stale = session->presenter.urgent = true;
        tour_postpone(&session->tour, session->options);
        follow_playlist(session);
    }
}

static void take_status(struct session *session) {
    session->presenter.changed |= playlist_poll(&session->playlist);
    follow_playlist(session);
    const struct readings *readings = runner_take_readings(session->runner);
    if (readings) {
        history_add(&session->history, readings, session_request(session)->scene->metric_count);
        session->presenter.changed = true;
    }
}

/* A first run that cannot be built is the command line's fault; later the user can try another. */
static bool cannot_begin(const struct runner_status *status) {
    return status->phase == PHASE_NOT_BUILT && status->start_count == 1;
}

static void loop(struct session *session) {
    const struct runner_status *status = &session->playlist.status;
    for (;;) {
        take_inputs(session);
        take_status(session);
        if (session->quitting || signals_ending() || cannot_begin(status) ||
            status->phase == PHASE_AT_END)
            return;
        double due = playlist_watch(&session->playlist);
        if (!session->paused && !session->panel.open && !menu_is_open(&session->menu))
            due = fmin(due, tour_update(&session->tour, &session->playlist));
        follow_playlist(session);
        terminal_wait(session->terminal, fmin(due, presenter_update(session)));
    }
}

static bool write_outputs(struct session *session, struct job *job, struct run *run,
                          const struct observers *observers, struct error *error) {
    const struct run_end end = job->options->end;
    const bool falls_short = (end.steps >= 0 || end.time >= 0) && !run_has_ended(run, end);
    run->context.reporter = &console_reporter;
    for (size_t i = 0; i < job->saver_count; i++)
        job->savers[i].camera =
            job->savers[i].mode == SAVER_LAST ? &session->viewpoint.camera : NULL;
    return observers_notify(observers, run,
                            falls_short || signals_ending() ? RUN_INTERRUPTED : RUN_ENDED, error);
}

/* The terminal is the user's again by now, so a slow step or a large file holds nothing up. */
static bool finish(struct session *session, struct job *job, struct error *error) {
    const struct options *options = job->options;
    struct runner_status *status = &session->playlist.status;
    struct observers observers;
    struct run *run = runner_finish(session->runner, status, &observers);
    const bool failed = status->phase == PHASE_FAILED || status->phase == PHASE_NOT_BUILT;
    if (*status->warning || *session->warning)
        console_say(*status->warning ? status->warning : session->warning);
    bool done = true;
    if (cannot_begin(status) || (failed && (job_saves_state(job) || options->given[OPTION_LOG]))) {
        *error = status->error;
        done = false;
    } else if (run && !failed) {
        done = write_outputs(session, job, run, &observers, error);
    } else if (options->given[OPTION_SAVE]) {
        done = error_fail(error, "%.300s was not written: the run had not begun",
                          options->text[OPTION_SAVE]);
    }
    run_destroy(run);
    return done;
}

static bool begin(struct session *session, struct job *job, struct error *error) {
    struct playlist *playlist = &session->playlist;
    *playlist = (struct playlist){session->options, session->runner, &session->message,
                                  &session->viewpoint};
    for (size_t i = 0; i < job->saver_count; i++)
        playlist->is_bound |=
            job->savers[i].mode != SAVER_LAST || !saver_takes_pictures(&job->savers[i]);
    runner_send(session->runner, (struct command){COMMAND_SPEED, .speed = session->speed});
    if (session->paused)
        runner_send(session->runner, (struct command){.kind = COMMAND_PAUSE});
    session->tour = tour_begin(session->options, &job->request);
    if (!playlist_begin(playlist, &job->request, error))
        return false;
    follow_playlist(session);
    return true;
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
        (struct runner_setup){.pool = job->pool,
                              .checkpointer = &job->checkpointer.observer,
                              .outputs = job->outputs,
                              .end = options->end,
                              .cpu_share = options_cpu_share(options),
                              .rewind_bytes = options->given[OPTION_SCREENSAVER]
                                                  ? 0
                                                  : (size_t)(options->rewind_megabytes * 1e6),
                              .saves_state = job_saves_state(job),
                              .wake = signals_wake},
        error);
    const bool begun = session->runner && begin(session, job, error);
    if (begun)
        loop(session);
    struct error recording;
    const bool recorded = terminal_close(session->terminal, &recording);
    if (!session->runner || !finish(session, job, error) || !begun)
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
    session->wants_pixels = options->pixels;
    session->palette = (enum palette)options->choice[OPTION_PALETTE];
    session->speed = options->speed;
    session->paused = options->given[OPTION_PAUSED];
    session->hud = options->given[OPTION_SCREENSAVER] || options->given[OPTION_NO_HUD] ? HUD_NOTHING
                                                                                       : HUD_BRIEF;
    session->plot = job->plot;
    const bool done =
        presenter_init(&session->presenter, options, pool_threads(job->pool), error) &&
        run_session(session, job, error);
    presenter_free(&session->presenter);
    menu_close(&session->menu);
    playlist_free(&session->playlist);
    free(session);
    return done;
}
