#include "kinetty/ui/menu.h"

#include "page_text.h"

enum { MENU_COLUMNS = 120, LABEL_COLUMNS = 13, MIN_HELP_COLUMNS = 20 };

void menu_close(struct menu *menu) {
    ARRAY_FREE(&menu->items);
    arena_free(&menu->text);
    *menu = (struct menu){0};
}

static size_t beside(const struct menu *menu, size_t item, int direction) {
    return (item + (direction < 0 ? menu->items.count - 1 : 1)) % menu->items.count;
}

enum menu_result menu_key(struct menu *menu, int key) {
    if (key == PRESS_ENTER || key == PRESS_ESCAPE)
        return key == PRESS_ENTER ? MENU_PICKED : MENU_DISMISSED;
    if (key == PRESS_UP || key == 'k' || key == PRESS_DOWN || key == 'j') {
        menu->chosen = beside(menu, menu->chosen, key == PRESS_UP || key == 'k' ? -1 : 1);
    } else if (key == PRESS_LEFT || key == 'h' || key == PRESS_RIGHT || key == 'l') {
        do
            menu->chosen = beside(menu, menu->chosen, key == PRESS_LEFT || key == 'h' ? -1 : 1);
        while (menu->chosen > 0 && !menu->items.items[menu->chosen].section);
    } else {
        return MENU_IGNORED;
    }
    return MENU_HANDLED;
}

enum menu_result menu_mouse(struct menu *menu, struct mouse_report report) {
    const int item = page_item_at(&menu->page, report.column, report.row);
    if (report.action != MOUSE_PRESS) {
        menu->chosen = (size_t)clamp_int((int)menu->chosen + 2 * wheel_direction(report), 0,
                                         (int)menu->items.count - 1);
        return MENU_HANDLED;
    }
    if (item == PAGE_NO_ITEM)
        return cell_box_holds(menu->page.box, report.column, report.row) ? MENU_HANDLED
                                                                         : MENU_DISMISSED;
    menu->chosen = (size_t)item;
    return MENU_PICKED;
}

/* The help stands beside the label if there is room, and else below it. */
static void write_help(struct pen *pen, enum ink ink, const char *help) {
    enum { INDENT = 3 };
    pen->column = max_int(pen->column + 1, INDENT + LABEL_COLUMNS);
    if (!*help || pen_room(pen) < MIN_HELP_COLUMNS)
        pen_move(pen, INDENT + 1, pen->row + 1);
    pen_paragraph(pen, ink, help);
    pen->column = 0;
}

static void write_menu(struct page_text *text, struct pen *pen, const void *context) {
    const struct menu *menu = context;
    for (size_t i = 0; i < menu->items.count; i++) {
        const struct menu_item *item = &menu->items.items[i];
        const bool chosen = i == menu->chosen;
        pen->row += item->section && i > 0;
        const int top = pen->row;
        if (item->section) {
            pen_print(pen, INK_ACCENT, " %s", item->section);
            write_help(pen, INK_ACCENT, item->section_help);
        }
        pen_print(pen, chosen ? INK_NOTICE : INK_PLAIN, " %c %s", chosen ? '>' : ' ', item->label);
        write_help(pen, chosen ? INK_NOTICE : INK_FAINT, item->help);
        page_text_mark(text, pen, (int)i,
                       (struct cell_box){0, top, pen->box.columns, pen->row - top});
    }
}

struct cell_box menu_draw(struct cell_grid *grid, struct cell_box area, struct menu *menu,
                          struct theme theme) {
    const struct popup popup = {"Scenes", "Enter opens, arrows choose, Esc closes", MENU_COLUMNS};
    return page_draw_popup(&menu->page, (struct pen){grid, area, theme}, popup,
                           (struct page_text){write_menu, menu, (int)menu->chosen});
}
