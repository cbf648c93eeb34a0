#include "kinetty/formats/particles.h"

#include "kinetty/base/text.h"

#include <float.h>

/* Columns first to end, of every row. */
struct layout {
    const char *prefix;
    char separator;
    enum particle_column first, end;
};

static void write_rows(const struct particle_rows *rows, struct layout layout, FILE *out) {
    const int digits = rows->single_precision ? FLT_DECIMAL_DIG : DBL_DECIMAL_DIG;
    for (size_t row = 0; row < rows->count && !ferror(out); row++) {
        double values[PARTICLE_COLUMN_COUNT] = {0};
        rows->get(rows->source, row, values);
        fputs(layout.prefix, out);
        for (enum particle_column column = layout.first; column < layout.end; column++)
            fprintf(out, "%.*g%c", digits, values[column],
                    column + 1 < layout.end ? layout.separator : '\n');
    }
}

static void write_vtk(const struct particle_rows *rows, FILE *out) {
    fprintf(out, "# vtk DataFile Version 3.0\nkinetty particles\nASCII\nDATASET POLYDATA\n");
    fprintf(out, "POINTS %zu double\n", rows->count);
    write_rows(rows, (struct layout){"", ' ', COLUMN_X, COLUMN_VX}, out);
    fprintf(out, "VERTICES %zu %zu\n", rows->count, 2 * rows->count);
    for (size_t row = 0; row < rows->count; row++)
        fprintf(out, "1 %zu\n", row);
    fprintf(out, "POINT_DATA %zu\nVECTORS velocity double\n", rows->count);
    write_rows(rows, (struct layout){"", ' ', COLUMN_VX, COLUMN_MASS}, out);
    if (rows->has_mass) {
        fputs("SCALARS mass double 1\nLOOKUP_TABLE default\n", out);
        write_rows(rows, (struct layout){"", ' ', COLUMN_MASS, PARTICLE_COLUMN_COUNT}, out);
    }
}

void particles_write(const struct particle_rows *rows, enum save_format format, FILE *out) {
    const enum particle_column end = rows->has_mass ? PARTICLE_COLUMN_COUNT : COLUMN_MASS;
    if (format == SAVE_VTK) {
        write_vtk(rows, out);
    } else if (format == SAVE_XYZ) {
        char time[NUMBER_TEXT_SIZE];
        text_from_number(rows->time, time);
        fprintf(out, "%zu\nProperties=species:S:1:pos:R:3:velo:R:3%s Time=%s\n", rows->count,
                rows->has_mass ? ":mass:R:1" : "", time);
        write_rows(rows, (struct layout){"X ", ' ', COLUMN_X, end}, out);
    } else {
        fprintf(out, "x,y,z,vx,vy,vz%s\n", rows->has_mass ? ",mass" : "");
        write_rows(rows, (struct layout){"", ',', COLUMN_X, end}, out);
    }
}
