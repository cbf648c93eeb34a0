#include "filling.h"

#include "kinetty/base/memory.h"
#include "kinetty/base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 256, UNCHECKED_ROWS = 1 << 16 };

struct particle_name particle_name_from(const char *text) {
    struct particle_name name = {{0}};
    size_t length = strnlen(text, PARTICLE_NAME_SIZE - 1);
    while (length > 0 && (text[length] & 0xc0) == 0x80) /* not inside a character */
        length--;
    memcpy(name.text, text, length);
    text_sanitize(name.text);
    return name;
}

void table_clear(struct particle_table *table) {
    free(table->type);
    free(table->name);
    free(table->color);
    free(table->radius);
    for (size_t i = 0; i < table->extra_count; i++)
        free(table->extras[i].values);
    struct particle_table empty = {.capacity = table->capacity};
    memcpy(empty.column, table->column, sizeof empty.column);
    *table = empty;
}

void particle_table_free(struct particle_table *table) {
    table_clear(table);
    for (int i = 0; i < PARTICLE_COLUMN_COUNT; i++)
        free(table->column[i]);
    *table = (struct particle_table){0};
}

/* On a failure the old array stays. */
static void *resize(void *array, size_t bytes, bool *succeeded) {
    void *moved = realloc(array, max_size(bytes, 1));
    *succeeded &= moved != NULL;
    return moved ? moved : array;
}

static bool fits_in_memory(const struct particle_table *table, size_t rows, struct error *error) {
    const size_t numbers = PARTICLE_COLUMN_COUNT + table->extra_count + (table->radius != NULL);
    const size_t row_size = numbers * sizeof(double) + (table->name ? sizeof *table->name : 0) +
                            sizeof *table->color + sizeof *table->type;
    return rows <= UNCHECKED_ROWS ||
           memory_require((double)rows * (double)row_size, error, "%zu bodies", rows);
}

static bool set_capacity(struct particle_table *table, size_t rows, struct error *error) {
    if (!fits_in_memory(table, rows, error))
        return false;
    bool done = true;
    for (int i = 0; i < PARTICLE_COLUMN_COUNT; i++)
        table->column[i] = resize(table->column[i], rows * sizeof(double), &done);
    for (size_t i = 0; i < table->extra_count; i++)
        table->extras[i].values = resize(table->extras[i].values, rows * sizeof(double), &done);
    if (table->type)
        table->type = resize(table->type, rows * sizeof *table->type, &done);
    if (table->name)
        table->name = resize(table->name, rows * sizeof *table->name, &done);
    if (table->color)
        table->color = resize(table->color, rows * sizeof *table->color, &done);
    if (table->radius)
        table->radius = resize(table->radius, rows * sizeof *table->radius, &done);
    if (done)
        table->capacity = rows;
    return done || error_fail(error, "out of memory for %zu bodies", rows);
}

bool table_reserve(struct particle_table *table, uint64_t rows, struct error *error) {
    if (rows > PARTICLE_LIMIT - table->count)
        return error_fail(error, "more bodies than the limit of %d; give a part of them",
                          PARTICLE_LIMIT);
    const size_t needed = table->count + (size_t)rows;
    return needed <= table->capacity || set_capacity(table, needed, error);
}

static void fill(double *values, size_t count, double value) {
    for (size_t i = 0; i < count; i++)
        values[i] = value;
}

bool table_add_rows(struct particle_table *table, uint64_t rows, struct error *error) {
    if (rows > table->capacity - table->count) {
        const size_t spare =
            min_size(table->count / 2 + FIRST_CAPACITY, PARTICLE_LIMIT - table->count);
        if (!table_reserve(table, rows > spare ? rows : spare, error))
            return false;
    }
    for (size_t i = 0; rows > 0 && i < table->extra_count; i++)
        fill(table->extras[i].values + table->count, (size_t)rows, NAN);
    table->count += (size_t)rows;
    return true;
}

bool table_add_part(struct particle_table *table, enum table_part part, struct error *error) {
    bool done = true;
    if (part == PART_TYPE)
        table->type = resize(table->type, table->capacity * sizeof *table->type, &done);
    else if (part == PART_NAME)
        table->name = resize(table->name, table->capacity * sizeof *table->name, &done);
    else if (part == PART_COLOR)
        table->color = resize(table->color, table->capacity * sizeof *table->color, &done);
    else
        table->radius = resize(table->radius, table->capacity * sizeof *table->radius, &done);
    return done || error_fail(error, "out of memory");
}

bool table_find_extra(struct particle_table *table, const char *name, int *index,
                      struct error *error) {
    const struct particle_name wanted = particle_name_from(name);
    for (*index = 0; (size_t)*index < table->extra_count; ++*index)
        if (strcmp(table->extras[*index].name.text, wanted.text) == 0)
            return true;
    if (table->extra_count == PARTICLE_EXTRA_LIMIT) {
        *index = -1;
        return true;
    }
    bool done = true;
    double *values = resize(NULL, table->capacity * sizeof(double), &done);
    if (!values)
        return error_fail(error, "out of memory");
    table->extras[table->extra_count++] = (struct particle_extra){wanted, values};
    if (!fits_in_memory(table, table->capacity, error))
        return false;
    fill(values, table->count, NAN);
    return true;
}

static size_t find_type(const struct particle_table *table, const char *name) {
    size_t index = 0;
    while (index < table->type_count && strcmp(table->types[index].name.text, name) != 0)
        index++;
    return index;
}

void table_set_type(struct particle_table *table, size_t first, size_t count, const char *name,
                    bool dark) {
    if (count == 0)
        return;
    const struct particle_name clean = particle_name_from(*name ? name : "none");
    const size_t last = PARTICLE_TYPE_LIMIT - 1;
    const size_t index = min_size(find_type(table, clean.text), last);
    if (index == table->type_count)
        table->types[table->type_count++] =
            index == last ? (struct particle_type){.name = {"other"}}
                          : (struct particle_type){.name = clean, .dark = dark};
    table->types[index].count += count;
    memset(table->type + first, (int)index, count);
}

static bool has_numbers(const double *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!isnan(values[i]))
            return true;
    return false;
}

void table_finish(struct particle_table *table) {
    for (int i = 0; i < PARTICLE_COLUMN_COUNT; i++)
        if (!table->given[i])
            fill(table->column[i], table->count, i == COLUMN_MASS ? 1 : 0);
    size_t kept = 0;
    for (size_t i = 0; i < table->extra_count; i++) {
        if (has_numbers(table->extras[i].values, table->count))
            table->extras[kept++] = table->extras[i];
        else
            free(table->extras[i].values);
    }
    table->extra_count = kept;
}
