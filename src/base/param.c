#include "kinetty/base/param.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

const char *const param_off_on[] = {"off", "on", NULL};

enum param_type param_type_of(const struct param *param) {
    return param->choices      ? PARAM_CHOICE
           : param->length > 0 ? PARAM_VECTOR
           : param->text       ? PARAM_TEXT
                               : PARAM_NUMBER;
}

struct param_values param_defaults(struct param_table table) {
    assert(table.count <= PARAM_MAX);
    struct param_values values = {0};
    for (size_t i = 0; i < table.count; i++) {
        const struct param *param = &table.rows[i];
        const bool valid =
            !param->text || param_set(table, &values, i, param->text, &(struct error){0});
        assert(valid && param->length <= PARAM_MAX_LENGTH && (param->text || !param->length));
        (void)valid;
        values.value[i] = param->initial;
        values.set_by_user[i] = false;
    }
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

static bool parse_number(const struct param *param, const char *text, double *value,
                         struct error *error) {
    return (param->whole ? text_to_whole : text_to_real)(text, param->name, param->low, param->high,
                                                         value, error);
}

static bool parse_choice(const struct param *param, const char *text, double *value,
                         struct error *error) {
    static const char *const also_off_on[] = {"false", "true", "no", "yes", "0", "1"};
    const int word = name_list_find(NAME_LIST(also_off_on, COUNT_OF(also_off_on)), text);
    if (param->choices == param_off_on && word >= 0)
        text = param_off_on[word % 2];
    const int choice = name_list_choose_any_case(
        NAME_LIST(param->choices, param_choice_count(param)), text, param->name, error);
    if (choice >= 0)
        *value = choice;
    return choice >= 0;
}

static bool parse_text(const struct param *param, const char *text, char *value,
                       struct error *error) {
    char clean[PARAM_TEXT_SIZE];
    if (snprintf(clean, sizeof clean, "%s", text) >= PARAM_TEXT_SIZE)
        return error_usage(error, "%s may be at most %d bytes long", param->name,
                           PARAM_TEXT_SIZE - 1);
    text_sanitize(clean);
    if (strcmp(clean, text) != 0)
        return error_usage(error, "%s must be one line of UTF-8 without control characters",
                           param->name);
    memcpy(value, clean, strlen(clean) + 1);
    return true;
}

static bool parse_vector(const struct param *param, const char *text, double *value,
                         struct error *error) {
    double numbers[PARAM_MAX_LENGTH];
    const char *rest = text;
    for (int i = 0; i < param->length; i++) {
        char word[PARAM_TEXT_SIZE];
        const size_t length = strcspn(rest, ",");
        if ((rest[length] == ',') != (i + 1 < param->length) || length >= sizeof word)
            return error_usage(error, "%s must be %d numbers with commas between, not '%.60s'",
                               param->name, param->length, text);
        snprintf(word, sizeof word, "%.*s", (int)length, rest);
        if (!parse_number(param, word, &numbers[i], error))
            return false;
        rest += length + 1;
    }
    memcpy(value, numbers, (size_t)param->length * sizeof *numbers);
    return true;
}

bool param_set(struct param_table table, struct param_values *values, size_t row, const char *text,
               struct error *error) {
    assert(row < table.count);
    const struct param *param = &table.rows[row];
    const enum param_type type = param_type_of(param);
    const bool valid =
        type == PARAM_NUMBER   ? parse_number(param, text, &values->value[row], error)
        : type == PARAM_CHOICE ? parse_choice(param, text, &values->value[row], error)
        : type == PARAM_TEXT   ? parse_text(param, text, values->compound[row].text, error)
                               : parse_vector(param, text, values->compound[row].vector, error);
    if (valid)
        values->set_by_user[row] = true;
    return valid;
}

bool param_assign(struct param_table table, struct param_values *values, const char *assignment,
                  struct error *error) {
    const char *equals = strchr(assignment, '=');
    if (!equals)
        return error_usage(error, "'%.60s' has no value; write NAME=VALUE", assignment);
    char name[PARAM_TEXT_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)(equals - assignment), assignment);
    const int row = param_find(table, name, error);
    return row >= 0 && param_set(table, values, (size_t)row, equals + 1, error);
}

/* Copies one word without its quotes. Returns where it ends, or NULL if it does not fit. */
static const char *unquote_word(const char *list, char *word, size_t size) {
    size_t length = 0;
    for (bool quoted = false; *list && (quoted || *list != ' '); list++) {
        if (*list == '\'' && !(quoted && list[1] == '\'')) {
            quoted = !quoted;
            continue;
        }
        if (length + 1 == size)
            return NULL;
        list += *list == '\'';
        word[length++] = *list;
    }
    word[length] = '\0';
    return list;
}

bool param_assign_all(struct param_table table, struct param_values *values, const char *list,
                      struct error *error) {
    for (list += strspn(list, " "); *list; list += strspn(list, " ")) {
        char assignment[2 * PARAM_TEXT_SIZE];
        const char *end = unquote_word(list, assignment, sizeof assignment);
        if (!end)
            return error_usage(error, "the setting '%.60s...' is too long", list);
        if (!param_assign(table, values, assignment, error))
            return false;
        list = end;
    }
    return true;
}

void param_format_all(struct param_table table, const struct param_values *values,
                      char list[PARAM_LIST_SIZE]) {
    list[0] = '\0';
    for (size_t i = 0; i < table.count; i++) {
        char value[PARAM_TEXT_SIZE];
        param_format_row(table, values, i, value);
        const char *quote = strpbrk(value, " '") ? "'" : "";
        text_append(list, PARAM_LIST_SIZE, "%s%s=%s", i ? " " : "", table.rows[i].name, quote);
        for (const char *at = value; *at; at++)
            text_append(list, PARAM_LIST_SIZE, "%s%c", *at == '\'' ? "'" : "", *at);
        text_append(list, PARAM_LIST_SIZE, "%s", quote);
    }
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

void param_format_row(struct param_table table, const struct param_values *values, size_t row,
                      char text[PARAM_TEXT_SIZE]) {
    assert(row < table.count);
    const struct param *param = &table.rows[row];
    const enum param_type type = param_type_of(param);
    snprintf(text, PARAM_TEXT_SIZE, "%s", type == PARAM_TEXT ? param_text(values, (int)row) : "");
    if (type == PARAM_NUMBER || type == PARAM_CHOICE)
        param_format(param, values->value[row], text);
    for (int i = 0; i < param->length; i++) {
        char number[NUMBER_TEXT_SIZE];
        text_from_number(param_vector(values, (int)row)[i], number);
        text_append(text, PARAM_TEXT_SIZE, "%s%s", i ? "," : "", number);
    }
}

bool param_equal(struct param_table table, const struct param_values *a,
                 const struct param_values *b, size_t row) {
    char first[PARAM_TEXT_SIZE], second[PARAM_TEXT_SIZE];
    param_format_row(table, a, row, first);
    param_format_row(table, b, row, second);
    return strcmp(first, second) == 0;
}

void param_format_range(const struct param *param, char text[PARAM_TEXT_SIZE]) {
    text[0] = '\0';
    if (param->choices) {
        for (size_t i = 0; param->choices[i]; i++)
            text_append(text, PARAM_TEXT_SIZE, "%s%s", i ? "|" : "", param->choices[i]);
        return;
    }
    if (param_type_of(param) == PARAM_TEXT) {
        text_append(text, PARAM_TEXT_SIZE, "text");
        return;
    }
    if (param->length > 0)
        text_append(text, PARAM_TEXT_SIZE, "%d numbers, ", param->length);
    char low[NUMBER_TEXT_SIZE], high[NUMBER_TEXT_SIZE];
    text_from_number(param->low, low);
    text_from_number(param->high, high);
    text_append(text, PARAM_TEXT_SIZE, "%s to %s", low, high);
    if (param->unit)
        text_append(text, PARAM_TEXT_SIZE, " %s", param->unit);
}
