#include "terminal_state.h"

#include "kinetty/base/clock.h"
#include "tty.h"

#include <math.h>
#include <string.h>

static const char STATUS_QUERY[] = "\033[5n";
static const char SYNCHRONISE_BEGIN[] = "\033[?2026h", SYNCHRONISE_END[] = "\033[?2026l";

static void send_outgoing(struct terminal *terminal) {
    struct bytes *outgoing = &terminal->outgoing;
    const bool with_query = flow_wants_query(&terminal->flow);
    if (with_query)
        bytes_append_text(outgoing, STATUS_QUERY);
    flow_sent(&terminal->flow, outgoing->size, with_query, clock_now());
    tty_send(outgoing->data, outgoing->size);
    terminal->facts.bytes_sent += outgoing->size;
    outgoing->size = 0;
}

void terminal_send(struct terminal *terminal, const char *text) {
    bytes_append_text(&terminal->outgoing, text);
    send_outgoing(terminal);
}

void terminal_reset_screen(struct terminal *terminal) {
    const struct window window = terminal->window = environment_window(tty_file());
    terminal_update_facts(terminal);
    terminal->facts.changes++;
    if (!curses_screen_reset(terminal->screen, window.columns, window.rows) ||
        !cell_grid_reset(&terminal->shown, window.columns, window.rows))
        cell_grid_free(&terminal->shown);
    cast_resize(&terminal->cast, clock_now() - terminal->opened, window.columns, window.rows);
}

double terminal_next_frame(struct terminal *terminal, bool urgent) {
    return tty_has_backlog() ? INFINITY : flow_next_frame(&terminal->flow, urgent, clock_now());
}

/* Where nothing but a cap protects the link, it must count what the multiplexer makes of a frame.
 */
static bool pays_for_whole_rows(const struct terminal *terminal) {
    return identity_multiplexer(&terminal->identity) == MULTIPLEXER_ZELLIJ &&
           terminal->facts.cap_kbit > 0;
}

static struct delta_limits limits_of(const struct terminal *terminal, double bytes, int tolerance) {
    const bool whole_rows = pays_for_whole_rows(terminal);
    return (struct delta_limits){whole_rows ? bytes : bytes / terminal->bytes_per_estimate,
                                 tolerance, whole_rows};
}

struct delta_limits terminal_link_limits(const struct terminal *terminal) {
    return limits_of(terminal, flow_link_budget(&terminal->flow, clock_now()),
                     DELTA_MOVING_TOLERANCE);
}

/* Brings the terminal up to date with `shown`, and returns how many bytes that took. */
static size_t send_update(struct terminal *terminal) {
    struct bytes *update = &terminal->update;
    update->size = 0;
    curses_screen_update(terminal->screen, &terminal->shown, update);
    if (update->size == 0)
        return 0;
    cast_output(&terminal->cast, clock_now() - terminal->opened, update->data, update->size);
    if (flow_wants_probe(&terminal->flow, clock_now()))
        terminal_send(terminal, "");
    bytes_append_text(&terminal->outgoing, terminal->curses.modern ? SYNCHRONISE_BEGIN : "");
    bytes_append(&terminal->outgoing, update->data, update->size);
    terminal_send(terminal, terminal->curses.modern ? SYNCHRONISE_END : "");
    return update->size;
}

static double take_whole(struct terminal *terminal, const struct cell_grid *cells,
                         struct cell_box box) {
    return delta_apply(&terminal->delta, &terminal->shown, cells, box,
                       limits_of(terminal, INFINITY, DELTA_EXACT))
        .spent;
}

static double take_text(struct terminal *terminal, struct terminal_frame frame) {
    const struct cell_grid *cells = frame.cells;
    const struct cell_box picture = frame.picture;
    const struct cell_box beside = {picture.columns, 0, cells->columns - picture.columns,
                                    picture.rows};
    const struct cell_box below = {0, picture.rows, cells->columns, cells->rows - picture.rows};
    return take_whole(terminal, cells, beside) + take_whole(terminal, cells, below) +
           take_whole(terminal, cells, frame.overlay);
}

bool terminal_show(struct terminal *terminal, struct terminal_frame frame) {
    enum { MIN_BYTES_TO_LEARN_FROM = 400 };
    if (frame.cells->columns != terminal->shown.columns ||
        frame.cells->rows != terminal->shown.rows)
        return true;
    struct delta_limits limits = limits_of(terminal, flow_budget(&terminal->flow, clock_now()),
                                           frame.still ? DELTA_EXACT : DELTA_MOVING_TOLERANCE);
    const double text = take_text(terminal, frame);
    size_t bytes = frame.urgent ? send_update(terminal) : 0; /* ahead of the picture */
    limits.budget = fmax(limits.budget - text, limits.budget / 2);
    const struct delta_result picture =
        delta_apply(&terminal->delta, &terminal->shown, frame.cells, frame.picture, limits);
    bytes += send_update(terminal);
    terminal->facts.frames_sent += bytes > 0;

    const double estimate = text + picture.spent;
    if (limits.whole_rows) {
        flow_sent(&terminal->flow, (size_t)fmax(estimate - (double)bytes, 0), false, clock_now());
    } else if (estimate > MIN_BYTES_TO_LEARN_FROM) {
        const double ratio = fmin(fmax((double)bytes / estimate, 0.5), 2);
        terminal->bytes_per_estimate += 0.2 * (ratio - terminal->bytes_per_estimate);
    }
    return picture.left == 0;
}
