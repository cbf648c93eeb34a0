/* ncurses' colour pairs. Its own alloc_pair never recycles under 24-bit colour. */
#ifndef KINETTY_TERM_PAIRS_H
#define KINETTY_TERM_PAIRS_H

#include "kinetty/render/cell_color.h"

enum { PAIRS_MAX = 32767, PAIRS_BUCKETS = 1 << 16 };

/* Start from {0} and set `count`. Pair 0 is the terminal's own colours, and ends a chain. */
struct pairs {
    int count, hand;
    uint32_t frame, exhausted_in;
    uint16_t buckets[PAIRS_BUCKETS];
    struct color_pair {
        cell_color foreground, background;
        uint32_t used_in;
        uint16_t next;
    } pairs[PAIRS_MAX];
};

/* Begins a frame. The pairs of the cells on the screen keep their colours during it. */
void pairs_begin_frame(struct pairs *pairs, const uint16_t *on_screen, size_t cell_count);

/* The pair of these colours; -1 if every pair is on the screen. */
int pairs_find(struct pairs *pairs, cell_color foreground, cell_color background);

#endif
