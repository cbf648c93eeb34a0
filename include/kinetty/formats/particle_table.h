/* One frame of a particle file, in the file's own units and order. */
#ifndef KINETTY_FORMATS_PARTICLE_TABLE_H
#define KINETTY_FORMATS_PARTICLE_TABLE_H

#include "kinetty/formats/particles.h"

enum {
    PARTICLE_LIMIT = 200000000,
    PARTICLE_TYPE_LIMIT = 256, /* the last one, "other", takes all further types */
    PARTICLE_EXTRA_LIMIT = 32, /* further columns are left out */
    PARTICLE_NAME_SIZE = 32,
    PARTICLE_NO_COLOR = 1 << 24,
};

/* Every name is cut to fit and free of control characters. */
struct particle_name {
    char text[PARTICLE_NAME_SIZE];
};

struct particle_type {
    struct particle_name name;
    size_t count; /* never 0 */
    bool dark;    /* dark matter */
};

/* Any other column of numbers. A value that is missing or not finite is NaN. */
struct particle_extra {
    struct particle_name name;
    double *values;
};

/* The corners are origin plus any sum of the edges. */
struct particle_box {
    double origin[3];
    double edge[3][3];
};

/* Start from {0}, and end with particle_table_free. */
struct particle_table {
    size_t count, capacity;
    /* All finite. A column that is not given holds 0, or 1 for the mass. A mass may be 0 or less.
     */
    double *column[PARTICLE_COLUMN_COUNT];
    bool given[PARTICLE_COLUMN_COUNT];

    /* Each of these is NULL if the file has no such column. */
    uint8_t *type; /* an index into `types` */
    struct particle_name *name;
    uint32_t *color; /* 0xRRGGBB, or PARTICLE_NO_COLOR */
    double *radius;  /* 0 where it is missing */

    struct particle_type types[PARTICLE_TYPE_LIMIT];
    size_t type_count;
    struct particle_extra extras[PARTICLE_EXTRA_LIMIT];
    size_t extra_count;

    bool has_time, has_box;
    double time;
    struct particle_box box;
    double gravity;     /* the constant G that the format implies; 0 if it implies none */
    const char *format; /* as "GADGET 2" or "NBabel" */
};

void particle_table_free(struct particle_table *table);

/* For a planet, or a part of a galaxy; else PARTICLE_NO_COLOR. */
uint32_t particle_customary_color(const char *name);

static inline bool particle_is_dark(const struct particle_table *table, size_t row) {
    return table->type && table->types[table->type[row]].dark;
}

#endif
