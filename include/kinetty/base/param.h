/* Tables of parameters. One table drives --set, --list, the panel, completions and the manual. */
#ifndef KINETTY_BASE_PARAM_H
#define KINETTY_BASE_PARAM_H

#include "kinetty/base/text.h"

enum { PARAM_MAX = 48, PARAM_TEXT_SIZE = 96 };

struct param {
    const char *name;
    const char *help;           /* a short phrase, without a full stop */
    const char *unit;           /* NULL for none */
    double initial, low, high;  /* for a choice, `initial` is an index and there is no range */
    const char *const *choices; /* ends with NULL; NULL for a number */
    bool whole;                 /* only integers */
    bool live;                  /* read at every step; the others need a restart */
};

/* The choices of a switch: its value is 0 or 1. */
extern const char *const param_off_on[];

struct param_table {
    const struct param *rows;
    size_t count;
};

/* By row of the table. */
struct param_values {
    double value[PARAM_MAX];
    bool set_by_user[PARAM_MAX];
};

struct param_values param_defaults(struct param_table table);

/* The row with this name, or -1 and a usage error that names the nearest. */
int param_find(struct param_table table, const char *name, struct error *error);

/* Checks the text against the range or the choices. */
bool param_parse(const struct param *param, const char *text, double *value, struct error *error);

/* Applies "name=value" and marks it as the user's. */
bool param_assign(struct param_table table, struct param_values *values, const char *assignment,
                  struct error *error);

/* Applies a list of assignments that are separated by spaces. */
bool param_assign_all(struct param_table table, struct param_values *values, const char *list,
                      struct error *error);

/* Sets a number to the nearest that is in its range, unless the user has set it. */
void param_suggest(struct param_table table, struct param_values *values, int row, double value);

size_t param_choice_count(const struct param *param);

/* The value as param_parse would read it back. */
void param_format(const struct param *param, double value, char text[PARAM_TEXT_SIZE]);

/* "0 to 10 m/s" or "off|on". */
void param_format_range(const struct param *param, char text[PARAM_TEXT_SIZE]);

#endif
