/* Putting things in order: a stable radix sort, ranks and permutations. */
#ifndef KINETTY_BASE_SORT_H
#define KINETTY_BASE_SORT_H

#include "kinetty/base/common.h"

struct sort_item {
    uint32_t key, index;
};

/* A key that orders as the number does. */
uint32_t sort_key_of_float(float number);

/* By rising key. `spare` is as long as `items`. */
void sort_items(struct sort_item *items, struct sort_item *spare, size_t count);

/* The value that would stand at `rank` if they were sorted. Reorders them. */
float sort_select(float *values, size_t count, size_t rank);
double sort_select_number(double *values, size_t count, size_t rank);

void sort_numbers(double *values, size_t count);

/* The value below which this share of some sorted ones lies. */
double sort_quantile(const double *sorted, size_t count, double share);

/* Fills in the slot that holds each id. False unless the ids are the numbers below the count, each
 * once. */
bool sort_invert(const uint32_t *ids, size_t count, uint32_t *slot_of_id);

#endif
