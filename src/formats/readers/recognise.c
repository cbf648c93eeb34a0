/* Telling a file's format from how it begins. */
#include "fields.h"
#include "kinetty/base/path.h"
#include "reader.h"

#include <ctype.h>
#include <string.h>

enum { MAGIC_BYTES = 96, SHORTEST_FRAME = 3 };

/* In the order in which they are tried, binary ones first. Any other text is a table. */
static const struct {
    const char *option;
    const struct source_format *format;
} FORMATS[] = {
    {"hdf5", &hdf5_format},     {"npy", &npy_format},       {"vtk", &vtk_format},
    {"gadget", &gadget_format}, {"tipsy", &tipsy_format},   {"mesh", &mesh_format},
    {"lammps", &lammps_format}, {"cos126", &cos126_format}, {"nemo", &nemo_format},
    {"xyz", &xyz_format},       {"table", &table_format},
};

struct name_list source_format_names(void) {
    return NAME_LIST(FORMATS, COUNT_OF(FORMATS));
}

static const struct source_format *first_to_recognize(const struct file_head *file_head,
                                                      bool binary) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        const struct source_format *format = FORMATS[i].format;
        if (format->binary == binary && (!format->recognizes || format->recognizes(file_head)))
            return format;
    }
    return NULL;
}

static void find_ending(const char *path, char ending[ENDING_SIZE]) {
    static const char *const packed[] = {".gz", ".bz2", ".xz", ".zst"};
    const char *end = path + strlen(path), *dot = path_extension(path);
    if (name_list_find(NAME_LIST(packed, COUNT_OF(packed)), dot) >= 0)
        for (end = dot; dot > path && (dot == end || *dot != '.');)
            dot--;
    for (size_t i = 0; dot + i < end && i + 1 < ENDING_SIZE; i++)
        ending[i] = (char)tolower((unsigned char)dot[i]);
}

/* A running job's first frame may be very short, so whole lines are not waited on to grow. */
static enum read_result peek_head(struct file_head *file_head, struct error *error) {
    const uint8_t *bytes = NULL;
    enum read_result result = stream_peek(file_head->stream, 1, &bytes, error);
    const size_t size = min_size(stream_buffered(file_head->stream), MAGIC_BYTES);
    bool is_lines = size == 0 || bytes[size - 1] == '\n';
    for (size_t i = 0; i < size; i++)
        is_lines &= isprint(bytes[i]) || isspace(bytes[i]);
    if (result == READ_DONE && !is_lines)
        result = stream_peek(file_head->stream, MAGIC_BYTES, &bytes, error);
    file_head->size = min_size(stream_buffered(file_head->stream), HEAD_BYTES - 1);
    memcpy(file_head->bytes, bytes, file_head->size);
    return result;
}

/* The later lines are taken only if they are there already, as a frame may have but three. */
static enum read_result read_head_lines(struct file_head *file_head, struct error *error) {
    struct stream *stream = file_head->stream;
    const struct stream_mark start = stream_tell(stream);
    enum read_result result = READ_DONE;
    size_t count = 0;
    for (char *line = NULL; count < HEAD_LINES && result == READ_DONE;) {
        if (count >= SHORTEST_FRAME && !stream_has_line(stream))
            break;
        result = stream_line(stream, &line, error);
        if (result == READ_DONE && (count > 0 || !line_is_blank(line)))
            snprintf(file_head->line[count++], HEAD_LINE_SIZE, "%s", line);
    }
    stream_seek(stream, start);
    if (result == READ_ENDED && count == 0)
        error_set(error, ERROR_FAILURE, "it is empty");
    if (result == READ_FAILED && count == 0 && memchr(file_head->bytes, 0, file_head->size))
        error_set(error, ERROR_FAILURE,
                  "offset 0: an unknown binary format; man 5 kinetty lists those that are read");
    return result != READ_ENDED ? result : count > 0 ? READ_DONE : READ_CUT;
}

enum read_result recognize_format(struct source *source, struct error *error) {
    if (source->options.format) {
        const int row =
            name_list_choose(source_format_names(), source->options.format, "format", error);
        source->format = row < 0 ? NULL : FORMATS[row].format;
        return done_if(row >= 0);
    }
    struct file_head file_head = {source->stream};
    find_ending(stream_name(source->stream), file_head.ending);
    enum read_result result = peek_head(&file_head, error);
    if (result == READ_FAILED ||
        (result == READ_WAITING && memchr(file_head.bytes, 0, file_head.size)))
        return result;
    source->format = first_to_recognize(&file_head, true);
    if (source->format)
        return READ_DONE;
    result = read_head_lines(&file_head, error);
    if (!refuse_foreign(&file_head, error))
        return READ_FAILED;
    if (result == READ_DONE)
        source->format = first_to_recognize(&file_head, false);
    return result;
}
