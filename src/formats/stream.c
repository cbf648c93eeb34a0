#include "stream_state.h"

#include "kinetty/base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    READ_SIZE = 1 << 17,
    QUIET_BYTES = 1 << 22, /* a frame that is smaller loads too fast to need a report */
    POLL_MILLISECONDS = 50,
    MIN_PATIENCE_MILLISECONDS = 5,
    BYTES_PER_PATIENT_MILLISECOND = 50000,
};

static bool open_file(struct stream *stream, const char *path, struct error *error) {
    const bool standard = strcmp(path, "-") == 0;
    stream->name = strdup(standard ? "standard input" : path);
    if (!stream->name)
        return error_fail(error, "out of memory");
    /* Without O_NONBLOCK, opening a named pipe would wait for its writer. */
    stream->file = standard ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                            : open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
    struct stat status;
    if (stream->file < 0 || fstat(stream->file, &status) != 0)
        return error_fail(error, "cannot read %.300s: %s", stream->name, strerror(errno));
    if (S_ISDIR(status.st_mode))
        return error_fail(error, "%.300s is a folder; name the files in it", stream->name);
    if (isatty(stream->file))
        return error_fail(error, "%.300s is a terminal; name a file or pipe one in", stream->name);
    stream->is_pipe = !S_ISREG(status.st_mode) || lseek(stream->file, 0, SEEK_CUR) != 0;
    return true;
}

struct stream *stream_open(const char *path, const struct reporter *reporter, struct error *error) {
    struct stream *stream = calloc(1, sizeof *stream);
    if (!stream) {
        error_set(error, ERROR_FAILURE, "out of memory");
        return NULL;
    }
    stream->reporter = reporter;
    stream->file = -1;
    if (open_file(stream, path, error))
        return stream;
    stream_close(stream);
    return NULL;
}

void stream_close(struct stream *stream) {
    if (!stream)
        return;
    if (stream->file >= 0)
        close(stream->file);
    free(stream->name);
    free(stream->buffer);
    free(stream->line);
    free(stream);
}

static uint64_t window_end(const struct stream *stream) {
    return stream->base + stream->filled;
}

static uint64_t file_size(const struct stream *stream) {
    struct stat status;
    return fstat(stream->file, &status) == 0 ? (uint64_t)status.st_size : 0;
}

size_t stream_buffered(const struct stream *stream) {
    const bool inside = stream->at.offset >= stream->base && stream->at.offset < window_end(stream);
    return inside ? (size_t)(window_end(stream) - stream->at.offset) : 0;
}

/* Drops the bytes that will not be needed again, and makes room for one more read. */
static bool make_room(struct stream *stream, struct error *error) {
    if (!stream->is_pipe && stream_buffered(stream) == 0) {
        stream->base = stream->at.offset;
        stream->filled = 0;
    }
    if (stream->capacity - stream->filled >= READ_SIZE)
        return true;
    const uint64_t needed_from = stream->is_pipe ? stream->kept : stream->at.offset;
    const size_t dropped = (size_t)(needed_from - stream->base);
    if (dropped > 0) {
        stream->filled -= dropped;
        stream->base = needed_from;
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

static double stream_progress(const struct stream *stream) {
    const double size = stream->is_pipe ? 0 : (double)file_size(stream);
    return size > 0 ? fmin((double)stream->at.offset / size, 1) : 0;
}

static bool keep_going(const struct stream *stream, const char *activity, struct error *error) {
    return report_progress(stream->reporter, activity, stream_progress(stream)) ||
           error_fail(error, "reading was stopped");
}

/* Giving up means reading the frame again later, so a large frame is worth a longer wait. */
static enum read_result await_pipe(struct stream *stream, struct error *error) {
    const uint64_t patience = MIN_PATIENCE_MILLISECONDS +
                              (window_end(stream) - stream->kept) / BYTES_PER_PATIENT_MILLISECOND;
    for (uint64_t waited = 0;; waited += POLL_MILLISECONDS) {
        const bool last_try = stream->hurried && patience <= waited + POLL_MILLISECONDS;
        struct pollfd pipe = {.fd = stream->file, .events = POLLIN};
        if (poll(&pipe, 1, last_try ? (int)(patience - waited) : POLL_MILLISECONDS) > 0)
            return READ_DONE;
        if (last_try)
            return READ_WAITING;
        if (!keep_going(stream, "waiting for input", error))
            return READ_FAILED;
    }
}

static bool was_replaced(const struct stream *stream) {
    struct stat held, named;
    return !stream->is_pipe && stream->file != STDIN_FILENO && fstat(stream->file, &held) == 0 &&
           stat(stream->name, &named) == 0 &&
           (held.st_ino != named.st_ino || held.st_dev != named.st_dev);
}

static enum read_result read_more(struct stream *stream, struct error *error) {
    if (stream->pipe_closed)
        return READ_ENDED;
    if (!make_room(stream, error))
        return READ_FAILED;
    if (window_end(stream) > stream->kept + QUIET_BYTES && !keep_going(stream, "reading", error))
        return READ_FAILED;
    const enum read_result ready = stream->is_pipe ? await_pipe(stream, error) : READ_DONE;
    if (ready != READ_DONE)
        return ready;
    uint8_t *free_space = stream->buffer + stream->filled;
    const ssize_t got = stream->is_pipe
                            ? read(stream->file, free_space, READ_SIZE)
                            : pread(stream->file, free_space, READ_SIZE, (off_t)window_end(stream));
    if (got < 0 && errno != EINTR && errno != EAGAIN) {
        error_set(error, ERROR_FAILURE, "cannot read it: %s", strerror(errno));
        return READ_FAILED;
    }
    if (got > 0)
        stream->filled += (size_t)got;
    if (got != 0)
        return READ_DONE;
    stream->pipe_closed = stream->is_pipe;
    if (stream->followed && !stream->is_pipe && file_size(stream) < window_end(stream)) {
        error_set(error, ERROR_FAILURE, "it has become shorter; start again to follow the new one");
        return READ_FAILED;
    }
    if (stream->followed && was_replaced(stream)) {
        error_set(error, ERROR_FAILURE, "it has been replaced; start again to follow the new one");
        return READ_FAILED;
    }
    return stream_shortage(stream);
}

enum read_result stream_peek(struct stream *stream, size_t size, const uint8_t **bytes,
                             struct error *error) {
    enum read_result result = READ_DONE;
    while (result == READ_DONE && stream_buffered(stream) < size)
        result = read_more(stream, error);
    if (result == READ_WAITING)
        stream->starved = window_end(stream) + 1;
    *bytes = stream_buffered(stream) > 0 ? stream->buffer + (stream->at.offset - stream->base)
                                         : (const uint8_t *)"";
    return result;
}

void stream_skip(struct stream *stream, uint64_t size) {
    stream->at.offset += size;
}

enum read_result stream_remaining(struct stream *stream, uint64_t *size, struct error *error) {
    const uint8_t *bytes = NULL;
    const enum read_result result =
        stream->is_pipe ? stream_peek(stream, SIZE_MAX, &bytes, error) : READ_ENDED;
    const uint64_t end = stream->is_pipe ? window_end(stream) : file_size(stream);
    *size = end > stream->at.offset ? end - stream->at.offset : 0;
    return result == READ_ENDED ? READ_DONE : result;
}

bool stream_has_news(struct stream *stream) {
    struct pollfd pipe = {.fd = stream->file, .events = POLLIN};
    if (stream->starved > 0 && !was_replaced(stream) &&
        (stream->is_pipe ? poll(&pipe, 1, 0) <= 0 : file_size(stream) + 1 == stream->starved))
        return false;
    stream->starved = 0;
    return true;
}

enum read_result stream_shortage(const struct stream *stream) {
    return stream->followed && !stream->is_pipe ? READ_WAITING : READ_ENDED;
}

void stream_seek(struct stream *stream, struct stream_mark mark) {
    if (mark.offset < stream->kept) /* an earlier frame, which is known to be whole */
        stream->starved = 0;
    stream->at = mark;
}

void stream_keep(struct stream *stream) {
    stream->kept = stream->at.offset;
}

void stream_follow(struct stream *stream) {
    stream->followed = true;
}

void stream_hurry(struct stream *stream) {
    stream->hurried = true;
}

struct stream_mark stream_tell(const struct stream *stream) {
    return stream->at;
}

bool stream_is_pipe(const struct stream *stream) {
    return stream->is_pipe;
}

const char *stream_name(const struct stream *stream) {
    return stream->name;
}

const struct reporter *stream_reporter(const struct stream *stream) {
    return stream->reporter;
}
