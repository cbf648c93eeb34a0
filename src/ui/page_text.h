/* Writing on a page. */
#ifndef KINETTY_UI_PAGE_TEXT_H
#define KINETTY_UI_PAGE_TEXT_H

#include "kinetty/ui/page.h"
#include "pen.h"

/* Writes all of the text, from the pen's row down, and leaves the pen below it. It is called once
 * to measure and once to draw. */
struct page_text;
typedef void page_writer(struct page_text *text, struct pen *pen, const void *context);

struct page_text {
    page_writer *write;
    const void *context;
    int chosen; /* an item to keep in view, or PAGE_NO_ITEM */

    struct page *page;
    struct cell_box chosen_box;
};

/* The item covers this box, in the pen's rows and columns. */
void page_text_mark(struct page_text *text, const struct pen *pen, int item, struct cell_box box);

/* With a scroll bar in the last column, if it needs one. */
void page_draw(struct page *page, struct pen pen, struct page_text text);

struct popup {
    const char *title, *hint;
    int columns; /* wanted */
};

/* Draws the page in the middle of the area, between two rules. Returns what it covers. */
struct cell_box page_draw_popup(struct page *page, struct pen area, struct popup popup,
                                struct page_text text);

#endif
