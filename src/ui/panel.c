#include "kinetty/ui/panel.h"

#include "kinetty/base/keys.h"
#include "pen.h"

#include <stdlib.h>
#include <string.h>

enum { NAME_COLUMNS = 17, VALUE_COLUMNS = 14, RANGE_COLUMNS = 28, OTHER_ROWS = 3 };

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

int panel_rows_wanted(const struct panel *panel, struct param_table table) {
    return panel->open ? (int)table.count + OTHER_ROWS : 0;
}

static void draw_row(struct pen *pen, struct param_table table, const struct param_values *values,
                     size_t row, const struct panel *chosen) {
    const struct param *param = &table.rows[row];
    char text[PARAM_TEXT_SIZE + 1];
    param_format_row(table, values, row, text);
    if (strlen(text) > VALUE_COLUMNS && param_type_of(param) == PARAM_NUMBER)
        snprintf(text, sizeof text, "%.6g", values->value[row]);
    if (chosen && chosen->typing)
        snprintf(text, sizeof text, "%s_", chosen->typed);
    pen_print(pen, chosen ? INK_NOTICE : INK_PLAIN, " %c %-*s %-*s ", chosen ? '>' : ' ',
              NAME_COLUMNS, param->name, VALUE_COLUMNS, text);
    param_format_range(param, text);
    pen_print(pen, INK_FAINT, "%-*s %s", RANGE_COLUMNS, text, param->help);
}

void panel_draw(struct cell_grid *grid, struct cell_box box, const struct panel *panel,
                const struct chrome *chrome, const struct param_values *values,
                const char *command) {
    const struct param_table table = chrome->scene->params;
    size_t rows[PARAM_MAX];
    int count = 0, chosen = 0;
    for (size_t row = 0; count == 0 || row != PARAM_DT; row = row_beside(table, values, row, 1)) {
        chosen = row == panel->row ? count : chosen;
        rows[count++] = row;
    }
    const struct param *param = &table.rows[rows[chosen]];
    const int command_rows = min_int(paragraph_rows(command, box.columns - 1), box.rows / 2);
    const int shown = clamp_int(box.rows - command_rows - (OTHER_ROWS - 1), 1, count);
    const int first = clamp_int(chosen - shown / 2, 0, count - shown);
    struct pen pen = pen_open(grid, box, chrome->theme);
    pen_rule(&pen);
    pen_move(&pen, 1, 0);
    pen_print(&pen, INK_ACCENT, " Parameters %d/%d ", chosen + 1, count);
    pen_print(&pen, INK_FAINT, " arrows choose and change, Enter types, Esc closes ");
    for (int i = first; i < first + shown; i++) {
        pen_move(&pen, 0, 1 + i - first);
        draw_row(&pen, table, values, rows[i], i == chosen ? panel : NULL);
    }
    pen_move(&pen, 1, 1 + shown);
    pen_print(&pen, INK_PLAIN, "%s: %s", param->name, param->help);
    pen_print(&pen, INK_FAINT, "%s", param->live ? "" : " (restarts the run)");
    pen_move(&pen, 1, 2 + shown);
    pen_paragraph(&pen, INK_ACCENT, command);
}
