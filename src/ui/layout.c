#include "kinetty/ui/chrome.h"

/* A subject is usually as tall as it can be, so on a wide screen the HUD costs least at the side.
 */
enum { SIDE_COLUMNS = 26, COLUMNS_FOR_SIDE = 110, ROWS_FOR_SIDE = 20 };
enum { ROWS_FOR_EACH_STRIP_ROW = 11, MAX_STRIP_ROWS = 3, COLUMNS_FOR_STRIP = 24 };
enum { MIN_PANEL_ROWS = 9 };

static struct cell_box cut_bottom(struct cell_box *rest, int rows) {
    rest->rows -= rows;
    return (struct cell_box){0, rest->rows, rest->columns, rows};
}

struct layout layout_make(struct layout_request request) {
    struct layout layout = {.picture = {0, 0, request.columns, request.rows}};
    struct cell_box *rest = &layout.picture;
    layout.status = cut_bottom(rest, request.status);
    const int panel_room = max_int(rest->rows / 2, min_int(rest->rows, MIN_PANEL_ROWS));
    layout.panel = cut_bottom(rest, min_int(request.panel_rows, panel_room));
    if (!request.hud)
        return layout;
    if (rest->columns >= COLUMNS_FOR_SIDE && request.rows >= ROWS_FOR_SIDE) {
        rest->columns -= SIDE_COLUMNS;
        layout.hud = (struct cell_box){rest->columns, 0, SIDE_COLUMNS, rest->rows};
    } else if (rest->columns >= COLUMNS_FOR_STRIP) {
        layout.hud =
            cut_bottom(rest, min_int(rest->rows / ROWS_FOR_EACH_STRIP_ROW, MAX_STRIP_ROWS));
    }
    return layout;
}
