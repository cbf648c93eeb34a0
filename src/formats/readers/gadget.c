/* GADGET's snapshots in formats 1 and 2 (V. Springel, user guide for GADGET-2, 2005): Fortran
 * records, called blocks, which in format 2 each follow a small one that holds a label. */
#include "binary.h"
#include "kinetty/base/text.h"

#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <string.h>

enum { TYPE_COUNT = 6, MARKER_SIZE = 4, HEADER_SIZE = 256, LABEL_BLOCK_SIZE = 8, LABEL_SIZE = 4 };
enum { MASSES_AT = 24, TIME_AT = 72, PART_COUNT_AT = 124, BOX_AT = 128 };
enum { TYPE_GAS = 0, PART_LIMIT = 1 << 16 };

static const char *const TYPE_NAMES[TYPE_COUNT] = {"gas",   "halo",  "disk",
                                                   "bulge", "stars", "boundary"};
static const double GRAVITY = 43007.1; /* in kpc, km/s and 1e10 suns */

/* One file of a snapshot. */
struct part {
    const struct reading *reading;
    enum byte_order order;
    bool labelled;
    uint64_t count[TYPE_COUNT], total, with_own_mass;
    double mass[TYPE_COUNT], time, box;
    uint32_t part_count;
    size_t first_row;
    bool has_positions, has_velocities, has_masses;
};

struct block {
    char label[LABEL_SIZE + 1]; /* in lower case and without padding */
    uint32_t size;
};

static bool begins_snapshot(const uint8_t *bytes, enum byte_order order) {
    const uint32_t size = binary_u32(bytes, order);
    return size == HEADER_SIZE ||
           (size == LABEL_BLOCK_SIZE && memcmp(bytes + MARKER_SIZE, "HEAD", LABEL_SIZE) == 0);
}

static bool recognises(const struct opening *opening) {
    return begins_snapshot(opening->bytes, ORDER_LITTLE) ||
           begins_snapshot(opening->bytes, ORDER_BIG);
}

/* Moves to a block's contents, once it is known that both of its markers are there and agree. */
static enum read_result enter(const struct part *part, uint32_t *size) {
    const struct reading *reading = part->reading;
    const struct stream_mark start = stream_tell(reading->stream);
    const uint8_t *bytes = NULL;
    enum read_result result = binary_peek(reading, MARKER_SIZE, &bytes, "a block's size");
    if (result != READ_DONE)
        return result;
    *size = binary_u32(bytes, part->order);
    result = binary_require(reading, (uint64_t)*size + 2 * MARKER_SIZE, "the block");
    if (result != READ_DONE)
        return result;
    stream_skip(reading->stream, (uint64_t)*size + MARKER_SIZE);
    result = binary_peek(reading, MARKER_SIZE, &bytes, "a block's size");
    if (result == READ_DONE && binary_u32(bytes, part->order) != *size)
        return reading_fail(reading,
                            "a block of %" PRIu32 " bytes ends with the size %" PRIu32
                            "; the file is damaged",
                            *size, binary_u32(bytes, part->order));
    stream_seek(reading->stream, (struct stream_mark){.offset = start.offset + MARKER_SIZE});
    return result;
}

static enum read_result enter_block(const struct part *part, struct block *block) {
    const struct reading *reading = part->reading;
    enum read_result result = enter(part, &block->size);
    if (result != READ_DONE || !part->labelled)
        return result;
    if (block->size != LABEL_BLOCK_SIZE)
        return reading_fail(reading, "expected a block's label; the file is damaged");
    const uint8_t *bytes = NULL;
    result = binary_peek(reading, LABEL_SIZE, &bytes, "a block's label");
    if (result != READ_DONE)
        return result;
    memset(block->label, 0, sizeof block->label);
    for (size_t i = 0; i < LABEL_SIZE && bytes[i] != ' '; i++)
        block->label[i] = (char)tolower(bytes[i]);
    stream_skip(reading->stream, LABEL_BLOCK_SIZE + MARKER_SIZE);
    return enter(part, &block->size);
}

static bool parse_header(struct part *part, const uint8_t *bytes) {
    for (size_t type = 0; type < TYPE_COUNT; type++) {
        part->count[type] = binary_u32(bytes + sizeof(uint32_t) * type, part->order);
        part->mass[type] = binary_f64(bytes + MASSES_AT + sizeof(double) * type, part->order);
        part->total += part->count[type];
        part->with_own_mass += part->mass[type] == 0 ? part->count[type] : 0;
        if (part->count[type] > 0 && !isfinite(part->mass[type]))
            return reading_refuse(part->reading, "the header's mass of type %s is not finite",
                                  TYPE_NAMES[type]);
    }
    part->time = binary_f64(bytes + TIME_AT, part->order);
    part->box = binary_f64(bytes + BOX_AT, part->order);
    part->part_count = binary_u32(bytes + PART_COUNT_AT, part->order);
    if (!isfinite(part->time))
        return reading_refuse(part->reading, "the header's time is not finite");
    return part->part_count <= PART_LIMIT ||
           reading_refuse(part->reading, "the header counts %" PRIu32 " files; the limit is %d",
                          part->part_count, PART_LIMIT);
}

static enum read_result read_header(struct part *part) {
    const struct reading *reading = part->reading;
    const uint8_t *bytes = NULL;
    enum read_result result = binary_peek(reading, 2 * MARKER_SIZE, &bytes, "GADGET's header");
    if (result != READ_DONE)
        return result;
    part->order = begins_snapshot(bytes, ORDER_BIG) ? ORDER_BIG : ORDER_LITTLE;
    part->labelled = binary_u32(bytes, part->order) == LABEL_BLOCK_SIZE;
    struct block block = {0};
    if (begins_snapshot(bytes, part->order))
        result = enter_block(part, &block);
    if (result != READ_DONE)
        return result;
    if (block.size != HEADER_SIZE)
        return reading_fail(reading, "expected GADGET's header of %d bytes", HEADER_SIZE);
    result = binary_peek(reading, HEADER_SIZE, &bytes, "GADGET's header");
    if (result != READ_DONE)
        return result;
    if (!parse_header(part, bytes))
        return READ_FAILED;
    stream_skip(reading->stream, HEADER_SIZE + MARKER_SIZE);
    return READ_DONE;
}

/* The block's size tells single from double precision. 0 if it is neither. */
static size_t number_size(const struct block *block, uint64_t numbers) {
    if (block->size == numbers * sizeof(float))
        return sizeof(float);
    return block->size == numbers * sizeof(double) ? sizeof(double) : 0;
}

static enum read_result refuse_size(const struct part *part, const struct block *block,
                                    uint64_t bodies) {
    return reading_fail(part->reading,
                        "the block '%s' has %" PRIu32 " bytes, which does not fit "
                        "the header's %" PRIu64 " bodies",
                        block->label, block->size, bodies);
}

static enum read_result read_vectors(const struct part *part, const struct block *block,
                                     enum dataset_column first) {
    const struct dataset_field *field = part->reading->table->field + first;
    const struct records records = {
        .order = part->order,
        .number_size = number_size(block, 3 * part->total),
        .width = 3,
        .first_row = part->first_row,
        .count = (size_t)part->total,
        .column = {field[0].numbers, field[1].numbers, field[2].numbers}};
    return records.number_size ? binary_read_records(&records, part->reading)
                               : refuse_size(part, block, part->total);
}

static enum read_result read_masses(const struct part *part, const struct block *block) {
    struct records records = {.order = part->order,
                              .number_size = number_size(block, part->with_own_mass),
                              .width = 1,
                              .first_row = part->first_row,
                              .column = {part->reading->table->field[COLUMN_MASS].numbers}};
    enum read_result result =
        records.number_size ? READ_DONE : refuse_size(part, block, part->with_own_mass);
    for (size_t type = 0; result == READ_DONE && type < TYPE_COUNT; type++) {
        records.count = (size_t)part->count[type];
        if (part->mass[type] == 0)
            result = binary_read_records(&records, part->reading);
        records.first_row += records.count;
    }
    return result;
}

/* A block with one number for every body, or for every body of gas, becomes an extra column. */
static enum read_result read_other(const struct part *part, const struct block *block) {
    static const char *const gas_labels[] = {"u", "rho", "ne", "nh", "hsml", "sfr"};
    const bool of_gas =
        name_list_find(NAME_LIST(gas_labels, COUNT_OF(gas_labels)), block->label) >= 0;
    const bool is_id = strcmp(block->label, "id") == 0;
    const uint64_t count = of_gas ? part->count[TYPE_GAS] : part->total;
    struct records records = {.order = part->order,
                              .number_size = number_size(block, count),
                              .integers = is_id,
                              .width = 1,
                              .first_row = part->first_row,
                              .count = (size_t)count};
    if (!records.number_size || !(of_gas || is_id || strcmp(block->label, "pot") == 0))
        return READ_DONE;
    return binary_extra(part->reading, block->label, &records.column[0])
               ? binary_read_records(&records, part->reading)
               : READ_FAILED;
}

static enum read_result read_block(struct part *part, const struct block *block) {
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
    return read_other(part, block);
}

/* Format 1 has its blocks in a fixed order, as far as these. */
static struct block block_by_place(const struct part *part, size_t place) {
    static const struct block order[] = {{"pos"}, {"vel"}, {"id"}, {"mass"}, {"u"}, {"rho"}};
    const size_t mass_place = 3, index = place + (place >= mass_place && !part->with_own_mass);
    return index < COUNT_OF(order) ? order[index] : (struct block){0};
}

static enum read_result read_blocks(struct part *part) {
    const struct reading *reading = part->reading;
    part->has_masses = part->with_own_mass == 0;
    for (size_t place = 0;; place++) {
        const bool complete =
            part->total == 0 || (part->has_positions && part->has_velocities && part->has_masses);
        uint64_t remaining = 0;
        enum read_result result = stream_remaining(reading->stream, &remaining, reading->error);
        if (result != READ_DONE || (remaining == 0 && complete))
            return result;
        if (remaining == 0) {
            reading_set_error(reading, "the file ends before the %s",
                              !part->has_positions    ? "positions"
                              : !part->has_velocities ? "velocities"
                                                      : "masses");
            return stream_shortage(reading->stream);
        }
        struct block block = block_by_place(part, place);
        result = enter_block(part, &block);
        const uint64_t next = stream_tell(reading->stream).offset + block.size + MARKER_SIZE;
        if (result == READ_DONE)
            result = read_block(part, &block);
        if (result != READ_DONE)
            return result;
        stream_seek(reading->stream, (struct stream_mark){.offset = next});
    }
}

static enum read_result read_bodies(struct part *part) {
    const struct reading *reading = part->reading;
    struct dataset *table = reading->table;
    const enum read_result result = binary_require(reading, part->total * 6 * sizeof(float),
                                                   "the bodies that the header counts");
    if (result != READ_DONE)
        return result;
    size_t row = part->first_row = table->count;
    if (!dataset_add_rows(table, part->total, reading->error))
        return READ_FAILED;
    for (size_t type = 0; type < TYPE_COUNT; type++) {
        if (!dataset_set_type(table, row, (size_t)part->count[type], TYPE_NAMES[type],
                              reading->error))
            return READ_FAILED;
        for (uint64_t i = 0; i < part->count[type]; i++)
            dataset_set(table, COLUMN_MASS, row++, part->mass[type]);
    }
    return read_blocks(part);
}

/* The length of "name." in "name.12", or 0. */
static size_t stem_length(const char *path) {
    const char *dot = strrchr(path, '.');
    const bool numbered = dot && dot[1] && dot[1 + strspn(dot + 1, "0123456789")] == '\0';
    return numbered ? (size_t)(dot + 1 - path) : 0;
}

bool gadget_same_stem(const char *a, const char *b) {
    const size_t length = stem_length(a);
    return length > 0 && stem_length(b) == length && strncmp(a, b, length) == 0;
}

static enum read_result read_sibling(const struct part *named, uint32_t index) {
    struct reading reading = *named->reading;
    const char *name = stream_name(reading.stream);
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s%" PRIu32, (int)stem_length(name), name, index);
    const enum read_result shortage = stream_shortage(reading.stream);
    reading.stream = stream_open(path, stream_reporter(reading.stream), reading.error);
    if (!reading.stream) {
        error_prefix(reading.error, "the snapshot has %" PRIu32 " files", named->part_count);
        return shortage;
    }
    struct part part = {.reading = &reading};
    enum read_result result = read_header(&part);
    if (result == READ_DONE && (part.time != named->time || part.part_count != named->part_count))
        result = reading_fail(&reading, "its header is that of another snapshot");
    if (result == READ_DONE)
        result = read_bodies(&part);
    if (result != READ_DONE && strcmp(path, name) != 0)
        error_prefix(reading.error, "its part %.200s", path);
    stream_close(reading.stream);
    return result == READ_ENDED ? shortage : result;
}

static enum read_result read_snapshot(struct reading *reading) {
    struct dataset *table = reading->table;
    struct part part = {.reading = reading};
    enum read_result result = read_header(&part);
    if (result != READ_DONE)
        return result;
    if (!binary_add_columns(reading))
        return READ_FAILED;
    table->format = part.labelled ? "GADGET 2" : "GADGET 1";
    table->gravity = GRAVITY;
    table->has_time = true;
    table->time = part.time;
    table->has_box = isfinite(part.box) && part.box > 0;
    for (int axis = 0; table->has_box && axis < 3; axis++)
        table->box.edge[axis][axis] = part.box;
    if (part.part_count <= 1)
        return read_bodies(&part);
    if (stream_is_pipe(reading->stream) || stem_length(stream_name(reading->stream)) == 0) {
        reading_note(reading,
                     "this is one of the snapshot's %" PRIu32 " files; name them NAME.0, "
                     "NAME.1 and so on to see all",
                     part.part_count);
        return read_bodies(&part);
    }
    reading->file->part_count = part.part_count;
    for (uint32_t index = 0; result == READ_DONE && index < part.part_count; index++)
        result = read_sibling(&part, index);
    return result;
}

const struct particle_format gadget_format = {.name = "GADGET",
                                              .binary = true,
                                              .one_frame = true,
                                              .recognises = recognises,
                                              .read = read_snapshot};
