/* XYZ: frames of a count, a comment and that many rows "species x y z". */
#include "kinetty/base/text.h"
#include "kinetty/formats/elements.h"
#include "number.h"
#include "xyz_comment.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

enum { PLAIN_WIDTH = 4 };

/* Of the rows in the last frame. */
struct xyz_memory {
    bool begin_with_number;
};

static bool parse_count(const char *line, uint64_t *count) {
    struct split_copy copy;
    const struct fields *words = split_copy(&copy, line, BY_SPACES);
    /* Some programs write "12 atoms". */
    return (words->count == 1 || (words->count == 2 && strcasecmp(words->text[1], "atoms") == 0)) &&
           count_parse(words->text[0], count);
}

static bool begins_frame(const char *line) {
    uint64_t count = 0;
    return parse_count(line, &count);
}

/* Whether the comment names each column of such a row, as "m x y z vx vy vz" does. */
static bool take_header(const char *comment, size_t width, struct layout *layout) {
    struct split_copy copy;
    const struct fields *names = split_copy(&copy, comment + strspn(comment, "#% \t"), BY_SPACES);
    layout->count = 0;
    for (size_t i = 0; names->count == width && i < width; i++) {
        const enum role role = role_of_name(names->text[i]);
        layout_add(layout, role < ROLE_EXTRA && layout_find(layout, role) >= 0 ? ROLE_EXTRA : role,
                   names->text[i]);
    }
    if (layout_find(layout, ROLE_X) == 1 && layout->field[0].role == ROLE_EXTRA &&
        layout_find(layout, ROLE_TYPE) < 0 && strcasecmp(names->text[0], "id") != 0)
        layout->field[0].role = ROLE_TYPE; /* "atom x y z" */
    if (layout_find(layout, ROLE_X) < 0 || layout_find(layout, ROLE_Y) < 0)
        layout->count = 0;
    return layout->count > 0;
}

/* Whether `count` rows follow the second line, and not one fewer. */
static bool rows_are_all_there(struct stream *stream, uint64_t count) {
    const struct stream_mark start = stream_tell(stream);
    struct error error;
    uint64_t lines = 0;
    for (char *line; lines < count + 2 && stream_line(stream, &line, &error) == READ_DONE;) {
        if (lines > 0 && begins_frame(line))
            break;
        lines += !line_is_blank(line);
    }
    stream_seek(stream, start);
    return lines == count + 2;
}

/* A count, a comment and that many rows. A table may begin with its count too, and with a title or
 * a time; if its rows are all numbers, only the file's ending tells it from XYZ. */
static bool recognizes(const struct file_head *file_head) {
    uint64_t count = 0, species = 0;
    if (!parse_count(file_head->line[0], &count))
        return false;
    struct split_copy first, second;
    struct layout layout;
    const struct fields *comment = split_copy(&first, file_head->line[1], BY_SPACES);
    const struct fields *row = split_copy(&second, file_head->line[2], BY_SPACES);
    const bool is_numeric = comment->count > 0 && fields_leading_numbers(comment) == comment->count;
    const bool is_named_so =
        strcmp(file_head->ending, ".xyz") == 0 || strcmp(file_head->ending, ".extxyz") == 0;
    if (count == 0 || xyz_has_properties(file_head->line[1]))
        return true;
    if (row->count < PLAIN_WIDTH) /* cut short, or a table */
        return row->count == 0
                   ? !is_numeric
                   : isalpha((unsigned char)*row->text[0]) && !strpbrk(file_head->line[2], ",;|");
    if (!is_number(row->text[0]) || take_header(file_head->line[1], row->count, &layout))
        return !strpbrk(row->text[0], ",;|");
    if (is_numeric && comment->count == row->count)
        return is_named_so && rows_are_all_there(file_head->stream, count);
    return is_named_so ||
           (count_parse(row->text[0], &species) && (!is_numeric || row->count == PLAIN_WIDTH));
}

/* Any columns after the position have no agreed meaning, so they go by number. */
static bool plain_layout(const char *comment, size_t width, struct layout *layout,
                         const struct reading *reading) {
    const char *columns = reading->source->options.columns;
    layout->ragged = true;
    if (!columns && take_header(comment, width, layout))
        return true;
    if (!layout_from_list(layout, columns ? columns : "species,x,y,z", reading->error))
        return false;
    while (!columns && layout->count < width) {
        char name[DATASET_NAME_SIZE];
        snprintf(name, sizeof name, "column%zu", layout->count + 1);
        layout_add(layout, ROLE_EXTRA, name);
    }
    return true;
}

/* X is no species, so then another column may have the types. */
static void pass_over_placeholder(struct layout *layout, const struct fields *row) {
    const int species = layout_find(layout, ROLE_TYPE);
    if (species < 0 || (size_t)species >= row->count || strcmp(row->text[species], "X") != 0)
        return;
    for (size_t i = 0; i < layout->count; i++) {
        if (layout->field[i].role == ROLE_EXTRA &&
            role_of_name(layout->field[i].name.text) == ROLE_TYPE) {
            layout->field[species].role = ROLE_SKIPPED;
            layout->field[i].role = ROLE_TYPE;
            return;
        }
    }
}

static enum read_result complete_layout(const char *comment, struct layout *layout,
                                        const struct reading *reading) {
    struct xyz_memory *memory = reading_memory(reading, sizeof *memory);
    const struct stream_mark first_row = stream_tell(reading->stream);
    char *line = NULL;
    const enum read_result result =
        memory ? stream_line(reading->stream, &line, reading->error) : READ_FAILED;
    if (result == READ_FAILED || result == READ_WAITING)
        return result;
    struct split_copy copy;
    const struct fields *row = split_copy(&copy, result == READ_DONE ? line : "", BY_SPACES);
    stream_seek(reading->stream, first_row);
    memory->begin_with_number = fields_leading_numbers(row) > 0;
    if (layout->count == 0 || reading->source->options.columns)
        return done_if(plain_layout(comment, row->count, layout, reading));
    pass_over_placeholder(layout, row);
    return READ_DONE;
}

static bool types_from_atomic_numbers(struct dataset *data, struct error *error) {
    const int z = dataset_find(data, "Z");
    if (data->type_count == 1 && strcmp(data->types[0].name.text, "X") == 0)
        dataset_remove_column(data, COLUMN_TYPE);
    if (z < 0 || data->type)
        return true;
    bool done = dataset_add_column(data, COLUMN_TYPE, PRECISION_DOUBLE, error);
    for (size_t row = 0; done && row < data->count; row++) {
        const double number = dataset_value(data, (size_t)z, row);
        done = dataset_set_type(
            data, row, 1, element_symbol(number >= 1 && number <= ELEMENT_COUNT ? (int)number : 0),
            error);
    }
    return done;
}

/* ASE keeps momenta up to date, to eight decimals, and passes a velocity on as it was. So a
 * velocity stands only where it agrees. */
static bool velocities_from_momenta(struct dataset *data, struct error *error) {
    const int first = dataset_find(data, "momenta[1]");
    if (first < 0 || dataset_find(data, "momenta[3]") != first + 2)
        return true;
    for (size_t axis = 0; axis < 3; axis++) {
        const size_t column = COLUMN_VX + axis;
        const bool has_own = dataset_has(data, column);
        if (!dataset_add_column(data, column, PRECISION_DOUBLE, error))
            return false;
        for (size_t row = 0; row < data->count; row++) {
            const double mass =
                dataset_has(data, COLUMN_MASS)
                    ? dataset_value(data, COLUMN_MASS, row)
                    : element_mass(element_number(dataset_text(data, COLUMN_TYPE, row)));
            const double momentum = dataset_value(data, (size_t)first, row);
            if (!has_own || fabs(mass * dataset_value(data, column, row) - momentum) >
                                1e-6 * fabs(momentum) + 1e-8 * (1 + fabs(mass)))
                dataset_set(data, column, row, mass != 0 ? momentum / mass : 0);
        }
        dataset_remove_column(data, (size_t)first);
    }
    return true;
}

static bool is_cell_vector(const struct fields *row) {
    return row->count == PLAIN_WIDTH && strlen(row->text[0]) == strlen("VEC1") &&
           text_starts_with(row->text[0], "VEC") && strchr("123", row->text[0][3]);
}

/* ASE may write the box as three rows after the atoms. */
static void read_cell_vectors(const struct reading *reading) {
    for (bool is_vector = true; is_vector && stream_has_line(reading->stream);) {
        const struct stream_mark before = stream_tell(reading->stream);
        struct split_copy copy;
        char *line = NULL;
        const bool has_line = stream_line(reading->stream, &line, &(struct error){0}) == READ_DONE;
        const struct fields *row = split_copy(&copy, has_line ? line : "", BY_SPACES);
        double edge[3];
        is_vector = is_cell_vector(row);
        for (size_t axis = 0; is_vector && axis < 3; axis++)
            is_vector = text_to_number(row->text[axis + 1], &edge[axis]);
        if (is_vector)
            memcpy(reading->data->box.edge[row->text[0][3] - '1'], edge, sizeof edge);
        else
            stream_seek(reading->stream, before);
        reading->data->has_box |= is_vector;
    }
}

/* What follows the rows and is neither a count nor like a row, as the frequencies in QM9 are. */
static bool is_trailer(const struct reading *reading, const char *line) {
    const struct xyz_memory *memory = reading->source->memory;
    struct split_copy copy;
    const struct fields *row = split_copy(&copy, line, BY_SPACES);
    size_t numbers = 0;
    for (size_t i = 0; i < row->count; i++)
        numbers += is_number(row->text[i]);
    if (is_cell_vector(row))
        return true;
    if (begins_frame(line) || !memory ||
        (numbers >= 2 && is_number(row->text[0]) == memory->begin_with_number))
        return false;
    reading_note(reading, "the text after a frame's rows is passed over");
    return true;
}

static enum read_result read_frame(struct reading *reading) {
    char *line = NULL;
    uint64_t count = 0;
    enum read_result result = reading_filled_line(reading, &line, "the count");
    if (result != READ_DONE)
        return result;
    if (!parse_count(line, &count))
        return reading_fail(reading,
                            "expected a frame's count of atoms, not '%.40s'; is the count "
                            "before it too small?",
                            line);
    result = reading_line(reading, &line, "the frame's comment line");
    if (result != READ_DONE)
        return result;
    char comment[HEAD_LINE_SIZE];
    snprintf(comment, sizeof comment, "%s", line);
    struct layout layout = {.separator = BY_SPACES};
    if (!xyz_parse_comment(line, &layout, reading))
        return READ_FAILED;
    if (layout.count > 0)
        reading->data->format = "extended XYZ";
    if (count > 0)
        result = complete_layout(comment, &layout, reading);
    if (result == READ_DONE)
        result = layout_read_rows(&layout, count, reading);
    if (result != READ_DONE)
        return result;
    if (!stream_line_is_open(reading->stream))
        read_cell_vectors(reading);
    return done_if(types_from_atomic_numbers(reading->data, reading->error) &&
                   velocities_from_momenta(reading->data, reading->error));
}

const struct source_format xyz_format = {.name = "XYZ",
                                         .takes_columns = true,
                                         .recognizes = recognizes,
                                         .read = read_frame,
                                         .begins_frame = begins_frame,
                                         .is_trailer = is_trailer};
