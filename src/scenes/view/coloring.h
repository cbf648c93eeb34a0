/* What colours the bodies: their type, their own colour or name, or a number on a scale. */
#ifndef KINETTY_SCENES_VIEW_COLORING_H
#define KINETTY_SCENES_VIEW_COLORING_H

#include "kinds.h"

enum { SHADE_COUNT = 128 };

enum color_source { FROM_TYPE, FROM_FILE, FROM_NAME, FROM_NUMBER };

struct coloring {
    const struct view *view;
    enum color_source source;
    char title[2 * DATASET_NAME_SIZE]; /* of the number, or why the chosen one is not there */

    size_t column; /* COLUMN_TYPE for the speed */
    bool logarithmic;
    double low, high;
    double start, per_unit; /* from a value, or its logarithm, to a shade */
    enum colormap map;
    rgb shades[SHADE_COUNT];
};

void coloring_choose(struct view *view, const struct selection *shown, struct coloring *coloring);
rgb coloring_at(const struct coloring *coloring, size_t row);

/* Columns go by number from 1: x, y, z, vx, vy, vz, mass, and then the file's others. */
size_t view_column_count(const struct dataset *table);
const char *view_column_name(const struct dataset *table, size_t number);

#endif
