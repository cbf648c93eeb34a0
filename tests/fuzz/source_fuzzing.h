/* The body of every reader's fuzz target: read all frames, and check what a table promises. */
#ifndef KINETTY_TESTS_SOURCE_FUZZING_H
#define KINETTY_TESTS_SOURCE_FUZZING_H

#include "formats/readers/reader.h"
#include "kinetty/base/text.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static inline void insist(bool condition) {
    if (!condition)
        abort();
}

static inline void insist_harmless(const char *text) {
    char copy[MESSAGE_SIZE];
    snprintf(copy, sizeof copy, "%s", text);
    text_sanitize(copy);
    insist(strcmp(copy, text) == 0);
}

static inline void insist_sound(const struct dataset *data) {
    size_t typed = 0;
    for (size_t i = 0; i < data->type_count; i++) {
        insist_harmless(data->types[i].name.text);
        typed += data->types[i].count;
    }
    insist(typed == (data->type ? data->count : 0) && isfinite(data->time));
    const size_t *size = data->grid.size;
    insist(data->kind != DATASET_GRID || data->count == size[0] * size[1] * size[2]);
    for (size_t i = 0; i < 3 * data->triangle_count; i++)
        insist(data->triangles[i / 3][i % 3] < data->count);
    /* A grid may have holes, in its velocity too. */
    const size_t finite_columns = data->kind == DATASET_GRID ? COLUMN_VX : DATASET_STATE_COLUMNS;
    for (size_t row = 0; row < data->count; row++) {
        for (size_t i = 0; i < finite_columns; i++)
            insist(isfinite(dataset_value(data, i, row)));
        insist(!data->type || data->type[row] < data->type_count);
        insist(dataset_color(data, row) <= DATASET_NO_COLOR);
        for (size_t i = COLUMN_TYPE; i < dataset_column_count(data); i++) {
            insist(!isinf(dataset_value(data, i, row)));
            insist_harmless(dataset_text(data, i, row));
        }
    }
}

/* Most inputs come through a pipe, which is much faster than a file, and some from a file. */
static inline void become_standard_input(const uint8_t *bytes, size_t size) {
    int ends[2] = {-1, -1};
    FILE *file = size > PIPE_BUF || size % 16 == 1 ? tmpfile() : NULL;
    insist(file || (size <= PIPE_BUF && pipe(ends) == 0));
    insist((file ? pwrite(fileno(file), bytes, size, 0) : write(ends[1], bytes, size)) ==
               (ssize_t)size &&
           dup2(file ? fileno(file) : ends[0], STDIN_FILENO) >= 0);
    insist(file ? fclose(file) == 0 : close(ends[0]) == 0 && close(ends[1]) == 0);
}

/* With no format, it is told from the content. */
static inline int fuzz_format(const struct source_format *format, const char *columns,
                              const uint8_t *bytes, size_t size) {
    become_standard_input(bytes, size);
    struct error error;
    struct dataset table = {0};
    struct source file = {stream_open("-", NULL, &error), {columns}, size % 2, format};
    insist(file.stream);
    enum read_result result;
    while ((result = source_read(&file, &table, &error)) == READ_DONE)
        insist_sound(&table);
    insist(result != READ_WAITING);
    if (result != READ_ENDED)
        insist_harmless(error.message);
    dataset_free(&table);
    source_forget(&file);
    stream_close(file.stream);
    return 0;
}

#endif
