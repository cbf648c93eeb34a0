/* NumPy's .npy: a Python dictionary that gives the type and the shape, and then the numbers. */
#include "binary.h"
#include "layout.h"

#include <stdlib.h>
#include <string.h>

enum { PREAMBLE_SIZE = 12, MAX_HEADER_SIZE = 4096, MAX_RANK = 3, MAX_IMPLIED_WIDTH = 8 };

static const char MAGIC[] = "\x93NUMPY";

struct npy_array {
    struct number_type type;
    enum byte_order order;
    bool first_varies_fastest; /* Fortran's order */
    size_t rank, shape[MAX_RANK];
    uint64_t start; /* the offset of the numbers */
};

static bool recognizes(const struct file_head *file_head) {
    return memcmp(file_head->bytes, MAGIC, strlen(MAGIC)) == 0;
}

static const char *value_of(const char *header, const char *key) {
    const char *at = strstr(header, key);
    return at ? at + strlen(key) + strspn(at + strlen(key), "'\": (") : "";
}

static bool parse_header(const char *header, struct npy_array *array,
                         const struct reading *reading) {
    const char *type = value_of(header, "descr");
    const bool is_plain = *type && strchr("<>|", *type) && type[1] && strchr("fiub", type[1]) &&
                          type[2] && strchr(type[1] == 'f' ? "248" : "1248", type[2]) &&
                          strchr("'\"", type[3]);
    if (!is_plain)
        return error_fail(reading->error, "its type is no plain real or whole number; save a table "
                                          "of floats, or use numpy.savetxt with a header");
    array->order = *type == '>' ? ORDER_BIG : ORDER_LITTLE;
    array->type =
        (struct number_type){(char)(type[1] == 'b' ? 'u' : type[1]), (uint8_t)(type[2] - '0')};
    array->first_varies_fastest = *value_of(header, "fortran_order") == 'T';
    array->rank = 0;
    double total = 1;
    for (const char *at = value_of(header, "shape"); *at >= '0' && *at <= '9'; array->rank++) {
        const double size = strtod(at, NULL);
        total *= fmax(size, 1);
        if (array->rank == MAX_RANK || total > 1e15)
            return error_fail(reading->error,
                              "the array is too large, or has more than three dimensions");
        array->shape[array->rank] = (size_t)size;
        at += strspn(at, "0123456789");
        at += strspn(at, "L, ");
    }
    return (array->rank >= 2 && array->shape[0] > 0 && array->shape[1] > 0 &&
            array->shape[array->rank - 1] > 0) ||
           error_fail(reading->error,
                      "expected points (N, 3), frames (F, N, 3) or a grid (X, Y, Z), "
                      "but the array is empty or has fewer than two dimensions");
}

static enum read_result read_header(struct npy_array *array, const struct reading *reading) {
    const uint8_t *bytes = NULL;
    enum read_result result = binary_peek(reading, PREAMBLE_SIZE, &bytes, "NumPy's header");
    if (result != READ_DONE)
        return result;
    const bool is_short = bytes[strlen(MAGIC)] == 1;
    const size_t size = binary_u32(bytes + 8, ORDER_LITTLE) & (is_short ? UINT16_MAX : UINT32_MAX);
    if (memcmp(bytes, MAGIC, strlen(MAGIC)) != 0 || size >= MAX_HEADER_SIZE)
        return reading_fail(reading, "expected NumPy's header, of under %d bytes", MAX_HEADER_SIZE);
    stream_skip(reading->stream, is_short ? PREAMBLE_SIZE - 2 : PREAMBLE_SIZE);
    result = binary_peek(reading, size, &bytes, "NumPy's header");
    if (result != READ_DONE)
        return result;
    char header[MAX_HEADER_SIZE] = "";
    memcpy(header, bytes, size);
    stream_skip(reading->stream, size);
    array->start = stream_tell(reading->stream).offset;
    return done_if(parse_header(header, array, reading));
}

/* By the last dimension; a cube, or a side of more than 3, is a grid unless it has columns. */
static bool holds_grid(const struct npy_array *array, const char *columns) {
    const size_t *shape = array->shape, last = shape[array->rank - 1];
    if (columns || last == 2 || last == 3)
        return false;
    if (array->rank == 2)
        return shape[0] > MAX_IMPLIED_WIDTH && last > MAX_IMPLIED_WIDTH;
    return last != 6 || shape[1] == last;
}

static enum read_result read_grid(const struct npy_array *array, const struct reading *reading) {
    struct dataset *data = reading->data;
    const size_t nx = array->shape[0], ny = array->shape[1],
                 nz = array->rank == 3 ? array->shape[2] : 1;
    enum read_result result =
        binary_require(reading, (uint64_t)nx * ny * nz * array->type.size, "the array");
    int column = -1;
    if (result != READ_DONE)
        return result;
    if (array->rank == 2 && ny <= MAX_RECORD_WIDTH && nx > ny)
        reading_note(
            reading,
            "read as a grid; if its rows are bodies, name the %zu columns, as in --columns x,y,z",
            ny);
    data->kind = DATASET_GRID;
    data->grid = (struct dataset_grid){{nx, ny, nz}, .spacing = {1, 1, 1}};
    if (!dataset_add_rows(data, (uint64_t)nx * ny * nz, reading->error) ||
        !reading_extra(reading, "value", precision_for(array->type), &column))
        return READ_FAILED;
    struct records records = {array->order, .count = data->count};
    records_add(&records, column, array->type);
    if (array->first_varies_fastest)
        return binary_read_records(&records, reading);
    records.count = nz;
    records.row_gap = nx * ny - 1;
    for (size_t line = 0; result == READ_DONE && line < nx * ny; line++) {
        records.first_row = line / ny + line % ny * nx;
        result = binary_read_records(&records, reading);
    }
    return result;
}

static bool choose_columns(size_t width, enum precision precision, int columns[MAX_RECORD_WIDTH],
                           const struct reading *reading) {
    const char *names = reading->source->options.columns;
    if (!names)
        names = width == 2 ? "x,y" : width == 3 ? "x,y,z" : width == 6 ? "x,y,z,vx,vy,vz" : NULL;
    struct layout layout = {0};
    if (!names)
        return error_fail(reading->error,
                          "%zu columns without names; name them, as in --columns m,x,y,z,_,vx",
                          width);
    if (!layout_from_list(&layout, names, reading->error))
        return false;
    if (layout.count > width || width > MAX_RECORD_WIDTH)
        return error_fail(reading->error,
                          "the array has %zu columns; --columns names %zu, and the limit is %d",
                          width, layout.count, MAX_RECORD_WIDTH);
    if (width == 6 && !reading->source->options.columns)
        reading_note(reading, "no names, so read as %s (--columns overrides)", names);
    reading->data->gravity_of_units = layout_gravity(&layout);
    bool done = true;
    for (size_t i = 0; done && i < width; i++) {
        const enum role role = i < layout.count ? layout.field[i].role : ROLE_SKIPPED;
        columns[i] = role == ROLE_SKIPPED ? -1 : (int)role;
        if (role <= ROLE_MASS || role == ROLE_RADIUS)
            done = dataset_add_column(reading->data, role, precision, reading->error);
        else if (role != ROLE_SKIPPED)
            done = reading_extra(reading, layout.field[i].name.text, precision, &columns[i]);
    }
    return done;
}

/* Each column lies apart, and in it the frames take turns. */
static enum read_result read_by_column(const struct npy_array *array, size_t width,
                                       const int *columns, const struct reading *reading) {
    const size_t frames = array->rank == 3 ? array->shape[0] : 1, count = reading->data->count;
    const uint64_t frame_size = (uint64_t)count * width * array->type.size;
    const uint64_t frame = (stream_tell(reading->stream).offset - array->start) / frame_size;
    if (frames > 1 && !stream_rewinds(reading->stream))
        return reading_fail(reading,
                            "frames in Fortran's order cannot come through a pipe; name the file");
    enum read_result result = READ_DONE;
    stream_seek(reading->stream, (struct stream_mark){.offset = array->start});
    for (size_t i = 0; result == READ_DONE && i < width; i++) {
        struct records records = {array->order, (size_t)frame * array->type.size, count};
        records_add(&records, columns[i], array->type);
        records.size = frames * array->type.size;
        result = binary_read_records(&records, reading);
    }
    stream_seek(reading->stream,
                (struct stream_mark){.offset = array->start + (frame + 1) * frame_size});
    return result;
}

static enum read_result read_points(const struct npy_array *array, const struct reading *reading) {
    const size_t *shape = array->shape + array->rank - 2;
    const bool is_transposed =
        array->rank == 2 && shape[0] <= MAX_IMPLIED_WIDTH && shape[1] > MAX_IMPLIED_WIDTH;
    const size_t count = shape[is_transposed ? 1 : 0], width = shape[is_transposed ? 0 : 1];
    const uint64_t frame_size = (uint64_t)count * width * array->type.size;
    const uint64_t frames = array->rank == 3 ? array->shape[0] : 1;
    int columns[MAX_RECORD_WIDTH];
    if (stream_tell(reading->stream).offset >= array->start + frames * frame_size)
        return reading_fail(reading, "more follows the array; save one array to a file");
    const enum read_result result = binary_require(reading, frame_size, "the array");
    if (result != READ_DONE)
        return result;
    if (!choose_columns(width, precision_for(array->type), columns, reading) ||
        !dataset_add_rows(reading->data, count, reading->error))
        return READ_FAILED;
    if (array->first_varies_fastest != is_transposed)
        return read_by_column(array, width, columns, reading);
    struct records records = {array->order, .count = count};
    for (size_t i = 0; i < width; i++)
        records_add(&records, columns[i], array->type);
    return binary_read_records(&records, reading);
}

static enum read_result read_frame(struct reading *reading) {
    struct npy_array *array = reading_memory(reading, sizeof *array);
    if (!array)
        return READ_FAILED;
    const bool is_first = stream_tell(reading->stream).offset == 0;
    const enum read_result result = is_first ? read_header(array, reading) : READ_DONE;
    if (result != READ_DONE)
        return result;
    if (!holds_grid(array, reading->source->options.columns))
        return read_points(array, reading);
    if (is_first)
        return read_grid(array, reading);
    return reading_fail(reading, "more follows the array; save one array to a file");
}

const struct source_format npy_format = {.name = "NumPy",
                                         .binary = true,
                                         .takes_columns = true,
                                         .recognizes = recognizes,
                                         .read = read_frame};
