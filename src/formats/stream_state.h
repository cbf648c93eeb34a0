/* What the parts of a stream share: stream_file.c (the file), stream.c (a window on its bytes) and
 * stream_text.c (lines). */
#ifndef KINETTY_FORMATS_STREAM_STATE_H
#define KINETTY_FORMATS_STREAM_STATE_H

#include "kinetty/formats/stream.h"

#include <iconv.h>

enum { READ_SIZE = 1 << 17 };

enum encoding { ENCODING_UNKNOWN, ENCODING_UTF8, ENCODING_UTF16_LITTLE, ENCODING_UTF16_BIG };

/* A checksum of some bytes of a followed file, which show whether it is rewritten in place. */
struct checksum {
    uint64_t offset;
    size_t size;
    unsigned long crc;
};

struct stream {
    char *name;
    int file;
    const struct reporter *reporter;
    bool is_pipe, is_standard_input, followed, nonblocking;
    bool ended; /* a pipe or a compressed file has given its last byte */
    struct checksum head, tail;

    bool is_examined; /* for compression */
    const char *compression;
    struct decompressor *decompressor;
    uint8_t *packed;
    size_t packed_waiting; /* bytes in `packed` that the decompressor has not had */
    uint64_t packed_offset;
    struct error failure; /* of the decompressor, which cannot go on after one */

    /* A window on the unpacked file: `filled` bytes from offset `base`. */
    uint8_t *buffer;
    size_t filled, capacity;
    uint64_t base;

    struct stream_mark at;
    uint64_t kept;    /* where the present frame begins */
    uint64_t starved; /* one more than the bytes there were at the last READ_WAITING; else 0 */

    enum encoding encoding;
    iconv_t from_utf16;
    uint8_t line_end; /* '\n' or '\r'; 0 until the first line has shown which */
    char *line;
    size_t line_capacity;
    bool line_is_open;
};

/* Adds up to READ_SIZE bytes to the window, which has room for them. */
enum read_result stream_fetch(struct stream *stream, struct error *error);

/* A compressed file goes back only by starting again. */
void stream_restart(struct stream *stream);

uint64_t stream_file_size(const struct stream *stream);

/* Reports progress, and fails if the reading is no longer wanted. */
bool stream_keep_going(const struct stream *stream, const char *activity, struct error *error);

static inline uint64_t stream_window_end(const struct stream *stream) {
    return stream->base + stream->filled;
}

#endif
