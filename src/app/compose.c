#include "session.h"

#include "kinetty/term/environment.h"
#include "reproduce.h"

#include <string.h>

static const char *activity_of(const struct session *session) {
    const struct runner_status *status = &session->playlist.status;
    if (status->phase == PHASE_NOT_BUILT)
        return "not started";
    if (status->phase == PHASE_BUILDING)
        return *status->progress ? status->progress : "starting";
    return session->paused || status->phase == PHASE_FAILED ? "paused" : NULL;
}

static struct chrome chrome_of(struct session *session, struct style style) {
    const struct run_request *request = session_request(session);
    /* Where auto would not choose braille, the font lacks the bars and rules too. */
    const bool ascii =
        style.glyphs == GLYPHS_ASCII ||
        (session->glyphs == OPTION_AUTO && environment_glyphs(GLYPHS_MIXED) != GLYPHS_MIXED);
    return (struct chrome){
        .theme = {style.colors, style_has_light_background(&style), ascii},
        .scene = request->scene,
        .preset = request->preset,
        .title = session->playlist.status.title,
        .history = &session->history,
        .hud = session->hud,
        .step = session->playlist.status.step,
        .time = session->playlist.status.time,
        .activity = activity_of(session),
        .speed = session->speed,
        .achieved_speed = session->playlist.status.achieved_speed,
        .tool =
            session->pointer.tool == NO_TOOL ? NULL : &request->scene->tools[session->pointer.tool],
        .link = session->presenter.link,
    };
}

static struct cell_box draw_overlay(struct session *session, struct cell_grid *screen,
                                    const struct chrome *chrome) {
    const struct screen_layout *layout = &session->presenter.layout;
    const struct runner_status *status = &session->playlist.status;
    const struct message *message = &session->message;
    const struct cell_box all = {0, 0, screen->columns, layout->status.row};
    /* A message must not be hidden when the panel and the plot have left no picture. */
    const struct cell_box low = layout->picture.rows > 1 ? layout->picture : all;
    if (menu_is_open(&session->menu))
        return menu_draw(screen, all, &session->menu, chrome->theme);
    if (session->help.open)
        return help_draw(screen, all, &session->help, chrome);
    if (*message->text && !session->options->given[OPTION_SCREENSAVER] &&
        (message->is_error || status->phase != PHASE_FAILED))
        return message_draw(screen, low, chrome->theme, message->text, message->is_error);
    if (status->phase == PHASE_FAILED || status->phase == PHASE_NOT_BUILT)
        return message_draw(screen, low, chrome->theme, status->error.message, true);
    return (struct cell_box){0};
}

struct cell_box compose_screen(struct session *session, struct style style,
                               struct cell_grid *screen) {
    const struct cell_grid *picture = &session->presenter.picture.cells;
    const struct screen_layout layout = session->presenter.layout;
    const struct pointer *pointer = &session->pointer;
    const struct chrome chrome = chrome_of(session, style);
    for (int row = 0; row < min_int(picture->rows, layout.picture.rows); row++)
        memcpy(cell_grid_at(screen, 0, row), cell_grid_at(picture, 0, row),
               (size_t)min_int(picture->columns, layout.picture.columns) * sizeof(struct cell));
    if (chrome.tool && cell_box_holds(layout.picture, pointer->column, pointer->row))
        cursor_draw(screen, pointer->column, pointer->row, pointer->pressed);
    session->hud_pages = hud_draw(screen, layout.hud, &chrome);
    const struct plot *plot = runner_plot(session->runner);
    if (plot && session->plot.count > 0)
        plot_draw(screen, layout.plot, plot, chrome.scene, chrome.theme);
    status_draw(screen, layout, &chrome);
    if (session->panel.open) {
        char command[COMMAND_LINE_SIZE];
        reproduce_command_line(&session->playlist, command);
        panel_draw(screen, layout.panel, &session->panel, &chrome, &session->playlist.status.params,
                   command);
    }
    return draw_overlay(session, screen, &chrome);
}
