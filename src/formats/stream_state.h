/* What stream.c (bytes) and stream_text.c (lines) share. */
#ifndef KINETTY_FORMATS_STREAM_STATE_H
#define KINETTY_FORMATS_STREAM_STATE_H

#include "kinetty/formats/stream.h"

enum encoding { ENCODING_UNKNOWN, ENCODING_UTF8, ENCODING_UTF16_LITTLE, ENCODING_UTF16_BIG };

struct stream {
    char *name;
    int file;
    const struct reporter *reporter;
    bool is_pipe, pipe_closed, followed, hurried;

    /* A window on the file: `filled` bytes from offset `base`. */
    uint8_t *buffer;
    size_t filled, capacity;
    uint64_t base;

    struct stream_mark at;
    uint64_t kept;    /* where the present frame begins */
    uint64_t starved; /* one more than the bytes there were at the last READ_WAITING; else 0 */

    enum encoding encoding;
    uint8_t line_end; /* '\n' or '\r'; 0 until the first line has shown which */
    char *line;
    size_t line_capacity;
    bool line_is_open;
};

#endif
