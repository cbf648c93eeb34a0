#include "terminal_state.h"

#include "kinetty/base/clock.h"
#include "kinetty/base/text.h"
#include "kinetty/term/environment.h"
#include "kinetty/term/signals.h"
#include "tty.h"

#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

/* Presses, drags and SGR reports; bracketed paste; synchronised output, in case it is open. */
static const char MOUSE_ON[] = "\033[?1000h\033[?1002h\033[?1006h", PASTE_ON[] = "\033[?2004h";
static const char MODES_OFF[] = "\033[?2026l\033[?1006l\033[?1002l\033[?1000l\033[?2004l";
/* Background colour, cell size, version. */
static const char FIRST_QUERIES[] = "\033]11;?\033\\\033[16t\033[>0q";
/* Sets a 24-bit colour and asks it back. Terminal.app would print this, but gives no version. */
static const char DIRECT_COLOR_QUERY[] = "\033[48;2;1;2;3m\033P$qm\033\\\033[m";

static const double LONGEST_GOODBYE = 0.85; /* seconds */

static void poll_until(double until, int signals) {
    struct pollfd files[] = {
        {.fd = tty_file(), .events = (short)(POLLIN | (tty_has_backlog() ? POLLOUT : 0))},
        {.fd = signals, .events = POLLIN},
    };
    const double seconds = until - clock_now();
    poll(files, COUNT_OF(files),
         isinf(until) && until > 0 ? -1 : (int)ceil(fmin(fmax(seconds, 0), 60) * 1000));
    tty_flush();
}

static bool next_input(struct terminal *terminal, struct input *input) {
    const double now = clock_now();
    while (terminal->decoded_next == terminal->decoded_end) {
        if (terminal->unread_next == terminal->unread_end) {
            terminal->unread_next = 0;
            terminal->unread_end = tty_read(terminal->unread, sizeof terminal->unread);
        }
        if (terminal->unread_end == 0) {
            *input = (struct input){.kind = INPUT_KEY, .key = PRESS_ESCAPE};
            return input_take_escape(&terminal->decoder, now);
        }
        terminal->decoded_next = 0;
        terminal->decoded_end = input_feed(
            &terminal->decoder, terminal->unread[terminal->unread_next++], now, terminal->decoded);
    }
    *input = terminal->decoded[terminal->decoded_next++];
    return true;
}

static void enter(struct terminal *terminal) {
    tty_enter_raw_mode();
    terminal->entered = true;
    flow_begin(&terminal->flow, clock_now());
    tty_send(terminal->greeting, strlen(terminal->greeting));
    terminal_send(terminal, terminal->curses.modern ? FIRST_QUERIES : "");
    terminal_start_afresh(terminal);
}

/* Whatever the terminal sends before its last reply is ours, and must not reach the shell. */
static void leave(struct terminal *terminal) {
    if (!terminal->entered)
        return;
    terminal_send(terminal, terminal->farewell);
    const double deadline = clock_now() + LONGEST_GOODBYE;
    while (!tty_is_gone() && clock_now() < deadline &&
           (tty_has_backlog() || flow_expects_replies(&terminal->flow, clock_now()))) {
        poll_until(fmin(deadline, clock_now() + 0.05), -1);
        for (struct input input; clock_now() < deadline && next_input(terminal, &input);)
            if (input.kind == INPUT_ACKNOWLEDGEMENT)
                flow_acknowledged(&terminal->flow, clock_now());
    }
    tty_restore_mode();
    terminal->entered = false;
}

static void learn_from_environment(struct terminal *terminal, struct terminal_request request) {
    const struct curses_facts *curses = &terminal->curses;
    const enum color_depth named = environment_colors();
    terminal->facts = (struct terminal_facts){
        .cell_aspect = USUAL_CELL_ASPECT,
        .background = environment_background(),
        .colors = named > curses->listed_colors && curses->listed_colors != COLORS_NONE
                      ? named
                      : curses->listed_colors,
        .most_colors = curses->most_colors,
        .unicode = curses->unicode,
        .sextants = curses->sextants,
        .round_trip = -1,
    };
    const double blind_kbit = environment_is_remote() ? FLOW_BLIND_CAP / FLOW_BYTES_PER_KBIT : 0;
    terminal_set_cap(terminal, request.cap_kbit >= 0          ? request.cap_kbit
                               : environment_is_multiplexed() ? blind_kbit
                                                              : 0);
    if (request.cap_kbit < 0 && environment_is_remote())
        terminal->flow.silent_cap = FLOW_BLIND_CAP;

    text_append(terminal->greeting, sizeof terminal->greeting, "%s%s%s", curses->enter,
                curses->modern ? PASTE_ON : "", curses->modern && request.mouse ? MOUSE_ON : "");
    text_append(terminal->farewell, sizeof terminal->farewell, "%s%s",
                curses->modern ? MODES_OFF : "", curses->leave);
}

static bool set_up(struct terminal *terminal, struct terminal_request request,
                   struct error *error) {
    if (!signals_catch_terminal(error) || !tty_open(terminal->farewell, error))
        return false;
    terminal->screen = curses_screen_open(&terminal->curses, error);
    if (!terminal->screen)
        return false;
    const struct window window = environment_window(tty_file());
    if (request.record &&
        !cast_open(&terminal->cast, request.record, window.columns, window.rows, error))
        return false;
    learn_from_environment(terminal, request);
    terminal->opened = clock_now();
    terminal->bytes_per_estimate = 1;
    cast_output(&terminal->cast, 0, terminal->curses.enter, strlen(terminal->curses.enter));
    enter(terminal);
    return true;
}

struct terminal *terminal_open(struct terminal_request request, struct error *error) {
    struct terminal *terminal = calloc(1, sizeof *terminal);
    if (!terminal) {
        error_set(error, ERROR_FAILURE, "out of memory");
        return NULL;
    }
    if (set_up(terminal, request, error))
        return terminal;
    terminal_close(terminal, &(struct error){0});
    return NULL;
}

bool terminal_close(struct terminal *terminal, struct error *error) {
    leave(terminal);
    tty_close();
    cast_output(&terminal->cast, clock_now() - terminal->opened, terminal->curses.leave,
                strlen(terminal->curses.leave));
    const bool recorded = cast_close(&terminal->cast, error);
    curses_screen_close(terminal->screen);
    cell_grid_free(&terminal->shown);
    delta_free(&terminal->delta);
    bytes_free(&terminal->update);
    bytes_free(&terminal->outgoing);
    free(terminal);
    return recorded;
}

const struct terminal_facts *terminal_facts(const struct terminal *terminal) {
    return &terminal->facts;
}

void terminal_set_cap(struct terminal *terminal, double kbit) {
    terminal->facts.cap_kbit = kbit;
    terminal->flow.cap = kbit > 0 ? kbit * FLOW_BYTES_PER_KBIT : INFINITY;
    terminal->flow.silent_cap = INFINITY;
    terminal->flow.cap_allows_at = 0;
}

static void attend_to_signals(struct terminal *terminal) {
    signals_drain();
    if (signals_take(SIGTSTP)) {
        leave(terminal);
        signals_default_action(SIGTSTP);
        signals_pretend(SIGCONT);
    }
    /* Also after SIGSTOP, when the shell has put the terminal in its own mode. */
    if (signals_take(SIGCONT) && !signals_ending())
        enter(terminal);
    if (signals_take(SIGWINCH))
        terminal_start_afresh(terminal);
}

void terminal_wait(struct terminal *terminal, double until) {
    const bool has_input = terminal->unread_next < terminal->unread_end ||
                           terminal->decoded_next < terminal->decoded_end;
    poll_until(has_input ? 0 : fmin(until, input_escape_due(&terminal->decoder)), signals_file());
    attend_to_signals(terminal);
}

/* The keys that the terminal's driver would act on if it were not in raw mode, and Ctrl-L. */
static bool take_control_key(int key) {
    const int number = key == PRESS_CTRL_C           ? SIGINT
                       : key == PRESS_CTRL_Z         ? SIGTSTP
                       : key == PRESS_CTRL_BACKSLASH ? SIGQUIT
                       : key == PRESS_CTRL_L         ? SIGWINCH
                                                     : 0;
    if (number)
        signals_pretend(number);
    return number != 0;
}

static void take_reply(struct terminal *terminal, const struct input *reply) {
    struct terminal_facts *facts = &terminal->facts;
    if (reply->kind == INPUT_ACKNOWLEDGEMENT) {
        flow_acknowledged(&terminal->flow, clock_now());
        facts->round_trip = terminal->flow.round_trip;
        return;
    }
    if (reply->kind == INPUT_VERSION && facts->colors < COLORS_TRUE) {
        /* The first acknowledgement is right behind, and lets this one be acknowledged too. */
        terminal->wants_color_query = true;
    } else if (reply->kind == INPUT_DIRECT_COLOR) {
        facts->colors = COLORS_TRUE;
    } else if (reply->kind == INPUT_BACKGROUND) {
        facts->background = reply->background;
    } else if (reply->kind == INPUT_CELL_ASPECT) {
        facts->cell_aspect = clamp_float(reply->cell_aspect, 1, 4);
    }
    facts->changes++;
}

bool terminal_read(struct terminal *terminal, struct input *input) {
    while (next_input(terminal, input)) {
        if (input->kind != INPUT_KEY && input->kind != INPUT_MOUSE) {
            take_reply(terminal, input);
        } else if (input->kind == INPUT_MOUSE || !take_control_key(input->key)) {
            flow_heard_input(&terminal->flow, clock_now());
            return true;
        }
    }
    if (terminal->wants_color_query && terminal->flow.answers) {
        terminal->wants_color_query = false;
        terminal_send(terminal, DIRECT_COLOR_QUERY);
    }
    if (tty_is_gone())
        signals_pretend(SIGHUP);
    return false;
}
