#include "binary.h"

#include <math.h>
#include <string.h>

enum { RECORDS_AT_ONCE = 1024 };

static const enum byte_order MACHINE_ORDER =
    __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? ORDER_BIG : ORDER_LITTLE;

uint32_t binary_u32(const uint8_t *bytes, enum byte_order order) {
    uint32_t bits = 0;
    memcpy(&bits, bytes, sizeof bits);
    return order == MACHINE_ORDER ? bits : __builtin_bswap32(bits);
}

static uint64_t binary_u64(const uint8_t *bytes, enum byte_order order) {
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

static double number_at(const struct records *records, const uint8_t *bytes) {
    const enum byte_order order = records->order;
    if (records->number_size == sizeof(float))
        return records->integers ? (double)binary_u32(bytes, order) : binary_f32(bytes, order);
    return records->integers ? (double)binary_u64(bytes, order) : binary_f64(bytes, order);
}

static const char *main_column_name(const struct dataset *table, const double *column) {
    for (size_t i = 0; i < DATASET_STATE_COLUMNS; i++)
        if (table->field[i].numbers == column)
            return table->field[i].name.text;
    return NULL;
}

static bool convert(const struct records *records, const uint8_t *bytes, size_t first_row,
                    size_t count, const struct reading *reading) {
    const size_t record_size = records->width * records->number_size;
    for (size_t field = 0; field < records->width; field++) {
        double *column = records->column[field];
        for (size_t i = 0; column && i < count; i++) {
            const size_t offset = i * record_size + field * records->number_size;
            const double number = number_at(records, bytes + offset);
            column[first_row + i] = isfinite(number) ? number : NAN;
            const char *name = isfinite(number) ? NULL : main_column_name(reading->table, column);
            if (name) {
                stream_skip(reading->stream, offset);
                return reading_refuse(reading, "%s of body %zu is %g, which is not finite", name,
                                      first_row + i + 1, number);
            }
        }
    }
    return true;
}

enum read_result binary_read_records(const struct records *records, const struct reading *reading) {
    for (size_t done = 0; done < records->count; done += RECORDS_AT_ONCE) {
        const size_t count = min_size(records->count - done, RECORDS_AT_ONCE);
        const size_t size = count * records->width * records->number_size;
        const uint8_t *bytes = NULL;
        const enum read_result result = binary_peek(reading, size, &bytes, "the bodies");
        if (result != READ_DONE)
            return result;
        if (!convert(records, bytes, records->first_row + done, count, reading))
            return READ_FAILED;
        stream_skip(reading->stream, size);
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

bool binary_extra(const struct reading *reading, const char *name, double **values) {
    int index = -1;
    if (!dataset_add_extra(reading->table, name, PRECISION_DOUBLE, &index, reading->error))
        return false;
    *values = index < 0 ? NULL : reading->table->field[index].numbers;
    return true;
}

bool binary_add_columns(const struct reading *reading) {
    bool done = true;
    for (size_t column = 0; done && column <= COLUMN_TYPE; column++)
        done = dataset_add_column(reading->table, column, PRECISION_DOUBLE, reading->error);
    return done;
}
