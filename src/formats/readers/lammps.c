/* The text dumps of LAMMPS (styles atom and custom): frames of "ITEM:" sections. */
#include "kinetty/base/text.h"
#include "layout.h"
#include "number.h"

#include <math.h>
#include <string.h>

/* What may follow x, y or z in the name of a position; the earlier is preferred. */
static const char *const POSITION_ENDINGS[] = {"", "u", "s", "su"};
enum { FIRST_SCALED_ENDING = 2 };

struct frame {
    bool has_count;
    uint64_t count;
    bool scaled[3]; /* the position is a fraction of the box */
};

static bool begins_frame(const char *line) {
    return text_starts_with(skip_spaces(line), "ITEM:");
}

static bool recognizes(const struct file_head *file_head) {
    return begins_frame(file_head->line[0]);
}

static int find_word(const struct fields *words, const char *word) {
    for (size_t i = 0; i < words->count; i++)
        if (strcmp(words->text[i], word) == 0)
            return (int)i;
    return -1;
}

static enum read_result read_numbers(const struct reading *reading, double *numbers, size_t count,
                                     const char *what) {
    char *line = NULL;
    const enum read_result result = reading_filled_line(reading, &line, what);
    if (result != READ_DONE)
        return result;
    struct split_copy copy;
    const struct fields *words = split_copy(&copy, line, BY_SPACES);
    bool valid = words->count == count;
    for (size_t i = 0; valid && i < count; i++)
        valid = number_parse(words->text[i], '.', &numbers[i]) && isfinite(numbers[i]);
    return valid ? READ_DONE
                 : reading_fail(reading, "expected %s (%zu finite number%s), not '%.40s'", what,
                                count, count > 1 ? "s" : "", line);
}

/* The file gives the bounds around a tilted box, not its own edges. */
static struct dataset_box box_within(double line[3][4]) {
    const double xy = line[0][2], xz = line[1][2], yz = line[2][2];
    const double low[3] = {line[0][0] - fmin(fmin(0, xy), fmin(xz, xy + xz)),
                           line[1][0] - fmin(0, yz), line[2][0]};
    const double high[3] = {line[0][1] - fmax(fmax(0, xy), fmax(xz, xy + xz)),
                            line[1][1] - fmax(0, yz), line[2][1]};
    return (struct dataset_box){
        {low[0], low[1], low[2]},
        {{high[0] - low[0], 0, 0}, {xy, high[1] - low[1], 0}, {xz, yz, high[2] - low[2]}}};
}

static enum read_result read_box(const struct fields *item, const struct reading *reading) {
    const bool general = find_word(item, "abc") >= 0, tilted = find_word(item, "xy") >= 0;
    struct dataset_box *box = &reading->data->box;
    double line[3][4] = {{0}};
    for (int i = 0; i < 3; i++) {
        const enum read_result result =
            read_numbers(reading, line[i], general ? 4 : 2 + (size_t)tilted, "the box's bounds");
        if (result != READ_DONE)
            return result;
        memcpy(box->edge[i], line[i], sizeof box->edge[i]);
        box->origin[i] = line[i][3];
    }
    if (!general)
        *box = box_within(line);
    for (int i = 0; i < 3; i++)
        if (!isfinite(box->origin[i] + box->edge[i][i]))
            return reading_fail(reading, "the box is too large to be finite");
    reading->data->has_box = true;
    return READ_DONE;
}

static enum read_result read_count(struct frame *frame, const struct reading *reading) {
    double count = 0;
    const enum read_result result = read_numbers(reading, &count, 1, "the number of atoms");
    if (result != READ_DONE)
        return result;
    if (count < 0 || count != floor(count))
        return reading_fail(reading, "the number of atoms must be whole and not negative");
    frame->has_count = true;
    frame->count = (uint64_t)fmin(count, 1e18);
    return READ_DONE;
}

/* Without an ITEM: TIME, the step's number is the time. */
static enum read_result read_time(bool is_step, const struct reading *reading) {
    struct dataset *data = reading->data;
    double time = 0;
    const enum read_result result =
        read_numbers(reading, &time, 1, is_step ? "the time step" : "the time");
    if (!is_step || !data->has_time)
        data->time = time;
    data->has_time = true;
    return result;
}

static int find_position(const struct fields *item, int axis, size_t ending) {
    char name[4];
    snprintf(name, sizeof name, "%c%s", 'x' + axis, POSITION_ENDINGS[ending]);
    return find_word(item, name);
}

/* The kind of position that is there for the most axes, so that wrapped and unwrapped ones mix only
 * if they must. */
static size_t fullest_ending(const struct fields *item) {
    size_t best = 0;
    for (size_t ending = 0, most = 0; ending < COUNT_OF(POSITION_ENDINGS); ending++) {
        size_t axes = 0;
        for (int axis = 0; axis < 3; axis++)
            axes += find_position(item, axis, ending) >= 0;
        best = axes > most ? ending : best;
        most = max_size(most, axes);
    }
    return best;
}

static void choose_columns(const struct fields *item, struct frame *frame, struct layout *layout) {
    const char *type = find_word(item, "element") >= 0     ? "element"
                       : find_word(item, "typelabel") >= 0 ? "typelabel"
                                                           : NULL;
    for (size_t i = 2; i < item->count; i++) {
        enum role role = role_of_name(item->text[i]);
        if (role <= ROLE_Z || layout_find(layout, role) >= 0 ||
            (type && role == ROLE_TYPE && strcmp(item->text[i], type) != 0))
            role = ROLE_EXTRA;
        layout_add(layout, role, item->text[i]);
    }
    const size_t fullest = fullest_ending(item);
    for (int axis = 0; axis < 3; axis++) {
        size_t ending = fullest;
        for (size_t i = 0; i < COUNT_OF(POSITION_ENDINGS) && find_position(item, axis, ending) < 0;
             i++)
            ending = i;
        const int word = find_position(item, axis, ending);
        if (word >= 2) {
            layout->field[word - 2].role = (enum role)axis;
            frame->scaled[axis] = ending >= FIRST_SCALED_ENDING;
        }
    }
}

static void unscale(const struct frame *frame, struct dataset *data) {
    for (size_t row = 0; row < data->count; row++) {
        double fraction[3];
        for (size_t axis = 0; axis < 3; axis++)
            fraction[axis] = frame->scaled[axis] ? dataset_value(data, axis, row) : 0;
        for (size_t axis = 0; axis < 3; axis++) {
            if (!frame->scaled[axis])
                continue;
            double position = data->box.origin[axis];
            for (int edge = 0; edge < 3; edge++)
                position += fraction[edge] * data->box.edge[edge][axis];
            dataset_set(data, axis, row, position);
        }
    }
}

static enum read_result read_atoms(const struct fields *item, struct frame *frame,
                                   const struct reading *reading) {
    struct layout layout = {.separator = BY_SPACES};
    choose_columns(item, frame, &layout);
    const bool scaled = frame->scaled[0] || frame->scaled[1] || frame->scaled[2];
    if (!frame->has_count)
        return reading_fail(reading, "ITEM: NUMBER OF ATOMS must come before the atoms");
    if (layout_find(&layout, ROLE_X) < 0 || layout_find(&layout, ROLE_Y) < 0)
        return reading_fail(reading, "the atoms have no positions; add x y z to the dump command");
    if (scaled && !reading->data->has_box)
        return reading_fail(reading, "scaled positions need ITEM: BOX BOUNDS before the atoms");
    const enum read_result result = layout_read_rows(&layout, frame->count, reading);
    if (result == READ_DONE && scaled)
        unscale(frame, reading->data);
    return result;
}

static enum read_result read_frame(struct reading *reading) {
    struct frame frame = {0};
    for (;;) {
        char *line = NULL;
        enum read_result result = reading_filled_line(reading, &line, "ITEM: ATOMS");
        if (result != READ_DONE)
            return result;
        struct split_copy copy;
        const struct fields *item = split_copy(&copy, line, BY_SPACES);
        if (item->count < 2 || strcmp(item->text[0], "ITEM:") != 0)
            return reading_fail(reading,
                                "expected an ITEM:, not '%.40s'; is the number of atoms "
                                "before it too small?",
                                line);
        const char *kind = item->text[1];
        if (strcmp(kind, "ATOMS") == 0)
            return read_atoms(item, &frame, reading);
        if (strcmp(kind, "TIMESTEP") == 0 || strcmp(kind, "TIME") == 0)
            result = read_time(strcmp(kind, "TIME") != 0, reading);
        else if (strcmp(kind, "NUMBER") == 0 && find_word(item, "ATOMS") >= 0)
            result = read_count(&frame, reading);
        else if (strcmp(kind, "BOX") == 0)
            result = read_box(item, reading);
        else if (strcmp(kind, "UNITS") == 0)
            result = reading_filled_line(reading, &line, "the units");
        else
            return reading_fail(reading,
                                "'%.40s' is not part of a dump of atoms; use dump atom or "
                                "dump custom",
                                line);
        if (result != READ_DONE)
            return result;
    }
}

const struct source_format lammps_format = {.name = "LAMMPS dump",
                                            .recognizes = recognizes,
                                            .read = read_frame,
                                            .begins_frame = begins_frame};
