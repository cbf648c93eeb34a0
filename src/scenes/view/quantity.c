#include "quantity.h"

#include "kinetty/base/text.h"

#include <string.h>
#include <strings.h>

const char *quantity_name(const struct dataset *data, int quantity) {
    if (quantity == QUANTITY_SPEED)
        return "speed";
    return dataset_has(data, (size_t)quantity) ? data->field[quantity].name.text
                                               : dataset_column_name((size_t)quantity);
}

/* The state columns have values even where the file has none. */
static bool is_there(const struct dataset *data, size_t column) {
    return column < DATASET_STATE_COLUMNS || dataset_has(data, column);
}

int quantity_by_name(const struct dataset *data, const char *name, struct error *error) {
    const int exact = dataset_find(data, name);
    if (exact >= 0)
        return exact;
    for (size_t column = 0; column < dataset_column_count(data); column++)
        if (is_there(data, column) &&
            (strcasecmp(name, quantity_name(data, (int)column)) == 0 ||
             (column < COLUMN_EXTRA && strcasecmp(name, dataset_column_name(column)) == 0)))
            return (int)column;
    if (strcasecmp(name, "speed") == 0)
        return QUANTITY_SPEED;
    char list[MESSAGE_SIZE] = "";
    for (size_t column = 0; column < dataset_column_count(data); column++)
        if (column <= COLUMN_Z || dataset_has(data, column))
            text_append(list, sizeof list, "%s%s", column ? ", " : "",
                        quantity_name(data, (int)column));
    error_set(error, ERROR_USAGE, "no column '%.40s'; the file has %s%s", name, list,
              dataset_has(data, COLUMN_VX) ? ", speed" : "");
    return QUANTITY_NONE;
}

int quantity_by_number(const struct dataset *data, size_t number, struct error *error) {
    char list[MESSAGE_SIZE] = "";
    for (size_t column = 0, count = 0; column < dataset_column_count(data); column++) {
        if (column >= DATASET_STATE_COLUMNS &&
            (column < COLUMN_EXTRA || !data->field[column].numbers))
            continue;
        if (++count == number)
            return (int)column;
        text_append(list, sizeof list, "%s%zu %s", column ? ", " : "", count,
                    quantity_name(data, (int)column));
    }
    error_set(error, ERROR_USAGE, "the file has no column %zu; choose from %s", number, list);
    return QUANTITY_NONE;
}

int quantity_of_field(const struct dataset *data) {
    int component = QUANTITY_NONE;
    for (size_t column = COLUMN_EXTRA; column < dataset_column_count(data); column++) {
        const char *name = data->field[column].name.text;
        if (data->field[column].numbers && !strchr(name, '[') && strcmp(name, "id") != 0)
            return (int)column;
        if (data->field[column].numbers && data->kind == DATASET_GRID && component == QUANTITY_NONE)
            component = (int)column;
    }
    return dataset_has(data, COLUMN_VX) ? QUANTITY_SPEED : component;
}
