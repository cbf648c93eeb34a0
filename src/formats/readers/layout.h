/* What the fields of a row of text mean, and reading such rows into the table. */
#ifndef KINETTY_FORMATS_READERS_LAYOUT_H
#define KINETTY_FORMATS_READERS_LAYOUT_H

#include "fields.h"
#include "reader.h"

/* All but the last are those of enum dataset_column. */
enum role {
    ROLE_X,
    ROLE_Y,
    ROLE_Z,
    ROLE_VX,
    ROLE_VY,
    ROLE_VZ,
    ROLE_MASS,
    ROLE_TYPE,
    ROLE_NAME,
    ROLE_COLOR,
    ROLE_RADIUS,
    ROLE_EXTRA,
    ROLE_SKIPPED,
};

struct layout_field {
    enum role role;
    int extra; /* its column in the dataset */
    struct dataset_name name;
};

/* Start from {0} with a separator. */
struct layout {
    char separator;
    char mark; /* the decimal mark; 0 until a number has shown it */
    bool has_noted_groups;
    bool is_percent_encoded; /* its text, as we write it in XYZ */
    bool ragged; /* rows may have more fields, and may lack the extra ones at their end */
    size_t count;
    struct layout_field field[MAX_FIELDS];
};

/* What a column's name means, whatever its case, spelling or unit. An empty one and "_" are
 * skipped. */
enum role role_of_name(const char *name);

/* The constant G in the units that the names of position, velocity and mass all give; else 0. */
double layout_gravity(const struct layout *layout);

/* Fields past the limit are dropped. */
void layout_add(struct layout *layout, enum role role, const char *name);

/* The field that has this role, or -1. */
int layout_find(const struct layout *layout, enum role role);

/* From a list as --columns gives it. */
bool layout_from_list(struct layout *layout, const char *list, struct error *error);

/* Whether the row has the layout's width, and a number in each state column. */
bool layout_fits(const struct layout *layout, const struct fields *row);

/* Gives the table the layout's columns. Call it once, before the first row. */
bool layout_apply(struct layout *layout, const struct reading *reading);

bool layout_read_row(struct layout *layout, const struct fields *row,
                     const struct reading *reading);

/* Applies the layout and reads `count` rows, passing over blank lines. */
enum read_result layout_read_rows(struct layout *layout, uint64_t count,
                                  const struct reading *reading);

#endif
