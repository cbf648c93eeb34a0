#include "layout.h"

#include "number.h"

#include <math.h>
#include <string.h>
#include <strings.h>

void layout_add(struct layout *layout, enum role role, const char *name) {
    if (layout->count < FIELD_LIMIT)
        layout->field[layout->count++] = (struct layout_field){role, -1, dataset_name_from(name)};
}

int layout_find(const struct layout *layout, enum role role) {
    for (size_t i = 0; i < layout->count; i++)
        if (layout->field[i].role == role)
            return (int)i;
    return -1;
}

bool layout_from_list(struct layout *layout, const char *list, struct error *error) {
    struct split_copy copy;
    const struct fields *names = split_copy(&copy, list, strchr(list, ',') ? ',' : BY_SPACES);
    layout->count = 0;
    for (size_t i = 0; i < names->count; i++) {
        const enum role role = role_of_name(names->text[i]);
        if (role < ROLE_EXTRA && layout_find(layout, role) >= 0)
            return error_usage(error, "--columns names '%.40s' twice; write _ to skip a column",
                               names->text[i]);
        layout_add(layout, role, names->text[i]);
    }
    return (layout_find(layout, ROLE_X) >= 0 && layout_find(layout, ROLE_Y) >= 0) ||
           error_usage(error, "--columns must name x and y, as in --columns m,x,y,z,_,vx");
}

static bool apply_extra(struct layout_field *field, const struct reading *reading) {
    const size_t known = dataset_column_count(reading->table);
    if (!dataset_add_extra(reading->table, field->name.text, PRECISION_DOUBLE, &field->extra,
                           reading->error))
        return false;
    if (field->extra < (int)known) /* there is no room, or the name is taken */
        field->role = ROLE_SKIPPED;
    return true;
}

bool layout_apply(struct layout *layout, const struct reading *reading) {
    bool done = true;
    for (size_t i = 0; done && i < layout->count; i++) {
        const enum role role = layout->field[i].role;
        if (role < ROLE_EXTRA)
            done = dataset_add_column(reading->table, role, PRECISION_DOUBLE, reading->error);
        else if (role == ROLE_EXTRA)
            done = apply_extra(&layout->field[i], reading);
    }
    return done;
}

/* The first number with a mark settles which one the file uses. */
static bool read_number(struct layout *layout, const char *text, double *number) {
    if (layout->mark)
        return number_parse(text, layout->mark, number) ||
               number_parse_dressed(text, layout->mark, number);
    const char *point = strrchr(text, '.'), *comma = strrchr(text, ',');
    const char mark = comma && (!point || comma > point) ? ',' : '.';
    if (!number_parse(text, mark, number) && !number_parse_dressed(text, mark, number))
        return false;
    if (point || comma)
        layout->mark = mark;
    return true;
}

static bool refuse_value(const struct layout *layout, const struct layout_field *field,
                         const char *text, const struct reading *reading) {
    const char *name = field->name.text;
    double number = 0;
    if (*text == '\0')
        return reading_refuse(reading, "%s has no value; fill it in or remove the row", name);
    if (number_parse(text, '.', &number) && !isfinite(number))
        return reading_refuse(reading, "%s is '%.40s', which is not finite; remove the row", name,
                              text);
    if (is_number(text) && layout->mark && !number_parse_dressed(text, layout->mark, &number))
        return reading_refuse(reading,
                              "%s is '%.40s', but other numbers have a decimal %s; use one "
                              "mark throughout",
                              name, text, layout->mark == '.' ? "point" : "comma");
    return reading_refuse(reading, "%s is '%.40s', which is not a number", name, text);
}

/* 1,234 is over a thousand in a file with decimal points, but may be a slip of the hand. */
static void note_doubtful_groups(struct layout *layout, const char *text, double number,
                                 const struct reading *reading) {
    const char other = layout->mark == '.' ? ',' : '.';
    double otherwise = 0;
    if (fabs(number) < 1000 || layout->has_noted_groups || !layout->mark || !strchr(text, other) ||
        !number_parse(text, other, &otherwise))
        return;
    layout->has_noted_groups = true;
    reading_note(reading, "line %" PRIu64 ": %.40s is read as %.0f, as the decimal mark is a %s",
                 stream_tell(reading->stream).line, text, number, other == '.' ? "comma" : "point");
}

static bool read_field(struct layout *layout, const struct layout_field *field, const char *text,
                       const struct reading *reading) {
    struct dataset *table = reading->table;
    const size_t row = table->count - 1;
    double number = 0;
    switch (field->role) {
    case ROLE_SKIPPED:
        return true;
    case ROLE_TYPE:
        return dataset_set_type(table, row, 1, text, reading->error);
    case ROLE_NAME:
    case ROLE_COLOR:
        return dataset_set_text(table, field->role, row, text, reading->error);
    case ROLE_EXTRA: {
        /* A date or a version in a column of no account must not settle the decimal mark. */
        const char mark = layout->mark;
        if (read_number(layout, text, &number) && isfinite(number))
            dataset_set(table, (size_t)field->extra, row, number);
        layout->mark = mark;
        return true;
    }
    case ROLE_RADIUS:
        if (read_number(layout, text, &number) && isfinite(number))
            dataset_set(table, COLUMN_RADIUS, row, fabs(number));
        return true;
    default:
        if (!read_number(layout, text, &number) || !isfinite(number))
            return refuse_value(layout, field, text, reading);
        note_doubtful_groups(layout, text, number, reading);
        dataset_set(table, field->role, row, number);
        return true;
    }
}

/* Between spaces a missing field leaves no trace, so there every row must be complete. */
static bool check_width(const struct layout *layout, const struct fields *row,
                        const struct reading *reading) {
    const bool may_be_short = layout->ragged || layout->separator != BY_SPACES;
    if (row->count == layout->count || (row->count < layout->count ? may_be_short : layout->ragged))
        return true;
    return reading_refuse(reading, "%s%zu values where %zu were expected",
                          row->count > FIELD_LIMIT ? "over " : "",
                          min_size(row->count, FIELD_LIMIT), layout->count);
}

bool layout_read_row(struct layout *layout, const struct fields *row,
                     const struct reading *reading) {
    if (!check_width(layout, row, reading) || !dataset_add_rows(reading->table, 1, reading->error))
        return false;
    for (size_t i = 0; i < layout->count; i++)
        if (!read_field(layout, &layout->field[i], i < row->count ? row->text[i] : "", reading))
            return false;
    return true;
}

enum read_result layout_read_rows(struct layout *layout, uint64_t count,
                                  const struct reading *reading) {
    if (count > DATASET_MAX_ROWS)
        return reading_fail(reading, "%" PRIu64 " bodies are more than the limit of %d", count,
                            DATASET_MAX_ROWS);
    if (!layout_apply(layout, reading))
        return READ_FAILED;
    /* The table grows with the rows that are really there, so a false count allocates nothing. */
    while (reading->table->count < count) {
        char *line = NULL;
        const enum read_result result = stream_line(reading->stream, &line, reading->error);
        if (result == READ_ENDED)
            reading_set_error(reading, "the file ends after %zu of the frame's %" PRIu64 " rows",
                              reading->table->count, count);
        if (result != READ_DONE)
            return result;
        struct fields row;
        fields_split(line, layout->separator, &row);
        if (row.count > 0 && !layout_read_row(layout, &row, reading))
            return READ_FAILED;
    }
    return READ_DONE;
}
