/* Telling a file's format from how it begins. */
#include "fields.h"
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

static const struct source_format *first_to_recognise(const struct opening *opening, bool binary) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        const struct source_format *format = FORMATS[i].format;
        if (format->binary == binary && (!format->recognises || format->recognises(opening)))
            return format;
    }
    return NULL;
}

static void find_ending(const char *path, char ending[ENDING_SIZE]) {
    static const char *const packed[] = {".gz", ".bz2", ".xz", ".zst"};
    const char *end = path + strlen(path), *dot = strrchr(path, '.');
    if (dot && name_list_find(NAME_LIST(packed, COUNT_OF(packed)), dot) >= 0)
        for (end = dot; dot > path && (dot == end || *dot != '.');)
            dot--;
    for (size_t i = 0; dot && dot + i < end && i + 1 < ENDING_SIZE; i++)
        ending[i] = (char)tolower((unsigned char)dot[i]);
}

/* A running job's first frame may be very short, so whole lines are not waited on to grow. */
static enum read_result peek_opening(struct opening *opening, struct error *error) {
    const uint8_t *bytes = NULL;
    enum read_result result = stream_peek(opening->stream, 1, &bytes, error);
    const size_t size = min_size(stream_buffered(opening->stream), MAGIC_BYTES);
    bool is_lines = size == 0 || bytes[size - 1] == '\n';
    for (size_t i = 0; i < size; i++)
        is_lines &= isprint(bytes[i]) || isspace(bytes[i]);
    if (result == READ_DONE && !is_lines)
        result = stream_peek(opening->stream, MAGIC_BYTES, &bytes, error);
    opening->size = min_size(stream_buffered(opening->stream), OPENING_BYTES - 1);
    memcpy(opening->bytes, bytes, opening->size);
    return result;
}

/* The later lines are taken only if they are there already, as a frame may have but three. */
static enum read_result read_opening_lines(struct opening *opening, struct error *error) {
    struct stream *stream = opening->stream;
    const struct stream_mark start = stream_tell(stream);
    enum read_result result = READ_DONE;
    size_t count = 0;
    for (char *line = NULL; count < OPENING_LINES && result == READ_DONE;) {
        if (count >= SHORTEST_FRAME && !stream_has_line(stream))
            break;
        result = stream_line(stream, &line, error);
        if (result == READ_DONE && (count > 0 || !line_is_blank(line)))
            snprintf(opening->line[count++], OPENING_LINE_SIZE, "%s", line);
    }
    stream_seek(stream, start);
    if (result == READ_ENDED && count == 0)
        error_set(error, ERROR_FAILURE, "it is empty");
    if (result == READ_FAILED && count == 0 && memchr(opening->bytes, 0, opening->size))
        error_set(error, ERROR_FAILURE,
                  "offset 0: an unknown binary format; man 5 kinetty lists those that are read");
    return result != READ_ENDED ? result : count > 0 ? READ_DONE : READ_CUT;
}

enum read_result recognise_format(struct source *source, struct error *error) {
    if (source->options.format) {
        const int row =
            name_list_choose(source_format_names(), source->options.format, "format", error);
        source->format = row < 0 ? NULL : FORMATS[row].format;
        return done_if(row >= 0);
    }
    struct opening opening = {source->stream};
    find_ending(stream_name(source->stream), opening.ending);
    enum read_result result = peek_opening(&opening, error);
    if (result == READ_FAILED || (result == READ_WAITING && memchr(opening.bytes, 0, opening.size)))
        return result;
    source->format = first_to_recognise(&opening, true);
    if (source->format)
        return READ_DONE;
    result = read_opening_lines(&opening, error);
    if (!refuse_foreign(&opening, error))
        return READ_FAILED;
    if (result == READ_DONE)
        source->format = first_to_recognise(&opening, false);
    return result;
}
