#include "reader.h"

#include "fields.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>

void reading_set_error(const struct reading *reading, const char *format, ...) {
    char cause[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    const struct stream_mark at = stream_tell(reading->stream);
    const bool binary = reading->source->format->binary;
    error_set(reading->error, ERROR_FAILURE, "%s %" PRIu64 ": %s", binary ? "offset" : "line",
              binary ? at.offset : at.line, cause);
}

static bool is_new(struct source_notes *notes, const char *text) {
    uint32_t hash = 0;
    for (; *text; text++)
        hash = hash * 31 + (uint8_t)*text;
    for (size_t i = 0; i < min_size(notes->count, COUNT_OF(notes->hash)); i++)
        if (notes->hash[i] == hash)
            return false;
    notes->hash[notes->count++ % COUNT_OF(notes->hash)] = hash;
    return true;
}

void reading_note(const struct reading *reading, const char *format, ...) {
    char text[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (is_new(&reading->source->notes, text))
        report_note(stream_reporter(reading->stream), "%.200s: %s", stream_name(reading->stream),
                    text);
}

enum read_result reading_line(const struct reading *reading, char **line, const char *what) {
    const enum read_result result = stream_line(reading->stream, line, reading->error);
    if (result == READ_ENDED)
        reading_set_error(reading, "the file ends before %s", what);
    return result;
}

enum read_result reading_filled_line(const struct reading *reading, char **line, const char *what) {
    enum read_result result = reading_line(reading, line, what);
    while (result == READ_DONE && line_is_blank(*line))
        result = reading_line(reading, line, what);
    return result;
}

void *reading_memory(const struct reading *reading, size_t size) {
    if (!reading->source->memory)
        reading->source->memory = calloc(1, size);
    if (!reading->source->memory)
        error_set(reading->error, ERROR_FAILURE, "out of memory");
    return reading->source->memory;
}

bool reading_extra(const struct reading *reading, const char *name, enum precision precision,
                   int *column) {
    static const char *const always_saved[] = {"x", "y", "z", "vx", "vy", "vz"};
    const int rival = dataset_find(reading->data, name);
    const bool is_taken =
        (rival >= 0 && rival < COLUMN_EXTRA) ||
        name_list_find(NAME_LIST(always_saved, COUNT_OF(always_saved)), name) >= 0;
    char other[DATASET_NAME_SIZE];
    snprintf(other, sizeof other, "%.50s_other", name);
    if (!dataset_add_extra(reading->data, is_taken ? other : name, precision, column,
                           reading->error))
        return false;
    if (*column < 0)
        reading_note(reading, "further columns past the limit of %d are left out",
                     DATASET_MAX_EXTRAS);
    return true;
}

void percent_decode(char *text) {
    char *out = text;
    for (; *text; out++) {
        if (*text == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2])) {
            const long byte = strtol((char[]){text[1], text[2], '\0'}, NULL, 16);
            *out = (char)(byte ? byte : '?');
            text += 3;
        } else {
            *out = *text++;
        }
    }
    *out = '\0';
}
