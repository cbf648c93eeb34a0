#include "layout.h"

#include "number.h"

#include <float.h>
#include <math.h>
#include <string.h>

void layout_add(struct layout *layout, enum role role, const char *name) {
    if (layout->count < MAX_FIELDS)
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

/* Without the apostrophe that keeps a spreadsheet from running it as a formula. */
static const char *without_apostrophe(const char *text) {
    const char first = text[strspn(text, "' ")];
    return text + (*text == '\'' && first && strchr("=+-@", first));
}

bool layout_fits(const struct layout *layout, const struct fields *row) {
    bool fits = row->count <= layout->count && layout->count > 0;
    for (size_t i = 0; fits && i < layout->count; i++)
        fits = layout->field[i].role > ROLE_MASS || (i < row->count && is_number(row->text[i]));
    return fits;
}

/* A second column of one name is numbered. */
static bool apply_extra(struct layout *layout, size_t index, const struct reading *reading) {
    struct layout_field *field = &layout->field[index];
    char name[DATASET_NAME_SIZE];
    snprintf(name, sizeof name, "%s", without_apostrophe(field->name.text));
    for (size_t i = 0; i < index; i++)
        if (layout->field[i].role == ROLE_EXTRA &&
            strcmp(layout->field[i].name.text, field->name.text) == 0)
            snprintf(name, sizeof name, "%.40s_%zu", field->name.text, index + 1);
    if (!reading_extra(reading, name, PRECISION_DOUBLE, &field->extra))
        return false;
    if (field->extra < 0)
        field->role = ROLE_SKIPPED;
    return true;
}

bool layout_apply(struct layout *layout, const struct reading *reading) {
    bool done = true;
    reading->data->gravity_of_units = layout_gravity(layout);
    for (size_t i = 0; done && i < layout->count; i++) {
        const struct layout_field *field = &layout->field[i];
        if (field->role < ROLE_EXTRA)
            done = dataset_add_column(reading->data, field->role, PRECISION_DOUBLE, reading->error);
        /* These keep the file's name for them, which may hold a unit. */
        if (field->role > ROLE_MASS && field->role < ROLE_EXTRA &&
            role_of_name(field->name.text) == field->role)
            reading->data->field[field->role].name = field->name;
    }
    for (size_t i = 0; done && i < layout->count; i++)
        if (layout->field[i].role == ROLE_EXTRA)
            done = apply_extra(layout, i, reading);
    return done;
}

/* The first number with a mark settles which one the file uses. */
static bool read_number(struct layout *layout, const char *text, double *number) {
    if (layout->mark)
        return number_parse(text, layout->mark, number) ||
               number_parse_formatted(text, layout->mark, number);
    const char *point = strrchr(text, '.'), *comma = strrchr(text, ',');
    const char mark = comma && (!point || comma > point) ? ',' : '.';
    if (!number_parse(text, mark, number) && !number_parse_formatted(text, mark, number))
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
    if (is_number(text) && layout->mark && !number_parse_formatted(text, layout->mark, &number))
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

static const char *text_of(const struct layout *layout, char *text) {
    if (layout->is_percent_encoded)
        percent_decode(text);
    return layout->is_percent_encoded ? text : without_apostrophe(text);
}

/* A catalogue's number may have more digits than a double, or begin with zeros. */
static bool is_more_than_its_number(const char *text) {
    text += *text == '-';
    const size_t digits = strspn(text, "0123456789");
    return text[digits] == '\0' && (digits > DBL_DIG || (digits > 1 && *text == '0'));
}

static bool read_extra(struct layout *layout, size_t column, char *text,
                       const struct reading *reading) {
    const size_t row = reading->data->count - 1;
    /* A date or a version in a column of no account must not settle the decimal mark. */
    const char mark = layout->mark;
    double number = 0;
    const bool is_numeric = read_number(layout, text, &number);
    layout->mark = mark;
    if (is_numeric && isfinite(number))
        dataset_set(reading->data, column, row, column == COLUMN_RADIUS ? fabs(number) : number);
    return (is_numeric && !isinf(number) && !is_more_than_its_number(text)) ||
           dataset_set_text(reading->data, column, row, text_of(layout, text), reading->error);
}

static bool read_field(struct layout *layout, const struct layout_field *field, char *text,
                       const struct reading *reading) {
    struct dataset *data = reading->data;
    const size_t row = data->count - 1;
    double number = 0;
    switch (field->role) {
    case ROLE_SKIPPED:
        return true;
    case ROLE_TYPE:
        return dataset_set_type(data, row, 1, text_of(layout, text), reading->error);
    case ROLE_NAME:
    case ROLE_COLOR:
        return dataset_set_text(data, field->role, row, text_of(layout, text), reading->error);
    case ROLE_RADIUS:
        return read_extra(layout, COLUMN_RADIUS, text, reading);
    case ROLE_EXTRA:
        return read_extra(layout, (size_t)field->extra, text, reading);
    default:
        if (!read_number(layout, text, &number) ||
            !(isfinite(number) || reading->source->drops_non_finite))
            return refuse_value(layout, field, text, reading);
        note_doubtful_groups(layout, text, number, reading);
        dataset_set(data, field->role, row, number);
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
                          row->count > MAX_FIELDS ? "over " : "", min_size(row->count, MAX_FIELDS),
                          layout->count);
}

bool layout_read_row(struct layout *layout, const struct fields *row,
                     const struct reading *reading) {
    if (!check_width(layout, row, reading) || !dataset_add_rows(reading->data, 1, reading->error))
        return false;
    for (size_t i = 0; i < layout->count; i++)
        if (!read_field(layout, &layout->field[i], i < row->count ? row->text[i] : (char[]){""},
                        reading))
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
    while (reading->data->count < count) {
        char *line = NULL;
        const enum read_result result = stream_line(reading->stream, &line, reading->error);
        if (result == READ_ENDED)
            reading_set_error(reading, "the file ends after %zu of the frame's %" PRIu64 " rows",
                              reading->data->count, count);
        if (result != READ_DONE)
            return result;
        struct fields row;
        fields_split(line, layout->separator, &row);
        if (row.count > 0 && !layout_read_row(layout, &row, reading))
            return READ_FAILED;
    }
    return READ_DONE;
}
