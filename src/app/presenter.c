#include "session.h"

#include "kinetty/base/clock.h"
#include "kinetty/term/environment.h"

/* After this long without motion the picture is sent exactly, in the best style. A running scene
 * waits longer, or slow steps would flip between styles. */
static const double STILL_WHEN_PAUSED = 0.35, STILL_WHEN_RUNNING = 2.5;
static const double LINK_FIGURE_SECONDS = 1, LONGEST_CAMERA_STEP = 0.25;

/* Under --cpu, frames get what the simulation leaves, and at least this part. */
static const double CPU_PART_FOR_FRAMES = 0.55;

bool presenter_init(struct presenter *presenter, const struct options *options, int threads,
                    struct error *error) {
    const double share = options_cpu_share(options);
    *presenter = (struct presenter){.process_limit = {share},
                                    .own_limit = {share * CPU_PART_FOR_FRAMES, .per_thread = true}};
    return live_picture_init(&presenter->picture, threads, error);
}

struct style presenter_best_style(struct session *session) {
    const struct terminal_facts *facts = terminal_facts(session->terminal);
    const struct terminal_look look = {environment_forbids_color() ? COLORS_NONE : facts->colors,
                                       facts->background, facts->cell_aspect};
    struct style style = look_style(session->options, session_request(session)->scene, look);
    style.palette = session->palette;
    if (session->glyphs != OPTION_AUTO)
        style.glyphs = (enum glyph_set)session->glyphs;
    if (!facts->unicode)
        style.glyphs = GLYPHS_ASCII;
    if (style.glyphs == GLYPHS_SEXTANT && !facts->sextants)
        style.glyphs = GLYPHS_QUAD;
    if (style.colors > facts->most_colors)
        style.colors = facts->most_colors;
    return style;
}

bool presenter_shows_pixels(struct session *session) {
    return session->wants_pixels && terminal_facts(session->terminal)->pixels &&
           presenter_best_style(session).colors != COLORS_NONE;
}

static bool is_halted(const struct session *session) {
    return session->paused || session->playlist.status.phase == PHASE_FAILED ||
           session->playlist.status.phase == PHASE_NOT_BUILT;
}

static double still_from(const struct session *session) {
    return session->presenter.last_motion +
           (is_halted(session) ? STILL_WHEN_PAUSED : STILL_WHEN_RUNNING);
}

/* Returns whether the picture is still. */
static bool update_picture(struct session *session, double now) {
    struct presenter *presenter = &session->presenter;
    bool is_new = false;
    const struct display_list *list = runner_take_picture(session->runner, &is_new);
    const float seconds = (float)fmin(now - presenter->last_frame, LONGEST_CAMERA_STEP);
    if (list && is_new && !session->options->given[OPTION_CAMERA])
        viewpoint_take_first_look(&session->viewpoint, list);
    /* A framing that followed the thing being dragged would pull it from under the pointer. */
    const bool holds = session->pointer.pressed && session->viewpoint.framed;
    presenter->moving =
        list &&
        viewpoint_advance(&session->viewpoint, holds ? session->viewpoint.framing : list->framing,
                          seconds, is_halted(session));
    const bool motion = presenter->stale || presenter->moving || is_new;
    if (motion)
        presenter->last_motion = now;
    const bool still = now >= still_from(session);

    const struct live_picture_request request = {
        .list = list,
        .camera = session->viewpoint.camera,
        .framing = session->viewpoint.framing,
        .box = presenter->layout.picture,
        .best = presenter_best_style(session),
        .fixed = {session->glyphs != OPTION_AUTO,
                  session->options->choice[OPTION_COLOR] != OPTION_AUTO},
        .wants_pixels = presenter_shows_pixels(session),
        .moved = motion,
        .still = still};
    live_picture_update(&presenter->picture, session->terminal, &request);
    presenter->stale = false;
    return still;
}

/* The picture fades to black at its edges, which on any other background would be a dark halo. */
static void paint_background(struct cell_grid *screen) {
    enum { BLACK = 16, LIGHT_GRAY = 252 }; /* not the basic colours, which follow the theme */
    for (size_t i = 0; i < (size_t)screen->columns * (size_t)screen->rows; i++) {
        struct cell *cell = &screen->cells[i];
        if (cell->background == CELL_DEFAULT)
            cell->background = cell_color_of_index(BLACK);
        if (cell->foreground == CELL_DEFAULT && cell->glyph != ' ')
            cell->foreground = cell_color_of_index(LIGHT_GRAY);
    }
}

/* The figures stand while the picture does, or showing them would be all that there is to show. */
static void update_link_figures(struct presenter *presenter, const struct terminal_facts *facts,
                                bool still, double now) {
    const double seconds = now - presenter->link_since;
    presenter->link.saving = presenter->picture.saving;
    presenter->link.cap_kbit = facts->cap_kbit;
    presenter->link.hidden = facts->link_hidden;
    if (seconds < LINK_FIGURE_SECONDS || still)
        return;
    if (seconds < 3 * LINK_FIGURE_SECONDS) {
        presenter->link.frames_per_second =
            (double)(facts->frames_sent - presenter->link_frames) / seconds;
        presenter->link.kbit_per_second =
            (double)(facts->bytes_sent - presenter->link_bytes) / 125 / seconds;
    }
    presenter->link.round_trip = facts->round_trip;
    presenter->link_since = now;
    presenter->link_frames = facts->frames_sent;
    presenter->link_bytes = facts->bytes_sent;
}

static void draw_frame(struct session *session, double now) {
    struct presenter *presenter = &session->presenter;
    const struct terminal_facts *facts = terminal_facts(session->terminal);
    presenter->layout = layout_make((struct layout_request){
        .columns = facts->columns,
        .rows = facts->rows,
        .hud = session->hud,
        .metric_count = session_request(session)->scene->metric_count,
        .plot_count = session->plot.count,
        .panel_rows = panel_rows_wanted(&session->panel, session_request(session)->scene->params),
    });
    const bool still = update_picture(session, now);
    update_link_figures(presenter, facts, still, now);
    presenter->catching_up = false;
    if (cell_grid_reset(&presenter->screen, facts->columns, facts->rows)) {
        const struct live_picture *picture = &presenter->picture;
        const struct terminal_frame frame = {
            .cells = &presenter->screen,
            .picture = presenter->layout.picture,
            .overlay = compose_screen(session, presenter_best_style(session), &presenter->screen),
            .still = still,
            .urgent = presenter->urgent,
            .image = picture->image_cell.width > 0 ? &picture->image : NULL};
        if (facts->background_unknown &&
            session->options->choice[OPTION_BACKGROUND] == OPTION_AUTO &&
            presenter_best_style(session).colors >= COLORS_256)
            paint_background(&presenter->screen);
        presenter->catching_up = !terminal_show(session->terminal, frame);
    }
    presenter->exact = still && !presenter->catching_up;
    const double period = 1 / session->options->fps;
    presenter->frame_due = fmax(presenter->frame_due + period, now + period / 2);
    presenter->last_frame = now;
    presenter->changed = presenter->urgent = false;
}

/* When something will next need drawing, if nothing happens meanwhile. */
static double wanted_at(const struct session *session) {
    const struct presenter *presenter = &session->presenter;
    if (presenter->changed || presenter->moving || presenter->catching_up)
        return 0;
    const bool fades = *session->message.text && !is_halted(session);
    return fmin(presenter->exact ? INFINITY : still_from(session),
                fades ? session->message.expires : INFINITY);
}

/* A key may borrow one frame's time; the average rate stays within --fps. */
static double next_turn(struct presenter *presenter, double fps, double now) {
    const double affordable = fmin(cpu_limit_allows_at(&presenter->process_limit, now),
                                   cpu_limit_allows_at(&presenter->own_limit, now));
    return presenter->urgent ? presenter->frame_due - 1 / fps
                             : fmax(presenter->frame_due, affordable);
}

double presenter_update(struct session *session) {
    struct presenter *presenter = &session->presenter;
    const uint64_t changes = terminal_facts(session->terminal)->changes;
    if (changes != presenter->terminal_changes)
        presenter->changed = presenter->stale = true;
    presenter->terminal_changes = changes;
    const double now = clock_now();
    if (*session->message.text && !is_halted(session) && now >= session->message.expires) {
        session->message.text[0] = '\0';
        presenter->changed = true;
    }
    if (wanted_at(session) > now)
        return wanted_at(session);
    const double turn = next_turn(presenter, session->options->fps, now);
    const double due =
        now < turn ? turn : terminal_next_frame(session->terminal, presenter->urgent);
    if (due > clock_now())
        return due;
    draw_frame(session, now);
    return fmax(wanted_at(session), presenter->frame_due);
}

void presenter_free(struct presenter *presenter) {
    live_picture_free(&presenter->picture);
    cell_grid_free(&presenter->screen);
}
