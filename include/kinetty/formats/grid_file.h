/* Writes a regular grid: legacy VTK structured points (binary), or CSV with a row for each point
 * that begins x,y,z,vx,vy,vz. In both, x varies fastest and z slowest. */
#ifndef KINETTY_FORMATS_GRID_FILE_H
#define KINETTY_FORMATS_GRID_FILE_H

#include "kinetty/base/vec.h"
#include "kinetty/formats/output.h"

enum { GRID_FILE_MAX_SCALARS = 6 };

struct grid_file_point {
    vec3 velocity;
    float scalar[GRID_FILE_MAX_SCALARS];
};

struct grid_file {
    int size[3];
    double first[3]; /* the position of point (0, 0, 0) */
    double spacing;
    const char *scalar_names[GRID_FILE_MAX_SCALARS]; /* plain words; NULL after the last */
    struct grid_file_point (*get)(const void *source, int i, int j, int k);
    const void *source;
};

/* The format is SAVE_VTK or SAVE_CSV. */
void grid_file_write(const struct grid_file *file, enum save_format format, FILE *out);

#endif
