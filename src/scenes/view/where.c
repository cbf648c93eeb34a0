#include "where.h"

#include "kinetty/base/text.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { IS_UNEQUAL = IS_LESS | IS_GREATER };

/* The longer before their beginnings. */
static const struct {
    const char *sign;
    unsigned passing;
} COMPARISONS[] = {{"<=", IS_LESS | IS_EQUAL},
                   {">=", IS_GREATER | IS_EQUAL},
                   {"==", IS_EQUAL},
                   {"!=", IS_UNEQUAL},
                   {"<", IS_LESS},
                   {">", IS_GREATER},
                   {"=", IS_EQUAL}};

static const char PADDING[] = " '\"";

static bool compares(const struct where_test *test, double value, const char *text) {
    const bool asks_for_same = test->passing == IS_EQUAL || test->passing == IS_UNEQUAL;
    if (asks_for_same && *text && (isnan(value) || isnan(test->number) || fabs(value) > 1e15))
        return (strcasecmp(text, test->word) == 0) == (test->passing == IS_EQUAL);
    if (isnan(value) || isnan(test->number))
        return test->passing == IS_UNEQUAL;
    return test->passing & (value < test->number   ? IS_LESS
                            : value > test->number ? IS_GREATER
                                                   : IS_EQUAL);
}

static double number_in(const char *text) {
    double number = 0;
    return text_to_number(text, &number) ? number : NAN;
}

static bool parse_test(char *text, const struct dataset *data, struct where_test *test,
                       struct error *error) {
    char *sign = text + strcspn(text, "<>=!");
    size_t row = 0;
    while (row < COUNT_OF(COMPARISONS) && !text_starts_with(sign, COMPARISONS[row].sign))
        row++;
    char *word = row < COUNT_OF(COMPARISONS) ? sign + strlen(COMPARISONS[row].sign) : sign;
    if (word == sign || word[strspn(word, " ")] == '\0' || strpbrk(word, "<>="))
        return error_usage(
            error, "'%.60s' is no test; write as in mass>1 or type==gas, with 'and' between tests",
            text);
    *sign = '\0';
    word = text_trim(word, PADDING);
    *test = (struct where_test){quantity_by_name(data, text_trim(text, PADDING), error),
                                COMPARISONS[row].passing, number_in(word)};
    if (test->quantity == QUANTITY_NONE)
        return false;
    snprintf(test->word, sizeof test->word, "%s", word);
    const bool is_column = test->quantity >= 0;
    const struct dataset_field *field = &data->field[is_column ? test->quantity : 0];
    const bool has_words = is_column && (field->text || test->quantity == COLUMN_TYPE ||
                                         test->quantity == COLUMN_NAME);
    if (isnan(test->number) &&
        !(has_words && (test->passing == IS_EQUAL || test->passing == IS_UNEQUAL)))
        return error_usage(error, "%s %s needs a number, not '%.40s'",
                           quantity_name(data, test->quantity), COMPARISONS[row].sign, word);
    if (is_column && field->numbers && field->precision == PRECISION_SINGLE)
        test->number = (float)test->number;
    for (size_t type = 0; type < data->type_count; type++)
        test->type_passes[type] =
            compares(test, number_in(data->types[type].name.text), data->types[type].name.text);
    return true;
}

bool where_parse(const char *text, const struct dataset *data, struct where *where,
                 struct error *error) {
    static const char joint[] = " and ";
    char copy[PARAM_TEXT_SIZE];
    snprintf(copy, sizeof copy, "%s", text + strspn(text, " "));
    where->count = 0;
    for (char *test = copy, *next; *test && where->count < WHERE_MAX_TESTS; test = next) {
        char *end = strcasestr(test, joint);
        next = end ? end + strlen(joint) : test + strlen(test);
        if (end)
            *end = '\0';
        if (!parse_test(test, data, &where->tests[where->count++], error))
            return false;
    }
    return true;
}

void where_note_absent_types(const struct where *where, const struct dataset *data,
                             const struct reporter *reporter) {
    for (const struct where_test *test = where->tests; test < where->tests + where->count; test++) {
        char names[MESSAGE_SIZE / 2] = "";
        bool is_absent = test->quantity == COLUMN_TYPE && data->type_count < DATASET_MAX_TYPES &&
                         (test->passing == IS_EQUAL || test->passing == IS_UNEQUAL);
        for (size_t type = 0; is_absent && type < data->type_count; type++) {
            is_absent = test->type_passes[type] == (test->passing == IS_UNEQUAL);
            text_append(names, sizeof names, "%s%s", type ? ", " : "", data->types[type].name.text);
        }
        if (is_absent)
            report_note(reporter, "this frame has no type '%.40s', only %s", test->word, names);
    }
}

bool where_passes(const struct where *where, const struct dataset *data, size_t row) {
    for (const struct where_test *test = where->tests; test < where->tests + where->count; test++) {
        const size_t column = test->quantity >= 0 ? (size_t)test->quantity : COLUMN_VX;
        const char *text = data->field[column].text ? dataset_text(data, column, row) : "";
        const bool passes = column == COLUMN_TYPE && !*text ? test->type_passes[data->type[row]]
                            : column == COLUMN_TYPE || column == COLUMN_NAME
                                ? compares(test, number_in(text), text)
                                : compares(test, quantity_at(data, test->quantity, row), text);
        if (!passes)
            return false;
    }
    return true;
}
