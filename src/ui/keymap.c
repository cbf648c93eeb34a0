#include "kinetty/ui/keymap.h"

#include "kinetty/base/text.h"

#include <string.h>

#define ARROWS(with) \
    PRESS_LEFT | (with), PRESS_DOWN | (with), PRESS_UP | (with), PRESS_RIGHT | (with)

const struct key_binding keymap[] = {
    {ACTION_ROTATE, "arrows hjkl", "rotate", {ARROWS(0), 'h', 'j', 'k', 'l'}},
    {ACTION_PAN, "Shift+those", "pan", {ARROWS(PRESS_SHIFT), 'H', 'J', 'K', 'L'}},
    {ACTION_ZOOM, "+ - wheel", "zoom", {'-', '+', '_', '='}},
    {ACTION_RESET_CAMERA, "0", "reset the camera", {'0'}},
    {ACTION_ORBIT, "o", "orbit on or off", {'o'}},
    {ACTION_PROJECTION, "v", "perspective or not", {'v'}},
    {ACTION_LOOK_ALONG, "x y z", "look along an axis", {'x', 'y', 'z'}},
    {ACTION_GLYPHS, "g", "next glyphs", {'g'}},
    {ACTION_PALETTE, "c", "next palette", {'c'}},
    {ACTION_BANDWIDTH, "b", "next bandwidth cap", {'b'}},
    {ACTION_HUD, "i", "more metrics, or none", {'i'}},
    {ACTION_SEEK, "< >", "in view: frames", {'<', '>'}},
    {ACTION_SEEK_END, "Home End", "in view: first, newest", {PRESS_HOME, PRESS_END}},
    {ACTION_WHERE, "/", "in view: type a --where", {'/'}},
    {ACTION_SLAB, "{ }", "move the slab", {'{', '}'}},
    {ACTION_HELP, "?", "this help", {'?'}},
    {ACTION_PLOT, "f F", "plot a metric, the next", {'F', 'f'}},
    {ACTION_MENU, "m", "menu of all scenes", {'m'}},
    {ACTION_SCENE, "1-9", "scene", {'1', '2', '3', '4', '5', '6', '7', '8', '9'}},
    {ACTION_NEXT_SCENE, "Tab", "next scene", {PRESS_TAB | PRESS_SHIFT, PRESS_TAB}},
    {ACTION_PRESET, "p P", "next, previous preset", {'P', 'p'}},
    {ACTION_PAUSE, "Space", "pause", {' '}},
    {ACTION_STEP, ".", "one step", {'.'}},
    {ACTION_STAGE, "n", "in a grid: next stage", {'n'}},
    {ACTION_REWIND, ", Backspace", "back a step, a second", {',', PRESS_BACKSPACE}},
    {ACTION_RESTART, "r R", "restart, from scratch", {'r', 'R'}},
    {ACTION_UNDO, "u", "undo", {'u'}},
    {ACTION_SAVE, "S", "save", {'S'}},
    {ACTION_SPEED, "[ ]", "slower, faster", {'[', ']'}},
    {ACTION_PANEL, "e", "edit the parameters", {'e'}},
    {ACTION_NEXT_TOOL, "t", "next tool", {'T', 't'}},
    {ACTION_USE_TOOL, "Enter", "use the tool", {PRESS_ENTER}},
    {ACTION_MOVE_CURSOR, "wasd", "move its cursor", {'a', 's', 'w', 'd'}},
    {ACTION_QUIT, "q Ctrl-C", "quit", {'q', 'Q'}},
};

const size_t keymap_count = COUNT_OF(keymap);

int binding_labeled_key(const struct key_binding *binding) {
    static const struct {
        const char *word;
        int key;
    } named[] = {{"Space", ' '}, {"Tab", PRESS_TAB}, {"Enter", PRESS_ENTER}};
    const char *label = binding->label;
    const int row = name_list_find(NAME_LIST(named, COUNT_OF(named)), label);
    return row >= 0 ? named[row].key : strcspn(label, " ") == 1 ? label[0] : 0;
}

struct intent keymap_lookup(int key) {
    for (size_t row = 0; row < keymap_count; row++)
        for (int variant = 0; variant < BINDING_MAX_KEYS && keymap[row].keys[variant]; variant++)
            if (keymap[row].keys[variant] == key)
                return (struct intent){keymap[row].action, variant};
    return (struct intent){ACTION_NONE, 0};
}
