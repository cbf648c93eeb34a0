/* The state of a run on the screen, and the files that work it. All of it is the main thread's. */
#ifndef KINETTY_APP_SESSION_H
#define KINETTY_APP_SESSION_H

#include "job.h"
#include "kinetty/sim/runner.h"
#include "kinetty/term/quality.h"
#include "kinetty/term/terminal.h"
#include "kinetty/ui/keymap.h"
#include "kinetty/ui/panel.h"
#include "kinetty/ui/viewpoint.h"

enum { MAX_SCENES = 16, NO_TOOL = -1, COMMAND_LINE_SIZE = 1024 };

struct playlist {
    struct run_request requests[MAX_SCENES]; /* each scene comes back as it was left */
    size_t current;
    uint64_t runs_started;
    double tour_due;
    bool can_undo; /* the present run was started by a change in the panel */
    struct run_request before_change;
};

struct pointer {
    int tool; /* a row of the scene's tools, or NO_TOOL */
    int column, row;
    bool placed;  /* else it is in the middle of the picture */
    bool pressed; /* the tool is at work */
    bool secondary;
    bool turning; /* a drag works the camera */
};

struct presenter {
    struct canvas canvas, trial_canvas;
    struct cell_grid picture, screen;
    struct layout layout;
    struct quality quality;
    struct style painted_style;
    bool stale;              /* the picture must be painted again */
    bool changed;            /* something on the screen must be drawn again */
    bool urgent;             /* it answers a key */
    bool moving;             /* the camera moves by itself */
    bool catching_up, exact; /* how the terminal stands to the last frame */
    double last_motion, last_frame, frame_due;
    uint64_t terminal_changes;
    struct link_figures link;
    double link_since;
    uint64_t link_frames, link_bytes;
};

struct message {
    char text[MESSAGE_SIZE];
    bool is_error;
    double expires;
};

struct session {
    const struct options *options;
    struct terminal *terminal;
    struct runner *runner;
    struct runner_status status;
    struct history history;
    struct playlist playlist;
    struct viewpoint viewpoint;
    struct pointer pointer;
    struct panel panel;
    struct presenter presenter;
    struct message message;
    int glyphs; /* a glyph_set, or OPTION_AUTO */
    enum palette palette;
    double speed;
    bool saves_data; /* --save names a file that is no picture */
    bool paused, shows_hud, shows_help, quitting;
};

static inline struct run_request *session_request(struct session *session) {
    return &session->playlist.requests[session->playlist.current];
}

/* interactive.c: the loop. */
void session_say(struct session *session, bool is_error, const char *format, ...) PRINTF_LIKE(3, 4);

/* playlist.c: which scene, preset and parameters run. */
void playlist_begin(struct session *session, const struct run_request *first);
void playlist_choose_scene(struct session *session, size_t scene);
void playlist_next_scene(struct session *session, int direction);
void playlist_next_preset(struct session *session, int direction);
void playlist_restart(struct session *session);
void playlist_set_param(struct session *session, size_t row, const struct param_values *values);
void playlist_undo_refused_change(struct session *session);
void playlist_postpone_tour(struct session *session);
/* Returns when it next needs a call. */
double playlist_tour(struct session *session);

/* controls.c: what keys do. */
void controls_key(struct session *session, int key);

/* pointer.c: the mouse, the cursor and the tools. */
void pointer_mouse(struct session *session, struct mouse_report report);
void pointer_key(struct session *session, struct intent intent);

/* presenter.c: when a frame is drawn, and in which style. */
struct style presenter_best_style(struct session *session);
/* Sends a frame if one is wanted and due. Returns when it next needs a call. */
double presenter_update(struct session *session);
void presenter_free(struct presenter *presenter);

/* compose.c: the picture with the chrome around it. Returns the box of any text over it. */
struct cell_box compose_screen(struct session *session, struct cell_grid *screen);

/* reproduce.c: the command that gives this run again. */
void reproduce_command_line(struct session *session, char line[COMMAND_LINE_SIZE]);

#endif
