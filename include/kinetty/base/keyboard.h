/* Keys and mouse reports, as the terminal layer hands them to the user interface. */
#ifndef KINETTY_BASE_KEYBOARD_H
#define KINETTY_BASE_KEYBOARD_H

#include "kinetty/base/common.h"

/* A key is its ASCII code or one of these; PRESS_SHIFT may be added to an arrow or to Tab. */
enum {
    PRESS_CTRL_C = 0x03,
    PRESS_TAB = '\t',
    PRESS_CTRL_L = 0x0c,
    PRESS_ENTER = '\r',
    PRESS_CTRL_Z = 0x1a,
    PRESS_ESCAPE = 0x1b,
    PRESS_CTRL_BACKSLASH = 0x1c,
    PRESS_BACKSPACE = 0x7f,
    PRESS_UP = 0x100,
    PRESS_DOWN,
    PRESS_RIGHT,
    PRESS_LEFT,
    PRESS_HOME,
    PRESS_END,
    PRESS_OTHER, /* a key that has no name here */
    PRESS_SHIFT = 0x200,
};

enum mouse_button { MOUSE_LEFT, MOUSE_MIDDLE, MOUSE_RIGHT };
enum mouse_action { MOUSE_PRESS, MOUSE_DRAG, MOUSE_RELEASE, MOUSE_WHEEL_UP, MOUSE_WHEEL_DOWN };

struct mouse_report {
    enum mouse_action action;
    enum mouse_button button;
    int column, row; /* from 0 */
    bool control;
};

#endif
