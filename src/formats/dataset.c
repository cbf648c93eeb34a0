#include "kinetty/formats/dataset.h"

#include "kinetty/base/memory.h"
#include "kinetty/base/text.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { FIRST_CAPACITY = 256, UNCHECKED_ROWS = 1 << 16 };

static const char *const COLUMN_NAMES[COLUMN_EXTRA] = {
    "x", "y", "z", "vx", "vy", "vz", "mass", "type", "name", "color", "radius"};

struct dataset_name dataset_name_from(const char *text) {
    struct dataset_name name = {{0}};
    size_t length = strnlen(text, DATASET_NAME_SIZE - 1);
    while (length > 0 && (text[length] & 0xc0) == 0x80) /* not inside a character */
        length--;
    memcpy(name.text, text, length);
    text_sanitize(name.text);
    return name;
}

void dataset_free(struct dataset *data) {
    for (size_t column = 0; column < dataset_column_count(data); column++) {
        free(data->field[column].numbers);
        free(data->field[column].text);
    }
    free(data->type);
    free(data->strings);
    free(data->triangles);
    *data = (struct dataset){0};
}

static size_t number_size(const struct dataset_field *field) {
    return field->precision == PRECISION_SINGLE ? sizeof(float) : sizeof(double);
}

/* On a failure the old array stays. */
static void *resize(void *array, size_t bytes, bool *succeeded) {
    void *moved = realloc(array, max_size(bytes, 1));
    *succeeded &= moved != NULL;
    return moved ? moved : array;
}

/* Counts at least a position for each row, so that a false count is caught before any column. */
static bool fits_in_memory(const struct dataset *data, size_t rows, struct error *error) {
    size_t row_size = sizeof *data->type;
    for (size_t column = 0; column < dataset_column_count(data); column++) {
        const struct dataset_field *field = &data->field[column];
        row_size +=
            (field->numbers ? number_size(field) : 0) + (field->text ? sizeof(uint32_t) : 0);
    }
    return rows <= UNCHECKED_ROWS ||
           memory_require((double)rows * (double)max_size(row_size, sizeof(vec3)) +
                              (double)data->strings_size,
                          error, "%zu rows", rows);
}

bool dataset_reserve(struct dataset *data, uint64_t rows, struct error *error) {
    if (rows > DATASET_MAX_ROWS - data->count)
        return error_fail(error, "more rows than the limit of %d; give a part of them",
                          DATASET_MAX_ROWS);
    const size_t needed = data->count + (size_t)rows;
    if (needed <= data->capacity)
        return true;
    if (!fits_in_memory(data, needed, error))
        return false;
    bool done = true;
    for (size_t column = 0; column < dataset_column_count(data); column++) {
        struct dataset_field *field = &data->field[column];
        if (field->numbers)
            field->numbers = resize(field->numbers, needed * number_size(field), &done);
        if (field->text)
            field->text = resize(field->text, needed * sizeof *field->text, &done);
    }
    if (data->type)
        data->type = resize(data->type, needed * sizeof *data->type, &done);
    if (done)
        data->capacity = needed;
    return done || error_fail(error, "out of memory for %zu rows", needed);
}

static void clear_cells(struct dataset *data, size_t column, size_t first, size_t count) {
    const struct dataset_field *field = &data->field[column];
    for (size_t row = first; field->numbers && row < first + count; row++)
        dataset_set(data, column, row, NAN);
    if (field->text)
        memset(field->text + first, 0, count * sizeof *field->text);
}

bool dataset_add_rows(struct dataset *data, uint64_t rows, struct error *error) {
    if (rows > data->capacity - data->count) {
        const size_t spare =
            min_size(data->count / 2 + FIRST_CAPACITY, DATASET_MAX_ROWS - data->count);
        if (!dataset_reserve(data, rows > spare ? rows : spare, error))
            return false;
    }
    for (size_t column = COLUMN_TYPE; column < dataset_column_count(data); column++)
        clear_cells(data, column, data->count, (size_t)rows);
    data->count += (size_t)rows;
    return true;
}

bool dataset_add_triangles(struct dataset *data, size_t count, struct error *error) {
    const size_t total = data->triangle_count + count;
    if (!memory_require((double)total * sizeof *data->triangles, error, "%zu triangles", total))
        return false;
    bool done = true;
    data->triangles = resize(data->triangles, total * sizeof *data->triangles, &done);
    if (done)
        data->triangle_count = total;
    return done || error_fail(error, "out of memory for %zu triangles", total);
}

static bool add_field(struct dataset *data, size_t column, const char *name,
                      enum precision precision, struct error *error) {
    struct dataset_field *field = &data->field[column];
    *field = (struct dataset_field){dataset_name_from(name), precision};
    bool done = true;
    if (column == COLUMN_TYPE)
        data->type = resize(NULL, data->capacity * sizeof *data->type, &done);
    else if (column != COLUMN_NAME && column != COLUMN_COLOR)
        field->numbers = resize(NULL, data->capacity * number_size(field), &done);
    if (!done)
        return error_fail(error, "out of memory");
    if (!fits_in_memory(data, data->capacity, error))
        return false;
    if (column >= DATASET_STATE_COLUMNS)
        clear_cells(data, column, 0, data->count);
    return true;
}

static bool raise_precision(struct dataset *data, size_t column, enum precision precision,
                            struct error *error) {
    struct dataset_field *field = &data->field[column];
    if (!field->numbers || field->precision == PRECISION_DOUBLE || precision == PRECISION_SINGLE)
        return true;
    double *wide = malloc(max_size(data->capacity, 1) * sizeof *wide);
    if (!wide)
        return error_fail(error, "out of memory");
    for (size_t row = 0; row < data->count; row++)
        wide[row] = dataset_value(data, column, row);
    free(field->numbers);
    field->numbers = wide;
    field->precision = PRECISION_DOUBLE;
    return true;
}

bool dataset_add_column(struct dataset *data, size_t column, enum precision precision,
                        struct error *error) {
    assert(column < COLUMN_EXTRA);
    return dataset_has(data, column)
               ? raise_precision(data, column, precision, error)
               : add_field(data, column, COLUMN_NAMES[column], precision, error);
}

bool dataset_add_extra(struct dataset *data, const char *name, enum precision precision,
                       int *column, struct error *error) {
    const struct dataset_name wanted = dataset_name_from(*name ? name : "_");
    for (*column = COLUMN_EXTRA; (size_t)*column < dataset_column_count(data); ++*column)
        if (strcmp(data->field[*column].name.text, wanted.text) == 0)
            return raise_precision(data, (size_t)*column, precision, error);
    if (data->extra_count == DATASET_MAX_EXTRAS) {
        *column = -1;
        return true;
    }
    data->extra_count++;
    return add_field(data, (size_t)*column, wanted.text, precision, error);
}

bool dataset_create(struct dataset *data, const struct dataset_def *def, struct error *error) {
    const bool is_grid = def->kind == DATASET_GRID;
    const size_t *size = def->grid.size;
    *data = (struct dataset){.kind = def->kind, .grid = def->grid};
    bool done = dataset_add_rows(data, is_grid ? size[0] * size[1] * size[2] : def->count, error);
    const size_t end = def->has_mass ? DATASET_STATE_COLUMNS : COLUMN_MASS;
    for (size_t column = is_grid ? COLUMN_VX : COLUMN_X; done && column < end; column++)
        done = dataset_add_column(data, column, def->precision, error);
    for (size_t i = 0; done && def->extras && def->extras[i]; i++) {
        int column = 0;
        done = dataset_add_extra(data, def->extras[i], def->precision, &column, error);
        assert(!done || column == COLUMN_EXTRA + (int)i);
    }
    return done &&
           (def->triangle_count == 0 || dataset_add_triangles(data, def->triangle_count, error));
}

bool dataset_set_text(struct dataset *data, size_t column, size_t row, const char *text,
                      struct error *error) {
    assert(column >= DATASET_STATE_COLUMNS && dataset_has(data, column) && row < data->count);
    if (*text == '\0')
        return true;
    struct dataset_field *field = &data->field[column];
    const size_t at = max_size(data->strings_size, 1), size = strlen(text) + 1;
    if (at + size > UINT32_MAX)
        return error_fail(error, "more than the limit of 4 GB of text; leave some columns out");
    if (!field->text)
        field->text = calloc(data->capacity, sizeof *field->text);
    bool done = field->text != NULL;
    if (at + size > data->strings_capacity) {
        const size_t capacity = 2 * (at + size);
        if (capacity > UNCHECKED_ROWS && !memory_require((double)capacity, error, "its text"))
            return false;
        data->strings = resize(data->strings, capacity, &done);
        data->strings_capacity = done ? capacity : data->strings_capacity;
    }
    if (!done)
        return error_fail(error, "out of memory");
    data->strings[0] = '\0';
    text_sanitize(memcpy(data->strings + at, text, size));
    data->strings_size = at + size;
    field->text[row] = (uint32_t)at;
    return true;
}

static bool names_dark_matter(const char *type) {
    return strncasecmp(type, "dark", 4) == 0 || strcasecmp(type, "halo") == 0 ||
           strcasecmp(type, "dm") == 0 || strcasecmp(type, "boundary") == 0;
}

bool dataset_set_type(struct dataset *data, size_t first, size_t count, const char *name,
                      struct error *error) {
    assert(data->type && first + count <= data->count);
    if (count == 0)
        return true;
    const struct dataset_name clean = dataset_name_from(*name ? name : "none");
    const size_t other = DATASET_MAX_TYPES - 1;
    size_t index = 0;
    while (index < min_size(data->type_count, other) &&
           strcmp(data->types[index].name.text, clean.text) != 0)
        index++;
    if (index == data->type_count)
        data->types[data->type_count++] =
            index == other ? (struct dataset_type){.name = {"other"}}
                           : (struct dataset_type){.name = clean, .dark = names_dark_matter(name)};
    data->types[index].count += count;
    memset(data->type + first, (int)index, count);
    bool done = true;
    for (size_t row = first; done && index == other && row < first + count; row++)
        done = dataset_set_text(data, COLUMN_TYPE, row, name, error);
    return done;
}

const char *dataset_column_name(size_t column) {
    assert(column < COLUMN_EXTRA);
    return COLUMN_NAMES[column];
}

int dataset_find(const struct dataset *data, const char *name) {
    for (size_t column = 0; *name && column < dataset_column_count(data); column++)
        if (strcmp(data->field[column].name.text, name) == 0)
            return (int)column;
    return -1;
}

const char *dataset_text(const struct dataset *data, size_t column, size_t row) {
    const uint32_t *text = data->field[column].text;
    if (text && text[row])
        return data->strings + text[row];
    return column == COLUMN_TYPE && data->type ? data->types[data->type[row]].name.text : "";
}

double dataset_implied_value(const struct dataset *data, size_t column, size_t row) {
    if (data->kind == DATASET_GRID && column <= COLUMN_Z) {
        const struct dataset_grid *grid = &data->grid;
        for (size_t axis = 0; axis < column; axis++)
            row /= grid->size[axis];
        return grid->origin[column] + (double)(row % grid->size[column]) * grid->spacing[column];
    }
    return column < COLUMN_MASS ? 0 : column == COLUMN_MASS ? 1 : NAN;
}
