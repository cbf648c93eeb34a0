#include "gadget_block.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum { LABEL_BLOCK_SIZE = 8, OLD_HEADER_SIZE = 256, OLD_TYPE_COUNT = 6 };
enum { NEW_HEADER_PER_TYPE = 24, NEW_HEADER_REST = 48 }; /* GADGET-4 */

/* 0 if no header has this size. */
static size_t type_count_of(uint32_t size) {
    const size_t types = (size - NEW_HEADER_REST) / NEW_HEADER_PER_TYPE;
    if (size == OLD_HEADER_SIZE)
        return OLD_TYPE_COUNT;
    return types <= GADGET_MAX_TYPES && size == NEW_HEADER_REST + types * NEW_HEADER_PER_TYPE
               ? types
               : 0;
}

static bool begins_snapshot(const uint8_t *bytes, enum byte_order order) {
    const uint32_t size = binary_u32(bytes, order);
    return type_count_of(size) > 0 ||
           (size == LABEL_BLOCK_SIZE &&
            memcmp(bytes + GADGET_MARKER_SIZE, "HEAD", GADGET_LABEL_SIZE) == 0);
}

bool gadget_recognizes(const struct file_head *file_head) {
    return file_head->size >= GADGET_MARKER_SIZE &&
           (begins_snapshot(file_head->bytes, ORDER_LITTLE) ||
            begins_snapshot(file_head->bytes, ORDER_BIG));
}

/* Moves to a record's contents, once it is known that both of its markers are there and agree. */
static enum read_result enter(enum byte_order order, uint32_t *size,
                              const struct reading *reading) {
    const struct stream_mark start = stream_tell(reading->stream);
    const uint8_t *bytes = NULL;
    enum read_result result = binary_peek(reading, GADGET_MARKER_SIZE, &bytes, "a block's size");
    if (result != READ_DONE)
        return result;
    *size = binary_u32(bytes, order);
    result = binary_require(reading, (uint64_t)*size + 2 * GADGET_MARKER_SIZE, "the block");
    if (result != READ_DONE)
        return result;
    stream_skip(reading->stream, (uint64_t)*size + GADGET_MARKER_SIZE);
    result = binary_peek(reading, GADGET_MARKER_SIZE, &bytes, "a block's size");
    if (result == READ_DONE && binary_u32(bytes, order) != *size)
        return reading_fail(reading,
                            "a block of %" PRIu32 " bytes ends with the size %" PRIu32
                            "; the file is damaged",
                            *size, binary_u32(bytes, order));
    stream_seek(reading->stream, (struct stream_mark){.offset = start.offset + GADGET_MARKER_SIZE});
    return result;
}

enum read_result gadget_enter_block(const struct gadget_header *header, struct gadget_block *block,
                                    const struct reading *reading) {
    enum read_result result = enter(header->order, &block->size, reading);
    if (result != READ_DONE || !header->labeled)
        return result;
    if (block->size != LABEL_BLOCK_SIZE)
        return reading_fail(reading, "expected a block's label; the file is damaged");
    const uint8_t *bytes = NULL;
    result = binary_peek(reading, GADGET_LABEL_SIZE, &bytes, "a block's label");
    if (result != READ_DONE)
        return result;
    memset(block->label, 0, sizeof block->label);
    for (size_t i = 0; i < GADGET_LABEL_SIZE && bytes[i] != ' '; i++)
        block->label[i] = (char)tolower(bytes[i]);
    stream_skip(reading->stream, LABEL_BLOCK_SIZE + GADGET_MARKER_SIZE);
    return enter(header->order, &block->size, reading);
}

static bool parse_header(struct gadget_header *header, const uint8_t *bytes, uint32_t size,
                         const struct reading *reading) {
    const enum byte_order order = header->order;
    const size_t types = type_count_of(size);
    const bool is_new = size != OLD_HEADER_SIZE;
    const size_t masses_at = is_new ? 16 * types : 24, time_at = masses_at + 8 * types;
    for (size_t type = 0; type < types; type++) {
        const uint64_t count =
            is_new ? binary_u64(bytes + 8 * type, order) : binary_u32(bytes + 4 * type, order);
        header->count[type] = count < UINT32_MAX ? count : UINT32_MAX; /* past every limit */
        header->mass[type] = binary_f64(bytes + masses_at + 8 * type, order);
        header->total += header->count[type];
        header->with_own_mass += header->mass[type] == 0 ? header->count[type] : 0;
        if (count > 0 && !isfinite(header->mass[type]))
            return reading_refuse(reading, "the header's mass of type %s is not finite",
                                  gadget_type_name(type).text);
    }
    header->time = binary_f64(bytes + time_at, order);
    header->box = binary_f64(bytes + (is_new ? time_at + 16 : 128), order);
    header->lacks_cooling = !is_new && binary_u32(bytes + 120, order) == 0;
    header->part_count = binary_u32(bytes + (is_new ? time_at + 24 : 124), order);
    return isfinite(header->time) || reading_refuse(reading, "the header's time is not finite");
}

enum read_result gadget_read_header(struct gadget_header *header, const struct reading *reading) {
    const uint8_t *bytes = NULL;
    enum read_result result =
        binary_peek(reading, 2 * GADGET_MARKER_SIZE, &bytes, "GADGET's header");
    if (result != READ_DONE)
        return result;
    *header = (struct gadget_header){begins_snapshot(bytes, ORDER_BIG) ? ORDER_BIG : ORDER_LITTLE};
    header->labeled = binary_u32(bytes, header->order) == LABEL_BLOCK_SIZE;
    struct gadget_block block = {0};
    if (begins_snapshot(bytes, header->order))
        result = gadget_enter_block(header, &block, reading);
    if (result != READ_DONE)
        return result;
    if (type_count_of(block.size) == 0)
        return reading_fail(reading, "expected GADGET's header");
    result = binary_peek(reading, block.size, &bytes, "GADGET's header");
    if (result != READ_DONE)
        return result;
    if (!parse_header(header, bytes, block.size, reading))
        return READ_FAILED;
    stream_skip(reading->stream, block.size + GADGET_MARKER_SIZE);
    return READ_DONE;
}
