/* The universes of Princeton's course COS 126: a count, a radius, then rows in a plane and in SI
 * units, each with the name of a picture. Free text may follow. */
#include "layout.h"
#include "number.h"

#include <string.h>

static const char COLUMNS[] = "x,y,vx,vy,m,name";
static const double GRAVITY = 6.67e-11;
enum { NUMBERS_IN_A_ROW = 5 };

static bool parse_count(const char *line, uint64_t *count) {
    struct split_copy copy;
    const struct fields *words = split_copy(&copy, line, BY_SPACES);
    return words->count == 1 && count_parse(words->text[0], count);
}

static bool recognizes(const struct file_head *file_head) {
    const char *lines[HEAD_LINES] = {"", "", ""};
    for (size_t i = 0, filled = 0; i < HEAD_LINES; i++)
        if (!line_is_blank(file_head->line[i]))
            lines[filled++] = file_head->line[i];
    uint64_t count = 0;
    struct split_copy copy;
    const struct fields *radius = split_copy(&copy, lines[1], BY_SPACES);
    if (!parse_count(file_head->line[0], &count) || radius->count != 1 ||
        !is_number(radius->text[0]))
        return false;
    const struct fields *row = split_copy(&copy, lines[2], BY_SPACES);
    return row->count == NUMBERS_IN_A_ROW + 1 && fields_leading_numbers(row) == NUMBERS_IN_A_ROW &&
           strcmp(file_head->ending, ".xyz") != 0;
}

/* "earth.gif" is the Earth. */
static void drop_endings(struct dataset *data) {
    for (size_t i = 0; data->field[COLUMN_NAME].text && i < data->count; i++) {
        char *dot = strrchr(data->strings + data->field[COLUMN_NAME].text[i], '.');
        if (dot)
            *dot = '\0';
    }
}

static enum read_result read_universe(struct reading *reading) {
    const char *columns = reading->source->options.columns;
    char *line = NULL;
    uint64_t count = 0;
    enum read_result result = reading_filled_line(reading, &line, "the count");
    if (result == READ_DONE && !parse_count(line, &count))
        return reading_fail(reading, "expected the count of bodies, not '%.40s'", line);
    if (result == READ_DONE)
        result = reading_filled_line(reading, &line, "the radius");
    if (result != READ_DONE)
        return result;
    struct layout layout = {.separator = BY_SPACES, .ragged = true};
    if (!layout_from_list(&layout, columns ? columns : COLUMNS, reading->error))
        return READ_FAILED;
    result = layout_read_rows(&layout, count, reading);
    if (result != READ_DONE)
        return result;
    drop_endings(reading->data);
    reading->data->gravity = GRAVITY;
    if (!columns)
        reading_note(reading,
                     "no header, so read as %s in SI units, the layout of COS 126 "
                     "(--columns overrides)",
                     COLUMNS);
    return READ_DONE;
}

const struct source_format cos126_format = {.name = "COS 126",
                                            .one_frame = true,
                                            .takes_columns = true,
                                            .recognizes = recognizes,
                                            .read = read_universe};
