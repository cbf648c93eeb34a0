#include "kinetty/formats/grid_file.h"

#include <string.h>

enum { VELOCITY = -1 };

/* In VTK `column` is a scalar's index or VELOCITY; in CSV it is the number of scalars. */
typedef void point_writer(const struct grid_file *file, const int index[3], int column, FILE *out);

static int scalar_count(const struct grid_file *file) {
    int count = 0;
    while (count < GRID_FILE_MAX_SCALARS && file->scalar_names[count])
        count++;
    return count;
}

static void write_points(const struct grid_file *file, point_writer *write, int column, FILE *out) {
    for (int k = 0; k < file->size[2] && !ferror(out); k++)
        for (int j = 0; j < file->size[1]; j++)
            for (int i = 0; i < file->size[0]; i++)
                write(file, (int[]){i, j, k}, column, out);
}

static void write_big_endian(float value, FILE *out) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    const uint8_t bytes[] = {(uint8_t)(bits >> 24), (uint8_t)(bits >> 16), (uint8_t)(bits >> 8),
                             (uint8_t)bits};
    fwrite(bytes, sizeof bytes, 1, out);
}

static void write_vtk_point(const struct grid_file *file, const int index[3], int column,
                            FILE *out) {
    const struct grid_file_point point = file->get(file->source, index[0], index[1], index[2]);
    if (column != VELOCITY) {
        write_big_endian(point.scalar[column], out);
        return;
    }
    write_big_endian(point.velocity.x, out);
    write_big_endian(point.velocity.y, out);
    write_big_endian(point.velocity.z, out);
}

/* VTK's reader takes only the first SCALARS unless asked, but every array of a FIELD. */
static void write_vtk(const struct grid_file *file, FILE *out) {
    const size_t points = (size_t)file->size[0] * (size_t)file->size[1] * (size_t)file->size[2];
    const int scalars = scalar_count(file);
    fputs("# vtk DataFile Version 3.0\nkinetty grid\nBINARY\nDATASET STRUCTURED_POINTS\n", out);
    fprintf(out, "DIMENSIONS %d %d %d\n", file->size[0], file->size[1], file->size[2]);
    fprintf(out, "ORIGIN %.9g %.9g %.9g\n", file->first[0], file->first[1], file->first[2]);
    fprintf(out, "SPACING %.9g %.9g %.9g\n", file->spacing, file->spacing, file->spacing);
    fprintf(out, "POINT_DATA %zu\nVECTORS velocity float\n", points);
    write_points(file, write_vtk_point, VELOCITY, out);
    for (int column = 0; column < scalars; column++) {
        if (column == 1)
            fprintf(out, "\nFIELD more %d", scalars - 1);
        if (column == 0)
            fprintf(out, "\nSCALARS %s float 1\nLOOKUP_TABLE default\n", file->scalar_names[0]);
        else
            fprintf(out, "\n%s 1 %zu float\n", file->scalar_names[column], points);
        write_points(file, write_vtk_point, column, out);
    }
    fputc('\n', out);
}

static void write_csv_row(const struct grid_file *file, const int index[3], int scalars,
                          FILE *out) {
    const struct grid_file_point point = file->get(file->source, index[0], index[1], index[2]);
    for (int axis = 0; axis < 3; axis++)
        fprintf(out, "%.7g,", file->first[axis] + index[axis] * file->spacing);
    fprintf(out, "%.9g,%.9g,%.9g", point.velocity.x, point.velocity.y, point.velocity.z);
    for (int column = 0; column < scalars; column++)
        fprintf(out, ",%.9g", point.scalar[column]);
    fputc('\n', out);
}

static void write_csv(const struct grid_file *file, FILE *out) {
    fputs("x,y,z,vx,vy,vz", out);
    for (int column = 0; column < scalar_count(file); column++)
        fprintf(out, ",%s", file->scalar_names[column]);
    fputc('\n', out);
    write_points(file, write_csv_row, scalar_count(file), out);
}

void grid_file_write(const struct grid_file *file, enum save_format format, FILE *out) {
    if (format == SAVE_VTK)
        write_vtk(file, out);
    else
        write_csv(file, out);
}
