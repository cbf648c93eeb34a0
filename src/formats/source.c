#include "readers/fields.h"
#include "readers/reader.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool has_frames(const struct source *source) {
    return source->format == &table_format ? table_has_frames(source) : !source->format->one_frame;
}

/* Moves to the next line that may begin a frame, and shows it. */
static enum read_result find_frame_line(const struct reading *reading, char **line) {
    const struct source_format *format = reading->source->format;
    for (;;) {
        const struct stream_mark before = stream_tell(reading->stream);
        const enum read_result result = stream_line(reading->stream, line, reading->error);
        if (result != READ_DONE)
            return result;
        if (!line_is_blank(*line) && !(format->is_trailer && format->is_trailer(reading, *line))) {
            stream_seek(reading->stream, before);
            return READ_DONE;
        }
    }
}

/* Whether another frame begins here. A followed table that has grown is read again as a whole. */
static enum read_result find_frame(const struct reading *reading) {
    const struct source *source = reading->source;
    const enum read_result shortage = stream_shortage(source->stream);
    if (stream_tell(source->stream).offset == 0)
        return READ_DONE;
    if (!has_frames(source) && (source->format != &table_format || shortage == READ_ENDED))
        return shortage;
    const uint8_t *bytes = NULL;
    char *line = NULL;
    const enum read_result result = source->format->binary
                                        ? stream_peek(source->stream, 1, &bytes, reading->error)
                                        : find_frame_line(reading, &line);
    if (!has_frames(source))
        stream_seek(source->stream, (struct stream_mark){0});
    return result;
}

static void note_unused_options(const struct reading *reading) {
    const struct source *source = reading->source;
    if (source->options.columns && !source->format->takes_columns)
        reading_note(reading, "%s names its own columns, so --columns has no effect",
                     reading->data->format);
    if (source->options.split && source->format != &table_format)
        reading_note(reading, "%s is no table, so --split has no effect", reading->data->format);
}

static enum read_result read_frame(struct reading *reading) {
    const struct source *source = reading->source;
    dataset_free(reading->data);
    reading->data->format = source->format->name;
    const enum read_result result = source->format->read(reading);
    const bool may_be_cut = has_frames(source) && stream_line_is_open(source->stream);
    if (result == READ_ENDED || (result == READ_FAILED && may_be_cut))
        return READ_CUT;
    if (result != READ_DONE)
        return result;
    note_unused_options(reading);
    if (may_be_cut && source->format->begins_frame)
        reading_note(reading, "the last line has no line end, so its last number may be cut short");
    return done_if(finish_frame(reading));
}

enum read_result source_read(struct source *source, struct dataset *data, struct error *error) {
    if (!stream_has_new_data(source->stream))
        return READ_WAITING;
    struct reading reading = {source, source->stream, data, error};
    const struct stream_mark start = stream_tell(source->stream);
    stream_keep(source->stream);
    enum read_result result = done_if(stream_check_unchanged(source->stream, error));
    if (result == READ_DONE && !source->format)
        result = recognize_format(source, error);
    if (result == READ_DONE)
        result = find_frame(&reading);
    if (result == READ_DONE)
        result = read_frame(&reading);
    if (result == READ_FAILED && stream_is_cut(source->stream))
        result = READ_CUT;
    if (result != READ_DONE)
        stream_seek(source->stream, start);
    if (result == READ_FAILED || result == READ_CUT)
        error_prefix(error, "%.200s", stream_name(source->stream));
    return result;
}

bool source_spans(const struct source *source, const char *path) {
    return source->part_count > 1 && are_parts_of_one(stream_name(source->stream), path);
}

void source_forget(struct source *source) {
    free(source->memory);
    source->memory = NULL;
}

static const char *resolve(const char *path, char first_part[PATH_MAX]) {
    static const char *const suffixes[] = {".0", ".0.hdf5", ".hdf5"};
    const bool is_there = strcmp(path, "-") == 0 || access(path, F_OK) == 0;
    for (size_t i = 0; !is_there && i < COUNT_OF(suffixes); i++) {
        snprintf(first_part, PATH_MAX, "%s%s", path, suffixes[i]);
        if (access(first_part, F_OK) == 0)
            return first_part;
    }
    return path;
}

struct stream *source_stream_open(const char *path, const struct reporter *reporter,
                                  struct error *error) {
    char first_part[PATH_MAX];
    return stream_open(resolve(path, first_part), reporter, error);
}

bool source_path_check(const char *path, struct error *error) {
    char first_part[PATH_MAX];
    return strcmp(path, "-") == 0 || access(resolve(path, first_part), R_OK) == 0 ||
           error_fail(error, "cannot read %.300s: %s", path, strerror(errno));
}

/* A column that means nothing to us may be the velocity or the mass, by another name. */
static void note_unused_columns(const struct reading *reading) {
    const struct dataset *data = reading->data;
    const bool moves = dataset_has(data, COLUMN_VX) || dataset_has(data, COLUMN_VY) ||
                       dataset_has(data, COLUMN_VZ);
    char unused[MESSAGE_SIZE / 2] = "";
    for (size_t i = COLUMN_EXTRA; i < dataset_column_count(data); i++)
        if (strcmp(data->field[i].name.text, "id") != 0 && data->field[i].numbers)
            text_append(unused, sizeof unused, " %s", data->field[i].name.text);
    if (*unused && !(moves && dataset_has(data, COLUMN_MASS)))
        reading_note(reading, "no column is named %s; these are not used:%s",
                     moves ? "mass" : "vx, vy or vz", unused);
}

/* A count that is too small shows only in what follows the frame. */
static bool check_what_follows(const struct reading *reading) {
    struct source *source = reading->source;
    char *line = NULL;
    stream_set_nonblocking(source->stream);
    if (!source->format->begins_frame || find_frame_line(reading, &line) != READ_DONE ||
        source->format->begins_frame(line))
        return true;
    struct dataset next = {0};
    const enum read_result result = source_read(source, &next, reading->error);
    dataset_free(&next);
    if (result == READ_CUT)
        report_note(stream_reporter(source->stream), "warning: %s", reading->error->message);
    return result != READ_FAILED;
}

static bool check_start(const struct reading *reading) {
    const char *name = stream_name(reading->stream);
    if (reading->data->kind == DATASET_GRID)
        return error_fail(reading->error,
                          "%.200s: it holds a grid, not particles; see it with view", name);
    if (reading->data->count == 0)
        return error_fail(reading->error, "%.200s: its first frame is empty", name);
    note_unused_columns(reading);
    return check_what_follows(reading);
}

bool source_load_stream(struct stream *stream, const struct source_options *options,
                        struct dataset *data, struct error *error) {
    struct source source = {stream, options ? *options : (struct source_options){0}};
    *data = (struct dataset){0};
    const bool loaded = source_read(&source, data, error) == READ_DONE &&
                        check_start(&(struct reading){&source, stream, data, error});
    source_forget(&source);
    if (!loaded)
        dataset_free(data);
    return loaded;
}

bool source_load(const char *path, const struct source_options *options,
                 const struct reporter *reporter, struct dataset *data, struct error *error) {
    *data = (struct dataset){0};
    struct stream *stream = source_stream_open(path, reporter, error);
    const bool loaded = stream && source_load_stream(stream, options, data, error);
    stream_close(stream);
    return loaded;
}

bool source_has_many_frames(const char *path) {
    struct error error;
    struct source source = {stream_open(path, NULL, &error), .drops_non_finite = true};
    struct dataset data = {0};
    const bool has_many = source.stream && source_read(&source, &data, &error) == READ_DONE &&
                          source_read(&source, &data, &error) == READ_DONE;
    dataset_free(&data);
    source_forget(&source);
    stream_close(source.stream);
    return has_many;
}

bool source_is_plain_text(struct stream *stream) {
    struct source source = {.stream = stream};
    struct error error;
    const struct stream_mark start = stream_tell(stream);
    const bool is_plain = recognize_format(&source, &error) == READ_DONE &&
                          source.format == &table_format && !table_is_there(stream);
    stream_seek(stream, start);
    return is_plain;
}
