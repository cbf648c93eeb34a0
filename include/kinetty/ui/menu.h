/* A list over the picture to choose one line from, in sections. */
#ifndef KINETTY_UI_MENU_H
#define KINETTY_UI_MENU_H

#include "kinetty/ui/chrome.h"
#include "kinetty/ui/page.h"

struct menu_item {
    const char *label, *help;
    const char *section, *section_help; /* NULL unless it begins one */
    const char *name;                   /* what it stands for, to whoever filled the menu */
    size_t index;
};

/* Start from {0}. It is open while it has items. */
struct menu {
    ARRAY(struct menu_item) items;
    struct arena text; /* for that of the items, if they need it */
    size_t chosen;
    struct page page;
};

static inline bool menu_is_open(const struct menu *menu) {
    return menu->items.count > 0;
}

void menu_close(struct menu *menu);

enum menu_result {
    MENU_IGNORED, /* the key keeps its usual meaning */
    MENU_HANDLED,
    MENU_PICKED, /* the chosen item */
    MENU_DISMISSED,
};

enum menu_result menu_key(struct menu *menu, int key);
enum menu_result menu_mouse(struct menu *menu, struct mouse_report report);

/* Returns the part of the area that it covers. */
struct cell_box menu_draw(struct cell_grid *grid, struct cell_box area, struct menu *menu,
                          struct theme theme);

#endif
