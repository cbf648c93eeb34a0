/* Decodes what a terminal sends: keys, mouse reports and replies. A sequence may be split at any
 * byte; pasted text and unknown sequences are dropped whole. ncurses' own decoder misses mouse
 * reports under tmux, knows one form of the arrows, and blocks on a lone Esc. */
#ifndef KINETTY_TERM_INPUT_H
#define KINETTY_TERM_INPUT_H

#include "kinetty/base/keyboard.h"

enum input_kind {
    INPUT_KEY,
    INPUT_MOUSE,
    INPUT_ACKNOWLEDGEMENT, /* the reply to CSI 5 n */
    INPUT_REPLY,           /* to any other query */
};

enum { INPUT_SEQUENCE_SIZE = 64, INPUT_MAX_AT_ONCE = 2, INPUT_MAX_NUMBERS = 4 };

struct input {
    enum input_kind kind;
    int key;
    struct mouse_report mouse;
    char reply[INPUT_SEQUENCE_SIZE]; /* without the Esc before it or a string's terminator */
};

/* Start from {0}. */
struct input_decoder {
    int state;
    char sequence[INPUT_SEQUENCE_SIZE];
    size_t length;
    bool pasting;
    bool escape_reported;
    double last_byte_time;
};

/* Returns how many inputs this byte completes. Times are in seconds. */
size_t input_feed(struct input_decoder *decoder, uint8_t byte, double now,
                  struct input inputs[INPUT_MAX_AT_ONCE]);

/* The first numbers between a sequence's semicolons, with 0 for any that are missing. */
void input_read_numbers(const char *sequence, int numbers[INPUT_MAX_NUMBERS]);

/* When a lone Esc is to be taken for the key; infinite if none is pending. */
double input_escape_due(const struct input_decoder *decoder);

/* True, once, when that time has passed. */
bool input_take_escape(struct input_decoder *decoder, double now);

#endif
