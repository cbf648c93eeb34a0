/* Unpacks a compressed stream of bytes. gzip goes through zlib, because libarchive does not verify
 * its checksum; bzip2, xz and zstd go through libarchive. */
#ifndef KINETTY_FORMATS_DECOMPRESS_H
#define KINETTY_FORMATS_DECOMPRESS_H

#include "kinetty/base/error.h"

enum { COMPRESSION_MAGIC_SIZE = 6 };

/* The name of its tool, or NULL if the bytes begin no compressed stream. */
const char *compression_of(const uint8_t *bytes, size_t size);

/* Shows the next packed bytes, and none at the end. */
typedef bool packed_reader(void *context, const uint8_t **bytes, size_t *size, struct error *error);

struct decompressor *decompressor_open(const char *compression, packed_reader *read, void *context,
                                       struct error *error);
void decompressor_close(struct decompressor *decompressor);

/* *size is the room on the way in, and on the way out how much was written: 0 at the end. */
bool decompressor_read(struct decompressor *decompressor, uint8_t *bytes, size_t *size,
                       struct error *error);

/* After a failure: whether the packed bytes had run out. */
bool decompressor_is_cut(const struct decompressor *decompressor);

#endif
