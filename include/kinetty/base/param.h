/* Tables of parameters. One table drives --set, --list, the panel, completions and the manual. */
#ifndef KINETTY_BASE_PARAM_H
#define KINETTY_BASE_PARAM_H

#include "kinetty/base/text.h"

enum { PARAM_MAX = 48, PARAM_TEXT_SIZE = 128, PARAM_MAX_LENGTH = 4 };

/* A row is a choice if it has `choices`, a vector if it has a `length`, else a text if it has a
 * `text`, and else a number. */
enum param_type { PARAM_NUMBER, PARAM_CHOICE, PARAM_TEXT, PARAM_VECTOR };

struct param {
    const char *name;
    const char *help;               /* a short phrase, without a full stop */
    const char *unit;               /* NULL for none */
    double initial, low, high;      /* for a choice, `initial` is an index and there is no range */
    const char *const *choices;     /* ends with NULL */
    bool whole;                     /* only integers */
    bool live;                      /* read at every step; the others need a restart */
    int length;                     /* of a vector; each of its numbers is within the range */
    const char *text;               /* the initial value of a text, or of a vector as "0,0,-9.81" */
    const char *const *suggestions; /* a text's usual values, for completion; ends with NULL */
};

enum param_type param_type_of(const struct param *param);

/* The choices of a switch: its value is 0 or 1. */
extern const char *const param_off_on[];

struct param_table {
    const struct param *rows;
    size_t count;
};

/* By row of the table. */
struct param_values {
    double value[PARAM_MAX]; /* of numbers and choices */
    union {
        char text[PARAM_TEXT_SIZE];
        double vector[PARAM_MAX_LENGTH];
    } compound[PARAM_MAX];
    bool set_by_user[PARAM_MAX];
    bool unused[PARAM_MAX]; /* a scene's `create` marks those that do not apply to this run */
};

/* Valid UTF-8 on one line, free of control characters. It may be empty. */
static inline const char *param_text(const struct param_values *values, int row) {
    return values->compound[row].text;
}

static inline const double *param_vector(const struct param_values *values, int row) {
    return values->compound[row].vector;
}

struct param_values param_defaults(struct param_table table);

/* The row with this name, or -1 and a usage error that names the nearest. */
int param_find(struct param_table table, const char *name, struct error *error);

/* Checks the text against the row's type and range, takes it, and marks it as the user's. */
bool param_set(struct param_table table, struct param_values *values, size_t row, const char *text,
               struct error *error);

/* Applies "name=value" and marks it as the user's. */
bool param_assign(struct param_table table, struct param_values *values, const char *assignment,
                  struct error *error);

/* Applies assignments that are separated by spaces. Single quotes keep spaces in, and two of them
 * within quotes stand for one: text='it''s here'. */
bool param_assign_all(struct param_table table, struct param_values *values, const char *list,
                      struct error *error);

/* Every value, as a list for param_assign_all. */
enum { PARAM_LIST_SIZE = PARAM_MAX * 3 * PARAM_TEXT_SIZE };
void param_format_all(struct param_table table, const struct param_values *values,
                      char list[PARAM_LIST_SIZE]);

/* Sets a number to the nearest that is in its range, unless the user has set it. */
void param_suggest(struct param_table table, struct param_values *values, int row, double value);

size_t param_choice_count(const struct param *param);

/* A value as param_set would read it back: of a number or a choice, and of a row of any type. */
void param_format(const struct param *param, double value, char text[PARAM_TEXT_SIZE]);
void param_format_row(struct param_table table, const struct param_values *values, size_t row,
                      char text[PARAM_TEXT_SIZE]);

bool param_equal(struct param_table table, const struct param_values *a,
                 const struct param_values *b, size_t row);

/* "0 to 10 m/s" or "off|on". */
void param_format_range(const struct param *param, char text[PARAM_TEXT_SIZE]);

#endif
