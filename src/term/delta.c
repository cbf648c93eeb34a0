#include "kinetty/term/delta.h"

#include "kinetty/base/sort.h"

#include <stdlib.h>

/* Cells are chosen in short runs, because moving the cursor costs as much as several of them. */
enum { RUN_COLUMNS = 8, MOVE_BYTES = 5, SGR_BYTES = 2, ROW_BYTES = 50, UNKNOWN_DISTANCE = 160 };
/* Every so many frames each run gets a turn at the front, so that no faint smear stays. */
enum { TURN_FRAMES = 6, TURN_BOOST = 4 };

struct cell_run {
    size_t first;
    int length;
    float difference, bytes;
};

/* The default background is taken for black and the default foreground for white. */
static int distance(cell_color a, cell_color b, cell_color usual) {
    if (a == b)
        return 0;
    int largest = a == CELL_DEFAULT || b == CELL_DEFAULT ? DELTA_MOVING_TOLERANCE + 1 : 0;
    a = a == CELL_DEFAULT ? usual : a;
    b = b == CELL_DEFAULT ? usual : b;
    for (int channel = 0; channel < 3; channel++)
        largest =
            max_int(largest, abs(cell_color_channel(a, channel) - cell_color_channel(b, channel)));
    return largest;
}

static int contrast(struct cell cell) {
    if (cell.glyph == ' ')
        return 0;
    return cell.foreground == CELL_DEFAULT ? UNKNOWN_DISTANCE
                                           : distance(cell.foreground, cell.background, 0);
}

/* Negative if the cells are the same. */
static int difference(struct cell shown, struct cell wanted) {
    if (cell_equal(shown, wanted))
        return -1;
    const int behind = distance(shown.background, wanted.background, 0);
    if (shown.glyph == wanted.glyph)
        return max_int(behind, distance(shown.foreground, wanted.foreground, 0xffffff));
    const int strongest = max_int(contrast(shown), contrast(wanted));
    return max_int(behind, shown.glyph == ' ' || wanted.glyph == ' ' ? strongest : strongest / 2);
}

static int color_bytes(cell_color color) {
    const int depth_bytes[] = {
        [COLORS_NONE] = 3, [COLORS_16] = 3, [COLORS_256] = 9, [COLORS_TRUE] = 15};
    return depth_bytes[cell_color_depth(color)];
}

static int bytes_for(struct cell cell, struct cell *pen) {
    int bytes = 0;
    if (cell.background != pen->background)
        bytes += color_bytes(cell.background);
    pen->background = cell.background;
    if (cell.glyph != ' ' && cell.foreground != pen->foreground) {
        bytes += color_bytes(cell.foreground);
        pen->foreground = cell.foreground;
    }
    return bytes + (bytes ? SGR_BYTES : 0) + (cell.glyph < 0x80 ? 1 : 3);
}

/* Where a walk over the cells stands: what ncurses would have to send next depends on it. */
struct pen_state {
    struct cell pen;
    size_t next;
};

static void assess(struct cell_run *run, const struct cell *shown, const struct cell *wanted,
                   int tolerance, struct pen_state *walk) {
    for (size_t i = run->first; i < run->first + (size_t)run->length; i++) {
        const int wrong = difference(shown[i], wanted[i]);
        if (wrong <= tolerance)
            continue;
        const size_t skipped = min_size(2 * (i - walk->next), MOVE_BYTES);
        run->difference += (float)wrong + 1;
        run->bytes += (float)skipped + (float)bytes_for(wanted[i], &walk->pen);
        walk->next = i + 1;
    }
}

static float row_bytes(const struct cell_grid *grid, int row) {
    static const float SEPARATE_SEQUENCES = 1.25F; /* one for each colour */
    struct cell pen = CELL_BLANK;
    int bytes = ROW_BYTES;
    for (int column = 0; column < grid->columns; column++)
        bytes += bytes_for(*cell_grid_at(grid, column, row), &pen);
    return SEPARATE_SEQUENCES * (float)bytes;
}

static void copy_run(struct cell_run run, struct cell *shown, const struct cell *wanted,
                     int tolerance) {
    for (size_t i = run.first; i < run.first + (size_t)run.length; i++)
        if (difference(shown[i], wanted[i]) > tolerance)
            shown[i] = wanted[i];
}

struct delta_result delta_apply(struct delta *delta, struct cell_grid *shown,
                                const struct cell_grid *wanted, struct cell_box box,
                                struct delta_limits limits) {
    scratch_reset(&delta->scratch);
    const size_t most = (size_t)box.rows * (size_t)(box.columns / RUN_COLUMNS + 1);
    struct cell_run *runs = SCRATCH_NEW(&delta->scratch, struct cell_run, most);
    struct sort_item *order = SCRATCH_NEW(&delta->scratch, struct sort_item, 2 * most);
    struct delta_result result = {0};
    if (!runs || !order)
        return result;

    struct pen_state walk = {CELL_BLANK, 0};
    uint32_t count = 0;
    const int run_columns = limits.whole_rows ? box.columns : RUN_COLUMNS;
    delta->round++;
    for (int row = box.row; row < box.row + box.rows; row++) {
        for (int offset = 0; offset < box.columns; offset += run_columns) {
            struct cell_run run = {
                (size_t)(cell_grid_at(shown, box.column + offset, row) - shown->cells),
                min_int(run_columns, box.columns - offset)};
            assess(&run, shown->cells, wanted->cells, limits.tolerance, &walk);
            if (run.bytes == 0)
                continue;
            if (limits.whole_rows)
                run.bytes = row_bytes(wanted, row);
            const float boost = ((unsigned)row + delta->round) % TURN_FRAMES ? 1 : TURN_BOOST;
            const float worth = boost * run.difference / (run.bytes + MOVE_BYTES);
            order[count] = (struct sort_item){sort_key_of_float(-worth), count};
            runs[count++] = run;
            result.left += run.bytes;
        }
    }
    if (result.left > limits.budget)
        sort_items(order, order + most, count);
    for (size_t i = 0; i < count && result.spent < limits.budget; i++) {
        const struct cell_run run = runs[order[i].index];
        copy_run(run, shown->cells, wanted->cells, limits.tolerance);
        result.spent += run.bytes;
    }
    result.left -= result.spent;
    return result;
}

void delta_free(struct delta *delta) {
    scratch_free(&delta->scratch);
}
