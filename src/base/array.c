#include "kinetty/base/array.h"

#include <assert.h>

enum { MIN_CAPACITY = 16 };

void *array_grow(void *items, size_t *capacity, size_t wanted, size_t item_size) {
    assert(item_size > 0 && (items || *capacity == 0));
    if (wanted <= *capacity || wanted > SIZE_MAX / 4 / item_size)
        return items;
    const size_t grown = max_size(wanted, max_size(2 * *capacity, MIN_CAPACITY));
    void *moved = realloc(items, grown * item_size);
    if (!moved)
        return items;
    *capacity = grown;
    return moved;
}
