/* Shared by terminal.c (modes, signals and input) and terminal_frames.c (output). */
#ifndef KINETTY_TERM_TERMINAL_STATE_H
#define KINETTY_TERM_TERMINAL_STATE_H

#include "curses_screen.h"
#include "kinetty/formats/cast.h"
#include "kinetty/term/delta.h"
#include "kinetty/term/flow.h"
#include "kinetty/term/terminal.h"

enum { TERMINAL_READ_SIZE = 1024 };

struct terminal {
    struct terminal_facts facts;
    struct curses_facts curses;
    struct curses_screen *screen;
    char greeting[2 * CURSES_SEQUENCE_SIZE], farewell[2 * CURSES_SEQUENCE_SIZE];
    bool entered, wants_color_query;

    struct input_decoder decoder;
    uint8_t unread[TERMINAL_READ_SIZE];
    size_t unread_next, unread_end;
    struct input decoded[INPUT_MAX_AT_ONCE];
    size_t decoded_next, decoded_end;

    struct flow flow;
    struct cell_grid shown; /* empty if memory ran out */
    struct delta delta;
    double bytes_per_estimate;
    struct bytes update, outgoing;

    struct cast cast;
    double opened;
};

/* Sends control sequences, with a query behind them if flow control wants one. */
void terminal_send(struct terminal *terminal, const char *text);

/* Takes the terminal's present size, and forgets what it shows. */
void terminal_start_afresh(struct terminal *terminal);

#endif
