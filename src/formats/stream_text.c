#include "stream_state.h"

#include "kinetty/base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char UTF8_MARK[] = "\xef\xbb\xbf";

/* UTF-16 without a mark shows by the zero half of its first two letters. */
static enum read_result detect_encoding(struct stream *stream, struct error *error) {
    const uint8_t *bytes = NULL;
    const enum read_result result = stream_peek(stream, 4, &bytes, error);
    if (result == READ_FAILED || result == READ_WAITING)
        return result;
    uint8_t start[4] = {1, 1, 1, 1};
    memcpy(start, bytes, min_size(stream_buffered(stream), sizeof start));
    const bool little =
        memcmp(start, "\xff\xfe", 2) == 0 || (start[0] && !start[1] && start[2] && !start[3]);
    const bool big =
        memcmp(start, "\xfe\xff", 2) == 0 || (!start[0] && start[1] && !start[2] && start[3]);
    if (little || big) {
        stream->from_utf16 = iconv_open("UTF-8", big ? "UTF-16BE" : "UTF-16LE");
        if ((intptr_t)stream->from_utf16 == -1) {
            error_set(error, ERROR_FAILURE, "this system cannot decode UTF-16; save it as UTF-8");
            return READ_FAILED;
        }
    }
    stream->encoding = little ? ENCODING_UTF16_LITTLE : big ? ENCODING_UTF16_BIG : ENCODING_UTF8;
    return READ_DONE;
}

static size_t unit_size(const struct stream *stream) {
    return stream->encoding == ENCODING_UTF8 ? 1 : 2;
}

static uint32_t unit_at(const struct stream *stream, const uint8_t *bytes) {
    if (stream->encoding == ENCODING_UTF8)
        return bytes[0];
    const bool big = stream->encoding == ENCODING_UTF16_BIG;
    return (uint32_t)bytes[!big] << 8 | bytes[big];
}

/* Moves *length on to the line's end, or to where the search must go on when there are more bytes.
 * The first line decides the kind of line end: CR counts only if no LF follows it. */
static bool find_line_end(struct stream *stream, const uint8_t *bytes, size_t size,
                          size_t *length) {
    const size_t unit = unit_size(stream);
    if (unit == 1 && stream->line_end) {
        const uint8_t *end = memchr(bytes + *length, stream->line_end, size - *length);
        *length = end ? (size_t)(end - bytes) : size;
        return end != NULL;
    }
    for (; *length + unit <= size; *length += unit) {
        const uint32_t character = unit_at(stream, bytes + *length);
        if (!stream->line_end && character == '\r') {
            if (*length + 2 * unit > size)
                return false;
            const uint32_t next = unit_at(stream, bytes + *length + unit);
            if (next != '\n' && next != '\r')
                stream->line_end = '\r';
        } else if (!stream->line_end && character == '\n') {
            stream->line_end = '\n';
        }
        if (stream->line_end && character == stream->line_end)
            return true;
    }
    return false;
}

static bool decode_line(struct stream *stream, const uint8_t *bytes, size_t length,
                        struct error *error) {
    if (!stream->line || 2 * length >= stream->line_capacity) {
        free(stream->line);
        stream->line_capacity = 4 * length + 256;
        stream->line = malloc(stream->line_capacity);
        if (!stream->line)
            return error_fail(error, "out of memory");
    }
    if (stream->encoding == ENCODING_UTF8) {
        memcpy(stream->line, bytes, length);
    } else {
        char *in = (char *)bytes, *out = stream->line;
        size_t left = length & ~(size_t)1, room = stream->line_capacity - 1;
        if (iconv(stream->from_utf16, &in, &left, &out, &room) == (size_t)-1)
            return error_fail(error, "line %" PRIu64 " is not valid UTF-16", stream->at.line + 1);
        length = (size_t)(out - stream->line);
    }
    while (length > 0 && stream->line[length - 1] == '\r')
        length--;
    stream->line[length] = '\0';
    return strlen(stream->line) == length ||
           error_fail(error, "line %" PRIu64 ": zero bytes, which text never has; is it damaged?",
                      stream->at.line + 1);
}

enum read_result stream_line(struct stream *stream, char **line, struct error *error) {
    enum read_result result =
        stream->encoding == ENCODING_UNKNOWN ? detect_encoding(stream, error) : READ_DONE;
    const uint8_t *bytes = NULL;
    size_t length = 0, size = 0;
    bool found = false;
    stream->line_is_open = false;
    while (result == READ_DONE && !found && length <= MAX_LINE_SIZE) {
        result = stream_peek(stream, size + 1, &bytes, error);
        size = stream_buffered(stream);
        found = result == READ_DONE && find_line_end(stream, bytes, size, &length);
    }
    if (length > MAX_LINE_SIZE) {
        error_set(error, ERROR_FAILURE, "line %" PRIu64 " is longer than the limit of %d bytes",
                  stream->at.line + 1, MAX_LINE_SIZE);
        return READ_FAILED;
    }
    if (!found && (result != READ_ENDED || size == 0))
        return result;
    if (!decode_line(stream, bytes, found ? length : size, error))
        return READ_FAILED;
    stream->at.offset += found ? length + unit_size(stream) : size;
    stream->at.line++;
    stream->line_is_open = !found;
    /* Files that were joined have marks in their middle too. */
    *line = stream->line;
    while (text_starts_with(*line, UTF8_MARK))
        *line += strlen(UTF8_MARK);
    return READ_DONE;
}

bool stream_has_line(struct stream *stream) {
    const size_t size = stream_buffered(stream);
    const bool may_wait = stream->is_pipe ? !stream->ended : stream->followed;
    size_t length = 0;
    return !may_wait ||
           (size > 0 && find_line_end(stream, stream->buffer + (stream->at.offset - stream->base),
                                      size, &length));
}

bool stream_line_is_open(const struct stream *stream) {
    return stream->line_is_open;
}
