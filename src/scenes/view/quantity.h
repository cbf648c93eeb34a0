/* What a user can name in a dataset: its columns, and the speed. */
#ifndef KINETTY_SCENES_VIEW_QUANTITY_H
#define KINETTY_SCENES_VIEW_QUANTITY_H

#include "kinetty/formats/dataset.h"

/* Any other quantity is a column. */
enum { QUANTITY_NONE = -1, QUANTITY_SPEED = -2 };

/* In any letter case. A miss gives QUANTITY_NONE, and a usage error that names the columns. */
int quantity_by_name(const struct dataset *data, const char *name, struct error *error);

/* The same, from 1: x, y, z, vx, vy, vz, mass, and then the further columns that hold numbers. */
int quantity_by_number(const struct dataset *data, size_t number, struct error *error);

const char *quantity_name(const struct dataset *data, int quantity);

/* A grid's or a mesh's first column of numbers, or else the speed; QUANTITY_NONE without either. */
int quantity_of_field(const struct dataset *data);

static inline double quantity_at(const struct dataset *data, int quantity, size_t row) {
    if (quantity >= 0)
        return dataset_value(data, (size_t)quantity, row);
    const double x = dataset_value(data, COLUMN_VX, row), y = dataset_value(data, COLUMN_VY, row);
    return hypot(hypot(x, y), dataset_value(data, COLUMN_VZ, row));
}

#endif
