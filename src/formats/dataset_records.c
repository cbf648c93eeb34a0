#include "kinetty/formats/dataset_records.h"

#include "kinetty/base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char ROWS_RECORD[] = "loaded.rows", STRINGS_RECORD[] = "loaded.strings",
                  TYPE_RECORD[] = "loaded.type", TYPE_NAMES_RECORD[] = "loaded.type_names";

static struct dataset_name record_of(size_t column, const char *part) {
    struct dataset_name name;
    snprintf(name.text, sizeof name.text, "loaded.%zu.%s", column, part);
    return name;
}

static void visit_field(struct dataset *data, size_t column, struct state_visitor *visitor) {
    struct dataset_field *field = &data->field[column];
    STATE_VISIT(visitor, record_of(column, "name").text, (uint8_t *)field->name.text,
                strlen(field->name.text));
    if (field->numbers && field->precision == PRECISION_SINGLE)
        STATE_VISIT(visitor, record_of(column, "floats").text, (float *)field->numbers,
                    data->count);
    else if (field->numbers)
        STATE_VISIT(visitor, record_of(column, "doubles").text, (double *)field->numbers,
                    data->count);
    if (field->text)
        STATE_VISIT(visitor, record_of(column, "text").text, field->text, data->count);
}

void dataset_visit(struct dataset *data, struct state_visitor *visitor) {
    uint64_t rows = data->count;
    if (rows == 0)
        return;
    STATE_VISIT(visitor, ROWS_RECORD, &rows, 1);
    for (size_t column = 0; column < dataset_column_count(data); column++)
        if (dataset_has(data, column))
            visit_field(data, column, visitor);
    if (data->strings)
        STATE_VISIT(visitor, STRINGS_RECORD, (uint8_t *)data->strings, data->strings_size);
    if (!data->type)
        return;
    struct dataset_name names[DATASET_MAX_TYPES];
    for (size_t type = 0; type < data->type_count; type++)
        names[type] = data->types[type].name;
    STATE_VISIT(visitor, TYPE_NAMES_RECORD, (uint8_t *)names, data->type_count * sizeof *names);
    STATE_VISIT(visitor, TYPE_RECORD, data->type, data->count);
}

struct restoring {
    struct dataset *data;
    const struct checkpoint *checkpoint;
    struct error *error;
    struct arena arena;
    const char *strings;
    size_t strings_size;
};

/* With a zero after it. NULL on an error. */
static void *read_record(struct restoring *restoring, const char *name, enum state_type type,
                         size_t count) {
    void *values = arena_allocate(&restoring->arena, count + 1, state_type_size(type));
    return arena_check(&restoring->arena, restoring->error) &&
                   checkpoint_read(restoring->checkpoint,
                                   (struct state_field){name, type, values, count},
                                   restoring->error)
               ? values
               : NULL;
}

static bool refuse(const struct restoring *restoring) {
    return error_fail(restoring->error, "the loaded columns in the checkpoint are not valid");
}

static bool restore_types(struct restoring *restoring) {
    struct dataset *data = restoring->data;
    const size_t size = checkpoint_count(restoring->checkpoint, TYPE_NAMES_RECORD);
    const struct dataset_name *names = read_record(restoring, TYPE_NAMES_RECORD, STATE_U8, size);
    const uint8_t *type = names ? read_record(restoring, TYPE_RECORD, STATE_U8, data->count) : NULL;
    bool done = type != NULL;
    for (size_t row = 0; done && row < data->count; row++)
        done = type[row] < size / sizeof *names
                   ? dataset_set_type(data, row, 1, names[type[row]].text, restoring->error)
                   : refuse(restoring);
    return done;
}

static bool restore_text(struct restoring *restoring, size_t column) {
    struct dataset *data = restoring->data;
    const struct dataset_name record = record_of(column, "text");
    if (checkpoint_count(restoring->checkpoint, record.text) == 0)
        return true;
    const uint32_t *text = read_record(restoring, record.text, STATE_U32, data->count);
    bool done = text != NULL;
    for (size_t row = 0; done && row < data->count; row++)
        done = text[row] < restoring->strings_size && column >= DATASET_STATE_COLUMNS
                   ? dataset_set_text(data, column, row, restoring->strings + text[row],
                                      restoring->error)
                   : refuse(restoring);
    return done;
}

static bool restore_field(struct restoring *restoring, size_t column) {
    struct dataset *data = restoring->data;
    const struct checkpoint *checkpoint = restoring->checkpoint;
    const bool single = checkpoint_count(checkpoint, record_of(column, "floats").text) > 0;
    const enum precision precision = single ? PRECISION_SINGLE : PRECISION_DOUBLE;
    const struct dataset_name numbers = record_of(column, single ? "floats" : "doubles");
    char name[DATASET_NAME_SIZE];
    int added = (int)column;
    if (!checkpoint_read_text(checkpoint, record_of(column, "name").text, name, sizeof name,
                              restoring->error) ||
        !(column < COLUMN_EXTRA
              ? dataset_add_column(data, column, precision, restoring->error)
              : dataset_add_extra(data, name, precision, &added, restoring->error)))
        return false;
    if (added != (int)column || *name == '\0')
        return refuse(restoring);
    struct dataset_field *field = &data->field[column];
    field->name = dataset_name_from(name);
    const bool has_numbers =
        column < DATASET_STATE_COLUMNS || checkpoint_count(checkpoint, numbers.text) > 0;
    const struct state_field record = {numbers.text, single ? STATE_F32 : STATE_F64, field->numbers,
                                       data->count};
    if (!has_numbers) {
        free(field->numbers);
        field->numbers = NULL;
    }
    return (!field->numbers || checkpoint_read(checkpoint, record, restoring->error)) &&
           (column != COLUMN_TYPE || restore_types(restoring)) && restore_text(restoring, column);
}

bool dataset_restore(struct dataset *data, const struct checkpoint *checkpoint,
                     struct error *error) {
    if (checkpoint_count(checkpoint, ROWS_RECORD) == 0)
        return true;
    struct restoring restoring = {data, checkpoint, error, .strings = "",
                                  .strings_size = checkpoint_count(checkpoint, STRINGS_RECORD)};
    if (restoring.strings_size > 0)
        restoring.strings =
            read_record(&restoring, STRINGS_RECORD, STATE_U8, restoring.strings_size);
    const uint64_t *rows = read_record(&restoring, ROWS_RECORD, STATE_U64, 1);
    bool done = restoring.strings && rows && dataset_add_rows(data, *rows, error);
    for (size_t column = 0; done && column < COUNT_OF(data->field); column++)
        if (checkpoint_count(checkpoint, record_of(column, "name").text) > 0)
            done = restore_field(&restoring, column);
    arena_free(&restoring.arena);
    return done;
}
