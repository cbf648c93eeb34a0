/* The terminal device: raw mode, writing without blocking, and putting everything back even after a
 * crash. A signal handler needs its state, so there is one per process. */
#ifndef KINETTY_TERM_TTY_H
#define KINETTY_TERM_TTY_H

#include "kinetty/base/error.h"

/* Opens the terminal behind standard output; keys come from it even if standard input is a pipe.
 * `exit_sequence` is what a crash sends to restore the screen; it must outlive tty_close. */
bool tty_open(const char *exit_sequence, struct error *error);
void tty_close(void);

/* What a crash sends before the exit sequence, from now on. It must be a constant. */
void tty_set_crash_prefix(const char *sequence);

int tty_file(void);
void tty_enter_raw_mode(void);
void tty_restore_mode(void);

/* True once a read or a write has shown that the terminal is gone. */
bool tty_is_gone(void);

/* Queues the bytes, and writes what the terminal takes at once. */
void tty_send(const char *bytes, size_t size);
void tty_flush(void);
bool tty_has_backlog(void);

/* Returns how many bytes were waiting, up to `size`. */
size_t tty_read(uint8_t *bytes, size_t size);

#endif
