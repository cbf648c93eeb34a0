#include "kinetty/formats/checkpoint.h"

#include "kinetty/base/memory.h"
#include "kinetty/formats/output.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

static const uint8_t MAGIC[] = {0x89, 'K', 'I', 'N', 'E', 'T', 'T', 'Y'};

enum { HEADER_SIZE = sizeof MAGIC + 4, CHECKSUM_SIZE = 4, RECORD_OVERHEAD = 1 + 1 + 8 };

/* Between the file's byte order and the machine's, either way. */
static void copy_little_endian(void *to, const void *from, size_t count, size_t size) {
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    for (size_t i = 0; i < count * size; i++)
        ((uint8_t *)to)[i] = ((const uint8_t *)from)[i ^ (size - 1)];
#else
    if (count > 0)
        memcpy(to, from, count * size);
#endif
}

struct writer {
    struct state_visitor visitor;
    checkpoint_source *source;
    void *context;
    FILE *out;
    uLong checksum;
};

static void put(struct writer *writer, const void *data, size_t count, size_t size) {
    uint8_t block[4096];
    for (size_t done = 0; done < count;) {
        const size_t now = min_size(count - done, sizeof block / size);
        copy_little_endian(block, (const uint8_t *)data + done * size, now, size);
        writer->checksum = crc32_z(writer->checksum, block, now * size);
        fwrite(block, size, now, writer->out);
        done += now;
    }
}

static void put_record(struct state_visitor *visitor, struct state_field field) {
    struct writer *writer = (struct writer *)visitor;
    assert(strlen(field.name) <= UINT8_MAX);
    const uint8_t name_size = (uint8_t)strlen(field.name), type = (uint8_t)field.type;
    const uint64_t data_size = field.count * state_type_size(field.type);
    put(writer, &name_size, 1, 1);
    put(writer, field.name, name_size, 1);
    put(writer, &type, 1, 1);
    put(writer, &data_size, 1, sizeof data_size);
    put(writer, field.data, field.count, state_type_size(field.type));
}

static bool put_file(void *context, FILE *out, struct error *error) {
    (void)error;
    struct writer *writer = context;
    const uint32_t version = CHECKPOINT_VERSION;
    writer->out = out;
    put(writer, MAGIC, sizeof MAGIC, 1);
    put(writer, &version, 1, sizeof version);
    writer->source(writer->context, &writer->visitor);
    const uint32_t sum = (uint32_t)writer->checksum;
    put(writer, &sum, 1, sizeof sum);
    return true;
}

bool checkpoint_write(const char *path, checkpoint_source *source, void *context,
                      struct error *error) {
    struct writer writer = {.visitor = {put_record}, .source = source, .context = context};
    return output_write(path, put_file, &writer, error);
}

struct checkpoint {
    size_t size;
    uint8_t bytes[];
};

struct record {
    const uint8_t *name, *data;
    size_t name_size, data_size;
    enum state_type type;
};

/* Reads the record at *offset and moves past it. False if it does not fit before the checksum. */
static bool next_record(const struct checkpoint *checkpoint, size_t *offset,
                        struct record *record) {
    const uint8_t *at = checkpoint->bytes + *offset;
    const size_t left = checkpoint->size - CHECKSUM_SIZE - *offset, head = RECORD_OVERHEAD + at[0];
    if (left < head)
        return false;
    uint64_t data_size = 0;
    copy_little_endian(&data_size, at + head - sizeof data_size, 1, sizeof data_size);
    if (data_size > left - head)
        return false;
    *record = (struct record){at + 1, at + head, at[0], (size_t)data_size, at[1 + at[0]]};
    *offset += head + record->data_size;
    return true;
}

/* A file that has lost its end cannot be told from one in which a length has changed. */
static bool refuse_damage(const char *fault, size_t offset, struct error *error) {
    return error_fail(error,
                      "the checkpoint is cut short or corrupt: %s at offset %zu; use another copy",
                      fault, offset);
}

static bool verify_header(const uint8_t *bytes, size_t size, struct error *error) {
    if (size == 0)
        return error_fail(error, "the file is empty, so it is no checkpoint");
    if (memcmp(bytes, MAGIC, min_size(size, sizeof MAGIC)) != 0)
        return error_fail(error, "not a kinetty checkpoint; for a file of particles use --load");
    if (size < HEADER_SIZE + CHECKSUM_SIZE)
        return refuse_damage("it ends", size, error);
    uint32_t version = 0;
    copy_little_endian(&version, bytes + sizeof MAGIC, 1, sizeof version);
    if (version < 1 || version > CHECKPOINT_VERSION)
        return error_fail(
            error,
            "checkpoint version %u is corrupt or needs a newer kinetty; this one reads up to %d",
            version, CHECKPOINT_VERSION);
    return true;
}

static bool verify_body(const struct checkpoint *checkpoint, struct error *error) {
    const size_t end = checkpoint->size - CHECKSUM_SIZE;
    struct record record;
    for (size_t offset = HEADER_SIZE; offset < end;)
        if (!next_record(checkpoint, &offset, &record))
            return refuse_damage("an unfinished record", offset, error);
    uint32_t stored = 0;
    copy_little_endian(&stored, checkpoint->bytes + end, 1, sizeof stored);
    return stored == crc32_z(0, checkpoint->bytes, end) ||
           refuse_damage("a wrong checksum", end, error);
}

static struct checkpoint *allocate(size_t size, struct error *error) {
    if (!memory_require(2.0 * (double)size, error, "this checkpoint"))
        return NULL;
    struct checkpoint *checkpoint = calloc(1, sizeof *checkpoint + size);
    if (checkpoint)
        checkpoint->size = size;
    else
        error_set(error, ERROR_FAILURE, "out of memory");
    return checkpoint;
}

static struct checkpoint *verified(struct checkpoint *checkpoint, struct error *error) {
    if (verify_header(checkpoint->bytes, checkpoint->size, error) && verify_body(checkpoint, error))
        return checkpoint;
    free(checkpoint);
    return NULL;
}

struct checkpoint *checkpoint_parse(const uint8_t *bytes, size_t size, struct error *error) {
    struct checkpoint *checkpoint = allocate(size, error);
    if (!checkpoint)
        return NULL;
    copy_little_endian(checkpoint->bytes, bytes, size, 1);
    return verified(checkpoint, error);
}

static struct checkpoint *read_file(FILE *file, struct error *error) {
    struct stat status;
    if (fstat(fileno(file), &status) != 0 || !S_ISREG(status.st_mode)) {
        error_set(error, ERROR_FAILURE, "a checkpoint must be a regular file");
        return NULL;
    }
    /* The header first, so that a huge file of another kind is refused at once. */
    uint8_t header[HEADER_SIZE + CHECKSUM_SIZE];
    if (!verify_header(header, fread(header, 1, sizeof header, file), error))
        return NULL;
    struct checkpoint *checkpoint = allocate((size_t)status.st_size, error);
    if (!checkpoint)
        return NULL;
    rewind(file);
    checkpoint->size = fread(checkpoint->bytes, 1, checkpoint->size, file);
    return verified(checkpoint, error);
}

struct checkpoint *checkpoint_open(const char *path, struct error *error) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        error_set(error, ERROR_FAILURE, "cannot open %.300s: %s", path, strerror(errno));
        return NULL;
    }
    struct checkpoint *checkpoint = read_file(file, error);
    fclose(file);
    if (!checkpoint)
        error_prefix(error, "%s", path);
    return checkpoint;
}

void checkpoint_close(struct checkpoint *checkpoint) {
    free(checkpoint);
}

static bool find_record(const struct checkpoint *checkpoint, const char *name,
                        struct record *record) {
    for (size_t offset = HEADER_SIZE; next_record(checkpoint, &offset, record);)
        if (record->name_size == strlen(name) && memcmp(record->name, name, record->name_size) == 0)
            return true;
    return false;
}

size_t checkpoint_count(const struct checkpoint *checkpoint, const char *name) {
    struct record record;
    return find_record(checkpoint, name, &record) ? record.data_size / state_type_size(record.type)
                                                  : 0;
}

bool checkpoint_read(const struct checkpoint *checkpoint, struct state_field field,
                     struct error *error) {
    struct record record;
    if (!find_record(checkpoint, field.name, &record))
        return error_fail(error, "the checkpoint lacks the record '%s'", field.name);
    const size_t size = state_type_size(field.type);
    if (record.type != field.type || record.data_size != field.count * size)
        return error_fail(error, "the checkpoint's record '%s' does not fit its parameters",
                          field.name);
    copy_little_endian(field.data, record.data, field.count, size);
    return true;
}

bool checkpoint_read_text(const struct checkpoint *checkpoint, const char *name, char *text,
                          size_t size, struct error *error) {
    const size_t length = min_size(checkpoint_count(checkpoint, name), size - 1);
    text[length] = '\0';
    return checkpoint_read(checkpoint, (struct state_field){name, STATE_U8, text, length}, error);
}
