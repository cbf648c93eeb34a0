/* Signals become flags and a byte on a pipe, so that the main loop meets them in poll(). */
#ifndef KINETTY_TERM_SIGNALS_H
#define KINETTY_TERM_SIGNALS_H

#include "kinetty/base/error.h"

/* Catches every signal with which a user, a scheduler or a limit asks a program to end, but for
 * those that are ignored, as under nohup. */
bool signals_catch_endings(struct error *error);

/* If we are still there a quarter of a second after such a signal, or a second one comes, a handler
 * makes this call. NULL takes it back. */
void signals_when_overdue(void (*call)(void *), void *argument);

/* Also catches SIGWINCH, SIGTSTP and SIGCONT. Call it before ncurses can install its own. */
bool signals_catch_terminal(struct error *error);

/* Readable when a signal has come or signals_wake was called; -1 before either of the above. */
int signals_file(void);
void signals_drain(void);

/* Safe in any thread and in a handler. */
void signals_wake(void);

/* True once for each arrival. */
bool signals_take(int number);

/* The first signal that asked us to end, or 0. */
int signals_ending(void);

/* Acts as if that signal had come: raw mode turns Ctrl-C into a key, and a hang-up into POLLHUP. */
void signals_inject(int number);

/* Takes the signal's default action. Returns only from a stop, when we are continued. */
void signals_default_action(int number);

#endif
