/* Tables of text, with a header or in one of the layouts that need none. */
#include "kinetty/base/text.h"
#include "table_head.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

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
    if (!layout_from_list(layout, reading->file->columns, reading->error))
        return false;
    if (layout->count > head->width)
        return error_fail(reading->error, "line %" PRIu64 ": %zu values, but --columns names %zu",
                          head->first_row.line + 1, head->width, layout->count);
    while (layout->count < head->width)
        layout_add(layout, ROLE_SKIPPED, "");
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

/* Files that were joined have it in their middle. */
static bool repeats_header(const struct layout *layout, const struct fields *row) {
    const int x = layout_find(layout, ROLE_X);
    return (size_t)x < row->count && strcmp(row->text[x], layout->field[x].name.text) == 0;
}

static enum read_result read_rows(struct layout *layout, const struct reading *reading) {
    for (;;) {
        struct table_line line;
        const enum read_result result = table_line_read(reading->stream, &line, reading->error);
        const bool so_far = result == READ_WAITING && !stream_is_pipe(reading->stream);
        if (result != READ_DONE)
            return result == READ_ENDED || so_far ? READ_DONE : result;
        if (comment_text(layout, line.text))
            continue;
        struct fields row;
        fields_split(line.text, layout->separator, &row);
        if (row.quote_is_open)
            return reading_fail(reading, "a quote is not closed");
        if (row.count == 0 || repeats_header(layout, &row))
            continue;
        if (is_summary(&row))
            reading_note(reading, "the row '%s' is taken for a summary and left out", row.text[0]);
        else if (!layout_read_row(layout, &row, reading))
            return READ_FAILED;
    }
}

static bool all_positive(const double *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (values[i] <= 0)
            return false;
    return true;
}

/* The rows were read with the mass first. */
static bool place_mass(const struct reading *reading, const char **assumed) {
    struct dataset_field *field = reading->table->field;
    const bool first = all_positive(field[COLUMN_MASS].numbers, reading->table->count);
    const bool last = all_positive(field[COLUMN_VZ].numbers, reading->table->count);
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
    struct dataset *table = reading->table;
    double *id = table->field[COLUMN_EXTRA].numbers;
    const bool counts = id[0] != -1;
    for (size_t i = 0; i < table->count; i++)
        if (id[i] !=
            (counts ? (double)(int64_t)fmin(fabs(id[0]), DATASET_MAX_ROWS) + (double)i : -1))
            return ask_for_columns(reading, "8 columns without a header, and the first is neither "
                                            "-1 nor a running number, as in NBabel");
    if (!counts) {
        free(id);
        table->field[COLUMN_EXTRA + --table->extra_count] = (struct dataset_field){0};
    }
    table->format = "NBabel";
    table->gravity = 1;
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
    const struct dataset *table = reading->table;
    if (head->mark_is_guessed && head->layout.separator != ';')
        reading_note(reading, "the comma in numbers like 1,234 is taken as a decimal mark");
    if (head->skipped_line > 0)
        reading_note(reading, "line %" PRIu64 " has no numbers and is left out",
                     head->skipped_line);
    if (reading->file->columns)
        return;
    if (head->has_row_names)
        reading_note(reading,
                     "the header is one short, so the first column is taken for row names");
    for (size_t axis = 0; axis < 3; axis++)
        if (dataset_has(table, axis) && !dataset_has(table, COLUMN_VX + axis) &&
            (dataset_has(table, COLUMN_VX) || dataset_has(table, COLUMN_VY) ||
             dataset_has(table, COLUMN_VZ)))
            reading_note(reading, "there is no column v%c, so it is taken as 0", 'x' + (int)axis);
}

static bool choose_layout(struct table_head *head, size_t *assumed_width,
                          const struct reading *reading) {
    if (!head->has_rows && head->layout.count > 0)
        return error_fail(reading->error, "the table has a header but no rows");
    if (!head->has_rows)
        return error_fail(reading->error, "no rows of numbers found; kinetty reads tables, XYZ, "
                                          "LAMMPS dumps, GADGET and Tipsy (see man 5 kinetty)");
    if (reading->file->columns)
        return use_given_columns(head, reading);
    if (*head->doubled)
        return error_fail(reading->error,
                          "the header has two columns '%s'; rename one, or choose "
                          "with --columns",
                          head->doubled);
    return head->layout.count > 0 || assume_layout(head, assumed_width, reading);
}

static enum read_result read_table(struct reading *reading) {
    struct table_head head;
    enum read_result result = table_head_find(reading->stream, &head, reading->error);
    if (result != READ_DONE)
        return result;
    size_t assumed_width = 0;
    if (!choose_layout(&head, &assumed_width, reading) || !layout_apply(&head.layout, reading))
        return READ_FAILED;
    stream_seek(reading->stream, head.first_row);
    result = read_rows(&head.layout, reading);
    if (result != READ_DONE)
        return result;
    if (reading->table->count == 0)
        return reading_fail(reading, "the table has no rows");
    note_guesses(&head, reading);
    return done_if(assumed_width == 0 || confirm_assumption(&head, assumed_width, reading));
}

bool table_is_there(struct stream *stream) {
    struct table_head head;
    struct error error;
    return table_head_find(stream, &head, &error) != READ_DONE || head.has_rows ||
           head.layout.count > 0;
}

const struct particle_format table_format = {
    .name = "table", .one_frame = true, .takes_columns = true, .read = read_table};
