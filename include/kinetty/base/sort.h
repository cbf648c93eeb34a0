/* A stable radix sort, for the painter's order and for space-filling curves. */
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

#endif
