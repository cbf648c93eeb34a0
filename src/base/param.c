#include "kinetty/base/param.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

const char *const param_off_on[] = {"off", "on", NULL};

struct param_values param_defaults(struct param_table table) {
    assert(table.count <= PARAM_MAX);
    struct param_values values = {0};
    for (size_t i = 0; i < table.count; i++)
        values.value[i] = table.rows[i].initial;
    return values;
}

int param_find(struct param_table table, const char *name, struct error *error) {
    return name_list_choose(NAME_LIST(table.rows, table.count), name, "parameter", error);
}

size_t param_choice_count(const struct param *param) {
    size_t count = 0;
    while (param->choices && param->choices[count])
        count++;
    return count;
}

bool param_parse(const struct param *param, const char *text, double *value, struct error *error) {
    if (!param->choices)
        return (param->whole ? text_to_whole : text_to_real)(text, param->name, param->low,
                                                             param->high, value, error);
    static const char *const also_off_on[] = {"false", "true", "no", "yes", "0", "1"};
    const int word = name_list_find(NAME_LIST(also_off_on, COUNT_OF(also_off_on)), text);
    if (param->choices == param_off_on && word >= 0)
        text = param_off_on[word % 2];
    const int choice = name_list_choose(NAME_LIST(param->choices, param_choice_count(param)), text,
                                        param->name, error);
    if (choice >= 0)
        *value = choice;
    return choice >= 0;
}

bool param_assign(struct param_table table, struct param_values *values, const char *assignment,
                  struct error *error) {
    const char *equals = strchr(assignment, '=');
    if (!equals)
        return error_usage(error, "'%.60s' has no value; write NAME=VALUE", assignment);
    char name[PARAM_TEXT_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)(equals - assignment), assignment);
    const int row = param_find(table, name, error);
    if (row < 0 || !param_parse(&table.rows[row], equals + 1, &values->value[row], error))
        return false;
    values->set_by_user[row] = true;
    return true;
}

bool param_assign_all(struct param_table table, struct param_values *values, const char *list,
                      struct error *error) {
    for (list += strspn(list, " "); *list; list += strspn(list, " ")) {
        char assignment[2 * PARAM_TEXT_SIZE];
        const size_t length = strcspn(list, " ");
        if (length >= sizeof assignment)
            return error_usage(error, "the setting '%.60s...' is too long", list);
        snprintf(assignment, sizeof assignment, "%.*s", (int)length, list);
        if (!param_assign(table, values, assignment, error))
            return false;
        list += length;
    }
    return true;
}

void param_suggest(struct param_table table, struct param_values *values, int row, double value) {
    if (!values->set_by_user[row])
        values->value[row] = fmin(fmax(value, table.rows[row].low), table.rows[row].high);
}

void param_format(const struct param *param, double value, char text[PARAM_TEXT_SIZE]) {
    if (param->choices)
        snprintf(text, PARAM_TEXT_SIZE, "%s", param->choices[(size_t)value]);
    else
        text_from_number(value, text);
}

void param_format_range(const struct param *param, char text[PARAM_TEXT_SIZE]) {
    text[0] = '\0';
    if (param->choices) {
        for (size_t i = 0; param->choices[i]; i++)
            text_append(text, PARAM_TEXT_SIZE, "%s%s", i ? "|" : "", param->choices[i]);
        return;
    }
    char low[NUMBER_TEXT_SIZE], high[NUMBER_TEXT_SIZE];
    text_from_number(param->low, low);
    text_from_number(param->high, high);
    text_append(text, PARAM_TEXT_SIZE, "%s to %s", low, high);
    if (param->unit)
        text_append(text, PARAM_TEXT_SIZE, " %s", param->unit);
}
