/* The bodies in GADGET's binary snapshots. */
#include "gadget_block.h"

#include <math.h>
#include <string.h>

enum { TYPE_GAS = 0 };

/* One file of a snapshot. */
struct gadget_part {
    const struct reading *reading;
    struct gadget_header header;
    size_t first_row;
    bool has_positions, has_velocities, has_ids, has_masses;
};

/* The block's size tells single from double precision. 0 if it is neither. */
static uint8_t number_size(const struct gadget_block *block, uint64_t numbers) {
    if (block->size == numbers * sizeof(float))
        return sizeof(float);
    return block->size == numbers * sizeof(double) ? sizeof(double) : 0;
}

static enum read_result refuse_size(const struct gadget_part *part,
                                    const struct gadget_block *block, uint64_t bodies) {
    return reading_fail(part->reading,
                        "the block '%s' has %" PRIu32 " bytes, which does not fit "
                        "the header's %" PRIu64 " bodies",
                        block->label, block->size, bodies);
}

static struct records records_of(const struct gadget_part *part, uint64_t count) {
    return (struct records){part->header.order, .count = (size_t)count,
                            .first_row = part->first_row};
}

static enum read_result read_vectors(const struct gadget_part *part,
                                     const struct gadget_block *block, int first) {
    const struct number_type type = {'f', number_size(block, 3 * part->header.total)};
    struct records records = records_of(part, part->header.total);
    for (int axis = 0; axis < 3; axis++)
        records_add(&records, first + axis, type);
    return type.size ? binary_read_records(&records, part->reading)
                     : refuse_size(part, block, part->header.total);
}

static enum read_result read_masses(const struct gadget_part *part,
                                    const struct gadget_block *block) {
    const struct gadget_header *header = &part->header;
    const struct number_type number = {'f', number_size(block, header->with_own_mass)};
    struct records records = records_of(part, 0);
    records_add(&records, COLUMN_MASS, number);
    enum read_result result =
        number.size ? READ_DONE : refuse_size(part, block, header->with_own_mass);
    for (size_t type = 0; result == READ_DONE && type < GADGET_MAX_TYPES; type++) {
        records.count = (size_t)header->count[type];
        if (header->mass[type] == 0)
            result = binary_read_records(&records, part->reading);
        records.first_row += records.count;
    }
    return result;
}

/* A block with one number for every body, or for every body of gas, becomes an extra column. */
static enum read_result read_other(const struct gadget_part *part,
                                   const struct gadget_block *block) {
    static const char *const gas_labels[] = {"u", "rho", "ne", "nh", "hsml", "sfr"};
    const bool of_gas =
        name_list_find(NAME_LIST(gas_labels, COUNT_OF(gas_labels)), block->label) >= 0;
    const bool is_id = strcmp(block->label, "id") == 0;
    struct records records =
        records_of(part, of_gas ? part->header.count[TYPE_GAS] : part->header.total);
    const struct number_type type = {is_id ? 'u' : 'f', number_size(block, records.count)};
    int column = -1;
    if (!type.size || !(of_gas || is_id || strcmp(block->label, "pot") == 0))
        return READ_DONE;
    if (!reading_extra(part->reading, block->label, PRECISION_DOUBLE, &column))
        return READ_FAILED;
    records_add(&records, column, type);
    return binary_read_records(&records, part->reading);
}

static enum read_result read_block(struct gadget_part *part, const struct gadget_block *block) {
    if (strcmp(block->label, "pos") == 0) {
        part->has_positions = true;
        return read_vectors(part, block, COLUMN_X);
    }
    if (strcmp(block->label, "vel") == 0) {
        part->has_velocities = true;
        return read_vectors(part, block, COLUMN_VX);
    }
    if (strcmp(block->label, "mass") == 0 && !part->has_masses) {
        part->has_masses = true;
        return read_masses(part, block);
    }
    part->has_ids |= strcmp(block->label, "id") == 0;
    return read_other(part, block);
}

/* Format 1 has its blocks in a fixed order, as far as these, and leaves some out. */
static void label_by_place(const struct gadget_part *part, size_t *place,
                           struct gadget_block *block) {
    static const char order[][GADGET_LABEL_SIZE + 1] = {"pos", "vel", "id",  "mass",
                                                        "u",   "rho", "hsml"};
    enum { VELOCITIES = 1, MASSES = 3, LENGTHS = 6 };
    *place += *place == VELOCITIES && number_size(block, part->header.total) > 0;
    *place += *place == MASSES && !part->header.with_own_mass;
    *place += *place == LENGTHS && !part->header.lacks_cooling;
    if (*place < COUNT_OF(order))
        memcpy(block->label, order[*place], sizeof block->label);
}

/* The ids follow the velocities, so with ids a file that lacks velocities is not cut short. */
static enum read_result check_complete(const struct gadget_part *part) {
    const char *missing = !part->has_positions                      ? "positions"
                          : !part->has_velocities && !part->has_ids ? "velocities"
                          : !part->has_masses                       ? "masses"
                                                                    : NULL;
    if (part->header.total == 0)
        return READ_DONE;
    if (missing) {
        reading_set_error(part->reading, "the file ends before the %s", missing);
        return stream_shortage(part->reading->stream);
    }
    if (!part->has_velocities)
        reading_note(part->reading, "it has no velocities, so they are taken as 0");
    for (size_t row = part->first_row; !part->has_velocities && row < part->reading->data->count;
         row++)
        dataset_set_vector(part->reading->data, COLUMN_VX, row, (vec3){0});
    return READ_DONE;
}

static enum read_result read_blocks(struct gadget_part *part) {
    const struct reading *reading = part->reading;
    part->has_masses = part->header.with_own_mass == 0;
    for (size_t place = 0;; place++) {
        uint64_t remaining = 0;
        enum read_result result = stream_remaining(reading->stream, &remaining, reading->error);
        if (result != READ_DONE || remaining == 0)
            return result == READ_DONE ? check_complete(part) : result;
        struct gadget_block block = {0};
        result = gadget_enter_block(&part->header, &block, reading);
        if (result != READ_DONE)
            return result;
        const uint64_t next = stream_tell(reading->stream).offset + block.size + GADGET_MARKER_SIZE;
        if (!part->header.labeled)
            label_by_place(part, &place, &block);
        result = read_block(part, &block);
        if (result != READ_DONE)
            return result;
        stream_seek(reading->stream, (struct stream_mark){.offset = next});
    }
}

static enum read_result read_part(struct reading *reading) {
    struct dataset *data = reading->data;
    struct gadget_part part = {reading, .first_row = data->count};
    const struct gadget_header *header = &part.header;
    enum read_result result = gadget_read_header(&part.header, reading);
    if (result == READ_DONE)
        result = binary_require(reading, header->total * 3 * sizeof(float),
                                "the bodies that the header counts");
    if (result != READ_DONE)
        return result;
    data->time = header->time;
    if (!dataset_add_rows(data, header->total, reading->error))
        return READ_FAILED;
    for (size_t type = 0, row = part.first_row; type < GADGET_MAX_TYPES; type++) {
        if (!dataset_set_type(data, row, (size_t)header->count[type], gadget_type_name(type).text,
                              reading->error))
            return READ_FAILED;
        for (uint64_t i = 0; i < header->count[type]; i++)
            dataset_set(data, COLUMN_MASS, row++, header->mass[type]);
    }
    return read_blocks(&part);
}

static enum read_result read_snapshot(struct reading *reading) {
    struct dataset *data = reading->data;
    const struct stream_mark start = stream_tell(reading->stream);
    struct gadget_header header;
    const enum read_result result = gadget_read_header(&header, reading);
    if (result != READ_DONE)
        return result;
    stream_seek(reading->stream, start);
    data->format = header.labeled ? "GADGET 2" : "GADGET 1";
    data->gravity = GADGET_GRAVITY;
    data->has_time = true;
    data->time = header.time;
    data->has_box = isfinite(header.box) && header.box > 0;
    for (int axis = 0; data->has_box && axis < 3; axis++)
        data->box.edge[axis][axis] = header.box;
    return reading_add_columns(reading, COLUMN_X, COLUMN_TYPE, PRECISION_DOUBLE)
               ? read_parts(reading, header.part_count, read_part)
               : READ_FAILED;
}

const struct source_format gadget_format = {.name = "GADGET",
                                            .binary = true,
                                            .one_frame = true,
                                            .recognizes = gadget_recognizes,
                                            .read = read_snapshot};
