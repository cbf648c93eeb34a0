/* What each key means. The same table fills the help overlay. */
#ifndef KINETTY_UI_KEYMAP_H
#define KINETTY_UI_KEYMAP_H

#include "kinetty/base/keyboard.h"

enum action {
    ACTION_NONE,
    ACTION_ROTATE,
    ACTION_PAN,
    ACTION_ZOOM,
    ACTION_RESET_CAMERA,
    ACTION_ORBIT,
    ACTION_PROJECTION,
    ACTION_LOOK_ALONG,
    ACTION_GLYPHS,
    ACTION_PALETTE,
    ACTION_BANDWIDTH,
    ACTION_HUD,
    ACTION_HELP,
    ACTION_MENU,
    ACTION_PLOT,
    ACTION_SCENE,
    ACTION_NEXT_SCENE,
    ACTION_PRESET,
    ACTION_PAUSE,
    ACTION_STEP,
    ACTION_STAGE,
    ACTION_SLAB,
    ACTION_REWIND,
    ACTION_RESTART,
    ACTION_UNDO,
    ACTION_SAVE,
    ACTION_SPEED,
    ACTION_PANEL,
    ACTION_NEXT_TOOL,
    ACTION_USE_TOOL,
    ACTION_MOVE_CURSOR,
    ACTION_SEEK,
    ACTION_SEEK_END,
    ACTION_WHERE,
    ACTION_QUIT,
};

enum { BINDING_MAX_KEYS = 10 };

struct key_binding {
    enum action action;
    const char *label, *help;
    int keys[BINDING_MAX_KEYS]; /* pairs go back, forth; fours go left, down, up, right */
};

extern const struct key_binding keymap[];
extern const size_t keymap_count;

/* The first of its keys that its label names, or 0. */
int binding_labeled_key(const struct key_binding *binding);

/* A key's meaning: the action, and which of its keys it was. */
struct intent {
    enum action action;
    int variant;
};

struct intent keymap_lookup(int key);

/* -1 or 1, for an action with a pair of keys. */
static inline int intent_sign(struct intent intent) {
    return intent.variant % 2 ? 1 : -1;
}

/* -1, 0 or 1, for an action with four keys. */
static inline int intent_right(struct intent intent) {
    return (intent.variant % 4 == 3) - (intent.variant % 4 == 0);
}

static inline int intent_up(struct intent intent) {
    return (intent.variant % 4 == 2) - (intent.variant % 4 == 1);
}

#endif
