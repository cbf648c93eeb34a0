#include "kinetty/ui/help.h"

#include "kinetty/ui/keymap.h"
#include "page_text.h"

enum { ENTRY_COLUMNS = 38, MIN_ENTRY_COLUMNS = 35, LABEL_COLUMNS = 12, WHEEL_ROWS = 3 };

static const char MOUSE_HELP[] =
    "Drag: left rotates, right zooms, middle pans. With a tool, Ctrl rotates.";

bool help_key(struct help *help, int key) {
    const int screenful = max_int(help->page.box.rows - 1, 1);
    if (key == PRESS_ESCAPE)
        help->open = false;
    else if (page_overflows(&help->page) && (key == PRESS_UP || key == PRESS_DOWN))
        page_scroll(&help->page, key == PRESS_UP ? -1 : 1);
    else if (page_overflows(&help->page) && (key == PRESS_LEFT || key == PRESS_RIGHT))
        page_scroll(&help->page, key == PRESS_LEFT ? -screenful : screenful);
    else
        return false;
    return true;
}

int help_mouse(struct help *help, struct mouse_report report) {
    page_scroll(&help->page, WHEEL_ROWS * wheel_direction(report));
    if (report.action != MOUSE_PRESS)
        return 0;
    help->open = false;
    const int row = page_item_at(&help->page, report.column, report.row);
    return row == PAGE_NO_ITEM ? 0 : binding_labeled_key(&keymap[row]);
}

/* Returns the row below it. */
static int write_binding(struct page_text *text, struct pen pen, int index, int columns) {
    const struct cell_box start = {pen.column, pen.row, columns, 0};
    pen_print(&pen, INK_NOTICE, "%-*s", LABEL_COLUMNS, keymap[index].label);
    if (columns < 2 * LABEL_COLUMNS)
        pen_move(&pen, start.column + 1, pen.row + 1);
    pen.box.columns = min_int(start.column + columns, pen.box.columns);
    pen_paragraph(&pen, INK_PLAIN, keymap[index].help);
    page_text_mark(text, &pen, index,
                   (struct cell_box){start.column, start.row, columns, pen.row - start.row});
    return pen.row;
}

static void write_help(struct page_text *text, struct pen *pen, const void *context) {
    const struct chrome *chrome = context;
    const int room = pen->box.columns - 1, across = room >= 2 * MIN_ENTRY_COLUMNS ? 2 : 1;
    const int down = ((int)keymap_count + across - 1) / across, columns = room / across;
    pen->column = 1;
    pen_paragraph(pen, INK_PLAIN, chrome->scene->about);
    if (chrome->scene->preset_count > 1 && !*chrome->title) {
        const struct preset *preset = &chrome->scene->presets[chrome->preset];
        pen_print(pen, INK_ACCENT, "%s: ", preset->name);
        pen_paragraph(pen, INK_PLAIN, preset->help);
    }
    pen->row++;
    for (int first = 0; first < down; first++) {
        int below = pen->row;
        for (int i = first; i < (int)keymap_count; i += down) {
            pen->column = 1 + i / down * columns;
            below = max_int(below, write_binding(text, *pen, i, columns));
        }
        pen_move(pen, 1, below);
    }
    pen_paragraph(pen, INK_FAINT, MOUSE_HELP);
}

struct cell_box help_draw(struct cell_grid *grid, struct cell_box area, struct help *help,
                          const struct chrome *chrome) {
    char title[PARAM_TEXT_SIZE];
    snprintf(title, sizeof title, "Help for %s", chrome->scene->name);
    const struct popup popup = {title, "q quits, Esc closes, arrows scroll", 2 * ENTRY_COLUMNS + 4};
    return page_draw_popup(&help->page, (struct pen){grid, area, chrome->theme}, popup,
                           (struct page_text){write_help, chrome, PAGE_NO_ITEM});
}
