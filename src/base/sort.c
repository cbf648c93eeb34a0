#include "kinetty/base/sort.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DIGIT_BITS = 8, DIGIT_VALUES = 1 << DIGIT_BITS, DIGITS = 32 / DIGIT_BITS };

uint32_t sort_key_of_float(float number) {
    const uint32_t sign = 0x80000000U;
    uint32_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return bits & sign ? ~bits : bits | sign;
}

static unsigned digit_of(uint32_t key, int digit) {
    return (key >> (digit * DIGIT_BITS)) % DIGIT_VALUES;
}

void sort_items(struct sort_item *items, struct sort_item *spare, size_t count) {
    uint32_t starts[DIGITS][DIGIT_VALUES] = {{0}};
    for (size_t i = 0; i < count; i++)
        for (int digit = 0; digit < DIGITS; digit++)
            starts[digit][digit_of(items[i].key, digit)]++;
    /* An even number of passes, so the result ends up where it began. */
    for (int digit = 0; digit < DIGITS; digit++) {
        const struct sort_item *from = digit % 2 ? spare : items;
        struct sort_item *to = digit % 2 ? items : spare;
        uint32_t total = 0;
        for (int value = 0; value < DIGIT_VALUES; value++) {
            const uint32_t here = starts[digit][value];
            starts[digit][value] = total;
            total += here;
        }
        for (size_t i = 0; i < count; i++)
            to[starts[digit][digit_of(from[i].key, digit)]++] = from[i];
    }
}

/* Hoare's selection (1961). */
// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in them
#define DEFINE_SELECT(name, type)                                           \
    type name(type *values, size_t count, size_t rank) {                    \
        assert(rank < count);                                               \
        const ptrdiff_t wanted = (ptrdiff_t)rank;                           \
        for (ptrdiff_t low = 0, high = (ptrdiff_t)count - 1; low < high;) { \
            const type pivot = values[wanted];                              \
            ptrdiff_t i = low, j = high;                                    \
            while (i <= j) {                                                \
                while (values[i] < pivot)                                   \
                    i++;                                                    \
                while (pivot < values[j])                                   \
                    j--;                                                    \
                if (i <= j) {                                               \
                    const type swapped = values[i];                         \
                    values[i++] = values[j];                                \
                    values[j--] = swapped;                                  \
                }                                                           \
            }                                                               \
            low = j < wanted ? i : low;                                     \
            high = wanted < i ? j : high;                                   \
        }                                                                   \
        return values[rank];                                                \
    }
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_SELECT(sort_select, float)
DEFINE_SELECT(sort_select_number, double)

static int compare_numbers(const void *a, const void *b) {
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

void sort_numbers(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare_numbers);
}

double sort_quantile(const double *sorted, size_t count, double share) {
    return sorted[lround(share * (double)(count - 1))];
}

bool sort_invert(const uint32_t *ids, size_t count, uint32_t *slot_of_id) {
    memset(slot_of_id, 0xff, count * sizeof *slot_of_id);
    for (size_t slot = 0; slot < count; slot++) {
        if (ids[slot] >= count || slot_of_id[ids[slot]] != UINT32_MAX)
            return false;
        slot_of_id[ids[slot]] = (uint32_t)slot;
    }
    return true;
}
