/* NEMO's .mpv: frames of a line "N time" and N rows of mass, position and velocity, with G = 1. */
#include "layout.h"
#include "number.h"

#include <math.h>

static const char COLUMNS[] = "m,x,y,z,vx,vy,vz";
enum { ROW_WIDTH = 7 };

static bool parse_heading(const char *line, uint64_t *count, double *time) {
    struct split_copy copy;
    const struct fields *words = split_copy(&copy, line, BY_SPACES);
    return words->count == 2 && count_parse(words->text[0], count) &&
           number_parse(words->text[1], '.', time) && isfinite(*time);
}

static bool begins_frame(const char *line) {
    uint64_t count = 0;
    double time = 0;
    return parse_heading(line, &count, &time);
}

static bool recognizes(const struct file_head *file_head) {
    struct split_copy copy;
    const char *row = file_head->line[line_is_blank(file_head->line[1]) ? 2 : 1];
    return begins_frame(file_head->line[0]) &&
           fields_leading_numbers(split_copy(&copy, row, BY_SPACES)) == ROW_WIDTH;
}

static enum read_result read_frame(struct reading *reading) {
    struct dataset *data = reading->data;
    const char *columns = reading->source->options.columns;
    char *line = NULL;
    uint64_t count = 0;
    enum read_result result = reading_filled_line(reading, &line, "the count");
    if (result != READ_DONE)
        return result;
    if (!parse_heading(line, &count, &data->time))
        return reading_fail(reading,
                            "expected a frame's count and time, not '%.40s'; is the count "
                            "before it too small?",
                            line);
    data->has_time = true;
    data->gravity = 1;
    struct layout layout = {.separator = BY_SPACES, .ragged = columns != NULL};
    if (!layout_from_list(&layout, columns ? columns : COLUMNS, reading->error))
        return READ_FAILED;
    result = layout_read_rows(&layout, count, reading);
    if (result == READ_DONE && !columns)
        reading_note(reading, "no header, so read as %s, NEMO's layout (--columns overrides)",
                     COLUMNS);
    return result;
}

const struct source_format nemo_format = {.name = "NEMO",
                                          .takes_columns = true,
                                          .recognizes = recognizes,
                                          .read = read_frame,
                                          .begins_frame = begins_frame};
