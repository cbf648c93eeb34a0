#include "image_decoder.h"

#include "check.h"
#include "kinetty/base/bytes.h"

#include <ctype.h>
#include <string.h>
#include <zlib.h>

enum { NO_PIXEL = -1, REGISTERS = 256, MAX_CHUNK = 4096 };

struct placed_image {
    long id;
    struct cell_box box;
    int width, height;
    uint8_t *bytes;
};

struct image_decoder {
    struct pixel_size cell, size;
    int *sixels;
    ARRAY(struct placed_image) images;
    struct placed_image arriving;
    byte_array payload;
};

struct image_decoder *image_decoder_create(int columns, int rows, struct pixel_size cell) {
    struct image_decoder *decoder = calloc(1, sizeof *decoder);
    require(decoder);
    decoder->cell = cell;
    decoder->size = (struct pixel_size){columns * cell.width, rows * cell.height};
    decoder->sixels = malloc(sizeof(int) * (size_t)(decoder->size.width * decoder->size.height));
    require(decoder->sixels);
    image_decoder_erase(decoder, (struct cell_box){0, 0, columns, rows});
    return decoder;
}

/* 0 for all. */
static void delete_image(struct image_decoder *decoder, long id) {
    for (size_t i = decoder->images.count; i-- > 0;) {
        if (id == 0 || decoder->images.items[i].id == id) {
            free(decoder->images.items[i].bytes);
            decoder->images.items[i] = decoder->images.items[--decoder->images.count];
        }
    }
}

void image_decoder_destroy(struct image_decoder *decoder) {
    if (!decoder)
        return;
    delete_image(decoder, 0);
    ARRAY_FREE(&decoder->images);
    ARRAY_FREE(&decoder->payload);
    free(decoder->sixels);
    free(decoder);
}

void image_decoder_erase(struct image_decoder *decoder, struct cell_box box) {
    const struct pixel_size cell = decoder->cell, size = decoder->size;
    const int right = min_int((box.column + box.columns) * cell.width, size.width);
    const int bottom = min_int((box.row + box.rows) * cell.height, size.height);
    for (int y = box.row * cell.height; y < bottom; y++)
        for (int x = box.column * cell.width; x < right; x++)
            decoder->sixels[y * size.width + x] = NO_PIXEL;
}

/* Reads a number, and the semicolon after it if there is one. */
static int take_number(const char **at) {
    char *end = NULL;
    require(isdigit((unsigned char)**at));
    const int number = (int)strtol(*at, &end, 10);
    *at = end + (*end == ';');
    return number;
}

static int take_color(const char **at, int palette[REGISTERS]) {
    const int index = take_number(at);
    require(index < REGISTERS);
    if ((*at)[-1] == ';') {
        require(take_number(at) == 2); /* RGB, in percent */
        palette[index] = 0;
        for (int channel = 0; channel < 3; channel++)
            palette[index] = palette[index] << 8 | (take_number(at) * 255 + 50) / 100;
    }
    return palette[index];
}

/* As in chapter 14 of the VT330/VT340 programmer's manual. */
static void take_sixels(struct image_decoder *decoder, const char *at, int left, int top) {
    require(*at++ == '"' && take_number(&at) == 1 && take_number(&at) == 1);
    const int width = take_number(&at), height = take_number(&at);
    require(left + width <= decoder->size.width && top + height <= decoder->size.height);
    int palette[REGISTERS] = {0}, color = 0, x = 0, y = 0, repeat = 1;
    while (*at != '\033') {
        const char code = *at++;
        if (code == '#') {
            color = take_color(&at, palette);
        } else if (code == '!') {
            repeat = take_number(&at);
        } else if (code == '$' || code == '-') {
            x = 0;
            y += code == '-' ? 6 : 0;
        } else {
            require(code >= '?' && code <= '~' && x + repeat <= width);
            for (int bit = 0; bit < 6; bit++) {
                for (int i = 0; i < repeat && (code - '?') >> bit & 1; i++) {
                    require(y + bit < height);
                    decoder->sixels[(top + y + bit) * decoder->size.width + left + x + i] = color;
                }
            }
            x += repeat;
            repeat = 1;
        }
    }
}

/* The text after "KEY=" among a kitty command's keys, or "0". */
static const char *value_of(const char *keys, char key) {
    for (const char *at = keys; *at != ';' && *at != '\033'; at++)
        if (at[0] == key && at[1] == '=')
            return at + 2;
    return "0";
}

static long number_of(const char *keys, char key) {
    return strtol(value_of(keys, key), NULL, 10);
}

static void take_base64(byte_array *out, const char *text) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const size_t length = strcspn(text, "\033");
    require(length <= MAX_CHUNK && length % 4 == 0);
    unsigned bits = 0, count = 0;
    for (size_t i = 0; i < length && text[i] != '='; i++) {
        const char *digit = strchr(digits, text[i]);
        require(digit);
        bits = (bits & 0xff) << 6 | (unsigned)(digit - digits);
        count += 6;
        if (count >= 8) {
            count -= 8;
            require(ARRAY_PUSH(out, (char)(bits >> count)));
        }
    }
}

static void take_kitty(struct image_decoder *decoder, const char *keys, int column, int row) {
    const char action = *value_of(keys, 'a');
    if (action == 'd')
        delete_image(decoder, *value_of(keys, 'd') == 'A' ? 0 : number_of(keys, 'i'));
    if (action == 'd' || action == 'q')
        return;
    struct placed_image *image = &decoder->arriving;
    if (action == 'T') {
        require(number_of(keys, 'f') == 24 && *value_of(keys, 'o') == 'z');
        *image = (struct placed_image){
            number_of(keys, 'i'),
            {column, row, (int)number_of(keys, 'c'), (int)number_of(keys, 'r')},
            (int)number_of(keys, 's'),
            (int)number_of(keys, 'v')};
        decoder->payload.count = 0;
    }
    take_base64(&decoder->payload, strchr(keys, ';') + 1);
    if (number_of(keys, 'm') == 1)
        return;
    const uLong expected = 3 * (uLong)image->width * (uLong)image->height;
    uLong size = expected;
    require(expected > 0);
    image->bytes = malloc(size);
    require(image->bytes);
    require(uncompress(image->bytes, &size, (const Bytef *)decoder->payload.items,
                       decoder->payload.count) == Z_OK);
    require(size == expected);
    delete_image(decoder, image->id);
    require(ARRAY_PUSH(&decoder->images, *image));
}

void image_decoder_take(struct image_decoder *decoder, const char *string, int column, int row) {
    const char *final = string + 2 + strspn(string + 2, "0123456789;");
    if (string[1] == '_' && string[2] == 'G')
        take_kitty(decoder, string + 3, column, row);
    else if (string[1] == 'P' && *final == 'q')
        take_sixels(decoder, final + 1, column * decoder->cell.width, row * decoder->cell.height);
}

int image_decoder_pixel(const struct image_decoder *decoder, int x, int y) {
    const struct pixel_size cell = decoder->cell;
    const struct placed_image *front = NULL;
    for (size_t i = 0; i < decoder->images.count; i++) {
        const struct placed_image *image = &decoder->images.items[i];
        if (cell_box_holds(image->box, x / cell.width, y / cell.height) &&
            (!front || image->id > front->id))
            front = image;
    }
    if (!front)
        return decoder->sixels[y * decoder->size.width + x];
    const struct cell_box box = front->box;
    const uint8_t *pixel = raster_at(
        (struct raster){front->width, front->height, 3 * (size_t)front->width, front->bytes},
        (x - box.column * cell.width) * front->width / (box.columns * cell.width),
        (y - box.row * cell.height) * front->height / (box.rows * cell.height));
    return (int)cell_color_make(pixel[0], pixel[1], pixel[2]);
}

size_t image_decoder_bytes(const struct image_decoder *decoder) {
    size_t bytes = 0;
    for (size_t i = 0; i < decoder->images.count; i++)
        bytes +=
            3 * (size_t)decoder->images.items[i].width * (size_t)decoder->images.items[i].height;
    return bytes;
}
