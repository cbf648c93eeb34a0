/* ncurses turns cells into the bytes that this terminal needs. It writes them to a file in memory
 * and never to the terminal, because it cannot write without blocking or tell us how much it has
 * written. ncurses' state is global, so there is one of these at a time. */
#ifndef KINETTY_TERM_CURSES_SCREEN_H
#define KINETTY_TERM_CURSES_SCREEN_H

#include "kinetty/base/bytes.h"
#include "kinetty/base/error.h"
#include "kinetty/render/cells.h"

enum { CURSES_SEQUENCE_SIZE = 192 };

struct curses_facts {
    enum color_depth listed_colors; /* what terminfo says of the terminal */
    enum color_depth most_colors;   /* what ncurses can be made to send */
    bool unicode, sextants;
    bool modern; /* it will ignore a query or a mode that it does not know */
    char enter[CURSES_SEQUENCE_SIZE], leave[CURSES_SEQUENCE_SIZE];
};

struct curses_screen;

struct curses_screen *curses_screen_open(struct curses_facts *facts, struct error *error);
void curses_screen_close(struct curses_screen *screen);

/* Makes the screen blank; the next update begins by clearing the terminal. */
bool curses_screen_reset(struct curses_screen *screen, int columns, int rows);

/* Appends the bytes that make the terminal show the grid, which has the screen's size. */
void curses_screen_update(struct curses_screen *screen, const struct cell_grid *grid,
                          byte_array *out);

#endif
