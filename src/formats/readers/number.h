/* Numbers in text, rounded exactly as strtod rounds them. With strtod alone a large table takes
 * twice as long to open. */
#ifndef KINETTY_FORMATS_READERS_NUMBER_H
#define KINETTY_FORMATS_READERS_NUMBER_H

#include "kinetty/base/common.h"

/* True if the whole text is one decimal number with this decimal mark; Fortran's 1.5D+03 is one.
 * "nan" and "inf" are too, so the caller must check that it is finite. */
bool number_parse(const char *text, char mark, double *number);

/* Also takes what spreadsheets and word processors make of a number: a typographic minus, and
 * digits grouped in threes by spaces, apostrophes or the other mark. */
bool number_parse_formatted(const char *text, char mark, double *number);

/* True if it is a number with either mark. */
bool is_number(const char *text);

/* True if it is only digits. A count too large for the type becomes its largest value. */
bool count_parse(const char *text, uint64_t *count);

#endif
