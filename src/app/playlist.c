#include "session.h"

#include "kinetty/base/clock.h"
#include "kinetty/scenes/registry.h"

#include <assert.h>
#include <string.h>

static bool is_touring(const struct session *session) {
    return session->options->given[OPTION_TOUR] || session->options->given[OPTION_SCREENSAVER];
}

void playlist_postpone_tour(struct session *session) {
    session->playlist.tour_due = clock_now() + session->options->tour_seconds;
}

static void start(struct session *session) {
    struct run_request *request = session_request(session);
    request->on_screen = true;
    runner_send(session->runner, (struct command){COMMAND_START, .request = request});
    session->status = (struct runner_status){.run_number = ++session->playlist.runs_started,
                                             .params = request->params};
    session->playlist.can_undo = false;
    session->history.count = 0;
    session->viewpoint.framed = false;
    session->pointer.pressed = false;
    session->message.text[0] = '\0';
    session->presenter.changed = session->presenter.stale = true;
}

static void start_with_its_own_view(struct session *session) {
    const struct run_request *request = session_request(session);
    const struct preset *preset = &request->scene->presets[request->preset];
    session->viewpoint = viewpoint_make(job_camera(session->options, preset), preset->view,
                                        !session->options->given[OPTION_CAMERA]);
    playlist_postpone_tour(session);
    start(session);
}

void playlist_begin(struct session *session, const struct run_request *first) {
    struct playlist *playlist = &session->playlist;
    assert(registry_count() <= MAX_SCENES);
    for (size_t i = 0; i < registry_simulation_count(); i++)
        playlist->requests[i] = job_default_request(session->options, registry_at(i), 0);
    playlist->current = registry_index_of(first->scene);
    *session_request(session) = *first;
    session->pointer.tool = NO_TOOL;
    start_with_its_own_view(session);
}

static bool reads_a_pipe(const struct run_request *request) {
    for (size_t i = 0; i < request->input.count; i++)
        if (strcmp(request->input.paths[i], "-") == 0)
            return true;
    return false;
}

static bool can_start(struct session *session, const struct run_request *request) {
    if (reads_a_pipe(request))
        session_say(session, true, "standard input cannot be read a second time");
    return request->scene && !reads_a_pipe(request);
}

/* A stray key must not put another scene into the file. A picture may be of any. */
static bool can_leave(struct session *session) {
    if (session->saves_data)
        session_say(session, true, "--save keeps you in this scene; q writes the file");
    return !session->saves_data;
}

void playlist_choose_scene(struct session *session, size_t scene) {
    if (scene == session->playlist.current || !can_leave(session) ||
        !can_start(session, &session->playlist.requests[scene]))
        return;
    session->playlist.current = scene;
    session->pointer = (struct pointer){.tool = NO_TOOL};
    session->panel = (struct panel){.open = session->panel.open};
    start_with_its_own_view(session);
}

void playlist_next_scene(struct session *session, int direction) {
    const struct run_request *requests = session->playlist.requests;
    const size_t count = registry_count();
    size_t scene = session->playlist.current;
    do
        scene = (scene + (direction > 0 ? 1 : count - 1)) % count;
    while (scene != session->playlist.current &&
           (!requests[scene].scene || reads_a_pipe(&requests[scene])));
    playlist_choose_scene(session, scene);
}

void playlist_next_preset(struct session *session, int direction) {
    struct run_request *request = session_request(session);
    const struct scene *scene = request->scene;
    const size_t count = scene->preset_count;
    struct run_request next = job_default_request(
        session->options, scene, (request->preset + (direction > 0 ? 1 : count - 1)) % count);
    if (scene->plays_frames)
        next.input = request->input;
    if (count == 1 || !can_leave(session) || !can_start(session, &next))
        return;
    *request = next;
    start_with_its_own_view(session);
    session_say(session, false, "%s", scene->presets[next.preset].help);
}

void playlist_restart(struct session *session) {
    if (can_start(session, session_request(session)))
        start(session);
}

void playlist_set_param(struct session *session, size_t row, const struct param_values *values) {
    struct run_request *request = session_request(session);
    const bool live = request->scene->params.rows[row].live;
    const struct run_request before = *request;
    struct command command = {COMMAND_SET_PARAM, .param.row = row};
    param_format_row(request->scene->params, values, row, command.param.text);
    param_set(request->scene->params, &request->params, row, command.param.text,
              &(struct error){0});
    session->status.params = *values;
    if (!live)
        request->resume = NULL; /* the stored state no longer fits */
    const enum run_phase phase = session->status.phase;
    if (live && (phase == PHASE_RUNNING || phase == PHASE_BUILDING)) {
        runner_send(session->runner, command);
        return;
    }
    playlist_restart(session);
    session->playlist.can_undo = phase == PHASE_RUNNING;
    session->playlist.before_change = before;
}

void playlist_undo_refused_change(struct session *session) {
    if (session->status.phase != PHASE_NOT_BUILT || !session->playlist.can_undo)
        return;
    const struct error refusal = session->status.error;
    *session_request(session) = session->playlist.before_change;
    start(session);
    session_say(session, true, "%s", refusal.message);
}

double playlist_tour(struct session *session) {
    if (!is_touring(session) || session->paused || session->panel.open)
        return INFINITY;
    struct run_request *request = session_request(session);
    const double duration = request->scene->presets[request->preset].duration;
    const bool played_out =
        duration > 0 && session->status.time >= duration && request->input.count == 0;
    if (clock_now() >= session->playlist.tour_due) {
        request->seed++; /* so that the next visit is not a repeat */
        playlist_next_scene(session, 1);
        playlist_postpone_tour(session);
    } else if (played_out) {
        request->seed++;
        request->resume = NULL;
        playlist_restart(session);
    }
    return session->playlist.tour_due;
}
