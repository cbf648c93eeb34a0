/* The help over the picture: what the scene shows, and the keys. */
#ifndef KINETTY_UI_HELP_H
#define KINETTY_UI_HELP_H

#include "kinetty/ui/chrome.h"
#include "kinetty/ui/page.h"

/* Start from {0}. */
struct help {
    bool open;
    struct page page;
};

/* False if the key keeps its usual meaning. */
bool help_key(struct help *help, int key);

/* A click closes the help. Returns the key whose line it hit, or 0. */
int help_mouse(struct help *help, struct mouse_report report);

/* Returns the part of the area that it covers. */
struct cell_box help_draw(struct cell_grid *grid, struct cell_box area, struct help *help,
                          const struct chrome *chrome);

#endif
