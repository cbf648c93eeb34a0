/* Legacy VTK (The VTK User's Guide, "File formats"): structured points, polydata and unstructured
 * grids, with the arrays on their points. */
#include "kinetty/base/text.h"
#include "layout.h"
#include "number.h"
#include "vtk_input.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char MAGIC[] = "# vtk DataFile", OWN_TITLE[] = "kinetty time=";

struct vtk_file {
    struct vtk_input input;
    struct split_copy types; /* their names, from a title of our own */
    bool is_own;
    struct dataset_grid lattice; /* of its points */
    size_t tuples;               /* in each array of the present section */
    bool in_data, on_cells, grid_is_of_cells;
};

static bool recognizes(const struct file_head *file_head) {
    return strncasecmp((const char *)file_head->bytes, MAGIC, strlen(MAGIC)) == 0;
}

static void read_title(struct vtk_file *file, const char *title) {
    struct dataset *data = file->input.reading->data;
    file->is_own = text_starts_with(title, OWN_TITLE);
    const double time = file->is_own ? strtod(title + strlen(OWN_TITLE), NULL) : NAN;
    data->has_time = isfinite(time);
    data->time = data->has_time ? time : 0;
    const char *types = file->is_own ? strstr(title, " types=") : NULL;
    const struct fields *names =
        split_copy(&file->types, types ? types + strlen(" types=") : "", ',');
    for (size_t i = 0; i < names->count; i++)
        percent_decode(names->text[i]);
}

static void read_preamble(struct vtk_file *file) {
    struct vtk_input *input = &file->input;
    char *line = NULL;
    input->result = reading_line(input->reading, &line, "VTK's header");
    if (!vtk_ok(input))
        return;
    input->has_offsets = strtod(line + strcspn(line, "0123456789"), NULL) >= 5;
    input->result = reading_line(input->reading, &line, "VTK's title");
    if (vtk_ok(input))
        read_title(file, line);
    input->binary = vtk_expect(input, NULL) && vtk_is(input, "BINARY");
    if (!input->binary && !vtk_is(input, "ASCII"))
        vtk_refuse(input, "expected ASCII or BINARY");
    const char *kind = vtk_expect(input, "DATASET") ? vtk_word(input, 1) : "";
    if (strcasecmp(kind, "STRUCTURED_POINTS") == 0)
        input->reading->data->kind = DATASET_GRID;
    else if (strcasecmp(kind, "POLYDATA") != 0 && strcasecmp(kind, "UNSTRUCTURED_GRID") != 0)
        vtk_refuse(input,
                   "a %.40s is not read; in ParaView, use Resample To Image or Extract Surface",
                   kind);
}

/* A grid whose only values are on its cells has a point at the centre of each. */
static void place_grid(struct vtk_file *file) {
    struct dataset *data = file->input.reading->data;
    struct dataset_grid grid = file->lattice;
    double count = 1;
    for (size_t axis = 0; axis < 3; axis++) {
        if (file->on_cells && grid.size[axis] > 1) {
            grid.size[axis]--;
            grid.origin[axis] += grid.spacing[axis] / 2;
        }
        count *= (double)grid.size[axis];
    }
    if (count != (double)file->tuples || count == 0)
        vtk_refuse(&file->input, "%zu values do not fit the DIMENSIONS", file->tuples);
    const struct dataset empty = {DATASET_GRID, .grid = grid, .has_time = data->has_time,
                                  .time = data->time, .format = data->format};
    dataset_free(data);
    *data = empty;
    file->grid_is_of_cells = file->on_cells;
    if (vtk_ok(&file->input))
        vtk_check(&file->input, dataset_add_rows(data, file->tuples, file->input.reading->error));
}

/* The main column that an array begins at, or COLUMN_EXTRA. */
static size_t main_column_of(const struct vtk_file *file, const char *name, size_t width) {
    const struct dataset *data = file->input.reading->data;
    const enum role role = role_of_name(name);
    size_t column = COLUMN_EXTRA;
    if (width == 3 &&
        (strncasecmp(name, "velocit", strlen("velocit")) == 0 || strcmp(name, "U") == 0))
        column = COLUMN_VX;
    else if (width == 1 && data->kind != DATASET_GRID &&
             (role == ROLE_MASS || role == ROLE_RADIUS || role == ROLE_TYPE ||
              (role == ROLE_COLOR && file->is_own)))
        column = role;
    return column < COLUMN_EXTRA && !dataset_has(data, column) ? column : COLUMN_EXTRA;
}

static void store(struct vtk_file *file, size_t column, size_t row, double value) {
    const struct reading *reading = file->input.reading;
    const struct fields *types = &file->types.fields;
    char text[NUMBER_TEXT_SIZE] = "";
    if (column == COLUMN_TYPE) {
        text_from_number(value, text);
        const bool is_named = value >= 1 && value <= (double)types->count;
        vtk_check(&file->input, dataset_set_type(reading->data, row, 1,
                                                 is_named ? types->text[(size_t)value - 1] : text,
                                                 reading->error));
    } else if (column == COLUMN_COLOR) {
        if (value >= 0 && value < DATASET_NO_COLOR)
            snprintf(text, sizeof text, "#%06x", (unsigned)value);
        vtk_check(&file->input, dataset_set_text(reading->data, column, row, text, reading->error));
    } else {
        dataset_set(reading->data, column, row, isfinite(value) ? value : NAN);
    }
}

static void read_values(struct vtk_file *file, const int *columns, size_t width) {
    for (size_t row = 0; vtk_ok(&file->input) && row < file->input.reading->data->count; row++) {
        for (size_t i = 0; i < width; i++) {
            const double value = vtk_number(&file->input);
            if (columns[i] >= 0 && vtk_ok(&file->input))
                store(file, (size_t)columns[i], row, value);
        }
    }
}

static void read_array(struct vtk_file *file, struct dataset_name name, size_t width, size_t tuples,
                       const char *type) {
    struct vtk_input *input = &file->input;
    const struct reading *reading = input->reading;
    struct dataset *data = reading->data;
    const bool is_grid = data->kind == DATASET_GRID;
    const bool is_wanted =
        file->in_data && tuples == file->tuples && width <= MAX_RECORD_WIDTH &&
        (!file->on_cells || (is_grid && (data->count == 0 || file->grid_is_of_cells)));
    if (!is_wanted) {
        if (file->in_data && file->on_cells)
            reading_note(reading, "the arrays on its cells are left out");
        vtk_skip_array(input, type, (double)width * (double)tuples);
        return;
    }
    if (vtk_begin_array(input, type, (double)width * (double)tuples) && is_grid &&
        (data->count == 0 || file->grid_is_of_cells != file->on_cells))
        place_grid(file);
    if (tuples != data->count)
        vtk_refuse(input, "%zu values for %zu points", tuples, data->count);
    percent_decode(name.text);
    const size_t first = main_column_of(file, name.text, width);
    const enum precision precision = input->binary ? precision_for(input->type) : PRECISION_DOUBLE;
    int columns[MAX_RECORD_WIDTH];
    for (size_t i = 0; vtk_ok(input) && i < width; i++) {
        char full[DATASET_NAME_SIZE];
        snprintf(full, sizeof full, "%.40s[%zu]", name.text, i + 1);
        columns[i] = (int)(first + i);
        vtk_check(input, first < COLUMN_EXTRA
                             ? dataset_add_column(data, first + i, precision, reading->error)
                             : reading_extra(reading, width > 1 ? full : name.text, precision,
                                             &columns[i]));
    }
    if (vtk_ok(input))
        read_values(file, columns, width);
}

static void read_points(struct vtk_file *file) {
    struct vtk_input *input = &file->input;
    const size_t count = vtk_count(input, 1);
    if (input->reading->data->kind != DATASET_POINTS || input->reading->data->count > 0)
        vtk_refuse(input, "it has points already");
    if (vtk_begin_array(input, vtk_word(input, 2), 3.0 * (double)count) &&
        vtk_check(input, reading_add_columns(input->reading, COLUMN_X, COLUMN_Z,
                                             input->binary ? precision_for(input->type)
                                                           : PRECISION_DOUBLE) &&
                             dataset_add_rows(input->reading->data, count, input->reading->error)))
        read_values(file, (const int[]){COLUMN_X, COLUMN_Y, COLUMN_Z}, 3);
}

static void read_triple(struct vtk_input *input, double triple[3], bool is_spacing) {
    for (size_t axis = 0; axis < 3; axis++) {
        if (!number_parse(vtk_word(input, axis + 1), '.', &triple[axis]) ||
            !(fabs(triple[axis]) < 1e150))
            vtk_refuse(input, "%.20s needs three finite numbers", vtk_word(input, 0));
        if (is_spacing && triple[axis] == 0) /* as across a flat picture */
            triple[axis] = 1;
    }
}

/* SCALARS, VECTORS and their like. False if the line is none of these. */
static bool read_attribute(struct vtk_file *file) {
    static const struct {
        const char *keyword;
        size_t width;
    } plain[] = {{"VECTORS", 3},  {"NORMALS", 3},    {"TENSORS", 9},
                 {"TENSORS6", 6}, {"GLOBAL_IDS", 1}, {"PEDIGREE_IDS", 1}};
    struct vtk_input *input = &file->input;
    const struct dataset_name name = dataset_name_from(vtk_word(input, 1));
    const struct dataset_name type = dataset_name_from(vtk_word(input, 2));
    const char *color_type = input->binary ? "unsigned_char" : "float";
    if (vtk_is(input, "SCALARS")) {
        const size_t width = *vtk_word(input, 3) ? vtk_count(input, 3) : 1;
        if (vtk_expect(input, "LOOKUP_TABLE"))
            read_array(file, name, width, file->tuples, type.text);
    } else if (vtk_is(input, "TEXTURE_COORDINATES")) {
        vtk_skip_array(input, vtk_word(input, 3),
                       (double)vtk_count(input, 2) * (double)file->tuples);
    } else if (vtk_is(input, "COLOR_SCALARS")) {
        read_array(file, name, vtk_count(input, 2), file->tuples, color_type);
    } else if (vtk_is(input, "LOOKUP_TABLE")) {
        vtk_skip_array(input, color_type, 4.0 * (double)vtk_count(input, 2));
    } else if (vtk_is(input, "FIELD")) {
        for (size_t left = vtk_count(input, 2); left > 0 && vtk_expect(input, NULL); left--)
            read_array(file, dataset_name_from(vtk_word(input, 0)), vtk_count(input, 1),
                       vtk_count(input, 2), vtk_word(input, 3));
    } else {
        size_t i = 0;
        while (i < COUNT_OF(plain) && !vtk_is(input, plain[i].keyword))
            i++;
        if (i == COUNT_OF(plain))
            return false;
        read_array(file, name, plain[i].width, file->tuples, type.text);
    }
    return true;
}

static void read_section(struct vtk_file *file) {
    struct vtk_input *input = &file->input;
    if (vtk_is(input, "DIMENSIONS")) {
        for (size_t axis = 0; axis < 3; axis++)
            file->lattice.size[axis] = vtk_count(input, axis + 1);
    } else if (vtk_is(input, "ORIGIN")) {
        read_triple(input, file->lattice.origin, false);
    } else if (vtk_is(input, "SPACING") || vtk_is(input, "ASPECT_RATIO")) {
        read_triple(input, file->lattice.spacing, true);
    } else if (vtk_is(input, "POINTS")) {
        read_points(file);
    } else if (input->reading->data->kind != DATASET_GRID &&
               (vtk_is(input, "CELLS") || vtk_is(input, "VERTICES") || vtk_is(input, "LINES") ||
                vtk_is(input, "POLYGONS") || vtk_is(input, "TRIANGLE_STRIPS"))) {
        vtk_read_cells(input);
    } else if (vtk_is(input, "POINT_DATA") || vtk_is(input, "CELL_DATA")) {
        file->in_data = true;
        file->on_cells = vtk_is(input, "CELL_DATA");
        file->tuples = vtk_count(input, 1);
    } else if (!read_attribute(file)) {
        vtk_refuse(input, "'%.40s' is no keyword of VTK here; is a count before it wrong?",
                   vtk_word(input, 0));
    }
}

static enum read_result read_file(struct reading *reading) {
    struct vtk_file file = {.input = {reading}, .lattice.spacing = {1, 1, 1}};
    read_preamble(&file);
    while (vtk_next_line(&file.input))
        read_section(&file);
    if (reading->data->count == 0)
        vtk_refuse(&file.input, "it has no points, or no values on them");
    return file.input.result;
}

const struct source_format vtk_format = {
    .name = "VTK", .binary = true, .one_frame = true, .recognizes = recognizes, .read = read_file};
