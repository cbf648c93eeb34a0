/* A file or a pipe, read as bytes or as decoded lines of text. It reports its own progress.
 * Errors do not hold the file's name: put stream_name before them with error_prefix. */
#ifndef KINETTY_FORMATS_STREAM_H
#define KINETTY_FORMATS_STREAM_H

#include "kinetty/base/error.h"
#include "kinetty/base/report.h"

enum { LINE_LIMIT = 1 << 20 }; /* bytes */

enum read_result {
    READ_DONE,
    READ_FAILED,  /* with an error */
    READ_WAITING, /* more may come; only after stream_follow or stream_hurry */
    READ_ENDED,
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

/* After stream_line, `line` is that line's number, counted from 1. */
struct stream_mark stream_tell(const struct stream *stream);

#endif
