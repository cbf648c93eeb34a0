#include "kinetty/formats/series.h"

#include <ctype.h>
#include <string.h>

#define DIGITS "0123456789"

/* Where the names begin to differ, moved back to the start of that number. "t0.25" has a fraction,
 * but in "run1.250" the number is 250. */
static size_t number_start(const struct series_entry *entries, size_t count) {
    const char *first = entries[0].path;
    size_t start = strlen(first);
    for (size_t i = 1; i < count; i++)
        while (strncmp(first, entries[i].path, start) != 0)
            start--;
    while (start > 0 && isdigit((unsigned char)first[start - 1]))
        start--;
    const bool is_fraction = start >= 2 && strncmp(first + start - 2, "0.", 2) == 0 &&
                             (start == 2 || !isdigit((unsigned char)first[start - 3]));
    return is_fraction ? start - 2 : start;
}

static size_t number_length(const char *text) {
    const size_t whole = strspn(text, DIGITS);
    const size_t fraction = whole > 0 && text[whole] == '.' ? strspn(text + whole + 1, DIGITS) : 0;
    return fraction > 0 ? whole + 1 + fraction : whole;
}

static double number_in(const char *text) {
    char number[NUMBER_TEXT_SIZE] = "";
    text_append(number, sizeof number, "%.*s", (int)number_length(text), text);
    return strtod(number, NULL);
}

/* As most locales collate. */
static int compare_without_punctuation(const char *a, const char *b) {
    for (;; a++, b++) {
        while (ispunct((unsigned char)*a))
            a++;
        while (ispunct((unsigned char)*b))
            b++;
        if (*a != *b || *a == '\0')
            return (unsigned char)*a - (unsigned char)*b;
    }
}

struct numbered_path {
    double number;
    size_t place;
    const char *path;
};

static int by_number(const void *first, const void *second) {
    const struct numbered_path *a = first, *b = second;
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
    return a->place < b->place ? -1 : 1;
}

bool series_order_paths(struct series_entry *entries, size_t count, bool *moved) {
    const size_t start = number_start(entries, count);
    const char *suffix = entries[0].path + start + number_length(entries[0].path + start);
    bool by_bytes = true, by_letters = true;
    *moved = false;
    for (size_t i = 0; i < count; i++) {
        const char *number = entries[i].path + start;
        if (number_length(number) == 0 || strcmp(number + number_length(number), suffix) != 0)
            return false;
        by_bytes &= i == 0 || strcmp(entries[i - 1].path, entries[i].path) < 0;
        by_letters &=
            i == 0 || compare_without_punctuation(entries[i - 1].path, entries[i].path) <= 0;
    }
    struct numbered_path *sorted =
        by_bytes || by_letters ? calloc(count + 1, sizeof *sorted) : NULL;
    if (!sorted)
        return true;
    for (size_t i = 0; i < count; i++)
        sorted[i] = (struct numbered_path){number_in(entries[i].path + start), i, entries[i].path};
    qsort(sorted, count, sizeof *sorted, by_number);
    for (size_t i = 0; i < count; i++) {
        *moved |= sorted[i].place != i;
        entries[i].path = sorted[i].path;
    }
    free(sorted);
    return true;
}
