/* The real program on a pty, seen through libvterm, over a link that can be made slow. Like sshd,
 * the link takes output off the pty at once, so the program feels no back-pressure. */
#ifndef KINETTY_TESTS_TERMINAL_H
#define KINETTY_TESTS_TERMINAL_H

#include "kinetty/base/keyboard.h"

#define UP "\033[A"
#define DOWN "\033[B"
#define RIGHT "\033[C"
#define LEFT "\033[D"

struct screen_setup {
    const char *arguments;   /* for sh */
    const char *environment; /* for env(1), over TERM=xterm-256color LANG=C.UTF-8 */
    int columns, rows;       /* 0 for 120x40 */
    double kbit, round_trip; /* 0 for no limit and no delay; seconds */
    bool mute;               /* it answers no query */
    const char *model;       /* whose replies it gives: see terminal_models.h */
    const char *wrapper;     /* a command to start the program under, such as ssh or tmux */
    const char *folder;      /* to start in; NULL for this one */
};

struct screen;

struct screen_cell {
    uint32_t glyph;
    int foreground, background; /* -1 for the default, an index, or SCREEN_RGB | 0xRRGGBB */
};

enum { SCREEN_RGB = 1 << 24, SCREEN_STOPPED = -1 };

struct screen_counts {
    size_t bytes, frames; /* delivered; a frame ends synchronised output */
};

struct screen *screen_start(struct screen_setup setup);
void screen_close(struct screen *screen);

void screen_type(struct screen *screen, const char *bytes);

/* Columns and rows count from 0. */
void screen_mouse(struct screen *screen, enum mouse_action action, enum mouse_button button,
                  int column, int row);
void screen_resize(struct screen *screen, int columns, int rows);
void screen_signal(struct screen *screen, int number);
void screen_set_kbit(struct screen *screen, double kbit);
void screen_hang_up(struct screen *screen);

/* Nothing moves between these calls. The waits fail the test if they take unreasonably long. */
void screen_run_for(struct screen *screen, double seconds);
void screen_wait_for(struct screen *screen, const char *text);
void screen_wait_without(struct screen *screen, const char *text);
void screen_wait_for_silence(struct screen *screen, double seconds);

/* Until the program stops (SCREEN_STOPPED) or ends (its status as a shell gives it), and all that
 * it wrote has arrived. */
int screen_wait_for_status(struct screen *screen);

/* Rows in UTF-8, each ended by a newline; valid until the next call. */
const char *screen_text(struct screen *screen);
struct screen_cell screen_cell(const struct screen *screen, int column, int row);
struct screen_counts screen_counts(const struct screen *screen);

/* Only for a model that has images, at the size that it started with. */
const struct image_decoder *screen_images(const struct screen *screen);

bool screen_reports_mouse(const struct screen *screen);

/* Changes if a cell in the top left `columns` by `rows` does. */
uint64_t screen_fingerprint(const struct screen *screen, int columns, int rows);

/* Of the program so far; Linux only, elsewhere 0. */
double screen_processor_seconds(const struct screen *screen);
double screen_megabytes(const struct screen *screen);

/* Echo, cursor, main screen, no mouse, and nothing waiting to be typed at the prompt. */
void screen_assert_restored(struct screen *screen);

/* Types q, and requires status 0 and a restored terminal. Then closes the screen. */
void screen_quit(struct screen *screen);

#endif
