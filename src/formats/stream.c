/* The window that a stream keeps on its bytes. */
#include "stream_state.h"

#include "kinetty/base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    QUIET_BYTES = 1 << 22, /* a frame that is smaller loads too fast to need a report */
    LOOK_BACK = 1 << 22,   /* how far a compressed file goes back without starting again */
};

size_t stream_buffered(const struct stream *stream) {
    const bool inside =
        stream->at.offset >= stream->base && stream->at.offset < stream_window_end(stream);
    return inside ? (size_t)(stream_window_end(stream) - stream->at.offset) : 0;
}

static uint64_t first_needed(const struct stream *stream) {
    const uint64_t at = stream->at.offset;
    if (stream->is_pipe)
        return stream->kept;
    return stream->compression ? (at > LOOK_BACK ? at - LOOK_BACK : 0) : at;
}

/* Drops the bytes that will not be needed again, and makes room for one more read. */
static bool make_room(struct stream *stream, struct error *error) {
    if (!stream_is_sequential(stream) && stream_buffered(stream) == 0) {
        stream->base = stream->at.offset;
        stream->filled = 0;
    }
    if (stream->capacity - stream->filled >= READ_SIZE)
        return true;
    const uint64_t needed = first_needed(stream);
    const size_t dropped =
        needed > stream->base ? min_size(needed - stream->base, stream->filled) : 0;
    if (dropped > 0 && dropped >= stream->filled / 4) {
        stream->filled -= dropped;
        stream->base += dropped;
        memmove(stream->buffer, stream->buffer + dropped, stream->filled);
    }
    if (stream->capacity - stream->filled >= READ_SIZE)
        return true;
    const size_t capacity = stream->capacity + stream->capacity / 2 + 2 * (size_t)READ_SIZE;
    if (capacity > QUIET_BYTES && !memory_require(2.0 * (double)capacity, error, "one frame"))
        return false;
    uint8_t *buffer = realloc(stream->buffer, capacity);
    if (!buffer)
        return error_fail(error, "out of memory");
    stream->buffer = buffer;
    stream->capacity = capacity;
    return true;
}

static enum read_result read_more(struct stream *stream, struct error *error) {
    if (stream->compression && !stream->is_pipe && stream->at.offset < stream->base)
        stream_restart(stream);
    if (stream->ended)
        return READ_ENDED;
    const bool is_long = stream_window_end(stream) > stream->kept + QUIET_BYTES ||
                         stream_window_end(stream) + QUIET_BYTES < stream->at.offset;
    if (!make_room(stream, error) || (is_long && !stream_keep_going(stream, "reading", error)))
        return READ_FAILED;
    return stream_fetch(stream, error);
}

enum read_result stream_peek(struct stream *stream, size_t size, const uint8_t **bytes,
                             struct error *error) {
    enum read_result result = READ_DONE;
    while (result == READ_DONE && stream_buffered(stream) < size)
        result = read_more(stream, error);
    if (result == READ_WAITING)
        stream->starved = stream_window_end(stream) + 1;
    *bytes = stream_buffered(stream) > 0 ? stream->buffer + (stream->at.offset - stream->base)
                                         : (const uint8_t *)"";
    return result;
}

void stream_skip(struct stream *stream, uint64_t size) {
    stream->at.offset += size;
}

enum read_result stream_remaining(struct stream *stream, uint64_t *size, struct error *error) {
    const uint8_t *bytes = NULL;
    enum read_result result = stream_peek(stream, 1, &bytes, error); /* shows any compression */
    const bool is_sequential = stream_is_sequential(stream);
    if (is_sequential && result == READ_DONE)
        result = stream_peek(stream, SIZE_MAX, &bytes, error);
    const uint64_t end = is_sequential ? stream_window_end(stream) : stream_file_size(stream);
    *size = end > stream->at.offset ? end - stream->at.offset : 0;
    return result == READ_FAILED || (result == READ_WAITING && is_sequential) ? result : READ_DONE;
}

enum read_result stream_shortage(const struct stream *stream) {
    return stream->followed && !stream_is_sequential(stream) ? READ_WAITING : READ_ENDED;
}

void stream_seek(struct stream *stream, struct stream_mark mark) {
    if (mark.offset < stream->kept) /* an earlier frame, which is known to be whole */
        stream->starved = 0;
    stream->line_is_open &= mark.offset == stream->at.offset;
    stream->at = mark;
}

void stream_keep(struct stream *stream) {
    stream->kept = stream->at.offset;
}

void stream_follow(struct stream *stream) {
    stream->followed = true;
}

void stream_set_nonblocking(struct stream *stream) {
    stream->nonblocking = true;
}

struct stream_mark stream_tell(const struct stream *stream) {
    return stream->at;
}

bool stream_is_sequential(const struct stream *stream) {
    return stream->is_pipe || stream->compression;
}

bool stream_is_standard_input(const struct stream *stream) {
    return stream->is_standard_input;
}

bool stream_rewinds(const struct stream *stream) {
    return !stream->is_pipe;
}

const char *stream_name(const struct stream *stream) {
    return stream->name;
}

const struct reporter *stream_reporter(const struct stream *stream) {
    return stream->reporter;
}
