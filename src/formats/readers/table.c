/* Tables of text, with a header or in one of the layouts that need none. */
#include "kinetty/base/text.h"
#include "table_rows.h"

#include <math.h>
#include <string.h>

enum { MASS_AT_AN_END_WIDTH = 7, NBABEL_WIDTH = 8 };

static const char *const LAYOUT_OF_WIDTH[] = {[2] = "x,y",
                                              [3] = "x,y,z",
                                              [6] = "x,y,z,vx,vy,vz",
                                              [MASS_AT_AN_END_WIDTH] = "m,x,y,z,vx,vy,vz",
                                              [NBABEL_WIDTH] = "id,m,x,y,z,vx,vy,vz"};

static bool ask_for_columns(const struct reading *reading, const char *cause) {
    return error_fail(reading->error, "%s; name the columns, as in --columns m,x,y,z,_,vx", cause);
}

/* Empty columns, as a spreadsheet leaves at the left, do not count. */
static bool assume_layout(struct table_head *head, size_t *width, const struct reading *reading) {
    char text[MESSAGE_SIZE] = "";
    for (size_t i = 0; i < head->margin; i++)
        text_append(text, sizeof text, "_,");
    *width = head->width - head->margin;
    const char *names = *width < COUNT_OF(LAYOUT_OF_WIDTH) ? LAYOUT_OF_WIDTH[*width] : NULL;
    if (names && !head->has_unknown_header) {
        text_append(text, sizeof text, "%s", names);
        return layout_from_list(&head->layout, text, reading->error);
    }
    if (head->has_unknown_header)
        snprintf(text, sizeof text, "the header above line %" PRIu64 " has no columns x and y",
                 head->first_row.line + 1);
    else
        snprintf(text, sizeof text, "line %" PRIu64 ": %zu columns, and no header with x and y",
                 head->first_row.line + 1, *width);
    return ask_for_columns(reading, text);
}

static bool use_given_columns(struct table_head *head, const struct reading *reading) {
    struct layout *layout = &head->layout;
    if (!layout_from_list(layout, reading->source->options.columns, reading->error))
        return false;
    if (layout->count > head->width)
        return error_fail(reading->error, "line %" PRIu64 ": %zu values, but --columns names %zu",
                          head->first_row.line + 1, head->width, layout->count);
    while (layout->count < head->width)
        layout_add(layout, ROLE_SKIPPED, "");
    return true;
}

static bool all_positive(const double *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (values[i] <= 0)
            return false;
    return true;
}

/* The rows were read with the mass first. */
static bool place_mass(const struct reading *reading, const char **assumed) {
    struct dataset_field *field = reading->data->field;
    const bool first = all_positive(field[COLUMN_MASS].numbers, reading->data->count);
    const bool last = all_positive(field[COLUMN_VZ].numbers, reading->data->count);
    if (first == last)
        return ask_for_columns(reading, first ? "7 columns without a header, and the mass may be "
                                                "the first or the last"
                                              : "7 columns without a header, and neither the first "
                                                "nor the last is all positive, as a mass is");
    if (last) {
        void *x = field[COLUMN_MASS].numbers;
        for (size_t column = COLUMN_MASS; column > COLUMN_X; column--)
            field[column].numbers = field[column - 1].numbers;
        field[COLUMN_X].numbers = x;
        *assumed = "x,y,z,vx,vy,vz,m";
    }
    return true;
}

static bool confirm_nbabel(const struct reading *reading) {
    struct dataset *data = reading->data;
    double *id = data->field[COLUMN_EXTRA].numbers;
    const bool counts = id[0] != -1;
    for (size_t i = 0; i < data->count; i++)
        if (id[i] !=
            (counts ? (double)(int64_t)fmin(fabs(id[0]), DATASET_MAX_ROWS) + (double)i : -1))
            return ask_for_columns(reading, "8 columns without a header, and the first is neither "
                                            "-1 nor a running number, as in NBabel");
    if (!counts)
        dataset_remove_column(data, COLUMN_EXTRA);
    data->format = "NBabel";
    data->gravity = 1;
    return true;
}

static bool confirm_assumption(const struct table_head *head, size_t width,
                               const struct reading *reading) {
    const char *assumed = LAYOUT_OF_WIDTH[width];
    if (width == MASS_AT_AN_END_WIDTH && !place_mass(reading, &assumed))
        return false;
    if (width == NBABEL_WIDTH && !confirm_nbabel(reading))
        return false;
    char skipped[64] = "";
    if (head->title_count > 0)
        text_append(skipped, sizeof skipped, " from line %" PRIu64, head->first_row.line + 1);
    reading_note(reading, "no header, so read%s as %s%s (--columns overrides)", skipped, assumed,
                 width == NBABEL_WIDTH ? ", NBabel's layout" : "");
    return true;
}

/* Whatever was a guess is said. */
static void note_guesses(const struct table_head *head, const struct reading *reading) {
    const struct dataset *data = reading->data;
    if (head->mark_is_guessed && head->layout.separator != ';')
        reading_note(reading, "the comma in numbers like 1,234 is taken as a decimal mark");
    if (head->skipped_line > 0)
        reading_note(reading, "line %" PRIu64 " has no numbers and is left out",
                     head->skipped_line);
    if (head->numbered_line > 0)
        reading_note(reading, "line %" PRIu64 " only numbers the columns and is left out",
                     head->numbered_line);
    if (reading->source->options.columns)
        return;
    if (head->has_row_names)
        reading_note(reading,
                     "the header is one short, so the first column is taken for row names");
    for (size_t axis = 0; axis < 3; axis++)
        if (dataset_has(data, axis) && !dataset_has(data, COLUMN_VX + axis) &&
            (dataset_has(data, COLUMN_VX) || dataset_has(data, COLUMN_VY) ||
             dataset_has(data, COLUMN_VZ)))
            reading_note(reading, "there is no column v%c, so it is taken as 0", 'x' + (int)axis);
}

static bool choose_layout(struct table_head *head, size_t *assumed_width,
                          const struct reading *reading) {
    if (!head->has_rows && head->layout.count > 0)
        return error_fail(reading->error, "the table has a header but no rows");
    if (!head->has_rows)
        return error_fail(
            reading->error,
            "no rows of numbers found; man 5 kinetty lists the formats that are read");
    if (reading->source->options.columns)
        return use_given_columns(head, reading);
    if (*head->doubled)
        return error_fail(reading->error,
                          "the header has two columns '%s'; rename one, or choose "
                          "with --columns",
                          head->doubled);
    return head->layout.count > 0 || assume_layout(head, assumed_width, reading);
}

static enum read_result read_head(struct table_memory *table, const struct reading *reading) {
    struct table_head *head = &table->head;
    table->assumed_width = 0;
    const enum read_result result = table_head_find(reading->stream, head, reading->error);
    if (result != READ_DONE)
        return result;
    if (!choose_layout(head, &table->assumed_width, reading) || !table_choose_split(table, reading))
        return READ_FAILED;
    stream_seek(reading->stream, head->below_header);
    return READ_DONE;
}

static enum read_result read_table(struct reading *reading) {
    struct table_memory *table = reading_memory(reading, sizeof *table);
    if (!table)
        return READ_FAILED;
    enum read_result result =
        stream_tell(reading->stream).offset == 0 ? read_head(table, reading) : READ_DONE;
    if (result == READ_DONE)
        result = table_read_rows(table, reading);
    if (result != READ_DONE)
        return result;
    if (reading->data->count == 0)
        return reading_fail(reading, "the table has no rows");
    note_guesses(&table->head, reading);
    const bool confirmed = table->assumed_width == 0 ||
                           confirm_assumption(&table->head, table->assumed_width, reading);
    if (table->split == SPLIT_NONE) /* a list of many files would else keep a head for each */
        source_forget(reading->source);
    return done_if(confirmed);
}

bool table_has_frames(const struct source *source) {
    const struct table_memory *table = source->memory;
    return table && table->split != SPLIT_NONE;
}

bool table_is_there(struct stream *stream) {
    struct table_head head;
    struct error error;
    return table_head_find(stream, &head, &error) != READ_DONE || head.has_rows ||
           head.layout.count > 0;
}

const struct source_format table_format = {
    .name = "table", .one_frame = true, .takes_columns = true, .read = read_table};
