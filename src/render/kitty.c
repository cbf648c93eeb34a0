#include "kinetty/render/kitty.h"

#include <assert.h>
#include <inttypes.h>

#define ZLIB_CONST
#include <zlib.h>

enum { CHUNK_BYTES = 3072 }; /* 4096 in base64, which is the protocol's limit */

static void *allocate(void *scratch, unsigned count, unsigned size) {
    return SCRATCH_NEW(scratch, uint8_t, (size_t)count * size);
}

static void release(void *scratch, void *memory) {
    (void)scratch, (void)memory;
}

/* NULL if memory runs out. */
static const uint8_t *deflated(struct raster raster, struct scratch *scratch, size_t *size) {
    z_stream stream = {.zalloc = allocate, .zfree = release, .opaque = scratch};
    if (deflateInit(&stream, Z_BEST_SPEED) != Z_OK)
        return NULL;
    const unsigned row_size = 3 * (unsigned)raster.width;
    stream.avail_out = (unsigned)deflateBound(&stream, (uLong)row_size * (uLong)raster.height);
    uint8_t *bytes = stream.next_out = SCRATCH_NEW(scratch, uint8_t, stream.avail_out);
    for (int y = 0; bytes && y < raster.height; y++) {
        stream.next_in = raster_at(raster, 0, y);
        stream.avail_in = row_size;
        deflate(&stream, y + 1 < raster.height ? Z_NO_FLUSH : Z_FINISH);
    }
    *size = stream.total_out;
    return deflateEnd(&stream) == Z_OK ? bytes : NULL;
}

static void append_base64(byte_array *out, const uint8_t *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char text[CHUNK_BYTES / 3 * 4], *end = text;
    for (size_t i = 0; i < size; i += 3) {
        const size_t present = min_size(size - i, 3);
        uint32_t bits = 0;
        for (size_t k = 0; k < present; k++)
            bits |= (uint32_t)bytes[i + k] << (16 - 8 * k);
        for (size_t k = 0; k < 4; k++)
            *end++ = (char)(k <= present ? digits[bits >> (18 - 6 * k) & 63] : '=');
    }
    bytes_append(out, text, (size_t)(end - text));
}

void kitty_encode(struct raster raster, struct kitty_placement placement, struct scratch *scratch,
                  byte_array *out) {
    assert(raster.width > 0 && raster.height > 0 && placement.id != 0);
    scratch_reset(scratch);
    size_t size = 0;
    const uint8_t *bytes = deflated(raster, scratch, &size);
    if (!bytes || !bytes_reserve(out, 2 * size + CHUNK_BYTES))
        return;
    /* C=1 leaves the cursor where it is, and q=2 asks for no reply. */
    bytes_print(out, "\033_Ga=T,f=24,o=z,s=%d,v=%d,c=%d,r=%d,i=%" PRIu32 ",C=1,", raster.width,
                raster.height, placement.columns, placement.rows, placement.id);
    for (size_t done = 0; done < size; done += CHUNK_BYTES) {
        bytes_print(out, "%sq=2,m=%d;", done > 0 ? "\033_G" : "", done + CHUNK_BYTES < size);
        append_base64(out, bytes + done, min_size(size - done, CHUNK_BYTES));
        bytes_append_text(out, "\033\\");
    }
}

void kitty_encode_deletion(uint32_t id, byte_array *out) {
    bytes_print(out, "\033_Ga=d,d=I,i=%" PRIu32 ",q=2\033\\", id);
}
