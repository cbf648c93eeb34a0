/* The parameter panel: a list to walk through, nudge and type into. */
#ifndef KINETTY_UI_PANEL_H
#define KINETTY_UI_PANEL_H

#include "kinetty/ui/chrome.h"
#include "kinetty/ui/page.h"

/* Start from {0}. */
struct panel {
    bool open, typing;
    bool is_prompt; /* it closes when the typing ends */
    size_t row;
    char typed[PARAM_TEXT_SIZE];
    struct page page;
};

enum panel_result {
    PANEL_IGNORED, /* the key keeps its usual meaning */
    PANEL_HANDLED,
    PANEL_CHANGED, /* panel->row has a new value */
    PANEL_REFUSED, /* with the error that --set would give */
};

enum panel_result panel_key(struct panel *panel, struct param_table table,
                            struct param_values *values, int key, struct error *error);

/* Opens it to edit the text of one row. */
void panel_prompt(struct panel *panel, size_t row, const char *text);

/* A click chooses a row, and the wheel the next. */
void panel_mouse(struct panel *panel, struct param_table table, const struct param_values *values,
                 struct mouse_report report);

int panel_rows_wanted(const struct panel *panel, struct param_table table);

/* `command` is the command line that reproduces the run. */
void panel_draw(struct cell_grid *grid, struct cell_box box, struct panel *panel,
                const struct chrome *chrome, const struct param_values *values,
                const char *command);

#endif
