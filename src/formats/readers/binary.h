/* Numbers in binary files of either byte order, on a machine of either. */
#ifndef KINETTY_FORMATS_READERS_BINARY_H
#define KINETTY_FORMATS_READERS_BINARY_H

#include "reader.h"

enum byte_order { ORDER_LITTLE, ORDER_BIG };

struct number_type {
    char kind;    /* as in NumPy: 'f' for floating point, 'i' for signed and 'u' for unsigned */
    uint8_t size; /* 2, 4 or 8 bytes; an integer may also have 1 */
};

uint32_t binary_u32(const uint8_t *bytes, enum byte_order order);
uint64_t binary_u64(const uint8_t *bytes, enum byte_order order);
double binary_f64(const uint8_t *bytes, enum byte_order order);
double binary_number(const uint8_t *bytes, struct number_type type, enum byte_order order);

/* The least that holds every number of the type. */
static inline enum precision precision_for(struct number_type type) {
    return type.size <= (type.kind == 'f' ? 4 : 2) ? PRECISION_SINGLE : PRECISION_DOUBLE;
}

/* Whether an integer may have been rounded, as a particle's id of 64 bits is. */
static inline bool is_beyond_double(double number) {
    return fabs(number) >= 0x1p53;
}

/* Adds the exact digits, as text, to a cell that holds such a number. */
bool reading_keep_digits(const struct reading *reading, size_t column, size_t row, uint64_t bits);

enum { MAX_RECORD_WIDTH = 32 };

/* Records of `size` bytes that lie one after another, for rows of the dataset. */
struct records {
    enum byte_order order;
    size_t size, count;
    size_t first_row, row_gap; /* the gap is how many rows are passed over after each */
    size_t width;
    struct record_part {
        size_t column, offset;
        struct number_type type;
    } part[MAX_RECORD_WIDTH];
};

/* Puts a number at the end of the record. With a column of -1 it is not read. */
void records_add(struct records *records, int column, struct number_type type);

/* A value that is not finite becomes NaN, or an error in a state column if the source says so. */
enum read_result binary_read_records(const struct records *records, const struct reading *reading);

/* Shows the next bytes, which the frame needs. */
enum read_result binary_peek(const struct reading *reading, size_t size, const uint8_t **bytes,
                             const char *what);

/* Checks that so many bytes are left. */
enum read_result binary_require(const struct reading *reading, uint64_t size, const char *what);

/* The columns from `first` to `last`. */
bool reading_add_columns(const struct reading *reading, size_t first, size_t last,
                         enum precision precision);

#endif
