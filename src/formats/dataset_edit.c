/* Removing and copying a dataset's rows and columns. */
#include "kinetty/formats/dataset.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

void dataset_remove_column(struct dataset *data, size_t column) {
    assert(column < dataset_column_count(data));
    struct dataset_field *field = &data->field[column];
    free(field->numbers);
    free(field->text);
    if (column == COLUMN_TYPE) {
        free(data->type);
        data->type = NULL;
        data->type_count = 0;
    }
    if (column >= COLUMN_EXTRA) {
        data->extra_count--;
        memmove(field, field + 1, (dataset_column_count(data) - column) * sizeof *field);
        field = &data->field[dataset_column_count(data)];
    }
    *field = (struct dataset_field){0};
}

static void move_row(struct dataset *data, size_t to, size_t from) {
    for (size_t column = 0; column < dataset_column_count(data); column++) {
        const struct dataset_field *field = &data->field[column];
        if (field->numbers)
            dataset_set(data, column, to, dataset_value(data, column, from));
        if (field->text)
            field->text[to] = field->text[from];
    }
    if (data->type)
        data->type[to] = data->type[from];
}

void dataset_filter(struct dataset *data, bool (*passes)(const void *context, size_t row),
                    const void *context) {
    assert(data->kind == DATASET_POINTS);
    size_t kept = 0;
    for (size_t row = 0; row < data->count; row++) {
        if (passes(context, row))
            move_row(data, kept++, row);
        else if (data->type)
            data->types[data->type[row]].count--;
    }
    data->count = kept;
}

static bool copy_cells(struct dataset *data, size_t to, const struct dataset *from, size_t column,
                       struct error *error) {
    data->field[to].name = from->field[column].name;
    bool done = true;
    for (size_t row = 0; done && row < data->count; row++) {
        const bool is_there = row < from->count;
        const char *text = is_there ? dataset_text(from, column, row) : "";
        if (data->field[to].numbers)
            dataset_set(data, to, row,
                        is_there ? dataset_value(from, column, row)
                                 : dataset_implied_value(data, to, row));
        if (to == COLUMN_TYPE)
            done = dataset_set_type(data, row, 1, text, error);
        else if (*text)
            done = dataset_set_text(data, to, row, text, error);
    }
    if (!from->field[column].numbers) {
        free(data->field[to].numbers);
        data->field[to].numbers = NULL;
    }
    return done;
}

bool dataset_copy_columns(struct dataset *data, const struct dataset *from, struct error *error) {
    bool done = true;
    for (size_t column = 0; done && column < dataset_column_count(from); column++) {
        const struct dataset_field *field = &from->field[column];
        const bool is_extra = column >= COLUMN_EXTRA;
        if (!dataset_has(from, column) ||
            (is_extra ? dataset_find(data, field->name.text) >= 0 : dataset_has(data, column)))
            continue;
        int to = (int)column;
        done = is_extra ? dataset_add_extra(data, field->name.text, field->precision, &to, error)
                        : dataset_add_column(data, column, field->precision, error);
        done = done && (to < 0 || copy_cells(data, (size_t)to, from, column, error));
    }
    return done;
}

bool dataset_copy(struct dataset *data, const struct dataset *from, struct error *error) {
    *data = (struct dataset){.kind = from->kind,
                             .grid = from->grid,
                             .has_time = from->has_time,
                             .has_box = from->has_box,
                             .time = from->time,
                             .box = from->box,
                             .gravity = from->gravity,
                             .gravity_of_units = from->gravity_of_units,
                             .format = from->format};
    if (!dataset_add_rows(data, from->count, error) || !dataset_copy_columns(data, from, error) ||
        !dataset_add_triangles(data, from->triangle_count, error))
        return false;
    if (from->triangle_count > 0)
        memcpy(data->triangles, from->triangles, from->triangle_count * sizeof *data->triangles);
    return true;
}
