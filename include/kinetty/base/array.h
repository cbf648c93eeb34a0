/* A growable array of any type:
 *
 *     ARRAY(struct link) links = {0};
 *     if (!ARRAY_PUSH(&links, (struct link){a, b})) ... out of memory
 *     links.items[links.count - 1] ...
 *     ARRAY_FREE(&links);
 *
 * Setting `count` to 0 empties it and keeps its memory. Growing moves the items. The macros
 * evaluate their arguments more than once, except for the pushed value. */
#ifndef KINETTY_BASE_ARRAY_H
#define KINETTY_BASE_ARRAY_H

#include "kinetty/base/common.h"

#include <stdlib.h>

/* Give it a typedef to pass it to functions. */
#define ARRAY(type)             \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

/* Makes room for `wanted` items in all. False, with the array unchanged, if memory runs out. */
// NOLINTBEGIN(bugprone-sizeof-expression): the items may be pointers
#define ARRAY_RESERVE(array, wanted)                                                     \
    ((array)->items =                                                                    \
         array_grow((array)->items, &(array)->capacity, wanted, sizeof *(array)->items), \
     (array)->capacity >= (wanted))
// NOLINTEND(bugprone-sizeof-expression)

#define ARRAY_PUSH(array, ...)                   \
    (ARRAY_RESERVE(array, (array)->count + 1) && \
     ((array)->items[(array)->count] = (__VA_ARGS__), (array)->count++, true))

#define ARRAY_FREE(array) \
    (free((array)->items), (array)->items = NULL, (void)((array)->count = (array)->capacity = 0))

/* For the macros: returns the items, with at least doubled capacity if they had to grow. */
void *array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size);

#endif
