#include "table_rows.h"

#include "number.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { MAX_LISTED = 5 };

struct row_reader {
    struct table_memory *table;
    const struct reading *reading;
    struct layout layout;
    struct dataset_name key; /* of the frame */
    bool after_blank, has_blocks;
    size_t commented; /* rows that are behind a comment sign */
    char commented_lines[MESSAGE_SIZE / 2];
};

static int find_field(const struct layout *layout, const char *name) {
    for (size_t i = 0; i < layout->count; i++)
        if (strcasecmp(layout->field[i].name.text, name) == 0)
            return (int)i;
    return -1;
}

static bool is_saved_series(const struct layout *layout) {
    const int last = (int)layout->count - 1;
    return last > 2 && find_field(layout, "step") == last - 2 &&
           find_field(layout, "time") == last - 1 && find_field(layout, "id") == last;
}

bool table_choose_split(struct table_memory *table, const struct reading *reading) {
    struct layout *layout = &table->head.layout;
    const char *name = reading->source->options.split;
    name = !name && is_saved_series(layout) ? "step" : name;
    const int key = name ? find_field(layout, name) : -1;
    table->split = key >= 0 ? SPLIT_BY_COLUMN : name ? SPLIT_BY_BLANK : SPLIT_NONE;
    if (table->split == SPLIT_BY_BLANK && strcmp(name, "blank") != 0) {
        char names[MESSAGE_SIZE / 2] = "";
        for (size_t i = 0; i < layout->count; i++)
            text_append(names, sizeof names, "%s, ", layout->field[i].name.text);
        return error_usage(reading->error, "no column '%.40s' to split by; choose from %sor blank",
                           name, names);
    }
    table->key = key >= 0 ? (size_t)key : 0;
    table->time = !name ? -1 : max_int(find_field(layout, "time"), find_field(layout, "t"));
    table->time = table->time >= 0 ? table->time : key;
    /* They belong to the frame, and would go stale in what is saved from it. */
    for (size_t i = 0; i < layout->count; i++)
        if (((int)i == key || (int)i == table->time) && layout->field[i].role == ROLE_EXTRA)
            layout->field[i].role = ROLE_SKIPPED;
    return true;
}

/* A spreadsheet's last row may hold sums, which are no body. */
static bool is_summary(const struct fields *row) {
    static const char *const words[] = {"total", "totals", "grand total", "sum", "mean", "average"};
    for (size_t i = 0; isalpha((unsigned char)*row->text[0]) && i < COUNT_OF(words); i++)
        if (strcasecmp(row->text[0], words[i]) == 0)
            return true;
    return false;
}

static unsigned roles_of(const struct layout *layout) {
    unsigned roles = 0;
    for (size_t i = 0; i < layout->count; i++)
        roles |= layout->field[i].role <= ROLE_TYPE ? 1U << layout->field[i].role : 0;
    return roles;
}

static bool has_same_names(const struct layout *layout, const struct layout *header) {
    const size_t row_names = layout->count - header->count; /* R's, which have no header */
    bool same = row_names <= 1;
    for (size_t i = 0; same && i < header->count; i++)
        same = strcmp(layout->field[i + row_names].name.text, header->field[i].name.text) == 0;
    return same;
}

/* Files that were joined have a header in their middle, perhaps in another order. */
static bool take_header(struct row_reader *reader, struct layout *header, bool is_comment) {
    const struct reading *reading = reader->reading;
    const bool has_same_roles = roles_of(header) == roles_of(&reader->layout);
    if (reading->source->options.columns || has_same_names(&reader->layout, header) ||
        (is_comment && (reading->data->count == 0 || (!has_same_roles && header->count < 3))))
        return true;
    if (!has_same_roles || reader->table->split != SPLIT_NONE)
        return reading_refuse(
            reading, "a new header has other columns; give the parts as files of their own");
    header->mark = reader->layout.mark;
    reader->layout = *header;
    return layout_apply(&reader->layout, reading);
}

static bool read_comment(struct row_reader *reader, const char *text) {
    struct layout header;
    struct split_copy copy;
    char doubled[DATASET_NAME_SIZE];
    const struct fields *row = split_copy(&copy, text, reader->layout.separator);
    if (!layout_fits(&reader->layout, row))
        return row->count != reader->layout.count ||
               !table_parse_header(text, reader->layout.separator, &header, doubled) ||
               take_header(reader, &header, true);
    if (reader->commented++ < MAX_LISTED)
        text_append(reader->commented_lines, sizeof reader->commented_lines,
                    "%sline %" PRIu64 " (%.20s)", reader->commented > 1 ? ", " : "",
                    stream_tell(reader->reading->stream).line, row->text[0]);
    return true;
}

/* Only a row whose x is a word is looked at again. */
static bool is_header(const struct row_reader *reader, const struct fields *row,
                      struct layout *header) {
    const size_t x = (size_t)layout_find(&reader->layout, ROLE_X);
    if (x < row->count && (isdigit((unsigned char)*row->text[x]) || *row->text[x] == '-'))
        return false;
    char line[SPLIT_COPY_SIZE] = "", doubled[DATASET_NAME_SIZE];
    for (size_t i = 0; i < min_size(row->count, MAX_FIELDS); i++)
        text_append(line, sizeof line, "\"%s\"%c", row->text[i], reader->layout.separator);
    return table_parse_header(line, reader->layout.separator, header, doubled);
}

static const char *field_of(const struct fields *row, size_t index) {
    return index < min_size(row->count, MAX_FIELDS) ? row->text[index] : "";
}

static bool begins_next_frame(const struct row_reader *reader, const struct fields *row) {
    const struct table_memory *table = reader->table;
    if (table->split == SPLIT_NONE || reader->reading->data->count == 0)
        return false;
    return table->split == SPLIT_BY_BLANK
               ? reader->after_blank
               : strncmp(field_of(row, table->key), reader->key.text, DATASET_NAME_SIZE - 1) != 0;
}

static bool begin_frame(struct row_reader *reader, const struct fields *row, bool is_first) {
    struct table_memory *table = reader->table;
    struct dataset *data = reader->reading->data;
    const char mark = reader->layout.mark ? reader->layout.mark : '.';
    data->has_time = table->time >= 0 &&
                     number_parse(field_of(row, (size_t)table->time), mark, &data->time) &&
                     isfinite(data->time);
    data->time = data->has_time ? data->time : 0;
    snprintf(reader->key.text, sizeof reader->key.text, "%s", field_of(row, table->key));
    if (is_first)
        table->first_key = reader->key;
    else if (table->split == SPLIT_BY_COLUMN &&
             strcmp(reader->key.text, table->first_key.text) == 0)
        return reading_refuse(reader->reading,
                              "%s is %.40s again, so the frames are mixed; sort the rows by it",
                              reader->layout.field[table->key].name.text, reader->key.text);
    return true;
}

/* A column such as "t" whose first value is shared, and which then changes. */
static const char *likely_key(const struct dataset *data) {
    static const char *const names[] = {"t",     "time",     "step",      "timestep",
                                        "frame", "snapshot", "iteration", "epoch"};
    for (size_t column = COLUMN_EXTRA; column < dataset_column_count(data); column++) {
        const char *name = data->field[column].name.text;
        bool is_named_so = false;
        for (size_t i = 0; i < COUNT_OF(names); i++)
            is_named_so |= strncasecmp(name, names[i], strlen(names[i])) == 0 &&
                           !isalnum((unsigned char)name[strlen(names[i])]);
        size_t alike = 0;
        for (size_t row = 0; is_named_so && row < data->count; row++)
            alike += dataset_value(data, column, row) == dataset_value(data, column, 0);
        if (alike > 1 && alike < data->count)
            return name;
    }
    return NULL;
}

static void note_what_was_seen(const struct row_reader *reader) {
    const struct reading *reading = reader->reading;
    if (reader->commented > 0)
        reading_note(reading, "left out as comments, though they look like rows: %s%s",
                     reader->commented_lines, reader->commented > MAX_LISTED ? ", and more" : "");
    const char *key = reader->table->split == SPLIT_NONE ? likely_key(reading->data) : NULL;
    if (key)
        reading_note(reading, "read as one frame; if it holds many, give --split '%s'", key);
    else if (reader->has_blocks && reader->table->split == SPLIT_NONE)
        reading_note(reading, "read as one frame; if blank lines part many, give --split blank");
}

static bool read_row(struct row_reader *reader, const struct fields *row, bool is_first_frame) {
    const struct reading *reading = reader->reading;
    if (reading->data->count == 0 && !begin_frame(reader, row, is_first_frame))
        return false;
    reader->has_blocks |= reader->after_blank && reading->data->count > 0;
    reader->after_blank = false;
    return layout_read_row(&reader->layout, row, reading);
}

static enum read_result read_lines(struct row_reader *reader) {
    const struct reading *reading = reader->reading;
    const uint64_t first_row = reader->table->head.first_row.offset;
    const bool is_first_frame = stream_tell(reading->stream).offset <= first_row;
    for (bool done = true; done;) {
        const struct stream_mark before = stream_tell(reading->stream);
        struct table_line line;
        const enum read_result result =
            table_line_read(reading->stream, &reader->layout, &line, reading->error);
        /* A followed file is whole so far, but a frame in it only when its end has been seen. */
        const bool is_whole = reader->table->split == SPLIT_NONE
                                  ? !stream_is_sequential(reading->stream)
                                  : reader->table->split == SPLIT_BY_BLANK && reader->after_blank &&
                                        reading->data->count > 0;
        if (result != READ_DONE)
            return result == READ_ENDED || (result == READ_WAITING && is_whole) ? READ_DONE
                                                                                : result;
        const char *comment = comment_text(&reader->layout, line.text);
        if (comment || before.offset < first_row) {
            done = !comment || read_comment(reader, comment);
            continue;
        }
        struct fields row;
        struct layout header;
        fields_split(line.text, reader->layout.separator, &row);
        if (row.quote_is_open)
            return reading_fail(reading, "a quote is not closed");
        if (row.count == 0) {
            reader->after_blank = true;
        } else if (is_header(reader, &row, &header)) {
            done = take_header(reader, &header, false);
        } else if (is_summary(&row)) {
            reading_note(reading, "the row '%s' is taken for a summary and left out", row.text[0]);
        } else if (begins_next_frame(reader, &row)) {
            stream_seek(reading->stream, before);
            return READ_DONE;
        } else {
            done = read_row(reader, &row, is_first_frame);
        }
    }
    return READ_FAILED;
}

enum read_result table_read_rows(struct table_memory *table, const struct reading *reading) {
    struct row_reader reader = {table, reading, table->head.layout};
    const enum read_result result =
        layout_apply(&reader.layout, reading) ? read_lines(&reader) : READ_FAILED;
    if (result == READ_DONE)
        note_what_was_seen(&reader);
    return result;
}
