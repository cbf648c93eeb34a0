/* Legacy VTK, in the part of it that meshio reads too: no POLYDATA, and no arrays of strings. */
#include "writer.h"

#include "kinetty/base/text.h"

#include <inttypes.h>
#include <string.h>

enum { CELL_VERTEX = 1, CELL_TRIANGLE = 5, TITLE_SIZE = 256 };

struct vtk_writer {
    const struct dataset *data;
    bool binary;
    FILE *out;
};

static void write_big_endian(uint64_t bits, size_t size, FILE *out) {
    while (size-- > 0)
        putc_unlocked((int)(bits >> 8 * size & 0xff), out);
}

static void write_integer(const struct vtk_writer *writer, size_t value, char after) {
    if (writer->binary)
        write_big_endian(value, sizeof(uint32_t), writer->out);
    else
        fprintf(writer->out, "%zu%c", value, after);
}

static void end_array(const struct vtk_writer *writer) {
    if (writer->binary)
        fputc('\n', writer->out);
}

static bool is_single(const struct dataset *data, size_t column) {
    return data->kind == DATASET_GRID && data->field[column].precision == PRECISION_SINGLE;
}

static const char *number_type(const struct dataset *data, size_t column) {
    return is_single(data, column) ? "float" : "double";
}

static void write_binary_number(double value, bool single, FILE *out) {
    const float narrow = (float)value;
    uint32_t narrow_bits = 0;
    uint64_t bits = 0;
    memcpy(&narrow_bits, &narrow, sizeof narrow);
    memcpy(&bits, &value, sizeof value);
    write_big_endian(single ? narrow_bits : bits, single ? sizeof narrow : sizeof value, out);
}

static void write_array(const struct vtk_writer *writer, size_t first, size_t width) {
    const struct dataset *data = writer->data;
    for (size_t row = 0; row < data->count && !ferror(writer->out); row++) {
        for (size_t column = first; column < first + width; column++) {
            if (writer->binary) {
                write_binary_number(dataset_value(data, column, row), is_single(data, first),
                                    writer->out);
            } else {
                write_number(data, column, row, writer->out);
                fputc(column + 1 < first + width ? ' ' : '\n', writer->out);
            }
        }
    }
    end_array(writer);
}

static void write_cells(const struct vtk_writer *writer) {
    const struct dataset *data = writer->data;
    const bool is_mesh = data->triangle_count > 0;
    const size_t cells = is_mesh ? data->triangle_count : data->count, corners = is_mesh ? 3 : 1;
    fprintf(writer->out, "DATASET UNSTRUCTURED_GRID\nPOINTS %zu double\n", data->count);
    write_array(writer, COLUMN_X, 3);
    fprintf(writer->out, "CELLS %zu %zu\n", cells, (corners + 1) * cells);
    for (size_t cell = 0; cell < cells; cell++) {
        write_integer(writer, corners, ' ');
        for (size_t i = 0; i < corners; i++)
            write_integer(writer, is_mesh ? data->triangles[cell][i] : cell,
                          i + 1 < corners ? ' ' : '\n');
    }
    end_array(writer);
    fprintf(writer->out, "CELL_TYPES %zu\n", cells);
    for (size_t cell = 0; cell < cells; cell++)
        write_integer(writer, is_mesh ? CELL_TRIANGLE : CELL_VERTEX, '\n');
    end_array(writer);
}

static void write_lattice(const struct dataset_grid *grid, FILE *out) {
    fprintf(out, "DATASET STRUCTURED_POINTS\nDIMENSIONS %zu %zu %zu\n", grid->size[0],
            grid->size[1], grid->size[2]);
    fprintf(out, "ORIGIN %.9g %.9g %.9g\n", grid->origin[0], grid->origin[1], grid->origin[2]);
    fprintf(out, "SPACING %.9g %.9g %.9g\n", grid->spacing[0], grid->spacing[1], grid->spacing[2]);
}

/* The title holds the time, and the names of the types if they fit. */
static void write_title(const struct dataset *data, FILE *out) {
    char time[NUMBER_TEXT_SIZE];
    text_from_number(data->time, time);
    size_t length = (size_t)fprintf(out, "kinetty time=%s", time) + strlen(" types=");
    for (size_t type = 0; type < data->type_count; type++)
        for (const char *c = data->types[type].name.text; c == data->types[type].name.text || c[-1];
             c++)
            length += *c && strchr(" %\",", *c) ? 3 : *c == '\xc2' ? 5 : 1;
    for (size_t type = 0; length < TITLE_SIZE && type < data->type_count; type++) {
        fputs(type == 0 ? " types=" : ",", out);
        write_percent_encoded(data->types[type].name.text, ",", out);
    }
    fputc('\n', out);
}

static void write_types_and_colors(const struct vtk_writer *writer) {
    const struct dataset *data = writer->data;
    if (data->type) {
        fprintf(writer->out, "type 1 %zu int\n", data->count);
        for (size_t row = 0; row < data->count; row++)
            write_integer(writer, data->type[row] + 1U, '\n');
        end_array(writer);
    }
    if (dataset_has(data, COLUMN_COLOR)) {
        fprintf(writer->out, "color 1 %zu int\n", data->count);
        for (size_t row = 0; row < data->count; row++)
            write_integer(writer, dataset_color(data, row), '\n');
        end_array(writer);
    }
}

/* VTK's reader takes only the first SCALARS unless asked, but every array of a FIELD. */
static void write_fields(const struct vtk_writer *writer) {
    const struct dataset *data = writer->data;
    const size_t end = dataset_column_count(data);
    size_t first[COUNT_OF(data->field)], count = 0;
    struct dataset_name name;
    for (size_t column = COLUMN_MASS; column < end; column += vector_at(data, column, &name))
        if (data->field[column].numbers)
            first[count++] = column;
    const size_t scalars = count > 0 && vector_at(data, first[0], &name) == 1;
    if (scalars) {
        fputs("SCALARS ", writer->out);
        write_percent_encoded(name.text, "", writer->out);
        fprintf(writer->out, " %s 1\nLOOKUP_TABLE default\n", number_type(data, first[0]));
        write_array(writer, first[0], 1);
    }
    const size_t more = count - scalars + (data->type != NULL) + dataset_has(data, COLUMN_COLOR);
    if (more > 0)
        fprintf(writer->out, "FIELD more %zu\n", more);
    for (size_t i = scalars; i < count; i++) {
        const size_t width = vector_at(data, first[i], &name);
        write_percent_encoded(name.text, "", writer->out);
        fprintf(writer->out, " %zu %zu %s\n", width, data->count, number_type(data, first[i]));
        write_array(writer, first[i], width);
    }
    write_types_and_colors(writer);
}

/* VTK reads no NaN from text. */
static bool lacks_a_number(const struct dataset *data) {
    for (size_t column = COLUMN_RADIUS; column < dataset_column_count(data); column++)
        for (size_t row = 0; data->field[column].numbers && row < data->count; row++)
            if (!isfinite(dataset_value(data, column, row)))
                return true;
    return false;
}

void vtk_write(const struct dataset *data, FILE *out) {
    const struct vtk_writer writer = {data, data->kind == DATASET_GRID || lacks_a_number(data),
                                      out};
    fputs("# vtk DataFile Version 3.0\n", out);
    write_title(data, out);
    fputs(writer.binary ? "BINARY\n" : "ASCII\n", out);
    if (data->kind == DATASET_GRID)
        write_lattice(&data->grid, out);
    else
        write_cells(&writer);
    fprintf(out, "POINT_DATA %zu\nVECTORS velocity %s\n", data->count,
            number_type(data, COLUMN_VX));
    write_array(&writer, COLUMN_VX, 3);
    write_fields(&writer);
}
