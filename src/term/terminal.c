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

static const char ATTRIBUTES_QUERY[] = "\033[c";

static const double MAX_EXIT_SECONDS = 0.85;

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
    tty_send(terminal->entry_sequence, strlen(terminal->entry_sequence));
    terminal_send(terminal, terminal->curses.modern ? IDENTITY_FIRST_QUERIES : "");
    terminal_reset_screen(terminal);
}

/* Whatever the terminal sends before its last reply is ours, and must not reach the shell. */
static void leave(struct terminal *terminal) {
    if (!terminal->entered)
        return;
    images_remove(&terminal->images, &terminal->outgoing);
    /* After a SIGCONT the count of acknowledgements may be off, but this reply is surely the last.
     */
    bool awaits_attributes = terminal->flow.answers && terminal->identity.has_model;
    terminal_send(terminal, terminal->exit_sequence);
    if (awaits_attributes)
        tty_send(ATTRIBUTES_QUERY, strlen(ATTRIBUTES_QUERY));
    const double deadline = clock_now() + MAX_EXIT_SECONDS;
    while (!tty_is_gone() && clock_now() < deadline &&
           (tty_has_backlog() || awaits_attributes ||
            flow_expects_replies(&terminal->flow, clock_now()))) {
        poll_until(fmin(deadline, clock_now() + 0.05), -1);
        for (struct input input; clock_now() < deadline && next_input(terminal, &input);) {
            if (input.kind == INPUT_ACKNOWLEDGEMENT)
                flow_acknowledged(&terminal->flow, clock_now());
            else if (input.kind == INPUT_REPLY && text_starts_with(input.reply, "[?"))
                awaits_attributes = false;
        }
    }
    tty_restore_mode();
    terminal->entered = false;
}

static void compose_sequences(struct terminal *terminal, struct terminal_request request) {
    const struct curses_facts *curses = &terminal->curses;
    text_append(terminal->entry_sequence, sizeof terminal->entry_sequence, "%s%s%s", curses->enter,
                curses->modern ? PASTE_ON : "", curses->modern && request.mouse ? MOUSE_ON : "");
    text_append(terminal->exit_sequence, sizeof terminal->exit_sequence, "%s%s",
                curses->modern ? MODES_OFF : "", curses->leave);
}

static bool set_up(struct terminal *terminal, struct terminal_request request,
                   struct error *error) {
    if (!signals_catch_terminal(error) || !tty_open(terminal->exit_sequence, error))
        return false;
    terminal->screen = curses_screen_open(&terminal->curses, error);
    if (!terminal->screen)
        return false;
    const struct window window = environment_window(tty_file());
    if (request.record &&
        !cast_open(&terminal->cast, request.record, window.columns, window.rows, error))
        return false;
    compose_sequences(terminal, request);
    terminal->window = window;
    terminal->records = request.record != NULL;
    terminal->flow.remote = environment_is_remote();
    if (request.cap_kbit >= 0)
        terminal_set_cap(terminal, request.cap_kbit);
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
    images_free(&terminal->images);
    ARRAY_FREE(&terminal->pieces);
    ARRAY_FREE(&terminal->update);
    ARRAY_FREE(&terminal->outgoing);
    free(terminal);
    return recorded;
}

static void handle_signals(struct terminal *terminal) {
    signals_drain();
    if (signals_take(SIGTSTP)) {
        leave(terminal);
        signals_default_action(SIGTSTP);
        signals_inject(SIGCONT);
    }
    /* Also after SIGSTOP, when the shell has put the terminal in its own mode. */
    if (signals_take(SIGCONT) && !signals_ending())
        enter(terminal);
    if (signals_take(SIGWINCH)) {
        terminal_reset_screen(terminal);
        if (terminal->identity.has_model) /* the font may have changed */
            terminal_send(terminal, IDENTITY_SIZE_QUERIES);
    }
}

void terminal_wait(struct terminal *terminal, double until) {
    const bool has_input = terminal->unread_next < terminal->unread_end ||
                           terminal->decoded_next < terminal->decoded_end;
    poll_until(has_input ? 0 : fmin(until, input_escape_due(&terminal->decoder)), signals_file());
    handle_signals(terminal);
}

/* The keys that the terminal's driver would act on if it were not in raw mode, and Ctrl-L. */
static bool take_control_key(int key) {
    const int number = key == PRESS_CTRL_C           ? SIGINT
                       : key == PRESS_CTRL_Z         ? SIGTSTP
                       : key == PRESS_CTRL_BACKSLASH ? SIGQUIT
                       : key == PRESS_CTRL_L         ? SIGWINCH
                                                     : 0;
    if (number)
        signals_inject(number);
    return number != 0;
}

static void ask_further(struct terminal *terminal) {
    char queries[IDENTITY_QUERIES_SIZE];
    identity_further_queries(&terminal->identity, queries);
    if (*queries)
        terminal_send(terminal, queries);
    terminal->asked_further = true;
}

bool terminal_read(struct terminal *terminal, struct input *input) {
    while (next_input(terminal, input)) {
        if (input->kind == INPUT_REPLY) {
            identity_learn(&terminal->identity, input->reply, terminal->window.columns,
                           terminal->window.rows);
        } else if (input->kind == INPUT_ACKNOWLEDGEMENT) {
            flow_acknowledged(&terminal->flow, clock_now());
        } else if (input->kind == INPUT_MOUSE || !take_control_key(input->key)) {
            flow_heard_input(&terminal->flow, clock_now());
            return true;
        }
    }
    /* Replies come in order, so the first acknowledgement ends the first round. */
    if (terminal->flow.answers && !terminal->asked_further)
        ask_further(terminal);
    terminal_update_facts(terminal);
    if (tty_is_gone())
        signals_inject(SIGHUP);
    return false;
}
