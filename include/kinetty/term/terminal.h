/* The terminal as the interactive driver sees it: keys come in, and frames go out as fast
 * as the link allows. It deals with resizes, Ctrl-Z and the terminal's replies by itself. */
#ifndef KINETTY_TERM_TERMINAL_H
#define KINETTY_TERM_TERMINAL_H

#include "kinetty/base/error.h"
#include "kinetty/render/cells.h"
#include "kinetty/render/style.h"
#include "kinetty/term/delta.h"
#include "kinetty/term/identity.h"
#include "kinetty/term/input.h"

struct terminal_request {
    bool mouse;
    double cap_kbit;    /* negative to choose one; 0 for none */
    const char *record; /* a file, or NULL */
};

/* What is known so far; replies may improve it at any time. */
struct terminal_facts {
    int columns, rows;
    float cell_aspect;
    cell_color background;        /* black if it is unknown */
    bool background_unknown;      /* it has been asked, and has not told */
    enum color_depth colors;      /* what it shows */
    enum color_depth most_colors; /* what it can be sent, if the user insists */
    bool unicode, sextants;       /* whether they can be sent */
    bool pixels;                  /* it shows images */
    double cap_kbit;              /* 0 for none */
    bool link_hidden;             /* the cap is ours, because replies do not cross the link */
    double round_trip;            /* seconds; negative if it does not answer */
    uint64_t frames_sent, bytes_sent;
    uint64_t changes; /* grows whenever the whole screen must be drawn again */
};

/* The picture in real pixels, with a whole number of them to a cell. */
struct terminal_image {
    struct raster raster;
    bool is_new;
    double paint_seconds;
};

struct terminal_frame {
    const struct cell_grid *cells; /* of the terminal's size */
    struct cell_box picture;       /* at the top left; it may be sent in part */
    struct cell_box overlay;       /* text over the picture, which is sent whole, as the rest is */
    bool still;                    /* it will not change, so send it exactly */
    bool urgent;                   /* it answers a key */
    const struct terminal_image *image; /* or NULL; it fills the picture's blank cells */
};

struct terminal;

struct terminal *terminal_open(struct terminal_request request, struct error *error);

/* Restores the terminal. False if the recording could not be written. */
bool terminal_close(struct terminal *terminal, struct error *error);

const struct terminal_facts *terminal_facts(const struct terminal *terminal);
void terminal_set_cap(struct terminal *terminal, double kbit);

/* Sleeps until the time (which may be infinite), input, a signal or signals_wake. */
void terminal_wait(struct terminal *terminal, double until);

/* The next key or mouse report, if one has come. */
bool terminal_read(struct terminal *terminal, struct input *input);

/* When the link will take a frame; a reply may bring that forward. */
double terminal_next_frame(struct terminal *terminal, bool urgent);

/* What the link can carry of a moving picture. */
struct delta_limits terminal_link_limits(const struct terminal *terminal);

/* How many pixels to paint for each cell of the next picture, or {0} if it should go as cells. */
struct pixel_size terminal_image_cell(struct terminal *terminal, struct cell_box picture,
                                      bool still);

/* Returns whether all of it fitted the budget. */
bool terminal_show(struct terminal *terminal, struct terminal_frame frame);

#endif
