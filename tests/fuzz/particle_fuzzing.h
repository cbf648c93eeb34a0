/* The body of every reader's fuzz target: read all frames, and check what a table promises. */
#ifndef KINETTY_TESTS_PARTICLE_FUZZING_H
#define KINETTY_TESTS_PARTICLE_FUZZING_H

#include "formats/readers/reader.h"
#include "kinetty/base/text.h"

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

static inline void insist_sound(const struct particle_table *table) {
    size_t typed = 0;
    for (size_t i = 0; i < table->type_count; i++) {
        insist_harmless(table->types[i].name.text);
        typed += table->types[i].count;
    }
    insist(typed == (table->type ? table->count : 0) && isfinite(table->time));
    for (size_t row = 0; row < table->count; row++) {
        for (int i = 0; i < PARTICLE_COLUMN_COUNT; i++)
            insist(isfinite(table->column[i][row]));
        for (size_t i = 0; i < table->extra_count; i++)
            insist(!isinf(table->extras[i].values[row]));
        insist(!table->type || table->type[row] < table->type_count);
        insist(!table->radius || (isfinite(table->radius[row]) && table->radius[row] >= 0));
        insist(!table->color || table->color[row] <= PARTICLE_NO_COLOR);
        if (table->name)
            insist_harmless(table->name[row].text);
    }
}

/* With no format, it is told from the content. */
static inline int fuzz_format(const struct particle_format *format, const char *columns,
                              const uint8_t *bytes, size_t size) {
    static FILE *input;
    if (!input)
        input = tmpfile();
    insist(input && ftruncate(fileno(input), 0) == 0 &&
           pwrite(fileno(input), bytes, size, 0) == (ssize_t)size &&
           dup2(fileno(input), STDIN_FILENO) >= 0);
    struct error error;
    struct particle_table table = {0};
    struct particle_file file = {stream_open("-", NULL, &error), columns, format};
    insist(file.stream);
    enum read_result result;
    while ((result = particle_file_read(&file, &table, &error)) == READ_DONE)
        insist_sound(&table);
    insist(result != READ_WAITING);
    if (result != READ_ENDED)
        insist_harmless(error.message);
    particle_table_free(&table);
    stream_close(file.stream);
    return 0;
}

#endif
