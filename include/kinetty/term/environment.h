/* What can be learnt about the terminal without asking it: from variables and from the kernel. */
#ifndef KINETTY_TERM_ENVIRONMENT_H
#define KINETTY_TERM_ENVIRONMENT_H

#include "kinetty/render/style.h"
#include "kinetty/term/identity.h"

struct window {
    int columns, rows;
    float cell_aspect; /* the usual one if the cell's size is unknown */
    struct pixel_size cell;
};

/* The window with this size of cell, unless that is unknown or cannot be true. */
struct window window_with_cell(struct window window, struct pixel_size cell);

/* 80x24 if the file is no terminal. LINES and COLUMNS are ignored: exported, they go stale. */
struct window environment_window(int file);

/* The scene's best glyphs if the terminal can show them, else the nearest that it can. */
enum glyph_set environment_glyphs(enum glyph_set best);

/* From NO_COLOR, COLORTERM and TERM. */
enum color_depth environment_colors(void);
bool environment_forbids_color(void);

/* From COLORFGBG; black if it is not set. */
cell_color environment_background(void);
bool environment_names_background(void);

bool environment_is_remote(void);

#endif
