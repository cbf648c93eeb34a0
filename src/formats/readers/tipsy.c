/* Tipsy's binary snapshots, native or standard (big-endian), in units with G = 1. */
#include "binary.h"

#include <math.h>

enum { BARE_HEADER_SIZE = 28, PADDED_HEADER_SIZE = 32, FAMILY_COUNT = 3, MAX_EXTRAS = 5 };
enum { TOTAL_AT = 8, DIMENSIONS_AT = 12, COUNTS_AT = 16 };

/* A record is the mass, the position, the velocity and then these. */
static const struct family {
    const char *name;
    size_t extra_count;
    const char *extras[MAX_EXTRAS];
} FAMILIES[FAMILY_COUNT] = {
    {"gas", 5, {"density", "temperature", "smoothing", "metals", "potential"}},
    {"dark", 2, {"softening", "potential"}},
    {"stars", 4, {"metals", "formation time", "softening", "potential"}},
};

struct header {
    enum byte_order order;
    double time;
    uint64_t total, count[FAMILY_COUNT], body_size;
};

/* There is no magic number: three dimensions and counts that add up stand in for it. */
static bool parse_header(const uint8_t *bytes, struct header *header) {
    const enum byte_order order =
        binary_u32(bytes + DIMENSIONS_AT, ORDER_BIG) == 3 ? ORDER_BIG : ORDER_LITTLE;
    *header = (struct header){.order = order, .time = binary_f64(bytes, order)};
    for (size_t i = 0; i < FAMILY_COUNT; i++) {
        header->count[i] = binary_u32(bytes + COUNTS_AT + 4 * i, order);
        header->total += header->count[i];
        header->body_size +=
            header->count[i] * (DATASET_STATE_COLUMNS + FAMILIES[i].extra_count) * sizeof(float);
    }
    return binary_u32(bytes + DIMENSIONS_AT, order) == 3 &&
           binary_u32(bytes + TOTAL_AT, order) == header->total;
}

static bool recognises(const struct opening *opening) {
    struct header header;
    return parse_header(opening->bytes, &header);
}

/* Only the file's size tells whether the header is padded. A padded file that lost its last four
 * bytes has the bare size too, but its first mass would be the padding's zero. */
static enum read_result skip_header(const struct header *header, const uint8_t *bytes,
                                    const struct reading *reading) {
    const bool may_be_bare = binary_u32(bytes + BARE_HEADER_SIZE, header->order) != 0;
    uint64_t size = 0;
    enum read_result result = stream_remaining(reading->stream, &size, reading->error);
    if (result != READ_DONE)
        return result;
    const bool bare = may_be_bare && size == BARE_HEADER_SIZE + header->body_size;
    if (size > PADDED_HEADER_SIZE + header->body_size)
        return reading_fail(reading,
                            "a Tipsy file of %" PRIu64 " bodies has %" PRIu64 " bytes, not "
                            "%" PRIu64 "; write one snapshot in single precision",
                            header->total, PADDED_HEADER_SIZE + header->body_size, size);
    stream_skip(reading->stream, bare ? BARE_HEADER_SIZE : PADDED_HEADER_SIZE);
    return binary_require(reading, header->body_size, "the bodies that the header counts");
}

static enum read_result read_family(const struct family *family, size_t first_row, size_t count,
                                    enum byte_order order, const struct reading *reading) {
    struct dataset *table = reading->table;
    struct records records = {.order = order,
                              .number_size = sizeof(float),
                              .width = DATASET_STATE_COLUMNS + family->extra_count,
                              .first_row = first_row,
                              .count = count,
                              .column = {table->field[COLUMN_MASS].numbers}};
    for (int i = 0; i < COLUMN_MASS; i++)
        records.column[1 + i] = table->field[i].numbers;
    for (size_t i = 0; count > 0 && i < family->extra_count; i++)
        if (!binary_extra(reading, family->extras[i], &records.column[DATASET_STATE_COLUMNS + i]))
            return READ_FAILED;
    if (!dataset_set_type(table, first_row, count, family->name, reading->error))
        return READ_FAILED;
    return binary_read_records(&records, reading);
}

static enum read_result read_snapshot(struct reading *reading) {
    struct dataset *table = reading->table;
    const uint8_t *bytes = NULL;
    struct header header;
    enum read_result result = binary_peek(reading, PADDED_HEADER_SIZE, &bytes, "Tipsy's header");
    if (result != READ_DONE)
        return result;
    if (!parse_header(bytes, &header) || !isfinite(header.time))
        return reading_fail(reading, "Tipsy's header has a time or counts that make no sense");
    result = skip_header(&header, bytes, reading);
    if (result != READ_DONE)
        return result;
    if (!binary_add_columns(reading) || !dataset_add_rows(table, header.total, reading->error))
        return READ_FAILED;
    table->has_time = true;
    table->time = header.time;
    table->gravity = 1;
    for (size_t i = 0, row = 0; result == READ_DONE && i < FAMILY_COUNT; row += header.count[i++])
        result = read_family(&FAMILIES[i], row, (size_t)header.count[i], header.order, reading);
    return result;
}

const struct particle_format tipsy_format = {.name = "Tipsy",
                                             .binary = true,
                                             .one_frame = true,
                                             .recognises = recognises,
                                             .read = read_snapshot};
