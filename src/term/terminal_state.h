/* Shared by terminal.c (modes, signals and input), terminal_facts.c and terminal_frames.c. */
#ifndef KINETTY_TERM_TERMINAL_STATE_H
#define KINETTY_TERM_TERMINAL_STATE_H

#include "curses_screen.h"
#include "images.h"
#include "kinetty/formats/cast.h"
#include "kinetty/term/delta.h"
#include "kinetty/term/environment.h"
#include "kinetty/term/flow_control.h"
#include "kinetty/term/terminal.h"
#include "resolution.h"

enum { TERMINAL_READ_SIZE = 1024 };

struct terminal {
    struct terminal_facts facts;
    struct curses_facts curses;
    struct curses_screen *screen;
    char entry_sequence[2 * CURSES_SEQUENCE_SIZE], exit_sequence[2 * CURSES_SEQUENCE_SIZE];
    bool entered, records;

    struct window window;
    struct identity identity;
    bool asked_further;

    struct input_decoder decoder;
    uint8_t unread[TERMINAL_READ_SIZE];
    size_t unread_next, unread_end;
    struct input decoded[INPUT_MAX_AT_ONCE];
    size_t decoded_next, decoded_end;

    struct flow flow;
    struct cell_grid shown; /* empty if memory ran out */
    struct delta delta;
    double bytes_per_estimate;
    struct images images;
    struct resolution resolution;
    byte_array pieces, update, outgoing;

    struct cast cast;
    double opened;
};

/* Sends control sequences, with a query behind them if flow control wants one. */
void terminal_send(struct terminal *terminal, const char *text);

/* Brings the facts up to date with the window, the replies and the link. */
void terminal_update_facts(struct terminal *terminal);

/* Takes the terminal's present size, and forgets what it shows. */
void terminal_reset_screen(struct terminal *terminal);

#endif
