/* Text that comes from users or goes to them. Numbers always use '.', whatever the locale. */
#ifndef KINETTY_BASE_TEXT_H
#define KINETTY_BASE_TEXT_H

#include "kinetty/base/error.h"

enum { NUMBER_TEXT_SIZE = 32 };

/* Appends to the string in a buffer of `size` bytes, cutting what does not fit. */
void text_append(char *buffer, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);

bool text_starts_with(const char *text, const char *prefix);

/* Cuts any of these characters from both ends, in place, and returns the new start. */
char *text_trim(char *text, const char *characters);

/* Replaces control characters and broken UTF-8 with '?', so that a terminal only shows it. */
void text_sanitize(char *text);

/* Reads one character and moves on. A broken sequence reads as U+FFFD and uses one byte. */
uint32_t text_decode_utf8(const char **text);

/* Writes up to four bytes, without a terminator, and returns how many. */
size_t text_encode_utf8(uint32_t character, char *bytes);

/* Where a row of so many characters ends: at a newline, else after the last word that fits, else
 * within the first. */
const char *text_end_of_row(const char *text, int columns);

/* Copies the next item of a list with commas between, without the spaces around it, and moves on.
 * `*list` becomes NULL at the last, and the next call returns false. */
bool text_next_item(const char **list, char *item, size_t size);

/* True if the whole text is one finite number. */
bool text_to_number(const char *text, double *number);

/* Reads a number within a range, or fails with a usage error that names `what` and the range. */
bool text_to_real(const char *text, const char *what, double low, double high, double *number,
                  struct error *error);
bool text_to_whole(const char *text, const char *what, double low, double high, double *number,
                   struct error *error);

/* The fewest digits that read back as exactly this number. */
void text_from_number(double number, char text[NUMBER_TEXT_SIZE]);

/* To this many significant decimal digits, so that it prints as a short number. */
double text_rounded(double number, int digits);

/* As "1.5 GB". */
void text_from_bytes(double bytes, char text[NUMBER_TEXT_SIZE]);

/* The names in a table of structs that each begin with a `const char *`, or in a plain array. */
struct name_list {
    const void *first;
    size_t count, stride;
};

#define NAME_LIST(table, count) ((struct name_list){(table), (count), sizeof *(table)})

const char *name_list_at(struct name_list names, size_t index);

/* The index of the name, or -1. */
int name_list_find(struct name_list names, const char *name);

/* The same, but a miss is a usage error: "unknown WHAT 'name'", with a near name or the choices. */
int name_list_choose(struct name_list names, const char *name, const char *what,
                     struct error *error);

/* For the words that a setting may have, which people also write in capitals. */
int name_list_choose_any_case(struct name_list names, const char *name, const char *what,
                              struct error *error);

#endif
