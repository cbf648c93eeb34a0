/* Cutting a line into its fields. */
#ifndef KINETTY_FORMATS_READERS_FIELDS_H
#define KINETTY_FORMATS_READERS_FIELDS_H

#include "kinetty/base/common.h"

enum { MAX_FIELDS = 512, SPLIT_COPY_SIZE = 32 * MAX_FIELDS };

/* The separator that stands for any run of spaces and tabs. */
#define BY_SPACES ' '

struct fields {
    size_t count;           /* without empty ones at the end; one past the limit if too many */
    char *text[MAX_FIELDS]; /* in the line; trimmed and without quotes */
    bool quote_is_open;     /* the line ends inside quotes */
};

/* Changes the line. A '#' between spaces begins a comment. */
void fields_split(char *line, char separator, struct fields *fields);

/* How many fields, from the first, are numbers. */
size_t fields_leading_numbers(const struct fields *fields);

/* A copy that is split, for looking at a line without changing it. A long line is cut. */
struct split_copy {
    struct fields fields;
    char line[SPLIT_COPY_SIZE];
};

const struct fields *split_copy(struct split_copy *copy, const char *line, char separator);

/* The bytes of the space, tab or no-break space that begins here, or 0. */
size_t space_at(const char *text);
const char *skip_spaces(const char *text);

bool line_is_blank(const char *line);

#endif
