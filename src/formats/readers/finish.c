#include "reader.h"

#include <stdlib.h>
#include <strings.h>

static void drop_empty_columns(struct dataset *data) {
    for (size_t column = dataset_column_count(data); column-- > COLUMN_EXTRA;) {
        struct dataset_field *field = &data->field[column];
        size_t row = 0;
        while (row < data->count && isnan(dataset_value(data, column, row)))
            row++;
        if (data->count == 0 || row < data->count)
            continue;
        free(field->numbers);
        field->numbers = NULL;
        if (!field->text)
            dataset_remove_column(data, column);
    }
}

static bool radius_from_diameter(struct dataset *data, struct error *error) {
    size_t diameter = COLUMN_EXTRA;
    while (diameter < dataset_column_count(data) &&
           strcasecmp(data->field[diameter].name.text, "diameter") != 0)
        diameter++;
    if (diameter == dataset_column_count(data) || dataset_has(data, COLUMN_RADIUS))
        return true;
    if (!dataset_add_column(data, COLUMN_RADIUS, data->field[diameter].precision, error))
        return false;
    for (size_t row = 0; row < data->count; row++)
        dataset_set(data, COLUMN_RADIUS, row, fabs(dataset_value(data, diameter, row)) / 2);
    return true;
}

/* The first row in which the column is not finite, or the count. */
static size_t first_non_finite(const struct dataset *data, size_t column) {
    size_t row = data->field[column].numbers ? 0 : data->count;
    while (row < data->count && isfinite(dataset_value(data, column, row)))
        row++;
    return row;
}

static bool is_finite_point(const void *data, size_t row) {
    for (size_t column = 0; column < DATASET_STATE_COLUMNS; column++)
        if (!isfinite(dataset_value(data, column, row)))
            return false;
    return true;
}

static bool check_finite(const struct reading *reading) {
    struct dataset *data = reading->data;
    for (size_t column = 0; data->kind != DATASET_GRID && column < DATASET_STATE_COLUMNS;
         column++) {
        const size_t row = first_non_finite(data, column), count = data->count;
        if (row == count)
            continue;
        if (!reading->source->drops_non_finite || data->kind == DATASET_MESH)
            return error_fail(reading->error, "%s of body %zu is not finite",
                              data->field[column].name.text, row + 1);
        dataset_filter(data, is_finite_point, data);
        reading_note(reading,
                     "warning: %zu of %zu bodies are left out, as their position, velocity or "
                     "mass is not finite",
                     count - data->count, count);
    }
    return true;
}

bool finish_frame(const struct reading *reading) {
    drop_empty_columns(reading->data);
    return radius_from_diameter(reading->data, reading->error) && check_finite(reading);
}
