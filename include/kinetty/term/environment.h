/* What can be learnt about the terminal without asking it: from variables and from the kernel. */
#ifndef KINETTY_TERM_ENVIRONMENT_H
#define KINETTY_TERM_ENVIRONMENT_H

#include "kinetty/render/style.h"

struct window {
    int columns, rows;
    float cell_aspect;
};

/* 80x24 if the file is no terminal. LINES and COLUMNS are ignored: exported, they go stale. */
struct window environment_window(int file);

/* Whether the locale's name says UTF-8, even if this host lacks that locale. */
bool environment_names_utf8(void);

/* The scene's best glyphs if the terminal can show them, else the nearest that it can. */
enum glyph_set environment_glyphs(enum glyph_set best);

/* From NO_COLOR, COLORTERM and TERM. */
enum color_depth environment_colors(void);
bool environment_forbids_color(void);

/* From COLORFGBG; black if it is not set. */
cell_color environment_background(void);

bool environment_is_remote(void);

/* tmux or screen on this side of the link, which answers queries in the terminal's place. */
bool environment_is_multiplexed(void);

#endif
