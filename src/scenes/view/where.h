/* The tests of --where: "c_csp>4 and type==gas". */
#ifndef KINETTY_SCENES_VIEW_WHERE_H
#define KINETTY_SCENES_VIEW_WHERE_H

#include "quantity.h"

#include "kinetty/base/param.h"
#include "kinetty/base/report.h"

enum { WHERE_MAX_TESTS = PARAM_TEXT_SIZE / 4 };

/* A comparison is the set of outcomes that pass. */
enum { IS_LESS = 1, IS_EQUAL = 2, IS_GREATER = 4 };

struct where {
    size_t count;
    struct where_test {
        int quantity;
        unsigned passing;
        double number; /* NaN if it is a word */
        char word[PARAM_TEXT_SIZE];
        bool type_passes[DATASET_MAX_TYPES];
    } tests[WHERE_MAX_TESTS];
};

/* For the columns and the types of this dataset. Any fault is a usage error. */
bool where_parse(const char *text, const struct dataset *data, struct where *where,
                 struct error *error);

/* A later frame may have the type, so a word that names none is no error. */
void where_note_absent_types(const struct where *where, const struct dataset *data,
                             const struct reporter *reporter);

/* An empty cell passes only "!=". */
bool where_passes(const struct where *where, const struct dataset *data, size_t row);

#endif
