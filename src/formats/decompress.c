#include "decompress.h"

#include <stdlib.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

#if KINETTY_HAS_ARCHIVE
#include <archive.h>
#endif

enum { GZIP_WINDOW_BITS = MAX_WBITS + 16 };

static const struct {
    const char *magic, *name;
} COMPRESSIONS[] = {{"\x1f\x8b", "gzip"},
                    {"\xfd\x37zXZ", "xz"},
                    {"\x28\xb5\x2f\xfd", "zstd"},
                    {"\x50\x2a\x4d\x18", "zstd"}}; /* a skippable frame, which pzstd writes first */

struct decompressor {
    const char *name;
    packed_reader *read;
    void *context;
    struct error *error; /* of the present call */
    bool input_ended, input_failed;

    z_stream gzip;
    bool inside_member;
    struct archive *archive; /* NULL for gzip */
};

const char *compression_of(const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < COUNT_OF(COMPRESSIONS); i++) {
        const size_t length = strlen(COMPRESSIONS[i].magic);
        if (size >= length && memcmp(bytes, COMPRESSIONS[i].magic, length) == 0)
            return COMPRESSIONS[i].name;
    }
    const bool is_bzip2 = size >= COMPRESSION_MAGIC_SIZE && memcmp(bytes, "BZh", 3) == 0 &&
                          (memcmp(bytes + 4, "1A", 2) == 0 || memcmp(bytes + 4, "\x17r", 2) == 0);
    return is_bzip2 ? "bzip2" : NULL;
}

static size_t next_input(struct decompressor *decompressor, const uint8_t **bytes) {
    size_t size = 0;
    decompressor->input_failed |=
        !decompressor->read(decompressor->context, bytes, &size, decompressor->error);
    decompressor->input_ended = size == 0;
    return decompressor->input_failed ? 0 : size;
}

bool decompressor_is_cut(const struct decompressor *decompressor) {
    return decompressor->input_ended && !decompressor->input_failed;
}

static bool refuse(const struct decompressor *decompressor) {
    return !decompressor->input_failed &&
           error_fail(decompressor->error, "its %s data %s", decompressor->name,
                      decompressor->input_ended ? "end too early" : "are damaged");
}

/* A file may be many members, one after another, and be padded with zeros. */
static bool inflate_some(struct decompressor *decompressor, uint8_t *bytes, size_t *size) {
    z_stream *gzip = &decompressor->gzip;
    gzip->next_out = bytes;
    gzip->avail_out = (uInt)*size;
    while (gzip->avail_out == *size) {
        if (!decompressor->inside_member && gzip->avail_in > 0 && *gzip->next_in == 0) {
            gzip->next_in++;
            gzip->avail_in--;
            continue;
        }
        decompressor->inside_member |= gzip->avail_in > 0;
        const int status = inflate(gzip, Z_NO_FLUSH);
        if (status == Z_STREAM_END) {
            decompressor->inside_member = false;
            inflateReset(gzip);
        } else if (status != Z_OK && status != Z_BUF_ERROR) {
            return refuse(decompressor);
        } else if (gzip->avail_in == 0 && gzip->avail_out == *size) {
            gzip->avail_in = (uInt)next_input(decompressor, &gzip->next_in);
            if (gzip->avail_in == 0)
                break;
        }
    }
    *size -= gzip->avail_out;
    return *size > 0 || !(decompressor->inside_member || decompressor->input_failed) ||
           refuse(decompressor);
}

#if KINETTY_HAS_ARCHIVE

static la_ssize_t feed_archive(struct archive *archive, void *context, const void **buffer) {
    (void)archive;
    struct decompressor *decompressor = context;
    const uint8_t *bytes = NULL;
    const size_t size = next_input(decompressor, &bytes);
    *buffer = bytes;
    return decompressor->input_failed ? -1 : (la_ssize_t)size;
}

static bool open_archive(struct decompressor *decompressor) {
    struct archive *archive = decompressor->archive = archive_read_new();
    if (!archive)
        return error_fail(decompressor->error, "out of memory");
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_zstd(archive);
    archive_read_support_format_raw(archive);
    archive_read_support_format_empty(archive);
    struct archive_entry *entry = NULL;
    if (archive_read_open(archive, decompressor, NULL, feed_archive, NULL) != ARCHIVE_OK ||
        archive_filter_count(archive) < 2)
        return refuse(decompressor);
    const int status = archive_read_next_header(archive, &entry);
    return status == ARCHIVE_OK ||
           (status == ARCHIVE_EOF ? error_fail(decompressor->error, "it is empty")
                                  : refuse(decompressor));
}

#else

static bool open_archive(struct decompressor *decompressor) {
    return error_fail(decompressor->error,
                      "it is compressed, and this kinetty was built without libarchive; run "
                      "make deps and build again, or run: %s -dc FILE | kinetty view -",
                      decompressor->name);
}

#endif

struct decompressor *decompressor_open(const char *compression, packed_reader *read, void *context,
                                       struct error *error) {
    struct decompressor *decompressor = malloc(sizeof *decompressor);
    if (!decompressor) {
        error_set(error, ERROR_FAILURE, "out of memory");
        return NULL;
    }
    *decompressor = (struct decompressor){compression, read, context, error};
    if (strcmp(compression, "gzip") != 0
            ? open_archive(decompressor)
            : inflateInit2(&decompressor->gzip, GZIP_WINDOW_BITS) == Z_OK ||
                  error_fail(error, "out of memory"))
        return decompressor;
    decompressor_close(decompressor);
    return NULL;
}

bool decompressor_read(struct decompressor *decompressor, uint8_t *bytes, size_t *size,
                       struct error *error) {
    decompressor->error = error;
#if KINETTY_HAS_ARCHIVE
    if (decompressor->archive) {
        const la_ssize_t got = archive_read_data(decompressor->archive, bytes, *size);
        *size = got < 0 ? 0 : (size_t)got;
        return got >= 0 || refuse(decompressor);
    }
#endif
    return inflate_some(decompressor, bytes, size);
}

void decompressor_close(struct decompressor *decompressor) {
    if (!decompressor)
        return;
#if KINETTY_HAS_ARCHIVE
    archive_read_free(decompressor->archive);
#endif
    inflateEnd(&decompressor->gzip);
    free(decompressor);
}
