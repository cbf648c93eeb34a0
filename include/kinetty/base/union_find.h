/* Disjoint sets of the numbers below a count. They begin with parent[i] = i, and the root of a set
 * is its least member. */
#ifndef KINETTY_BASE_UNION_FIND_H
#define KINETTY_BASE_UNION_FIND_H

#include <stdint.h>

static inline uint32_t union_find_root(uint32_t *parent, uint32_t item) {
    while (parent[item] != item)
        item = parent[item] = parent[parent[item]];
    return item;
}

static inline void union_find_join(uint32_t *parent, uint32_t a, uint32_t b) {
    a = union_find_root(parent, a), b = union_find_root(parent, b);
    parent[a > b ? a : b] = a > b ? b : a;
}

#endif
