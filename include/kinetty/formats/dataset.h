/* What is saved, loaded or viewed: points, a grid or a mesh at one moment, with named fields.
 * It is a table with a row for each point, in the units and the order of its source. */
#ifndef KINETTY_FORMATS_DATASET_H
#define KINETTY_FORMATS_DATASET_H

#include "kinetty/base/dvec.h"
#include "kinetty/base/error.h"

#define GRAVITATIONAL_CONSTANT 6.6743e-11 /* in SI */

enum dataset_kind { DATASET_POINTS, DATASET_GRID, DATASET_MESH };

/* Where each field is, which is also the order in which they are saved. */
enum dataset_column {
    COLUMN_X,
    COLUMN_Y,
    COLUMN_Z,
    COLUMN_VX,
    COLUMN_VY,
    COLUMN_VZ,
    COLUMN_MASS,
    COLUMN_TYPE,
    COLUMN_NAME,
    COLUMN_COLOR,
    COLUMN_RADIUS,
    COLUMN_EXTRA, /* the first of any others */
};

enum {
    DATASET_STATE_COLUMNS = COLUMN_MASS + 1,
    DATASET_MAX_ROWS = 200000000,
    DATASET_MAX_TYPES = 256, /* the last one, "other", takes all further types */
    DATASET_MAX_EXTRAS = 256,
    DATASET_NAME_SIZE = 64,
    DATASET_NO_COLOR = 1 << 24,
};

enum precision { PRECISION_DOUBLE, PRECISION_SINGLE };

/* Cut to fit, and free of control characters. */
struct dataset_name {
    char text[DATASET_NAME_SIZE];
};

/* A cell holds a number, a text, or both if the number alone would lose digits. The components of
 * a vector follow each other, as "force[1]", "force[2]" and "force[3]". */
struct dataset_field {
    struct dataset_name name; /* empty if the dataset lacks this column */
    enum precision precision;
    void *numbers;  /* NaN where there is none; NULL if no row has one */
    uint32_t *text; /* offsets into the dataset's strings, 0 for none; NULL if no row has any */
};

struct dataset_type {
    struct dataset_name name;
    size_t count; /* may be 0 */
    bool dark;    /* dark matter */
};

/* The corners are origin plus any sum of the edges. */
struct dataset_box {
    double origin[3];
    double edge[3][3];
};

/* Row i + size[0] * (j + size[1] * k) lies at origin + (i, j, k) * spacing. */
struct dataset_grid {
    size_t size[3];
    double origin[3], spacing[3];
};

/* Start from {0}, and end with dataset_free. It owns its arrays. */
struct dataset {
    enum dataset_kind kind;
    size_t count, capacity;
    struct dataset_field field[COLUMN_EXTRA + DATASET_MAX_EXTRAS];
    size_t extra_count;

    uint8_t *type; /* indices into `types`; NULL without COLUMN_TYPE */
    struct dataset_type types[DATASET_MAX_TYPES];
    size_t type_count;
    char *strings;
    size_t strings_size, strings_capacity;

    struct dataset_grid grid; /* of a grid, which stores no positions */
    uint32_t (*triangles)[3]; /* of a mesh: the rows at their corners */
    size_t triangle_count;

    bool has_time, has_box;
    double time;
    struct dataset_box box;
    double gravity;          /* the constant G that the format implies; 0 if it implies none */
    double gravity_of_units; /* G in the units that its columns name, though it may be no galaxy */
    const char *format;      /* of the file that it was read from, as "GADGET 2" or "NBabel" */
};

/* A dataset of known size, as a scene gives it. It always has velocities. */
struct dataset_def {
    enum dataset_kind kind;
    size_t count; /* a grid's follows from its size */
    enum precision precision;
    bool has_mass;
    const char *const *extras; /* the names of COLUMN_EXTRA on, and then NULL; may be NULL */
    struct dataset_grid grid;
    size_t triangle_count;
};

/* The caller then sets the rows and the triangles. After a failure it still needs freeing. */
bool dataset_create(struct dataset *data, const struct dataset_def *def, struct error *error);
void dataset_free(struct dataset *data);

/* Fails if that many more rows would pass the limit or the machine's memory. */
bool dataset_reserve(struct dataset *data, uint64_t rows, struct error *error);
/* Arrays may move. The caller must set the new rows' state columns, and their types. */
bool dataset_add_rows(struct dataset *data, uint64_t rows, struct error *error);
bool dataset_add_triangles(struct dataset *data, size_t count, struct error *error);

/* One of the columns before COLUMN_EXTRA, unless it is there already. This and the next raise the
 * precision of a column that has less. */
bool dataset_add_column(struct dataset *data, size_t column, enum precision precision,
                        struct error *error);
/* Finds or adds a further column, all NaN at first. *column is -1 if there is no room for it. */
bool dataset_add_extra(struct dataset *data, const char *name, enum precision precision,
                       int *column, struct error *error);

/* Further columns move down to close the gap. */
void dataset_remove_column(struct dataset *data, size_t column);

/* Keeps only the points that pass. The test may read its own row. */
void dataset_filter(struct dataset *data, bool (*passes)(const void *context, size_t row),
                    const void *context);

/* Gives the dataset each column that only `from` has, row for row. Rows past the last of `from`
 * stay empty, with a mass of 1. */
bool dataset_copy_columns(struct dataset *data, const struct dataset *from, struct error *error);

/* Into an empty dataset. */
bool dataset_copy(struct dataset *data, const struct dataset *from, struct error *error);

bool dataset_set_text(struct dataset *data, size_t column, size_t row, const char *text,
                      struct error *error);
/* Finds or adds a type, and gives it to these rows. */
bool dataset_set_type(struct dataset *data, size_t first, size_t count, const char *name,
                      struct error *error);

/* The usual name of a column before COLUMN_EXTRA. */
const char *dataset_column_name(size_t column);

/* The column that has this name, or -1. */
int dataset_find(const struct dataset *data, const char *name);

/* Empty if the cell has no text. A type's is its name. */
const char *dataset_text(const struct dataset *data, size_t column, size_t row);

/* 0xRRGGBB from COLUMN_COLOR, or DATASET_NO_COLOR. */
uint32_t dataset_color(const struct dataset *data, size_t row);

/* For a planet, or a part of a galaxy; else DATASET_NO_COLOR. */
uint32_t dataset_conventional_color(const char *name);

struct dataset_name dataset_name_from(const char *text);

/* What dataset_value gives where a field has no numbers. */
double dataset_implied_value(const struct dataset *data, size_t column, size_t row);

static inline size_t dataset_column_count(const struct dataset *data) {
    return COLUMN_EXTRA + data->extra_count;
}

static inline bool dataset_has(const struct dataset *data, size_t column) {
    return data->field[column].name.text[0] != '\0';
}

/* An absent position or velocity is 0, an absent mass 1, and anything else NaN. */
static inline double dataset_value(const struct dataset *data, size_t column, size_t row) {
    const struct dataset_field *field = &data->field[column];
    if (!field->numbers)
        return dataset_implied_value(data, column, row);
    return field->precision == PRECISION_SINGLE ? ((const float *)field->numbers)[row]
                                                : ((const double *)field->numbers)[row];
}

static inline void dataset_set(struct dataset *data, size_t column, size_t row, double value) {
    const struct dataset_field *field = &data->field[column];
    if (field->precision == PRECISION_SINGLE)
        ((float *)field->numbers)[row] = (float)value;
    else
        ((double *)field->numbers)[row] = value;
}

/* Three columns from `first` on. */
static inline dvec dataset_dvec(const struct dataset *data, size_t first, size_t row) {
    return (dvec){dataset_value(data, first, row), dataset_value(data, first + 1, row),
                  dataset_value(data, first + 2, row)};
}

static inline vec3 dataset_vector(const struct dataset *data, size_t first, size_t row) {
    return dvec_to_vec3(dataset_dvec(data, first, row));
}

static inline void dataset_set_vector(struct dataset *data, size_t first, size_t row, vec3 value) {
    dataset_set(data, first, row, value.x);
    dataset_set(data, first + 1, row, value.y);
    dataset_set(data, first + 2, row, value.z);
}

static inline bool dataset_is_dark(const struct dataset *data, size_t row) {
    return data->type && data->types[data->type[row]].dark;
}

#endif
