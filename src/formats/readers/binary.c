#include "binary.h"

#include <assert.h>
#include <math.h>
#include <string.h>

enum { BYTES_AT_ONCE = 1 << 14 };

static const enum byte_order MACHINE_ORDER =
    __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? ORDER_BIG : ORDER_LITTLE;

uint32_t binary_u32(const uint8_t *bytes, enum byte_order order) {
    uint32_t bits = 0;
    memcpy(&bits, bytes, sizeof bits);
    return order == MACHINE_ORDER ? bits : __builtin_bswap32(bits);
}

uint64_t binary_u64(const uint8_t *bytes, enum byte_order order) {
    uint64_t bits = 0;
    memcpy(&bits, bytes, sizeof bits);
    return order == MACHINE_ORDER ? bits : __builtin_bswap64(bits);
}

static float binary_f32(const uint8_t *bytes, enum byte_order order) {
    const uint32_t bits = binary_u32(bytes, order);
    float number = 0;
    memcpy(&number, &bits, sizeof number);
    return number;
}

double binary_f64(const uint8_t *bytes, enum byte_order order) {
    const uint64_t bits = binary_u64(bytes, order);
    double number = 0;
    memcpy(&number, &bits, sizeof number);
    return number;
}

/* IEEE 754's binary16. */
static double from_half(unsigned bits) {
    const int exponent = bits >> 10 & 0x1f, fraction = bits & 0x3ff;
    const double size = exponent == 0x1f ? NAN
                        : exponent == 0  ? ldexp(fraction, -24)
                                         : ldexp(0x400 + fraction, exponent - 25);
    return bits >> 15 ? -size : size;
}

double binary_number(const uint8_t *bytes, struct number_type type, enum byte_order order) {
    if (type.kind == 'f' && type.size >= sizeof(float))
        return type.size == sizeof(float) ? binary_f32(bytes, order) : binary_f64(bytes, order);
    const bool negative = type.kind == 'i' && bytes[order == ORDER_BIG ? 0 : type.size - 1] >> 7;
    uint64_t bits = negative ? UINT64_MAX : 0;
    for (size_t i = 0; i < type.size; i++)
        bits = bits << 8 | bytes[order == ORDER_BIG ? i : type.size - 1 - i];
    if (type.kind == 'f')
        return from_half((unsigned)bits);
    return negative ? -(double)(~bits + 1) : (double)bits;
}

bool reading_keep_digits(const struct reading *reading, size_t column, size_t row, uint64_t bits) {
    const bool negative = dataset_value(reading->data, column, row) < 0;
    char text[DATASET_NAME_SIZE];
    snprintf(text, sizeof text, "%s%" PRIu64, negative ? "-" : "", negative ? ~bits + 1 : bits);
    return column < COLUMN_EXTRA ||
           dataset_set_text(reading->data, column, row, text, reading->error);
}

void records_add(struct records *records, int column, struct number_type type) {
    assert(records->width < MAX_RECORD_WIDTH);
    if (column >= 0)
        records->part[records->width++] = (struct record_part){(size_t)column, records->size, type};
    records->size += type.size;
}

static bool is_usual(struct number_type type) {
    return type.kind == 'f' ? type.size >= 4 : type.kind == 'u' && type.size == 4;
}

/* A tight loop for those. Returns how many came before one that is not finite. */
static size_t copy_usual(const struct records *records, struct number_type type,
                         const uint8_t *from, double *to, size_t count) {
    const size_t size = records->size, stride = records->row_gap + 1;
    const enum byte_order order = records->order;
    for (size_t i = 0; i < count; i++, from += size) {
        const double number = type.kind == 'u'             ? (double)binary_u32(from, order)
                              : type.size == sizeof(float) ? binary_f32(from, order)
                                                           : binary_f64(from, order);
        if (!isfinite(number))
            return i;
        to[i * stride] = number;
    }
    return count;
}

static bool convert(const struct records *records, const uint8_t *bytes, size_t first, size_t count,
                    const struct reading *reading) {
    for (const struct record_part *part = records->part; part < records->part + records->width;
         part++) {
        const struct dataset_field *field = &reading->data->field[part->column];
        const size_t first_row = records->first_row + first * (records->row_gap + 1);
        size_t i = 0;
        if (is_usual(part->type) && field->precision == PRECISION_DOUBLE)
            i = copy_usual(records, part->type, bytes + part->offset,
                           (double *)field->numbers + first_row, count);
        for (; i < count; i++) {
            const size_t offset = i * records->size + part->offset;
            const size_t row = first_row + i * (records->row_gap + 1);
            const double number = binary_number(bytes + offset, part->type, records->order);
            dataset_set(reading->data, part->column, row, isfinite(number) ? number : NAN);
            if (part->type.kind != 'f' && is_beyond_double(number) &&
                !reading_keep_digits(reading, part->column, row,
                                     binary_u64(bytes + offset, records->order)))
                return false;
            if (!isfinite(number) && part->column <= COLUMN_MASS &&
                !reading->source->drops_non_finite) {
                stream_skip(reading->stream, offset);
                return reading_refuse(reading, "%s of body %zu is %g, which is not finite",
                                      reading->data->field[part->column].name.text, row + 1,
                                      number);
            }
        }
    }
    return true;
}

enum read_result binary_read_records(const struct records *records, const struct reading *reading) {
    const size_t at_once = BYTES_AT_ONCE / max_size(records->size, 1) + 1;
    for (size_t done = 0; done < records->count; done += at_once) {
        const size_t count = min_size(records->count - done, at_once);
        const uint8_t *bytes = NULL;
        const enum read_result result =
            binary_peek(reading, count * records->size, &bytes, "its numbers");
        if (result != READ_DONE)
            return result;
        if (!convert(records, bytes, done, count, reading))
            return READ_FAILED;
        stream_skip(reading->stream, count * records->size);
    }
    return READ_DONE;
}

enum read_result binary_peek(const struct reading *reading, size_t size, const uint8_t **bytes,
                             const char *what) {
    const enum read_result result = stream_peek(reading->stream, size, bytes, reading->error);
    if (result == READ_ENDED)
        reading_set_error(reading, "the file ends in %s", what);
    return result;
}

enum read_result binary_require(const struct reading *reading, uint64_t size, const char *what) {
    uint64_t remaining = 0;
    const enum read_result result = stream_remaining(reading->stream, &remaining, reading->error);
    if (result != READ_DONE || size <= remaining)
        return result;
    reading_set_error(reading,
                      "the file ends early: %" PRIu64 " bytes are left, and %s would take "
                      "%" PRIu64,
                      remaining, what, size);
    return stream_shortage(reading->stream);
}

bool reading_add_columns(const struct reading *reading, size_t first, size_t last,
                         enum precision precision) {
    bool done = true;
    for (size_t column = first; done && column <= last; column++)
        done = dataset_add_column(reading->data, column, precision, reading->error);
    return done;
}
