/* A table of particles, as files hold them: the meeting point of readers, writers and scenes. */
#ifndef KINETTY_FORMATS_PARTICLES_H
#define KINETTY_FORMATS_PARTICLES_H

#include "kinetty/formats/output.h"

/* In the order of a saved CSV. */
enum particle_column {
    COLUMN_X,
    COLUMN_Y,
    COLUMN_Z,
    COLUMN_VX,
    COLUMN_VY,
    COLUMN_VZ,
    COLUMN_MASS,
    PARTICLE_COLUMN_COUNT
};

/* A scene's particles as they are to be saved. Nothing is copied. */
struct particle_rows {
    size_t count;
    bool has_mass;
    bool single_precision; /* then fewer digits read back exactly */
    double time;
    const void *source;
    /* Fills in the values of one row. Rows go out in the order in which they were loaded. */
    void (*get)(const void *source, size_t row, double values[PARTICLE_COLUMN_COUNT]);
};

/* The formats that particles_write knows, as a set of (1 << enum save_format). */
enum { PARTICLE_SAVE_FORMATS = 1 << SAVE_CSV | 1 << SAVE_XYZ | 1 << SAVE_VTK };

void particles_write(const struct particle_rows *rows, enum save_format format, FILE *out);

#endif
