/* The state of a run on the screen. All of it is the main thread's. Calls go down this list only:
 * interactive.c (the loop), controls.c, presenter.c, compose.c, and then the parts that know
 * nothing of a session: catalog.h, pointer.h, tour.h, playlist.h, reproduce.h and message.h. */
#ifndef KINETTY_APP_SESSION_H
#define KINETTY_APP_SESSION_H

#include "kinetty/base/cpu_limit.h"
#include "kinetty/term/terminal.h"
#include "kinetty/ui/help.h"
#include "kinetty/ui/menu.h"
#include "kinetty/ui/panel.h"
#include "kinetty/ui/plot.h"
#include "live_picture.h"
#include "look.h"
#include "pointer.h"
#include "tour.h"

struct presenter {
    struct live_picture picture;
    struct cell_grid screen;
    struct screen_layout layout;
    bool stale;              /* the picture must be painted again */
    bool changed;            /* something on the screen must be drawn again */
    bool urgent;             /* it answers a key */
    bool moving;             /* the camera moves by itself */
    bool catching_up, exact; /* how the terminal stands to the last frame */
    double last_motion, last_frame, frame_due;
    struct cpu_limit process_limit, own_limit;
    uint64_t terminal_changes;
    struct link_figures link;
    double link_since;
    uint64_t link_frames, link_bytes;
};

struct session {
    const struct options *options;
    struct terminal *terminal;
    struct runner *runner;
    struct playlist playlist;
    struct tour tour;
    struct history history;
    struct viewpoint viewpoint;
    struct pointer pointer;
    struct panel panel;
    struct help help;
    struct menu menu;
    struct plot_choice plot; /* rows of `scene` */
    struct presenter presenter;
    struct message message;
    /* What the screen's state was last brought in line with. */
    uint64_t start_count, rewind_count;
    const struct scene *scene;
    char warning[MESSAGE_SIZE]; /* the last, for standard error */
    int glyphs;                 /* a glyph_set, or OPTION_AUTO */
    bool wants_pixels;
    enum palette palette;
    double speed;
    int hud, hud_pages;
    bool paused, quitting;
};

static inline const struct run_request *session_request(const struct session *session) {
    return playlist_request(&session->playlist);
}

/* controls.c: what keys and the mouse do. */
void controls_key(struct session *session, int key);
void controls_mouse(struct session *session, struct mouse_report report);

/* presenter.c: when a frame is drawn, and in which style. */
bool presenter_init(struct presenter *presenter, const struct options *options, int threads,
                    struct error *error);
struct style presenter_best_style(struct session *session);
bool presenter_shows_pixels(struct session *session);
/* Sends a frame if one is wanted and due. Returns when it next needs a call. */
double presenter_update(struct session *session);
void presenter_free(struct presenter *presenter);

/* compose.c: the picture with the chrome around it. Returns the box of any text over it. */
struct cell_box compose_screen(struct session *session, struct style style,
                               struct cell_grid *screen);

#endif
