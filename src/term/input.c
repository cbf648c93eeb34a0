#include "kinetty/term/input.h"

#include "kinetty/base/text.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum state { GROUND, ESCAPE, CSI, SS3, CONSOLE_KEY, OLD_MOUSE, STRING, STRING_ESCAPE };
enum { BELL = 0x07, PASTE_BEGIN = 200, PASTE_END = 201, LARGEST_NUMBER = 99999 };

/* Esc is reported quickly, but the rest of a sequence is still accepted long after it. */
static const double ESCAPE_SECONDS = 0.08, SEQUENCE_TIMEOUT_SECONDS = 1;

static size_t key(int code, struct input *input) {
    *input = (struct input){.kind = INPUT_KEY, .key = code};
    return 1;
}

static void begin(struct input_decoder *decoder, enum state state) {
    decoder->state = (int)state;
    decoder->length = 0;
    decoder->sequence[0] = '\0';
    decoder->escape_reported = false;
}

static void collect(struct input_decoder *decoder, uint8_t byte) {
    if (decoder->length + 1 < INPUT_SEQUENCE_SIZE) {
        decoder->sequence[decoder->length++] = (char)byte;
        decoder->sequence[decoder->length] = '\0';
    }
}

void input_read_numbers(const char *sequence, int numbers[INPUT_MAX_NUMBERS]) {
    memset(numbers, 0, INPUT_MAX_NUMBERS * sizeof *numbers);
    for (int i = 0; *sequence && i < INPUT_MAX_NUMBERS; sequence++) {
        if (*sequence == ';')
            i++;
        else if (isdigit((unsigned char)*sequence))
            numbers[i] = min_int(numbers[i] * 10 + *sequence - '0', LARGEST_NUMBER);
    }
}

static size_t mouse(int code, int column, int row, bool released, struct input *input) {
    enum { BUTTON_BITS = 3, NO_BUTTON = 3, CONTROL = 16, MOVED = 32, WHEEL = 64, EXTRA = 128 };
    const int button = code & BUTTON_BITS;
    if (code < 0 || code >= EXTRA || (code & WHEEL && (button > 1 || released)) ||
        (code & MOVED && button == NO_BUTTON))
        return 0;
    enum mouse_action action = code & MOVED ? MOUSE_DRAG : MOUSE_PRESS;
    if (code & WHEEL)
        action = button == 0 ? MOUSE_WHEEL_UP : MOUSE_WHEEL_DOWN;
    else if (released || button == NO_BUTTON)
        action = MOUSE_RELEASE;
    *input = (struct input){.kind = INPUT_MOUSE,
                            .mouse = {action, (enum mouse_button)(button % NO_BUTTON),
                                      max_int(column - 1, 0), max_int(row - 1, 0), code & CONTROL}};
    return 1;
}

/* xterm adds 1 + the modifiers as a number; rxvt writes a shifted arrow in lower case. */
static size_t cursor_key(uint8_t final, int modifiers, struct input *input) {
    const int shift = modifiers > 0 && (modifiers - 1) & 1 ? PRESS_SHIFT : 0;
    if (final >= 'A' && final <= 'D')
        return key((PRESS_UP + final - 'A') | shift, input);
    if (final >= 'a' && final <= 'd')
        return key((PRESS_UP + final - 'a') | PRESS_SHIFT, input);
    if (final == 'Z')
        return key(PRESS_TAB | PRESS_SHIFT, input);
    if (final == 'H' || final == 'F')
        return key(final == 'H' ? PRESS_HOME : PRESS_END, input);
    return strchr("~PQRS", final) ? key(PRESS_OTHER, input) : 0;
}

static size_t finish_csi(struct input_decoder *decoder, uint8_t final, struct input *input) {
    const char first = decoder->sequence[0];
    if (first == '?' || first == '>' || final == 't') {
        *input = (struct input){.kind = INPUT_REPLY};
        text_append(input->reply, sizeof input->reply, "[%s%c", decoder->sequence, final);
        decoder->state = GROUND;
        return 1;
    }
    int numbers[INPUT_MAX_NUMBERS];
    input_read_numbers(decoder->sequence, numbers);
    begin(decoder, !first && final == 'M'   ? OLD_MOUSE
                   : !first && final == '[' ? CONSOLE_KEY
                                            : GROUND);
    if (first == '<' && (final == 'M' || final == 'm'))
        return mouse(numbers[0], numbers[1], numbers[2], final == 'm', input);
    if (first && !isdigit((unsigned char)first))
        return 0;
    if (final == '~' && (numbers[0] == PASTE_BEGIN || numbers[0] == PASTE_END)) {
        decoder->pasting = numbers[0] == PASTE_BEGIN;
        return 0;
    }
    /* Home and End are 1 and 4 on the console and in tmux, and 7 and 8 in rxvt. */
    if (final == '~' && (numbers[0] == 1 || numbers[0] == 7))
        return key(PRESS_HOME, input);
    if (final == '~' && (numbers[0] == 4 || numbers[0] == 8))
        return key(PRESS_END, input);
    if (final == 'n') {
        *input = (struct input){.kind = INPUT_ACKNOWLEDGEMENT};
        return 1;
    }
    return numbers[0] <= 1 || final == '~' ? cursor_key(final, numbers[1], input) : 0;
}

static size_t finish_string(struct input_decoder *decoder, struct input *input) {
    *input = (struct input){.kind = INPUT_REPLY};
    memcpy(input->reply, decoder->sequence, decoder->length);
    decoder->state = GROUND;
    return 1;
}

static size_t in_ground(struct input_decoder *decoder, uint8_t byte, struct input *input) {
    begin(decoder, byte == PRESS_ESCAPE ? ESCAPE : GROUND);
    if (byte == PRESS_ESCAPE || (byte & 0xc0) == 0x80)
        return 0;
    return key(byte >= 0x80   ? PRESS_OTHER
               : byte == '\n' ? PRESS_ENTER
               : byte == '\b' ? PRESS_BACKSPACE
                              : byte,
               input);
}

static size_t in_escape(struct input_decoder *decoder, uint8_t byte, struct input *inputs) {
    if (byte == '[' || byte == 'O') {
        begin(decoder, byte == '[' ? CSI : SS3);
        return 0;
    }
    if (byte && strchr("]P_^X", byte)) {
        begin(decoder, STRING);
        collect(decoder, byte);
        return 0;
    }
    const size_t count = decoder->escape_reported ? 0 : key(PRESS_ESCAPE, inputs);
    return count + in_ground(decoder, byte, inputs + count);
}

static size_t in_parameters(struct input_decoder *decoder, uint8_t byte, struct input *input) {
    if (byte < ' ' || byte > '~')
        return in_ground(decoder, byte, input);
    if (byte < '@') {
        collect(decoder, byte);
        return 0;
    }
    if (decoder->state == CSI)
        return finish_csi(decoder, byte, input);
    const int modifiers = decoder->length ? decoder->sequence[decoder->length - 1] - '0' : 0;
    decoder->state = GROUND;
    return byte == 'M' ? key(PRESS_ENTER, input) : cursor_key(byte, modifiers, input);
}

static size_t in_string(struct input_decoder *decoder, uint8_t byte, struct input *input) {
    if (byte == BELL)
        return finish_string(decoder, input);
    /* No reply begins so: someone typed Esc, and then ] or P, and then this. */
    const bool typed = decoder->length == 1 && strchr("]P", decoder->sequence[0]) && islower(byte);
    if (byte == PRESS_ESCAPE)
        decoder->state = STRING_ESCAPE;
    else if (typed || byte == PRESS_CTRL_C)
        return in_ground(decoder, byte, input);
    else
        collect(decoder, byte);
    return 0;
}

static size_t in_old_mouse(struct input_decoder *decoder, uint8_t byte, struct input *input) {
    collect(decoder, byte);
    if (decoder->length < 3)
        return 0;
    const uint8_t *bytes = (const uint8_t *)decoder->sequence;
    decoder->state = GROUND;
    return mouse(bytes[0] - ' ', bytes[1] - ' ', bytes[2] - ' ', false, input);
}

static size_t advance(struct input_decoder *decoder, uint8_t byte, struct input *inputs) {
    switch ((enum state)decoder->state) {
    case ESCAPE:
        return in_escape(decoder, byte, inputs);
    case CSI:
    case SS3:
        return in_parameters(decoder, byte, inputs);
    case CONSOLE_KEY:
        decoder->state = GROUND;
        return key(PRESS_OTHER, inputs);
    case OLD_MOUSE:
        return in_old_mouse(decoder, byte, inputs);
    case STRING:
        return in_string(decoder, byte, inputs);
    case STRING_ESCAPE:
        return byte == '\\' ? finish_string(decoder, inputs) : in_escape(decoder, byte, inputs);
    default:
        return in_ground(decoder, byte, inputs);
    }
}

size_t input_feed(struct input_decoder *decoder, uint8_t byte, double now,
                  struct input inputs[INPUT_MAX_AT_ONCE]) {
    if (now - decoder->last_byte_time > SEQUENCE_TIMEOUT_SECONDS)
        *decoder = (struct input_decoder){0};
    decoder->last_byte_time = now;
    const size_t count = advance(decoder, byte, inputs);
    const bool typed = count > 0 && (inputs[0].kind == INPUT_KEY || inputs[0].kind == INPUT_MOUSE);
    return typed && decoder->pasting ? 0 : count;
}

double input_escape_due(const struct input_decoder *decoder) {
    const bool pending = decoder->state == ESCAPE && !decoder->escape_reported && !decoder->pasting;
    return pending ? decoder->last_byte_time + ESCAPE_SECONDS : INFINITY;
}

bool input_take_escape(struct input_decoder *decoder, double now) {
    if (now < input_escape_due(decoder))
        return false;
    decoder->escape_reported = true;
    return true;
}
