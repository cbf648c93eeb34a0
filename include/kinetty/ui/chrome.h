/* The text around and over the picture: status line, HUD and messages. */
#ifndef KINETTY_UI_CHROME_H
#define KINETTY_UI_CHROME_H

#include "kinetty/render/cells.h"
#include "kinetty/world/scene.h"

enum { HISTORY_LENGTH = 88, HISTORY_METRICS = 256 /* the first of a scene's */ };

/* The latest readings, for the sparklines. Start from {0}. */
struct history {
    double value[HISTORY_LENGTH][HISTORY_METRICS];
    enum health health[HISTORY_METRICS];
    size_t count; /* ever added */
};

void history_add(struct history *history, const struct readings *readings, size_t metric_count);

/* How text may look on this terminal. */
struct theme {
    enum color_depth colors;
    bool light_background, ascii;
};

struct link_figures {
    double frames_per_second, kbit_per_second;
    double round_trip;  /* seconds; negative if unknown */
    double cap_kbit;    /* 0 for none */
    bool hidden;        /* the cap is there because the link cannot be measured */
    const char *saving; /* the cheaper style in use, or NULL */
};

/* How much text there is. From HUD_FULL up, the numbers are its pages. */
enum { HUD_NOTHING = -2, HUD_STATUS_ONLY, HUD_BRIEF, HUD_FULL };

/* Everything that the chrome shows. */
struct chrome {
    struct theme theme;
    const struct scene *scene;
    size_t preset;
    const char *title; /* empty for scene:preset */
    const struct history *history;
    int hud;
    uint64_t step;
    double time;
    const char *activity; /* such as "paused"; NULL while it simply runs */
    double speed, achieved_speed;
    const struct tool *tool; /* NULL while the mouse turns the camera */
    struct link_figures link;
};

/* The picture is at the top left, and no other box overlaps it. */
struct screen_layout {
    struct cell_box picture, hud, plot, panel, status;
};

struct layout_request {
    int columns, rows;
    int hud;
    size_t metric_count, plot_count;
    int panel_rows; /* wanted; 0 when it is closed */
};

enum { HUD_STRIP_ENTRY_COLUMNS = 26 };

struct screen_layout layout_make(struct layout_request request);

void status_draw(struct cell_grid *grid, struct screen_layout layout, const struct chrome *chrome);

/* Returns how many pages all the metrics take. */
int hud_draw(struct cell_grid *grid, struct cell_box box, const struct chrome *chrome);

/* It lies over the area, and returns the part that it covers. */
struct cell_box message_draw(struct cell_grid *grid, struct cell_box area, struct theme theme,
                             const char *text, bool is_error);

void cursor_draw(struct cell_grid *grid, int column, int row, bool pressed);

#endif
