#include "reader.h"

#include "fields.h"

#include <stdarg.h>

void reading_set_error(const struct reading *reading, const char *format, ...) {
    char cause[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    const struct stream_mark at = stream_tell(reading->stream);
    const bool binary = reading->file->format->binary;
    error_set(reading->error, ERROR_FAILURE, "%s %" PRIu64 ": %s", binary ? "offset" : "line",
              binary ? at.offset : at.line, cause);
}

static bool is_new(struct particle_notes *notes, const char *text) {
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
    if (is_new(&reading->file->notes, text))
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
