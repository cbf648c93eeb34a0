#include "page_text.h"

enum { POPUP_RULES = 2 };

void page_scroll(struct page *page, int rows) {
    page->first_row = clamp_int(page->first_row + rows, 0, max_int(page->rows - page->box.rows, 0));
}

int page_item_at(const struct page *page, int column, int row) {
    for (size_t i = 0; i < page->target_count && cell_box_holds(page->box, column, row); i++)
        if (cell_box_holds(page->targets[i].box, column, row))
            return page->targets[i].item;
    return PAGE_NO_ITEM;
}

void page_text_mark(struct page_text *text, const struct pen *pen, int item, struct cell_box box) {
    struct page *page = text->page;
    if (item == text->chosen)
        text->chosen_box = box;
    if (!page || box.row + box.rows <= 0 || box.row >= pen->box.rows ||
        page->target_count == PAGE_MAX_TARGETS)
        return;
    box.column += pen->box.column;
    box.row += pen->box.row;
    page->targets[page->target_count++] = (struct page_target){box, item};
}

static int measure(struct page_text *text, struct pen pen) {
    pen.box.rows = 0;
    pen.box.columns--;
    pen_move(&pen, 0, 0);
    text->write(text, &pen, text->context);
    return pen.row;
}

static void draw_scroll_bar(const struct page *page, struct pen pen) {
    const int rows = page->box.rows, length = max_int(rows * rows / page->rows, 1);
    const int top = page->first_row * (rows - length) / (page->rows - rows);
    for (int row = 0; row < rows; row++) {
        const bool is_thumb = row >= top && row < top + length;
        pen_move(&pen, pen.box.columns - 1, row);
        pen_line(&pen, is_thumb ? LINE_BAR : LINE_VERTICAL);
    }
}

void page_draw(struct page *page, struct pen pen, struct page_text text) {
    page->box = pen.box;
    page->rows = measure(&text, pen);
    page->target_count = 0;
    if (text.chosen != PAGE_NO_ITEM) {
        const struct cell_box chosen = text.chosen_box;
        const int margin = pen.box.rows >= chosen.rows + 2;
        page->first_row =
            max_int(page->first_row, chosen.row + chosen.rows + margin - pen.box.rows);
        page->first_row = min_int(page->first_row, chosen.row - margin);
    }
    page_scroll(page, 0);
    if (page_overflows(page))
        draw_scroll_bar(page, pen);
    pen.box.columns--;
    pen_move(&pen, 0, -page->first_row);
    text.page = page;
    text.write(&text, &pen, text.context);
}

struct cell_box page_draw_popup(struct page *page, struct pen area, struct popup popup,
                                struct page_text text) {
    const struct cell_box room = area.box;
    area.box.columns = min_int(popup.columns, room.columns);
    const int columns = area.box.columns;
    const int rows = min_int(measure(&text, area) + POPUP_RULES, room.rows);
    const struct cell_box box = {room.column + (room.columns - columns) / 2,
                                 room.row + (room.rows - rows) / 2, columns, rows};
    const int ruled = rows > POPUP_RULES;
    struct pen pen = pen_open(area.grid, box, area.theme);
    if (ruled) {
        pen_heading(&pen, 0, popup.title, "");
        pen_heading(&pen, rows - 1, "", popup.hint);
    }
    pen.box = (struct cell_box){box.column, box.row + ruled, columns, rows - POPUP_RULES * ruled};
    page_draw(page, pen, text);
    return box;
}
