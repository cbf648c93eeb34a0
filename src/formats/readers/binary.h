/* Numbers in binary files of either byte order, on a machine of either. */
#ifndef KINETTY_FORMATS_READERS_BINARY_H
#define KINETTY_FORMATS_READERS_BINARY_H

#include "reader.h"

enum byte_order { ORDER_LITTLE, ORDER_BIG };

uint32_t binary_u32(const uint8_t *bytes, enum byte_order order);
double binary_f64(const uint8_t *bytes, enum byte_order order);

enum { RECORD_WIDTH_LIMIT = 12 };

/* Records of `width` numbers that lie one after another, for rows of the table. */
struct records {
    enum byte_order order;
    size_t number_size; /* 4 or 8 */
    bool integers;
    size_t width, first_row, count;
    /* For each number of a record: one of the table's columns, an extra one, or NULL. */
    double *column[RECORD_WIDTH_LIMIT];
};

/* A value that is not finite is an error in a main column, and NaN in an extra one. */
enum read_result binary_read_records(const struct records *records, const struct reading *reading);

/* Shows the next bytes, which the frame needs. */
enum read_result binary_peek(const struct reading *reading, size_t size, const uint8_t **bytes,
                             const char *what);

/* Checks that so many bytes are left. */
enum read_result binary_require(const struct reading *reading, uint64_t size, const char *what);

/* Finds or adds an extra column; *values is NULL if there is no room for it. */
bool binary_extra(const struct reading *reading, const char *name, double **values);

/* Position, velocity, mass and type. */
bool binary_add_columns(const struct reading *reading);

#endif
