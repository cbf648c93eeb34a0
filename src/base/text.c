#include "kinetty/base/text.h"

#include <assert.h>
#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { REPLACEMENT_CHARACTER = 0xfffd, LONGEST_COMPARED = 63, MAX_CHOICES_LISTED = 10 };

void text_append(char *buffer, size_t size, const char *format, ...) {
    assert(strlen(buffer) < size);
    const size_t used = strlen(buffer);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(buffer + used, size - used, format, arguments);
    va_end(arguments);
}

uint32_t text_decode_utf8(const char **text) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    if (bytes[0] < 0x80)
        return bytes[0];
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4)
        return REPLACEMENT_CHARACTER;
    const int following = bytes[0] >= 0xf0 ? 3 : bytes[0] >= 0xe0 ? 2 : 1;
    uint32_t character = bytes[0] & (0x3fU >> following);
    for (int i = 1; i <= following; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return REPLACEMENT_CHARACTER;
        character = character << 6 | (bytes[i] & 0x3fU);
    }
    const bool surrogate = character >= 0xd800 && character <= 0xdfff;
    if (character < smallest[following] || character > 0x10ffff || surrogate)
        return REPLACEMENT_CHARACTER;
    *text += following;
    return character;
}

size_t text_encode_utf8(uint32_t character, char *bytes) {
    static const uint32_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    const int following = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    bytes[0] = (char)(leads[following] | character >> (6 * following));
    for (int i = 1; i <= following; i++)
        bytes[i] = (char)(0x80 | ((character >> (6 * (following - i))) & 0x3f));
    return (size_t)following + 1;
}

static bool steers_the_terminal(uint32_t c) {
    const bool control = c < 0x20 || (c >= 0x7f && c < 0xa0);
    const bool reorders = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    return control || reorders;
}

bool text_starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

char *text_trim(char *text, const char *characters) {
    text += strspn(text, characters);
    for (size_t length = strlen(text); length > 0 && strchr(characters, text[length - 1]);)
        text[--length] = '\0';
    return text;
}

void text_sanitize(char *text) {
    char *out = text;
    for (const char *in = text; *in;) {
        const char *start = in;
        const uint32_t character = text_decode_utf8(&in);
        if (character == REPLACEMENT_CHARACTER || steers_the_terminal(character)) {
            *out++ = '?';
        } else {
            while (start < in)
                *out++ = *start++;
        }
    }
    *out = '\0';
}

const char *text_end_of_row(const char *text, int columns) {
    const char *at = text, *last_space = NULL;
    for (int column = 0; column < max_int(columns, 1) && *at && *at != '\n'; column++) {
        text_decode_utf8(&at);
        last_space = *at == ' ' ? at : last_space;
    }
    return *at && *at != '\n' && last_space ? last_space : at;
}

bool text_next_item(const char **list, char *item, size_t size) {
    if (!*list)
        return false;
    const char *start = *list + strspn(*list, " "), *end = start + strcspn(start, ",");
    *list = *end ? end + 1 : NULL;
    while (end > start && end[-1] == ' ')
        end--;
    snprintf(item, size, "%.*s", (int)(end - start), start);
    return true;
}

bool text_to_number(const char *text, double *number) {
    char *end = NULL;
    *number = strtod(text, &end);
    return end != text && *end == '\0' && isfinite(*number);
}

static bool refuse_number(const char *text, const char *what, const char *kind, double low,
                          double high, struct error *error) {
    char from[NUMBER_TEXT_SIZE], to[NUMBER_TEXT_SIZE];
    text_from_number(low, from);
    text_from_number(high, to);
    return error_usage(error, "%s must be a %s from %s to %s, not '%.60s'", what, kind, from, to,
                       text);
}

bool text_to_real(const char *text, const char *what, double low, double high, double *number,
                  struct error *error) {
    double value = 0;
    if (!text_to_number(text, &value) || value < low || value > high)
        return refuse_number(text, what, "number", low, high, error);
    *number = value;
    return true;
}

bool text_to_whole(const char *text, const char *what, double low, double high, double *number,
                   struct error *error) {
    double value = 0;
    if (!text_to_number(text, &value) || value < low || value > high || value != floor(value))
        return refuse_number(text, what, "whole number", low, high, error);
    *number = value;
    return true;
}

void text_from_number(double number, char text[NUMBER_TEXT_SIZE]) {
    /* %g drops trailing zeros, so any shorter form that is exact shows at DBL_DIG already. */
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, NUMBER_TEXT_SIZE, "%.*g", digits, number);
        if (strtod(text, NULL) == number)
            return;
    }
}

void text_from_bytes(double bytes, char text[NUMBER_TEXT_SIZE]) {
    static const char *const units[] = {"bytes", "kB", "MB", "GB", "TB", "PB"};
    size_t unit = 0;
    for (; bytes >= 999.5 && unit + 1 < COUNT_OF(units); unit++)
        bytes /= 1000;
    snprintf(text, NUMBER_TEXT_SIZE, "%.3g %s", bytes, units[unit]);
}

const char *name_list_at(struct name_list names, size_t index) {
    assert(index < names.count);
    return *(const char *const *)((const char *)names.first + index * names.stride);
}

int name_list_find(struct name_list names, const char *name) {
    for (size_t i = 0; i < names.count; i++)
        if (strcmp(name_list_at(names, i), name) == 0)
            return (int)i;
    return -1;
}

/* Edits that turn one into the other, ignoring case; swapping two neighbours is one edit. */
static int edit_distance(const char *a, const char *b) {
    const int rows = (int)strnlen(a, LONGEST_COMPARED), columns = (int)strnlen(b, LONGEST_COMPARED);
    int cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1] = {{0}};
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const bool differ =
                tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
            cost[i][j] =
                min_int(cost[i - 1][j - 1] + differ, min_int(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = min_int(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

/* NULL if even the nearest needs an edit for more than every third letter. */
static const char *nearest_name(struct name_list names, const char *name) {
    const char *nearest = NULL;
    int least = max_int((int)strnlen(name, LONGEST_COMPARED) + 1, 3) / 3 + 1;
    for (size_t i = 0; i < names.count; i++) {
        const char *candidate = name_list_at(names, i);
        const bool abbreviates = text_starts_with(candidate, name);
        const int distance = abbreviates ? 1 : edit_distance(name, candidate);
        if (distance < least) {
            least = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

/* As many whole names as fit. */
static void list_names(struct name_list names, const char *lead, char *text, size_t size) {
    static const char MORE[] = ", ...";
    for (size_t i = 0; i < names.count; i++) {
        const char *before = i ? ", " : lead, *name = name_list_at(names, i);
        if (strlen(text) + strlen(before) + strlen(name) + sizeof MORE > size) {
            text_append(text, size, "%s", MORE);
            return;
        }
        text_append(text, size, "%s%s", before, name);
    }
}

int name_list_choose(struct name_list names, const char *name, const char *what,
                     struct error *error) {
    const int index = name_list_find(names, name);
    if (index >= 0)
        return index;
    const char *nearest = nearest_name(names, name);
    char advice[MESSAGE_SIZE / 2] = "";
    if (nearest)
        text_append(advice, sizeof advice, "; did you mean '%s'?", nearest);
    if (!nearest || names.count <= MAX_CHOICES_LISTED)
        list_names(names, nearest ? " Choose from " : "; choose from ", advice, sizeof advice);
    error_set(error, ERROR_USAGE, "unknown %s '%.60s'%s", what, name, advice);
    return -1;
}

int name_list_choose_any_case(struct name_list names, const char *name, const char *what,
                              struct error *error) {
    for (size_t i = 0; i < names.count; i++)
        if (strcasecmp(name_list_at(names, i), name) == 0)
            return (int)i;
    return name_list_choose(names, name, what, error);
}

double text_rounded(double number, int digits) {
    assert(digits > 0 && digits <= DBL_DECIMAL_DIG);
    char text[NUMBER_TEXT_SIZE];
    snprintf(text, sizeof text, "%.*g", digits, number);
    return strtod(text, NULL);
}
