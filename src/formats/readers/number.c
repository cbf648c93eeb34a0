#include "number.h"

#include "kinetty/base/text.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    LONGEST_NUMBER = 400, /* printf("%f", DBL_MAX) fits */
    EXACT_DIGITS = 19,    /* as many as 64 bits always hold */
    EXACT_POWER = 22,     /* the largest power of ten that a double holds exactly */
    HUGE_EXPONENT = 100000,
};

static const double POWERS_OF_TEN[EXACT_POWER + 1] = {
    1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* digits * 10^exponent, if there are at most EXACT_DIGITS significant ones. */
struct decimal {
    uint64_t digits;
    int significant, exponent;
};

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static const char *scan_digits(const char *text, struct decimal *decimal) {
    uint64_t digits = decimal->digits;
    while (decimal->significant == 0 && *text == '0')
        text++;
    const char *first = text;
    for (; is_digit(*text); text++)
        digits = digits * 10 + (uint64_t)(*text - '0');
    decimal->digits = digits;
    decimal->significant += (int)(text - first);
    return text;
}

static bool scan_decimal(const char *text, char mark, struct decimal *decimal) {
    const char *at = scan_digits(text, decimal);
    bool has_digits = at > text;
    if (*at == mark) {
        const char *fraction = at + 1;
        at = scan_digits(fraction, decimal);
        decimal->exponent = -(int)(at - fraction);
        has_digits =
            at > fraction || (has_digits && mark == '.'); /* "1," is a number and a comma */
    }
    if (*at == '\0' || !has_digits)
        return has_digits;
    if (!strchr("eEdD", *at++))
        return false;
    const bool negative = *at == '-';
    at += negative || *at == '+';
    const char *first = at;
    int exponent = 0;
    for (; is_digit(*at); at++)
        exponent = min_int(exponent * 10 + (*at - '0'), HUGE_EXPONENT);
    decimal->exponent += negative ? -exponent : exponent;
    return at > first && *at == '\0';
}

/* digits / 10^power as (digits * 2^shift / 5^power) / 2^(shift + power). The quotient has at least
 * 63 bits, and its lowest records any remainder, so the conversion to double is the only rounding.
 */
static bool divide_exactly(uint64_t digits, int power, double *number) {
#ifdef __SIZEOF_INT128__
    __extension__ typedef unsigned __int128 uint128;
    const int largest_power = 27; /* of five, in 63 bits */
    if (power > largest_power)
        return false;
    uint64_t divisor = 1;
    for (uint64_t square = 5, left = (uint64_t)power; left; left >>= 1, square *= square)
        divisor *= left & 1 ? square : 1;
    const int shift = 63 + __builtin_clzll(digits) - __builtin_clzll(divisor);
    const uint128 dividend = (uint128)digits << shift;
    const uint64_t quotient = (uint64_t)(dividend / divisor);
    const bool inexact = (uint128)quotient * divisor != dividend;
    const uint64_t scale_bits = (uint64_t)(DBL_MAX_EXP - 1 - shift - power) << (DBL_MANT_DIG - 1);
    double scale = 0;
    memcpy(&scale, &scale_bits, sizeof scale);
    *number = (double)(quotient | inexact) * scale;
    return true;
#else
    (void)digits, (void)power, (void)number;
    return false;
#endif
}

/* W. Clinger, "How to read floating point numbers accurately" (1990): one operation on two exact
 * operands is rounded correctly. */
static bool convert_quickly(struct decimal decimal, double *number) {
    if (decimal.significant > EXACT_DIGITS || FLT_EVAL_METHOD != 0)
        return false;
    if (decimal.digits >> DBL_MANT_DIG == 0 && abs(decimal.exponent) <= EXACT_POWER) {
        const double digits = (double)decimal.digits, power = POWERS_OF_TEN[abs(decimal.exponent)];
        *number = decimal.exponent < 0 ? digits / power : digits * power;
        return true;
    }
    return decimal.digits > 0 && decimal.exponent <= 0 &&
           divide_exactly(decimal.digits, -decimal.exponent, number);
}

static bool convert_slowly(const char *text, double *number) {
    char plain[LONGEST_NUMBER];
    const size_t length = strlen(text);
    if (length >= sizeof plain)
        return false;
    memcpy(plain, text, length + 1);
    for (char *c = plain; *c; c++) {
        if (*c == ',')
            *c = '.';
        else if (*c == 'd' || *c == 'D')
            *c = 'e';
    }
    *number = strtod(plain, NULL);
    return true;
}

bool number_parse(const char *text, char mark, double *number) {
    const bool negative = *text == '-';
    text += negative || *text == '+';
    struct decimal decimal = {0};
    if (scan_decimal(text, mark, &decimal)) {
        if (!convert_quickly(decimal, number) && !convert_slowly(text, number))
            return false;
    } else if (strcasecmp(text, "nan") == 0 || strcmp(text, "nan(ind)") == 0 ||
               (*text == '*' && text[strspn(text, "*")] == '\0') /* Fortran's overflow */) {
        *number = NAN;
    } else if (strcasecmp(text, "inf") == 0 || strcasecmp(text, "infinity") == 0) {
        *number = INFINITY;
    } else {
        return false;
    }
    *number = negative ? -*number : *number;
    return true;
}

static size_t prefix_length(const char *text, const char *const *prefixes, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (text_starts_with(text, prefixes[i]))
            return strlen(prefixes[i]);
    return 0;
}

bool number_parse_formatted(const char *text, char mark, double *number) {
    static const char *const minuses[] = {"\u2212", "\u2013"};
    const char *const gaps[] = {mark == '.' ? "," : ".", " ", "'", "\u2019", "\u00a0", "\u202f"};
    char plain[LONGEST_NUMBER];
    size_t length = 0, run = 0;
    bool may_group = true;
    while (*text && length + 1 < sizeof plain) {
        const size_t minus = prefix_length(text, minuses, COUNT_OF(minuses));
        const size_t gap = prefix_length(text, gaps, COUNT_OF(gaps));
        if (minus) {
            plain[length++] = '-';
            text += minus;
        } else if (gap) {
            text += gap;
            if (!may_group || run < 1 || run > 3 || strspn(text, "0123456789") != 3)
                return false;
            run = 0;
        } else {
            const bool leads = length == 0 || !is_digit(plain[length - 1]);
            may_group &= is_digit(*text) ? !(leads && *text == '0') : length == 0 && *text != mark;
            run += is_digit(*text);
            plain[length++] = *text++;
        }
    }
    plain[length] = '\0';
    return *text == '\0' && number_parse(plain, mark, number);
}

bool is_number(const char *text) {
    double number = 0;
    return number_parse(text, '.', &number) || number_parse_formatted(text, '.', &number) ||
           number_parse_formatted(text, ',', &number);
}

bool count_parse(const char *text, uint64_t *count) {
    struct decimal decimal = {0};
    const char *end = scan_digits(text, &decimal);
    *count = decimal.significant > EXACT_DIGITS ? UINT64_MAX : decimal.digits;
    return end > text && *end == '\0';
}
