#include "session.h"

#include "catalog.h"
#include "kinetty/scenes/registry.h"

#include <limits.h>
#include <string.h>

static const float TURN_DEGREES = 6, PAN_RADII = 0.06F, ZOOM_FACTOR = 1.15F;
static const double SLOWEST = 1.0 / 64, FASTEST = 64;

static void set_paused(struct session *session, bool paused) {
    session->paused = paused;
    runner_send(session->runner, (struct command){.kind = paused ? COMMAND_PAUSE : COMMAND_RESUME});
}

static void change_speed(struct session *session, int direction) {
    const double speed = direction > 0 ? 2 * session->speed : fmin(session->speed / 2, FASTEST);
    session->speed = speed > FASTEST ? INFINITY : fmax(speed, fmin(SLOWEST, session->speed));
    runner_send(session->runner, (struct command){COMMAND_SPEED, .speed = session->speed});
}

static int glyph_choice_shown(struct session *session) {
    return presenter_shows_pixels(session) ? GLYPH_CHOICE_PIXELS
                                           : (int)presenter_best_style(session).glyphs;
}

static void next_palette(struct session *session) {
    const bool has_own = session->options->own_palette.count > 0;
    session->palette = (session->palette + 1) % (PALETTE_COUNT + has_own);
    message_say(&session->message, false, "palette: %s",
                session->palette == PALETTE_OWN ? "your own" : palette_names[session->palette]);
}

static void next_glyphs(struct session *session) {
    int choice = glyph_choice_shown(session);
    /* Choices that this terminal cannot show fall back to another: pass over them. */
    do {
        choice = (choice + 1) % GLYPH_CHOICE_COUNT;
        session->wants_pixels = choice == GLYPH_CHOICE_PIXELS;
        session->glyphs = session->wants_pixels ? OPTION_AUTO : choice;
    } while (glyph_choice_shown(session) != choice);
    message_say(&session->message, false, "glyphs: %s", glyph_choice_names[choice]);
}

static void next_bandwidth_cap(struct session *session) {
    static const double caps[] = {8000, 2000, 700, 200, 50};
    const struct terminal_facts *facts = terminal_facts(session->terminal);
    const double present = facts->cap_kbit;
    size_t next = facts->link_hidden ? COUNT_OF(caps) : 0;
    while (present > 0 && next < COUNT_OF(caps) && caps[next] >= present)
        next++;
    terminal_set_cap(session->terminal, next < COUNT_OF(caps) ? caps[next] : 0);
    if (next < COUNT_OF(caps))
        message_say(&session->message, false, "bandwidth cap: %.0f kbit/s", caps[next]);
    else
        message_say(&session->message, false, "bandwidth cap: none");
}

static void next_hud(struct session *session) {
    const bool is_last = session->hud >= HUD_FULL + max_int(session->hud_pages, 1) - 1;
    session->hud = is_last ? HUD_STATUS_ONLY : max_int(session->hud + 1, HUD_BRIEF);
}

static void set_plot(struct session *session, struct plot_choice choice) {
    session->plot = choice;
    runner_send(session->runner, (struct command){COMMAND_PLOT, .plot = choice});
}

static void next_stage(struct session *session) {
    const struct scene *scene = session_request(session)->scene;
    if (!scene->takes_slab || scene->plays_frames) {
        message_say(&session->message, false, "only a fluid on a grid has stages; . takes a step");
        return;
    }
    /* The stages are shown on a slice, which an orbit may have left edge on. */
    const struct slab slab = session->playlist.status.slab;
    if (!session->viewpoint.taken)
        viewpoint_look_along(&session->viewpoint, slab_cuts(slab) ? slab.axis : 1);
    set_paused(session, true);
    runner_send(session->runner, (struct command){.kind = COMMAND_STAGE});
}

/* A new slab faces the camera, as nearly as it can. */
static void move_slab(struct session *session, int steps) {
    const struct camera camera = session->viewpoint.camera;
    const int axis = fabsf(camera.pitch) > 45 ? 2 : fabsf(remainderf(camera.yaw, 180)) > 45 ? 0 : 1;
    if (session_request(session)->scene->takes_slab)
        runner_send(session->runner, (struct command){COMMAND_SLAB, .slab = {axis, steps}});
    else
        message_say(&session->message, false, "a slab cuts only a grid, or a file in view");
}

static bool work_camera(struct viewpoint *viewpoint, struct intent intent) {
    const float right = (float)intent_right(intent), up = (float)intent_up(intent);
    switch (intent.action) {
    case ACTION_ROTATE:
        viewpoint_turn(viewpoint, TURN_DEGREES * right, TURN_DEGREES * up);
        return true;
    case ACTION_PAN:
        viewpoint_pan(viewpoint, PAN_RADII * right, PAN_RADII * up);
        return true;
    case ACTION_ZOOM:
        viewpoint_zoom(viewpoint, intent_sign(intent) > 0 ? ZOOM_FACTOR : 1 / ZOOM_FACTOR);
        return true;
    case ACTION_RESET_CAMERA:
        viewpoint_reset(viewpoint);
        return true;
    case ACTION_ORBIT:
        viewpoint->orbiting = !viewpoint->orbiting;
        return true;
    case ACTION_PROJECTION:
        viewpoint->camera.orthographic = !viewpoint->camera.orthographic;
        return true;
    case ACTION_LOOK_ALONG:
        viewpoint_look_along(viewpoint, intent.variant);
        return true;
    default:
        return false;
    }
}

/* At the newest frame a running job is followed again. */
static void seek(struct session *session, int frames) {
    const struct run_request *request = session_request(session);
    if (!request->scene->seek) {
        message_say(&session->message, false, "only view has frames; , and . take a step");
        return;
    }
    set_paused(session, true);
    runner_send(session->runner, (struct command){COMMAND_SEEK, .frames = frames});
    if (frames == INT_MAX && (request->input.follow || strcmp(request->input.paths[0], "-") == 0))
        set_paused(session, false);
}

static void prompt_where(struct session *session) {
    const int row =
        param_find(session_request(session)->scene->params, "where", &(struct error){0});
    if (row >= 0 && session_request(session)->scene->plays_frames)
        panel_prompt(&session->panel, (size_t)row,
                     param_text(&session->playlist.status.params, row));
    else
        message_say(&session->message, false, "only view takes a --where; m lists the scenes");
}

static bool work_run(struct session *session, struct intent intent) {
    switch (intent.action) {
    case ACTION_SCENE:
        if ((size_t)intent.variant < registry_simulation_count())
            playlist_choose_scene(&session->playlist, (size_t)intent.variant);
        return true;
    case ACTION_NEXT_SCENE:
        playlist_next_scene(&session->playlist, intent_sign(intent));
        return true;
    case ACTION_PRESET:
        playlist_next_preset(&session->playlist, intent_sign(intent));
        return true;
    case ACTION_RESTART:
        playlist_restart(&session->playlist, intent.variant == 1);
        return true;
    case ACTION_UNDO:
        playlist_undo(&session->playlist);
        return true;
    case ACTION_SAVE:
        runner_send(session->runner, (struct command){.kind = COMMAND_SAVE});
        return true;
    case ACTION_REWIND:
        set_paused(session, true);
        runner_send(session->runner, (struct command){COMMAND_REWIND, .seconds = intent.variant});
        return true;
    case ACTION_PAUSE:
        set_paused(session, !session->paused);
        return true;
    case ACTION_STEP:
        set_paused(session, true);
        runner_send(session->runner, (struct command){.kind = COMMAND_STEP});
        return true;
    case ACTION_STAGE:
        next_stage(session);
        return true;
    case ACTION_SLAB:
        move_slab(session, intent_sign(intent));
        return true;
    case ACTION_SEEK:
        seek(session, intent_sign(intent));
        return true;
    case ACTION_SEEK_END:
        seek(session, intent_sign(intent) * INT_MAX);
        return true;
    case ACTION_WHERE:
        prompt_where(session);
        return true;
    case ACTION_SPEED:
        change_speed(session, intent_sign(intent));
        return true;
    default:
        return false;
    }
}

static bool work_screen(struct session *session, struct intent intent) {
    switch (intent.action) {
    case ACTION_GLYPHS:
        next_glyphs(session);
        return true;
    case ACTION_PALETTE:
        next_palette(session);
        return true;
    case ACTION_BANDWIDTH:
        next_bandwidth_cap(session);
        return true;
    case ACTION_HUD:
        next_hud(session);
        return true;
    case ACTION_HELP:
        session->help = (struct help){.open = !session->help.open};
        return true;
    case ACTION_MENU:
        session->help.open = false;
        catalog_fill(&session->menu, &session->playlist);
        return true;
    case ACTION_PLOT:
        set_plot(session, plot_choice_next(session->plot, session_request(session)->scene,
                                           session_request(session)->preset, intent_sign(intent)));
        return true;
    case ACTION_PANEL:
        session->panel.open = !session->panel.open;
        session->help.open = false;
        return true;
    case ACTION_QUIT:
        session->quitting = true;
        return true;
    default:
        return false;
    }
}

static bool work_panel(struct session *session, int key) {
    struct param_values values = session->playlist.status.params;
    struct error error;
    const enum panel_result result =
        panel_key(&session->panel, session_request(session)->scene->params, &values, key, &error);
    if (result == PANEL_CHANGED)
        playlist_set_param(&session->playlist, session->panel.row, &values);
    else if (result == PANEL_REFUSED)
        message_say(&session->message, true, "%s", error.message);
    return result != PANEL_IGNORED;
}

static struct pointer_target target_of(struct session *session) {
    return (struct pointer_target){&session->playlist, &session->viewpoint,
                                   session->presenter.layout.picture,
                                   presenter_best_style(session).cell_aspect};
}

static void work_menu(struct session *session, enum menu_result result) {
    if (result == MENU_PICKED)
        catalog_open(&session->menu.items.items[session->menu.chosen], &session->playlist);
    if (result != MENU_HANDLED)
        menu_close(&session->menu);
}

static void act(struct session *session, struct intent intent) {
    const struct pointer_target target = target_of(session);
    if (!work_camera(&session->viewpoint, intent) && !work_run(session, intent) &&
        !work_screen(session, intent))
        pointer_key(&session->pointer, &target, intent);
}

void controls_mouse(struct session *session, struct mouse_report report) {
    const struct pointer_target target = target_of(session);
    const bool continues_drag = report.action == MOUSE_DRAG || report.action == MOUSE_RELEASE;
    if (!continues_drag && menu_is_open(&session->menu))
        work_menu(session, menu_mouse(&session->menu, report));
    else if (!continues_drag && session->help.open)
        act(session, keymap_lookup(help_mouse(&session->help, report)));
    else if (!continues_drag && session->panel.open &&
             cell_box_holds(session->presenter.layout.panel, report.column, report.row))
        panel_mouse(&session->panel, session_request(session)->scene->params,
                    &session->playlist.status.params, report);
    else
        pointer_mouse(&session->pointer, &target, report);
}

/* Whatever is on top has the first say. */
static bool is_taken(struct session *session, int key) {
    if (menu_is_open(&session->menu)) {
        const enum menu_result result = menu_key(&session->menu, key);
        work_menu(session, result);
        return result != MENU_IGNORED || keymap_lookup(key).action == ACTION_MENU;
    }
    if ((session->help.open && help_key(&session->help, key)) ||
        (session->panel.open && work_panel(session, key)))
        return true;
    if (key == PRESS_ESCAPE)
        set_plot(session, (struct plot_choice){0});
    return false;
}

void controls_key(struct session *session, int key) {
    if (session->paused || session->message.is_error)
        session->message.text[0] = '\0';
    if (!is_taken(session, key))
        act(session, keymap_lookup(key));
}
