/* Text that may be longer than its box: it scrolls, and knows which of its items a click hits. */
#ifndef KINETTY_UI_PAGE_H
#define KINETTY_UI_PAGE_H

#include "kinetty/base/keyboard.h"
#include "kinetty/render/cells.h"

enum { PAGE_MAX_TARGETS = 256, PAGE_NO_ITEM = -1 };

/* Start from {0}. All but `first_row` is as it was last drawn. */
struct page {
    int first_row;
    int rows; /* of all the text */
    struct cell_box box;
    struct page_target {
        struct cell_box box;
        int item;
    } targets[PAGE_MAX_TARGETS];
    size_t target_count;
};

void page_scroll(struct page *page, int rows);

static inline bool page_overflows(const struct page *page) {
    return page->rows > page->box.rows;
}

int page_item_at(const struct page *page, int column, int row);

/* 1 for a notch down, -1 for one up, and 0 for any other report. */
static inline int wheel_direction(struct mouse_report report) {
    return (report.action == MOUSE_WHEEL_DOWN) - (report.action == MOUSE_WHEEL_UP);
}

#endif
