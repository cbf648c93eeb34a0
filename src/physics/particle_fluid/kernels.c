#include "kernels.h"

void bit_table_fill(struct bit_table *table) {
    *table = (struct bit_table){0};
    for (size_t pattern = 0; pattern < COUNT_OF(table->count); pattern++)
        for (int32_t bit = 0; bit < SIMD_MAX_LANES; bit++)
            if (pattern >> bit & 1)
                table->set[pattern][table->count[pattern]++] = bit;
}
