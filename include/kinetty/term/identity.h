/* What a terminal says of itself: the queries, and what their replies mean. Queries cross SSH,
 * where the environment does not. They go in two rounds, because some terminals print a query that
 * they do not know: the first round is safe everywhere, and tells who may be asked more.
 * The sequences are those of xterm's ctlseqs. This module does no input or output. */
#ifndef KINETTY_TERM_IDENTITY_H
#define KINETTY_TERM_IDENTITY_H

#include "kinetty/render/cell_color.h"
#include "kinetty/render/raster.h"

/* The size of a cell and of the window, in pixels. */
#define IDENTITY_SIZE_QUERIES "\033[16t\033[14t"

/* Also the background colour, the version (XTVERSION), and secondary and primary attributes. */
#define IDENTITY_FIRST_QUERIES "\033]11;?\033\\" IDENTITY_SIZE_QUERIES "\033[>0q\033[>c\033[c"

enum { IDENTITY_NAME_SIZE = 24, IDENTITY_QUERIES_SIZE = 128 };

/* Programs that answer in the terminal's place, and draw on it by themselves. */
enum multiplexer {
    MULTIPLEXER_NONE,
    MULTIPLEXER_TMUX,
    MULTIPLEXER_SCREEN,
    MULTIPLEXER_ZELLIJ,
    MULTIPLEXER_MOSH,
};

enum graphics_protocol { GRAPHICS_NONE, GRAPHICS_KITTY, GRAPHICS_SIXEL };

struct graphics {
    enum graphics_protocol protocol;
    struct pixel_size cell;
    int colors; /* sixel's registers */
};

/* Start from {0}. */
struct identity {
    char name[IDENTITY_NAME_SIZE];
    bool has_model;
    int model, firmware; /* the secondary attributes */
    bool keeps_direct_color;
    bool has_background;
    cell_color background;
    struct pixel_size cell; /* 0 if unknown */
    bool tells_cell;        /* else it comes from the size of the window */
    bool claims_sixel, takes_kitty_images;
    bool sixel_round_ended; /* the primary attributes have come a second time */
    int sixel_colors;       /* 0 if it has not said, and -1 if it has refused */
};

/* Takes in a reply, as input.h gives it, from a window of this many cells. One that we do not
 * understand is ignored. */
void identity_learn(struct identity *identity, const char *reply, int columns, int rows);

/* The second round, which may be empty. Call it when the first has been answered. */
void identity_further_queries(const struct identity *identity, char queries[IDENTITY_QUERIES_SIZE]);

enum multiplexer identity_multiplexer(const struct identity *identity);

/* Whether `background` can be trusted. */
bool identity_knows_background(const struct identity *identity);

/* The colours that it shows, given those that terminfo and the environment claim. */
enum color_depth identity_colors(const struct identity *identity, enum color_depth claimed);

/* How to send it images, given the size of a cell if that is known. */
struct graphics identity_graphics(const struct identity *identity, struct pixel_size cell);

#endif
