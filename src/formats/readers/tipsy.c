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

/* The bytes of each number. Nothing in the file says which it has, but for its size. */
static const struct widths {
    uint8_t position, velocity, rest;
} WIDTHS[] = {{4, 4, 4}, {8, 4, 4}, {8, 8, 4}, {8, 8, 8}};

struct tipsy_header {
    enum byte_order order;
    double time;
    uint64_t total, count[FAMILY_COUNT];
};

struct tipsy_layout {
    size_t header_size;
    struct widths widths;
};

/* There is no magic number: three dimensions and counts that add up stand in for it. */
static bool parse_header(const uint8_t *bytes, struct tipsy_header *header) {
    const enum byte_order order =
        binary_u32(bytes + DIMENSIONS_AT, ORDER_BIG) == 3 ? ORDER_BIG : ORDER_LITTLE;
    *header = (struct tipsy_header){.order = order, .time = binary_f64(bytes, order)};
    for (size_t i = 0; i < FAMILY_COUNT; i++) {
        header->count[i] = binary_u32(bytes + COUNTS_AT + 4 * i, order);
        header->total += header->count[i];
    }
    return binary_u32(bytes + DIMENSIONS_AT, order) == 3 &&
           binary_u32(bytes + TOTAL_AT, order) == header->total;
}

static bool recognizes(const struct file_head *file_head) {
    struct tipsy_header header;
    return parse_header(file_head->bytes, &header);
}

static uint64_t body_size(const struct tipsy_header *header, struct widths widths) {
    uint64_t size = 0;
    for (size_t i = 0; i < FAMILY_COUNT; i++)
        size += header->count[i] * (3U * widths.position + 3U * widths.velocity +
                                    (1 + FAMILIES[i].extra_count) * widths.rest);
    return size;
}

/* Whether the file ends there, or has another header there. */
static bool frame_ends_after(const struct reading *reading, uint64_t size) {
    const struct stream_mark start = stream_tell(reading->stream);
    const uint8_t *bytes = NULL;
    struct tipsy_header next;
    stream_skip(reading->stream, size);
    const enum read_result result =
        stream_peek(reading->stream, BARE_HEADER_SIZE, &bytes, reading->error);
    const bool ends =
        result == READ_DONE ? parse_header(bytes, &next) : stream_buffered(reading->stream) == 0;
    stream_seek(reading->stream, start);
    return ends;
}

/* A padded file that lost its last four bytes has the bare size too, but its first mass would be
 * the padding's zero. */
static enum read_result find_layout(const struct tipsy_header *header, bool may_be_bare,
                                    struct tipsy_layout *layout, const struct reading *reading) {
    uint64_t size = 0;
    const enum read_result result = stream_remaining(reading->stream, &size, reading->error);
    if (result != READ_DONE)
        return result;
    for (size_t i = 0; i < 2 * COUNT_OF(WIDTHS); i++) {
        const struct tipsy_layout tried = {
            i % 2 && may_be_bare ? BARE_HEADER_SIZE : PADDED_HEADER_SIZE, WIDTHS[i / 2]};
        const uint64_t frame = tried.header_size + body_size(header, tried.widths);
        if (frame <= size && frame_ends_after(reading, frame)) {
            *layout = tried;
            return READ_DONE;
        }
    }
    const uint64_t usual = PADDED_HEADER_SIZE + body_size(header, WIDTHS[0]);
    if (size < usual)
        return binary_require(reading, usual, "the bodies that the header counts");
    reading_set_error(reading,
                      "a Tipsy file of %" PRIu64 " bodies has %" PRIu64
                      " bytes in single precision, "
                      "and %" PRIu64 " fit no other layout; is it cut short?",
                      header->total, usual, size);
    return stream_shortage(reading->stream);
}

static enum read_result read_family(const struct family *family, struct records records,
                                    struct widths widths, const struct reading *reading) {
    records_add(&records, COLUMN_MASS, (struct number_type){'f', widths.rest});
    for (int column = COLUMN_X; column <= COLUMN_VZ; column++)
        records_add(
            &records, column,
            (struct number_type){'f', column < COLUMN_VX ? widths.position : widths.velocity});
    for (size_t i = 0; records.count > 0 && i < family->extra_count; i++) {
        int column = -1;
        if (!reading_extra(reading, family->extras[i], PRECISION_DOUBLE, &column))
            return READ_FAILED;
        records_add(&records, column, (struct number_type){'f', widths.rest});
    }
    return dataset_set_type(reading->data, records.first_row, records.count, family->name,
                            reading->error)
               ? binary_read_records(&records, reading)
               : READ_FAILED;
}

static enum read_result read_snapshot(struct reading *reading) {
    struct dataset *data = reading->data;
    struct tipsy_layout layout = {0};
    const uint8_t *bytes = NULL;
    struct tipsy_header header;
    enum read_result result = binary_peek(reading, PADDED_HEADER_SIZE, &bytes, "Tipsy's header");
    if (result != READ_DONE)
        return result;
    if (!parse_header(bytes, &header) || !isfinite(header.time))
        return reading_fail(reading, "Tipsy's header has a time or counts that make no sense");
    result = find_layout(&header, binary_u32(bytes + BARE_HEADER_SIZE, header.order) != 0, &layout,
                         reading);
    if (result != READ_DONE)
        return result;
    stream_skip(reading->stream, layout.header_size);
    result = binary_require(reading, body_size(&header, layout.widths),
                            "the bodies that the header counts");
    if (result != READ_DONE)
        return result;
    if (!reading_add_columns(reading, COLUMN_X, COLUMN_TYPE, PRECISION_DOUBLE) ||
        !dataset_add_rows(data, header.total, reading->error))
        return READ_FAILED;
    data->has_time = true;
    data->time = header.time;
    data->gravity = 1;
    struct records records = {.order = header.order};
    for (size_t i = 0; result == READ_DONE && i < FAMILY_COUNT; i++) {
        records.first_row += records.count;
        records.count = (size_t)header.count[i];
        result = read_family(&FAMILIES[i], records, layout.widths, reading);
    }
    return result;
}

const struct source_format tipsy_format = {
    .name = "Tipsy", .binary = true, .recognizes = recognizes, .read = read_snapshot};
