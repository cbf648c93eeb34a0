#include "pen.h"

#include "kinetty/ui/keymap.h"

enum { ENTRY_COLUMNS = 38, MIN_ENTRY_COLUMNS = 33, LABEL_COLUMNS = 12, MARGIN = 2 };

static const char MOUSE_HELP[] =
    "Drag: left rotates, right zooms, middle pans. With a tool, Ctrl rotates.";

struct cell_box help_draw(struct cell_grid *grid, struct cell_box area,
                          const struct chrome *chrome) {
    const int columns = min_int(2 * ENTRY_COLUMNS + 2 * MARGIN, area.columns);
    const int text_columns = columns - 2 * MARGIN;
    const int across = text_columns >= 2 * MIN_ENTRY_COLUMNS ? 2 : 1;
    const int key_rows = ((int)keymap_count + across - 1) / across;
    const int wanted = paragraph_rows(chrome->scene->about, text_columns) + key_rows +
                       paragraph_rows(MOUSE_HELP, text_columns) + 3;
    const int rows = min_int(wanted, area.rows);
    const struct cell_box box = {area.column + (area.columns - columns) / 2,
                                 area.row + (area.rows - rows) / 2, columns, rows};
    struct pen pen = pen_open(grid, box, chrome->theme);
    pen_rule(&pen);
    pen_move(&pen, MARGIN - 1, 0);
    pen_print(&pen, INK_ACCENT, " Help for %s ", chrome->scene->name);

    pen.box.columns -= MARGIN;
    pen_move(&pen, MARGIN, 1);
    if (wanted - 3 <= rows) /* on a small screen the keys matter more */
        pen_paragraph(&pen, INK_PLAIN, chrome->scene->about);
    const int top = pen.row + (wanted <= rows);
    for (int i = 0; i < (int)keymap_count; i++) {
        pen_move(&pen, MARGIN + i / key_rows * text_columns / across, top + i % key_rows);
        pen_print(&pen, INK_NOTICE, "%-*s", LABEL_COLUMNS, keymap[i].label);
        pen_print(&pen, INK_PLAIN, "%s", keymap[i].help);
    }
    pen_move(&pen, MARGIN, top + key_rows);
    pen_paragraph(&pen, INK_FAINT, MOUSE_HELP);
    pen.box = box;
    pen.column = 0;
    pen_rule(&pen);
    return box;
}
