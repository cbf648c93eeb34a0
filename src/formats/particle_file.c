#include "kinetty/formats/particle_file.h"
#include "kinetty/base/text.h"

#include "readers/fields.h"
#include "readers/reader.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

/* In the order in which they are tried. Any other text is taken for a table. */
static const struct particle_format *const FORMATS[] = {
    &gadget_format, &tipsy_format, &lammps_format, &cos126_format, &nemo_format, &xyz_format};

static const struct particle_format *recognise(const struct opening *opening, bool binary) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (FORMATS[i]->binary == binary && FORMATS[i]->recognises(opening))
            return FORMATS[i];
    return NULL;
}

static enum read_result read_opening_lines(struct stream *stream, struct opening *opening,
                                           struct error *error) {
    const struct stream_mark start = stream_tell(stream);
    enum read_result result = READ_DONE;
    size_t count = 0;
    for (char *line = NULL; count < OPENING_LINES && result == READ_DONE;) {
        result = stream_line(stream, &line, error);
        if (result == READ_DONE && (count > 0 || !line_is_blank(line)))
            snprintf(opening->line[count++], OPENING_LINE_SIZE, "%s", line);
    }
    stream_seek(stream, start);
    if (result == READ_ENDED && count == 0)
        error_set(error, ERROR_FAILURE, "it is empty");
    if (result == READ_FAILED && count == 0 && memchr(opening->bytes, 0, opening->size))
        error_set(error, ERROR_FAILURE,
                  "offset 0: an unknown binary format; kinetty reads GADGET "
                  "1 and 2, Tipsy, and tables, XYZ and LAMMPS dumps in text");
    return result != READ_ENDED ? result : count > 0 ? READ_DONE : READ_CUT;
}

/* A running job's first frame may be very short, so whole lines are not waited on to grow. */
static enum read_result peek_opening(struct stream *stream, const uint8_t **bytes,
                                     struct error *error) {
    const enum read_result result = stream_peek(stream, 1, bytes, error);
    if (result != READ_DONE)
        return result;
    const size_t size = min_size(stream_buffered(stream), OPENING_BYTES);
    bool is_lines = (*bytes)[size - 1] == '\n';
    for (size_t i = 0; i < size; i++)
        is_lines &= isprint((*bytes)[i]) || isspace((*bytes)[i]);
    return is_lines ? READ_DONE : stream_peek(stream, OPENING_BYTES, bytes, error);
}

/* Leaves the stream where it was. */
static enum read_result tell_format(struct particle_file *file, struct error *error) {
    struct opening opening = {0};
    const uint8_t *bytes = NULL;
    enum read_result result = peek_opening(file->stream, &bytes, error);
    opening.size = min_size(stream_buffered(file->stream), OPENING_BYTES);
    memcpy(opening.bytes, bytes, opening.size);
    if (result == READ_FAILED || (result == READ_WAITING && memchr(bytes, 0, opening.size)))
        return result;
    if (!refuse_foreign(&opening, error))
        return READ_FAILED;
    file->format = recognise(&opening, true);
    if (file->format)
        return READ_DONE;
    result = read_opening_lines(file->stream, &opening, error);
    if (result != READ_DONE)
        return result;
    file->format = recognise(&opening, false);
    if (!file->format)
        file->format = &table_format;
    return READ_DONE;
}

/* Whether another frame begins here. A followed table that has grown is read again as a whole. */
static enum read_result find_frame(struct particle_file *file, struct error *error) {
    const struct stream_mark start = stream_tell(file->stream);
    if (start.offset == 0)
        return READ_DONE;
    const enum read_result shortage = stream_shortage(file->stream);
    if (file->format->one_frame && (file->format != &table_format || shortage == READ_ENDED))
        return shortage;
    char *line = NULL;
    enum read_result result = stream_line(file->stream, &line, error);
    while (result == READ_DONE && line_is_blank(line))
        result = stream_line(file->stream, &line, error);
    stream_seek(file->stream, file->format->one_frame ? (struct stream_mark){0} : start);
    return result;
}

static enum read_result read_frame(struct particle_file *file, struct dataset *table,
                                   struct error *error) {
    struct reading reading = {file, file->stream, table, error};
    dataset_free(table);
    table->format = file->format->name;
    const enum read_result result = file->format->read(&reading);
    if (result == READ_ENDED ||
        (result == READ_FAILED && !file->format->one_frame && stream_line_is_open(file->stream)))
        return READ_CUT;
    if (result != READ_DONE)
        return result;
    if (file->columns && !file->format->takes_columns)
        reading_note(&reading, "%s names its own columns, so --columns has no effect",
                     table->format);
    if (!file->format->one_frame && stream_line_is_open(file->stream))
        reading_note(&reading,
                     "the last line has no line end, so its last number may be cut short");
    return READ_DONE;
}

enum read_result particle_file_read(struct particle_file *file, struct dataset *table,
                                    struct error *error) {
    if (!stream_has_news(file->stream))
        return READ_WAITING;
    const struct stream_mark start = stream_tell(file->stream);
    stream_keep(file->stream);
    enum read_result result = file->format ? READ_DONE : tell_format(file, error);
    if (result == READ_DONE)
        result = find_frame(file, error);
    if (result == READ_DONE)
        result = read_frame(file, table, error);
    if (result != READ_DONE)
        stream_seek(file->stream, start);
    if (result == READ_FAILED || result == READ_CUT)
        error_prefix(error, "%.200s", stream_name(file->stream));
    return result;
}

bool particle_file_spans(const struct particle_file *file, const char *path) {
    return file->part_count > 1 && gadget_same_stem(stream_name(file->stream), path);
}

static const char *resolve(const char *path, char first_part[PATH_MAX]) {
    snprintf(first_part, PATH_MAX, "%s.0", path);
    const bool is_stem =
        strcmp(path, "-") != 0 && access(path, F_OK) != 0 && access(first_part, F_OK) == 0;
    return is_stem ? first_part : path;
}

struct stream *particle_stream_open(const char *path, const struct reporter *reporter,
                                    struct error *error) {
    char first_part[PATH_MAX];
    return stream_open(resolve(path, first_part), reporter, error);
}

bool particle_path_check(const char *path, struct error *error) {
    char first_part[PATH_MAX];
    return strcmp(path, "-") == 0 || access(resolve(path, first_part), R_OK) == 0 ||
           error_fail(error, "cannot read %.300s: %s", path, strerror(errno));
}

/* A column that means nothing to us may be the velocity or the mass, by another name. */
static void note_unused_columns(const struct stream *stream, const struct dataset *table) {
    const bool moves = dataset_has(table, COLUMN_VX) || dataset_has(table, COLUMN_VY) ||
                       dataset_has(table, COLUMN_VZ);
    char unused[MESSAGE_SIZE / 2] = "";
    for (size_t i = COLUMN_EXTRA; i < dataset_column_count(table); i++)
        if (strcmp(table->field[i].name.text, "id") != 0 && !table->field[i].text)
            text_append(unused, sizeof unused, " %s", table->field[i].name.text);
    if (*unused && !(moves && dataset_has(table, COLUMN_MASS)))
        report_note(stream_reporter(stream), "%.200s: no column is named %s; these are not used:%s",
                    stream_name(stream), moves ? "mass" : "vx, vy or vz", unused);
}

bool particles_load_stream(struct stream *stream, const char *columns, struct dataset *table,
                           struct error *error) {
    struct particle_file file = {.stream = stream, .columns = columns};
    *table = (struct dataset){0};
    const bool loaded = particle_file_read(&file, table, error) == READ_DONE &&
                        (table->count > 0 || error_fail(error, "%.200s: its first frame is empty",
                                                        stream_name(stream)));
    if (loaded)
        note_unused_columns(stream, table);
    else
        dataset_free(table);
    return loaded;
}

bool particles_load(const char *path, const char *columns, const struct reporter *reporter,
                    struct dataset *table, struct error *error) {
    *table = (struct dataset){0};
    struct stream *stream = particle_stream_open(path, reporter, error);
    const bool loaded = stream && particles_load_stream(stream, columns, table, error);
    stream_close(stream);
    return loaded;
}

bool particles_absent(struct stream *stream) {
    struct particle_file file = {.stream = stream};
    struct error error;
    const struct stream_mark start = stream_tell(stream);
    const bool absent = tell_format(&file, &error) == READ_DONE && file.format == &table_format &&
                        !table_is_there(stream);
    stream_seek(stream, start);
    return absent;
}
