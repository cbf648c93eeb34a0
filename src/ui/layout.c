#include "kinetty/ui/chrome.h"

/* A subject is usually as tall as it can be, so on a wide screen the HUD costs least at the side.
 */
enum { SIDE_COLUMNS = 26, COLUMNS_FOR_SIDE = 110, ROWS_FOR_SIDE = 20 };
enum { ROWS_FOR_EACH_STRIP_ROW = 11, MAX_STRIP_ROWS = 3, COLUMNS_FOR_STRIP = 24 };
enum { MIN_PANEL_ROWS = 9, MIN_PLOT_ROWS = 6, ROWS_FOR_EACH_CURVE = 5 };

static struct cell_box cut_bottom(struct cell_box *rest, int rows) {
    rest->rows -= rows;
    return (struct cell_box){0, rest->rows, rest->columns, rows};
}

static int plot_rows(int room, int curves) {
    const int wanted = max_int(room * 9 / 20, 2 + ROWS_FOR_EACH_CURVE * curves);
    return min_int(wanted, max_int(room * 3 / 4, min_int(room, MIN_PLOT_ROWS)));
}

static int strip_rows(struct layout_request request, int room) {
    const int across = max_int(request.columns / HUD_STRIP_ENTRY_COLUMNS, 1);
    const int for_all =
        ((int)min_size(request.metric_count, HISTORY_METRICS) + across - 1) / across;
    if (request.hud >= HUD_FULL)
        return min_int(for_all, room / 3);
    return min_int(room / ROWS_FOR_EACH_STRIP_ROW, MAX_STRIP_ROWS);
}

struct screen_layout layout_make(struct layout_request request) {
    struct screen_layout layout = {.picture = {0, 0, request.columns, request.rows}};
    struct cell_box *rest = &layout.picture;
    layout.status = cut_bottom(rest, min_int(request.hud > HUD_NOTHING, rest->rows));
    const int panel_room =
        max_int(rest->rows / (request.plot_count > 0 ? 4 : 2), min_int(rest->rows, MIN_PANEL_ROWS));
    layout.panel = cut_bottom(rest, min_int(request.panel_rows, panel_room));
    if (request.plot_count > 0)
        layout.plot = cut_bottom(rest, plot_rows(rest->rows, (int)request.plot_count));
    if (request.hud < HUD_BRIEF)
        return layout;
    if (rest->columns >= COLUMNS_FOR_SIDE && request.rows >= ROWS_FOR_SIDE) {
        rest->columns -= SIDE_COLUMNS;
        layout.hud = (struct cell_box){rest->columns, 0, SIDE_COLUMNS, rest->rows};
    } else if (rest->columns >= COLUMNS_FOR_STRIP) {
        layout.hud = cut_bottom(rest, strip_rows(request, rest->rows));
    }
    return layout;
}
