#include "pairs.h"

#include <curses.h>

void pairs_begin_frame(struct pairs *pairs, const uint16_t *on_screen, size_t cell_count) {
    pairs->frame++;
    for (size_t i = 0; i < cell_count; i++)
        pairs->pairs[on_screen[i]].used_in = pairs->frame;
}

static uint16_t *bucket_of(struct pairs *pairs, cell_color foreground, cell_color background) {
    const uint64_t key = (uint64_t)foreground << 32 | background;
    return &pairs->buckets[(key * 0x9e3779b97f4a7c15U >> 40) % PAIRS_BUCKETS];
}

static int curses_color(cell_color color) {
    enum { MIN_DIRECT = 256 };
    if (color == CELL_DEFAULT)
        return -1;
    const int index = cell_color_index(color);
    /* A trace of green keeps a pure blue from being taken for an index. */
    return index >= 0 ? index : (int)color + (color < MIN_DIRECT ? MIN_DIRECT : 0);
}

static void define(int number, cell_color foreground, cell_color background) {
    /* Unless the screen is about to be cleared, ncurses searches all of it for the old pair. */
    const bool was_clearing = is_cleared(curscr);
    clearok(curscr, TRUE);
    init_extended_pair(number, curses_color(foreground), curses_color(background));
    clearok(curscr, was_clearing);
}

static int take_unused(struct pairs *pairs) {
    for (int tried = 1; tried < pairs->count && pairs->exhausted_in != pairs->frame; tried++) {
        pairs->hand = pairs->hand % (pairs->count - 1) + 1;
        struct color_pair *pair = &pairs->pairs[pairs->hand];
        if (pair->used_in == pairs->frame)
            continue;
        uint16_t *link = bucket_of(pairs, pair->foreground, pair->background);
        while (*link && *link != pairs->hand)
            link = &pairs->pairs[*link].next;
        if (*link)
            *link = pair->next;
        return pairs->hand;
    }
    pairs->exhausted_in = pairs->frame;
    return -1;
}

int pairs_find(struct pairs *pairs, cell_color foreground, cell_color background) {
    if (foreground == CELL_DEFAULT && background == CELL_DEFAULT)
        return 0;
    uint16_t *bucket = bucket_of(pairs, foreground, background);
    for (int number = *bucket; number; number = pairs->pairs[number].next) {
        struct color_pair *pair = &pairs->pairs[number];
        if (pair->foreground == foreground && pair->background == background) {
            pair->used_in = pairs->frame;
            return number;
        }
    }
    const int number = take_unused(pairs);
    if (number > 0) {
        pairs->pairs[number] = (struct color_pair){foreground, background, pairs->frame, *bucket};
        *bucket = (uint16_t)number;
        define(number, foreground, background);
    }
    return number;
}
