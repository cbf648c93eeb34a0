#include "kinetty/ui/panel.h"

#include "page_text.h"

#include <stdlib.h>
#include <string.h>

enum { NAME_COLUMNS = 17, VALUE_COLUMNS = 14, RANGE_COLUMNS = 28, OTHER_ROWS = 3 };
enum { COLUMNS_FOR_RANGE = 110 };

static const double NUDGE_FACTOR = 1.2, NUDGES_ACROSS_RANGE = 40, LARGEST_NUDGE = 5;

/* By a factor where the range is wide for the value, and by a fixed step otherwise and near 0. */
static double nudged(const struct param *param, double value, int direction) {
    if (param->choices) {
        const int count = (int)param_choice_count(param);
        return ((int)value + direction + count) % count;
    }
    const double span = param->high - param->low;
    const double usual =
        param->initial > 0 && param->low >= 0 ? param->initial / 10 : LARGEST_NUDGE;
    const double step = text_rounded(fmin(span / NUDGES_ACROSS_RANGE, usual), 1);
    const bool by_factor =
        param->low >= 0 && span > 4 * value && (param->low > 0 || value > 5 * step);
    double next = text_rounded(by_factor ? value * pow(NUDGE_FACTOR, direction)
                                         : round(value / step + direction) * step,
                               3);
    if (param->whole)
        next = direction > 0 ? fmax(round(next), value + 1) : fmin(round(next), value - 1);
    return fmin(fmax(next, param->low), param->high);
}

static enum panel_result type(struct panel *panel, struct param_table table,
                              struct param_values *values, int key, struct error *error) {
    const bool is_text = param_type_of(&table.rows[panel->row]) == PARAM_TEXT;
    const size_t length = strlen(panel->typed);
    if (key == PRESS_ENTER || key == PRESS_ESCAPE) {
        panel->open = !panel->is_prompt;
        panel->typing = panel->is_prompt = false;
        if (key == PRESS_ESCAPE || (length == 0 && !is_text))
            return PANEL_HANDLED;
        return param_set(table, values, panel->row, panel->typed, error) ? PANEL_CHANGED
                                                                         : PANEL_REFUSED;
    }
    if (key == PRESS_BACKSPACE && length > 0)
        panel->typed[length - 1] = '\0';
    else if ((key > ' ' || (key == ' ' && is_text)) && key <= '~')
        text_append(panel->typed, sizeof panel->typed, "%c", key);
    return PANEL_HANDLED;
}

/* The next row in use; dt always is. */
static size_t row_beside(struct param_table table, const struct param_values *values, size_t row,
                         int direction) {
    do
        row = (row + (direction < 0 ? table.count - 1 : 1)) % table.count;
    while (row != PARAM_DT && values->unused[row]);
    return row;
}

enum panel_result panel_key(struct panel *panel, struct param_table table,
                            struct param_values *values, int key, struct error *error) {
    if (panel->row >= table.count || values->unused[panel->row])
        panel->row = PARAM_DT;
    const struct param *param = &table.rows[panel->row];
    const bool begins_number = (key >= '0' && key <= '9') || key == '-' || key == '.';
    if (!panel->typing && (begins_number || key == PRESS_ENTER)) {
        panel->typing = true;
        panel->typed[0] = '\0';
        if (key == PRESS_ENTER)
            return PANEL_HANDLED;
    }
    if (panel->typing)
        return type(panel, table, values, key, error);
    if (key == PRESS_ESCAPE) {
        panel->open = false;
    } else if (key == PRESS_UP || key == PRESS_DOWN) {
        panel->row = row_beside(table, values, panel->row, key == PRESS_UP ? -1 : 1);
    } else if (key == PRESS_LEFT || key == PRESS_RIGHT) {
        double *value = &values->value[panel->row];
        const double before = *value;
        if (!param->text)
            *value = nudged(param, before, key == PRESS_LEFT ? -1 : 1);
        return *value != before ? PANEL_CHANGED : PANEL_HANDLED;
    } else {
        return PANEL_IGNORED;
    }
    return PANEL_HANDLED;
}

void panel_prompt(struct panel *panel, size_t row, const char *text) {
    panel->is_prompt = !panel->open;
    panel->open = panel->typing = true;
    panel->row = row;
    snprintf(panel->typed, sizeof panel->typed, "%s", text);
}

void panel_mouse(struct panel *panel, struct param_table table, const struct param_values *values,
                 struct mouse_report report) {
    const int item = page_item_at(&panel->page, report.column, report.row);
    if (wheel_direction(report) != 0)
        panel->row = row_beside(table, values, panel->row, wheel_direction(report));
    else if (report.action == MOUSE_PRESS && item != PAGE_NO_ITEM && (size_t)item < table.count)
        panel->row = (size_t)item;
    else
        return;
    panel->typing = false;
}

int panel_rows_wanted(const struct panel *panel, struct param_table table) {
    return panel->open ? (int)table.count + OTHER_ROWS : 0;
}

struct listing {
    const struct panel *panel;
    struct param_table table;
    const struct param_values *values;
    size_t chosen;
};

static void write_row(struct pen *pen, const struct listing *listing, size_t row) {
    const struct param *param = &listing->table.rows[row];
    const bool chosen = row == listing->chosen;
    const enum ink ink = chosen ? INK_NOTICE : INK_PLAIN;
    char text[PARAM_TEXT_SIZE + 1];
    param_format_row(listing->table, listing->values, row, text);
    if (strlen(text) > VALUE_COLUMNS && param_type_of(param) == PARAM_NUMBER)
        snprintf(text, sizeof text, "%.6g", listing->values->value[row]);
    if (chosen && listing->panel->typing)
        snprintf(text, sizeof text, "%s_", listing->panel->typed);
    const int name_columns = clamp_int(pen->box.columns - VALUE_COLUMNS - 4, 0, NAME_COLUMNS);
    pen_print(pen, ink, " %c %-*s %-*s ", chosen ? '>' : ' ', name_columns, param->name,
              VALUE_COLUMNS, text);
    param_format_range(param, text);
    if (pen->box.columns >= COLUMNS_FOR_RANGE)
        pen_print(pen, INK_FAINT, "%-*s ", RANGE_COLUMNS, text);
    pen_print_words(pen, INK_FAINT, param->help);
}

static void write_rows(struct page_text *text, struct pen *pen, const void *context) {
    const struct listing *listing = context;
    size_t row = PARAM_DT;
    do {
        write_row(pen, listing, row);
        page_text_mark(text, pen, (int)row, (struct cell_box){0, pen->row, pen->box.columns, 1});
        pen_move(pen, 0, pen->row + 1);
        row = row_beside(listing->table, listing->values, row, 1);
    } while (row != PARAM_DT);
}

static void describe(const struct param *param, int columns, char text[MESSAGE_SIZE]) {
    char range[PARAM_TEXT_SIZE];
    param_format_range(param, range);
    snprintf(text, MESSAGE_SIZE, "%s: %s", param->name, param->help);
    if (columns <= COLUMNS_FOR_RANGE)
        text_append(text, MESSAGE_SIZE, "; %s", range);
    text_append(text, MESSAGE_SIZE, "%s", param->live ? "" : " (restarts the run)");
}

void panel_draw(struct cell_grid *grid, struct cell_box box, struct panel *panel,
                const struct chrome *chrome, const struct param_values *values,
                const char *command) {
    const struct param_table table = chrome->scene->params;
    const bool is_valid = panel->row < table.count && !values->unused[panel->row];
    const struct listing listing = {panel, table, values, is_valid ? panel->row : PARAM_DT};
    char about[MESSAGE_SIZE];
    describe(&table.rows[listing.chosen], box.columns, about);
    const int spare = max_int(box.rows - 2, 0); /* after the heading and the chosen row */
    const int command_rows = min_int(paragraph_rows(command, box.columns - 1), (spare + 1) / 2);
    const int about_rows = min_int(paragraph_rows(about, box.columns - 1), spare - command_rows);
    struct pen pen = pen_open(grid, box, chrome->theme), list = pen;
    pen_heading(&pen, 0, "Parameters", "Esc closes, arrows choose and change, Enter types");
    list.box.row++;
    list.box.rows = max_int(box.rows - 1 - about_rows - command_rows, 0);
    page_draw(&panel->page, list, (struct page_text){write_rows, &listing, (int)listing.chosen});
    pen_move(&pen, 1, box.rows - command_rows);
    pen_paragraph(&pen, INK_ACCENT, command);
    pen.box.rows -= command_rows;
    pen_move(&pen, 1, pen.box.rows - about_rows);
    pen_paragraph(&pen, INK_PLAIN, about);
}
