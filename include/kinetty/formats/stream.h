/* A file or a pipe, unpacked if it is compressed, and read as bytes or as decoded lines of text.
 * It reports its own progress.
 * Errors do not hold the file's name: put stream_name before them with error_prefix. */
#ifndef KINETTY_FORMATS_STREAM_H
#define KINETTY_FORMATS_STREAM_H

#include "kinetty/base/error.h"
#include "kinetty/base/report.h"

enum { MAX_LINE_SIZE = 1 << 20 }; /* bytes */

enum read_result {
    READ_DONE,
    READ_FAILED,  /* with an error */
    READ_WAITING, /* more may come; only after stream_follow or stream_set_nonblocking */
    READ_ENDED,
    READ_CUT, /* only from source_read: the file ends inside a frame; with an error */
};

/* A place to come back to. */
struct stream_mark {
    uint64_t offset;
    uint64_t line; /* how many lines lie before it */
};

/* "-" is standard input. NULL on an error, which does name the file. */
struct stream *stream_open(const char *path, const struct reporter *reporter, struct error *error);
void stream_close(struct stream *stream);

const char *stream_name(const struct stream *stream);

/* The next line as UTF-8, without byte-order mark or line end, from UTF-8 or UTF-16 with LF, CRLF
 * or CR. The caller may change it; it lasts until the next call. */
enum read_result stream_line(struct stream *stream, char **line, struct error *error);

/* Whether a whole line has come, so that stream_line would not wait for a writer. */
bool stream_has_line(struct stream *stream);

/* After stream_line, `line` is that line's number, counted from 1. */
struct stream_mark stream_tell(const struct stream *stream);

/* Whether the last line read has no line end, as in a file that was cut short. */
bool stream_line_is_open(const struct stream *stream);

/* Shows the next `size` bytes until the next call, without moving on. On READ_ENDED and
 * READ_WAITING there are only stream_buffered of them. */
enum read_result stream_peek(struct stream *stream, size_t size, const uint8_t **bytes,
                             struct error *error);
size_t stream_buffered(const struct stream *stream);
void stream_skip(struct stream *stream, uint64_t size);

/* How many bytes are left. A sequential stream is first read to its end, into memory. */
enum read_result stream_remaining(struct stream *stream, uint64_t *size, struct error *error);

/* A pipe can go back only to the last stream_keep, or to its start before the first. */
void stream_seek(struct stream *stream, struct stream_mark mark);
void stream_keep(struct stream *stream);
bool stream_is_standard_input(const struct stream *stream);
bool stream_rewinds(const struct stream *stream);

/* A pipe or a compressed file, whose size is not known and whose path is of no use to a library. */
bool stream_is_sequential(const struct stream *stream);

/* After READ_FAILED: whether compressed data ended too early. */
bool stream_is_cut(const struct stream *stream);

/* From now on the end of a file, or a silent pipe, gives READ_WAITING. */
void stream_follow(struct stream *stream);

/* Only a silent pipe does. */
void stream_set_nonblocking(struct stream *stream);

/* What running out of bytes means here: READ_WAITING in a followed file, else READ_ENDED. */
enum read_result stream_shortage(const struct stream *stream);

/* Fails if a followed file has been replaced, shortened or rewritten in place. */
bool stream_check_unchanged(const struct stream *stream, struct error *error);

/* False while nothing has come since the last READ_WAITING, so that a retry would be in vain. */
bool stream_has_new_data(struct stream *stream);

const struct reporter *stream_reporter(const struct stream *stream);

#endif
