#include "kinetty/render/sixel.h"

#include "quantize.h"

#include <assert.h>
#include <string.h>

enum { EMPTY_SIXEL = '?', SHORTEST_REPEAT = 4, MAX_RUN_BYTES = 8 };

/* Six rows of pixels, as a row of sixels for each colour. Columns are the raster's. */
struct sixel_band {
    int width;
    uint8_t *bits;
    const int *stretched; /* where each column begins on the screen */
    int first[QUANTIZE_MAX_COLORS], end[QUANTIZE_MAX_COLORS]; /* the columns that a colour is in */
};

static char *put_number(char *at, int number) {
    int power = 1;
    while (power * 10 <= number)
        power *= 10;
    for (; power > 0; power /= 10)
        *at++ = (char)('0' + number / power % 10);
    return at;
}

static char *put_run(char *at, int bits, int length) {
    if (length >= SHORTEST_REPEAT) {
        *at++ = '!';
        at = put_number(at, length);
        length = 1;
    }
    for (; length > 0; length--)
        *at++ = (char)(EMPTY_SIXEL + bits);
    return at;
}

static void add_row(struct sixel_band *band, const uint8_t *indices, int bit) {
    for (int x = 0; x < band->width; x++) {
        const int color = indices[x];
        band->bits[(size_t)color * (size_t)band->width + (size_t)x] |= (uint8_t)(1 << bit);
        band->first[color] = band->end[color] > 0 ? min_int(band->first[color], x) : x;
        band->end[color] = max_int(band->end[color], x + 1);
    }
}

/* Writes one colour's row, and empties it for the next band. */
static void put_color(struct sixel_band *band, int color, byte_array *out) {
    const int first = band->first[color], end = band->end[color];
    uint8_t *bits = band->bits + (size_t)color * (size_t)band->width;
    char *at = bytes_reserve(out, MAX_RUN_BYTES * (size_t)(end - first + 2));
    if (at) {
        *at++ = '#';
        at = put_run(put_number(at, color), 0, band->stretched[first]);
        for (int x = first, next = first; x < end; x = next) {
            while (next < end && bits[next] == bits[x])
                next++;
            at = put_run(at, bits[x], band->stretched[next] - band->stretched[x]);
        }
        *at++ = '$';
        out->count = (size_t)(at - out->items);
    }
    memset(bits + first, 0, (size_t)(end - first));
    band->end[color] = 0;
}

static int percent(uint8_t channel) {
    return (channel * 100 + 127) / 255;
}

void sixel_encode(struct raster raster, struct pixel_size size, int max_colors,
                  struct scratch *scratch, byte_array *out) {
    assert(size.width >= raster.width && size.height > 0);
    scratch_reset(scratch);
    const size_t width = (size_t)raster.width;
    struct indexed_image image;
    int *stretched = SCRATCH_NEW(scratch, int, width + 1);
    struct sixel_band band = {
        raster.width, SCRATCH_NEW(scratch, uint8_t, QUANTIZE_MAX_COLORS * width), stretched};
    if (!stretched || !band.bits || !quantize(raster, max_colors, scratch, &image))
        return;
    memset(band.bits, 0, (size_t)image.color_count * width);
    for (int x = 0; x <= raster.width; x++)
        stretched[x] = x * size.width / raster.width;

    /* The 1 leaves alone what we do not draw, such as the rest of the last band. */
    bytes_print(out, "\033P0;1q\"1;1;%d;%d", size.width, size.height);
    for (int i = 0; i < image.color_count; i++)
        bytes_print(out, "#%d;2;%d;%d;%d", i, percent(image.colors[i][0]),
                    percent(image.colors[i][1]), percent(image.colors[i][2]));
    for (int top = 0; top < size.height; top += SIXEL_HEIGHT) {
        for (int y = top; y < min_int(top + SIXEL_HEIGHT, size.height); y++)
            add_row(&band, image.indices + (size_t)(y * raster.height / size.height) * width,
                    y - top);
        bytes_append_text(out, top > 0 ? "-" : "");
        for (int color = 0; color < image.color_count; color++)
            if (band.end[color] > 0)
                put_color(&band, color, out);
    }
    bytes_append_text(out, "\033\\");
}
