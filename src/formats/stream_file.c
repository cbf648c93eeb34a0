/* Getting a stream's bytes from a file or a pipe, compressed or not. */
#include "decompress.h"
#include "stream_state.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum {
    POLL_MILLISECONDS = 50,
    MIN_TIMEOUT_MILLISECONDS = 5,
    BYTES_PER_TIMEOUT_MILLISECOND = 50000,
    CHECKSUM_SPAN = 4096,
};

static bool open_file(struct stream *stream, const char *path, struct error *error) {
    const bool standard = stream->is_standard_input = strcmp(path, "-") == 0;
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
    uint8_t magic[COMPRESSION_MAGIC_SIZE];
    const ssize_t size = stream->is_pipe ? 0 : pread(stream->file, magic, sizeof magic, 0);
    stream->compression = size > 0 ? compression_of(magic, (size_t)size) : NULL;
    stream->is_examined = !stream->is_pipe;
    stream->packed = stream->compression ? malloc(READ_SIZE) : NULL;
    return !stream->compression || stream->packed || error_fail(error, "out of memory");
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
    if (stream->encoding > ENCODING_UTF8)
        iconv_close(stream->from_utf16);
    decompressor_close(stream->decompressor);
    free(stream->packed);
    free(stream->name);
    free(stream->buffer);
    free(stream->line);
    free(stream);
}

uint64_t stream_file_size(const struct stream *stream) {
    struct stat status;
    return fstat(stream->file, &status) == 0 ? (uint64_t)status.st_size : 0;
}

bool stream_keep_going(const struct stream *stream, const char *activity, struct error *error) {
    const double size = stream->is_pipe ? 0 : (double)stream_file_size(stream);
    const double done = (double)(stream->compression ? stream->packed_offset : stream->at.offset);
    return report_progress(stream->reporter, activity, size > 0 ? fmin(done / size, 1) : 0) ||
           error_fail(error, "reading was stopped");
}

/* Giving up means reading the frame again later, so a large frame is worth a longer wait. */
static enum read_result await_pipe(struct stream *stream, struct error *error) {
    const uint64_t timeout = MIN_TIMEOUT_MILLISECONDS + (stream_window_end(stream) - stream->kept) /
                                                            BYTES_PER_TIMEOUT_MILLISECOND;
    for (uint64_t waited = 0;; waited += POLL_MILLISECONDS) {
        const bool last_try =
            stream->nonblocking && !stream->compression && timeout <= waited + POLL_MILLISECONDS;
        struct pollfd pipe = {.fd = stream->file, .events = POLLIN};
        if (poll(&pipe, 1, last_try ? (int)(timeout - waited) : POLL_MILLISECONDS) > 0)
            return READ_DONE;
        if (last_try)
            return READ_WAITING;
        if (!stream_keep_going(stream, "waiting for input", error))
            return READ_FAILED;
    }
}

/* Up to READ_SIZE bytes as the file holds them; none at its end. */
static enum read_result read_raw(struct stream *stream, uint64_t offset, uint8_t *bytes,
                                 size_t *size, struct error *error) {
    ssize_t got = 0;
    do {
        const enum read_result ready = stream->is_pipe ? await_pipe(stream, error) : READ_DONE;
        if (ready != READ_DONE)
            return ready;
        got = stream->is_pipe ? read(stream->file, bytes, READ_SIZE)
                              : pread(stream->file, bytes, READ_SIZE, (off_t)offset);
    } while (got < 0 && (errno == EINTR || errno == EAGAIN));
    if (got < 0) {
        error_set(error, ERROR_FAILURE, "cannot read it: %s", strerror(errno));
        return READ_FAILED;
    }
    *size = (size_t)got;
    return READ_DONE;
}

static bool read_packed(void *context, const uint8_t **bytes, size_t *size, struct error *error) {
    struct stream *stream = context;
    *bytes = stream->packed;
    *size = stream->packed_waiting;
    stream->packed_waiting = 0;
    if (*size == 0 &&
        read_raw(stream, stream->packed_offset, stream->packed, size, error) != READ_DONE)
        return false;
    stream->packed_offset += *size;
    return true;
}

static enum read_result fetch_unpacked(struct stream *stream, struct error *error) {
    struct error *failure = &stream->failure;
    if (!stream->decompressor && !failure->kind)
        stream->decompressor = decompressor_open(stream->compression, read_packed, stream, failure);
    size_t size = READ_SIZE;
    if (failure->kind ||
        !decompressor_read(stream->decompressor, stream->buffer + stream->filled, &size, failure)) {
        *error = *failure;
        return READ_FAILED;
    }
    stream->filled += size;
    stream->ended = size == 0;
    return size > 0 ? READ_DONE : READ_ENDED;
}

void stream_restart(struct stream *stream) {
    decompressor_close(stream->decompressor);
    stream->decompressor = NULL;
    stream->failure = (struct error){0};
    stream->packed_offset = stream->base = stream->filled = 0;
    stream->ended = false;
}

bool stream_is_cut(const struct stream *stream) {
    return stream->failure.kind && stream->decompressor &&
           decompressor_is_cut(stream->decompressor);
}

/* A pipe's first bytes say whether all are packed. */
static enum read_result examine(struct stream *stream, struct error *error) {
    stream->is_examined = stream->base > 0 || stream->filled >= COMPRESSION_MAGIC_SIZE;
    const char *compression =
        stream->base == 0 ? compression_of(stream->buffer, stream->filled) : NULL;
    if (!compression)
        return READ_DONE;
    stream->packed = malloc(max_size(stream->filled, READ_SIZE));
    if (!stream->packed) {
        error_set(error, ERROR_FAILURE, "out of memory");
        return READ_FAILED;
    }
    memcpy(stream->packed, stream->buffer, stream->filled);
    stream->compression = compression;
    stream->packed_waiting = stream->filled;
    stream->filled = 0;
    return fetch_unpacked(stream, error);
}

static struct checksum checksum_of(const uint8_t *bytes, uint64_t offset, size_t size) {
    return (struct checksum){offset, size, crc32(0, bytes, (uInt)size)};
}

enum read_result stream_fetch(struct stream *stream, struct error *error) {
    if (stream->compression)
        return fetch_unpacked(stream, error);
    const uint64_t offset = stream_window_end(stream);
    uint8_t *bytes = stream->buffer + stream->filled;
    size_t size = 0;
    const enum read_result result = read_raw(stream, offset, bytes, &size, error);
    if (result != READ_DONE)
        return result;
    if (size == 0) {
        stream->ended = stream->is_pipe;
        return stream_check_unchanged(stream, error) ? stream_shortage(stream) : READ_FAILED;
    }
    stream->filled += size;
    const size_t part = min_size(size, CHECKSUM_SPAN);
    if (stream->head.size == 0)
        stream->head = checksum_of(bytes, offset, part);
    if (stream->followed && offset + size > stream->tail.offset + stream->tail.size)
        stream->tail = checksum_of(bytes + size - part, offset + size - part, part);
    return stream->is_examined ? READ_DONE : examine(stream, error);
}

static bool still_holds(const struct stream *stream, struct checksum checksum) {
    uint8_t bytes[CHECKSUM_SPAN];
    return pread(stream->file, bytes, checksum.size, (off_t)checksum.offset) ==
               (ssize_t)checksum.size &&
           checksum_of(bytes, checksum.offset, checksum.size).crc == checksum.crc;
}

bool stream_check_unchanged(const struct stream *stream, struct error *error) {
    if (!stream->followed || stream_is_sequential(stream))
        return true;
    struct stat held, named;
    const char *change = NULL;
    if (fstat(stream->file, &held) == 0 && stat(stream->name, &named) == 0 &&
        (held.st_ino != named.st_ino || held.st_dev != named.st_dev))
        change = "has been replaced";
    else if (stream_file_size(stream) < stream->tail.offset + stream->tail.size)
        change = "has become shorter";
    else if (!still_holds(stream, stream->head) || !still_holds(stream, stream->tail))
        change = "has been rewritten";
    return !change || error_fail(error, "it %s; start again to follow the new one", change);
}

bool stream_has_new_data(struct stream *stream) {
    struct pollfd pipe = {.fd = stream->file, .events = POLLIN};
    struct error error;
    if (stream->starved > 0 && stream_check_unchanged(stream, &error) &&
        (stream->is_pipe ? poll(&pipe, 1, 0) <= 0
                         : stream_file_size(stream) + 1 == stream->starved))
        return false;
    stream->starved = 0;
    return true;
}
