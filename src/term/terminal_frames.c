#include "terminal_state.h"

#include "kinetty/base/clock.h"
#include "kinetty/render/kitty.h"
#include "tty.h"

#include <math.h>
#include <string.h>

static const char STATUS_QUERY[] = "\033[5n";
static const char SYNCHRONIZE_BEGIN[] = "\033[?2026h", SYNCHRONIZE_END[] = "\033[?2026l";

static void send_outgoing(struct terminal *terminal) {
    byte_array *outgoing = &terminal->outgoing;
    const bool with_query = flow_wants_query(&terminal->flow);
    if (with_query)
        bytes_append_text(outgoing, STATUS_QUERY);
    flow_sent(&terminal->flow, outgoing->count, with_query, clock_now());
    tty_send(outgoing->items, outgoing->count);
    terminal->facts.bytes_sent += outgoing->count;
    outgoing->count = 0;
}

void terminal_send(struct terminal *terminal, const char *text) {
    bytes_append_text(&terminal->outgoing, text);
    send_outgoing(terminal);
}

/* It takes effect with the next update. */
static void clear_screen(struct terminal *terminal) {
    const struct window window = terminal->window;
    images_remove(&terminal->images, &terminal->outgoing);
    if (!curses_screen_reset(terminal->screen, window.columns, window.rows) ||
        !cell_grid_reset(&terminal->shown, window.columns, window.rows))
        cell_grid_free(&terminal->shown);
}

void terminal_reset_screen(struct terminal *terminal) {
    const struct window window = terminal->window = environment_window(tty_file());
    terminal_update_facts(terminal);
    terminal->facts.changes++;
    clear_screen(terminal);
    cast_resize(&terminal->cast, clock_now() - terminal->opened, window.columns, window.rows);
}

double terminal_next_frame(struct terminal *terminal, bool urgent) {
    return tty_has_backlog() ? INFINITY : flow_next_frame(&terminal->flow, urgent, clock_now());
}

/* Where nothing but a cap protects the link, it must count what the multiplexer makes of a frame.
 */
static bool counts_whole_rows(const struct terminal *terminal) {
    return identity_multiplexer(&terminal->identity) == MULTIPLEXER_ZELLIJ &&
           terminal->facts.cap_kbit > 0;
}

static struct delta_limits limits_of(const struct terminal *terminal, double bytes, int tolerance) {
    const bool whole_rows = counts_whole_rows(terminal);
    return (struct delta_limits){whole_rows ? bytes : bytes / terminal->bytes_per_estimate,
                                 tolerance, whole_rows};
}

struct delta_limits terminal_link_limits(const struct terminal *terminal) {
    return limits_of(terminal, flow_link_budget(&terminal->flow, clock_now()),
                     DELTA_MOVING_TOLERANCE);
}

/* Brings the terminal up to date with `shown`, with any pieces of images after that. Returns how
 * many bytes it took. */
static size_t send_update(struct terminal *terminal) {
    byte_array *update = &terminal->update;
    update->count = 0;
    curses_screen_update(terminal->screen, &terminal->shown, update);
    bytes_append(update, terminal->pieces.items, terminal->pieces.count);
    terminal->pieces.count = 0;
    if (update->count == 0)
        return 0;
    cast_output(&terminal->cast, clock_now() - terminal->opened, update->items, update->count);
    if (flow_wants_probe(&terminal->flow, clock_now()))
        terminal_send(terminal, "");
    bytes_append_text(&terminal->outgoing, terminal->curses.modern ? SYNCHRONIZE_BEGIN : "");
    bytes_append(&terminal->outgoing, update->items, update->count);
    terminal_send(terminal, terminal->curses.modern ? SYNCHRONIZE_END : "");
    return update->count;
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

static bool show_cells(struct terminal *terminal, struct terminal_frame frame) {
    enum { MIN_BYTES_TO_LEARN_FROM = 400 };
    struct delta_limits limits = limits_of(terminal, flow_budget(&terminal->flow, clock_now()),
                                           frame.still ? DELTA_EXACT : DELTA_MOVING_TOLERANCE);
    const double text = take_text(terminal, frame);
    size_t bytes = frame.urgent ? send_update(terminal) : 0; /* ahead of the picture */
    /* A multiplexer would merge the picture into a large answer to a key, and so delay it. */
    const bool answer_fills_frame = frame.urgent && limits.whole_rows && text > limits.budget;
    limits.budget = answer_fills_frame ? 0 : fmax(limits.budget - text, limits.budget / 2);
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

/* On this machine only the terminal itself can be slow, and that is no reason for cells. */
static double image_budget(const struct terminal *terminal) {
    const struct flow *flow = &terminal->flow;
    return flow_is_local(flow) ? INFINITY : flow_link_budget(flow, clock_now());
}

struct pixel_size terminal_image_cell(struct terminal *terminal, struct cell_box picture,
                                      bool still) {
    const struct graphics graphics = terminal->images.graphics;
    if (graphics.protocol == GRAPHICS_NONE || picture.columns < 1 || picture.rows < 1)
        return (struct pixel_size){0};
    return still
               ? graphics.cell
               : resolution_choose(&terminal->resolution, graphics, picture.columns * picture.rows,
                                   image_budget(terminal), clock_now());
}

/* A moving image goes whole. A still one, which is larger, replaces it piece by piece. */
static bool show_image(struct terminal *terminal, struct terminal_frame frame) {
    struct images *images = &terminal->images;
    const double start = clock_now(), budget = flow_budget(&terminal->flow, start);
    /* A crash may cut an image short. Sixels go with the screen, but kitty's may stay. */
    tty_set_crash_prefix(images->graphics.protocol == GRAPHICS_KITTY ? "\033\\" KITTY_DELETE_ALL
                                                                     : "\033\\");
    take_text(terminal, frame);
    size_t bytes = frame.urgent && images->visible ? send_update(terminal) : 0;
    images_begin(images, &frame);
    double left = frame.still ? budget : INFINITY;
    while (images->unsent.count > 0 && left > budget / 2) {
        const size_t before = terminal->pieces.count;
        take_whole(terminal, frame.cells,
                   images_encode_piece(images, &frame, left, &terminal->pieces));
        left -= (double)(terminal->pieces.count - before);
    }
    if (images->unsent.count == 0)
        take_whole(terminal, frame.cells, frame.picture);
    if (!frame.still && frame.image->is_new)
        resolution_judge(&terminal->resolution, frame.image->paint_seconds + clock_now() - start,
                         (double)terminal->pieces.count / flow_link_budget(&terminal->flow, start));
    bytes += send_update(terminal);
    terminal->facts.frames_sent += bytes > 0;
    return images->unsent.count == 0;
}

bool terminal_show(struct terminal *terminal, struct terminal_frame frame) {
    if (images_obstruct(&terminal->images, &frame))
        clear_screen(terminal);
    if (frame.cells->columns != terminal->shown.columns ||
        frame.cells->rows != terminal->shown.rows)
        return true;
    return frame.image ? show_image(terminal, frame) : show_cells(terminal, frame);
}
