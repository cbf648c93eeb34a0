#include "kinetty/base/memory.h"

#include "kinetty/base/machine.h"
#include "kinetty/base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { ALIGNMENT = 64 };

struct arena_block {
    struct arena_block *next;
};

static bool overflows(size_t count, size_t size) {
    return size != 0 && count > SIZE_MAX / 4 / size;
}

void *arena_allocate(struct arena *arena, size_t count, size_t size) {
    /* calloc, because it leaves pages untouched until they are used. */
    const size_t overhead = sizeof(struct arena_block) + 2 * (size_t)ALIGNMENT;
    struct arena_block *block = overflows(count, size) ? NULL : calloc(1, count * size + overhead);
    if (!block) {
        arena->failed = true;
        return NULL;
    }
    block->next = arena->blocks;
    arena->blocks = block;
    char *start = (char *)(block + 1);
    return start + (-(uintptr_t)start & (ALIGNMENT - 1));
}

bool arena_check(const struct arena *arena, struct error *error) {
    return !arena->failed || error_fail(error, "out of memory; choose a smaller size");
}

void arena_free(struct arena *arena) {
    while (arena->blocks) {
        struct arena_block *block = arena->blocks;
        arena->blocks = block->next;
        free(block);
    }
    arena->failed = false;
}

void *scratch_allocate(struct scratch *scratch, size_t count, size_t size) {
    if (overflows(count, size))
        return NULL;
    const size_t start = scratch->used;
    scratch->used += round_up(count * size, ALIGNMENT) + ALIGNMENT;
    if (scratch->used <= scratch->capacity)
        return scratch->memory + start;
    return arena_allocate(&scratch->arena, count, size);
}

void scratch_reset(struct scratch *scratch) {
    if (scratch->used > scratch->capacity) {
        const size_t capacity = scratch->used + scratch->used / 4;
        arena_free(&scratch->arena);
        scratch->memory = arena_allocate(&scratch->arena, capacity, 1);
        scratch->capacity = scratch->memory ? capacity : 0;
    }
    scratch->used = 0;
}

void scratch_free(struct scratch *scratch) {
    arena_free(&scratch->arena);
    *scratch = (struct scratch){0};
}

bool memory_require(double bytes, struct error *error, const char *what_format, ...) {
    const double available = machine_memory_bytes();
    if (bytes <= available)
        return true;
    char what[MESSAGE_SIZE / 2], needed[NUMBER_TEXT_SIZE], limit[NUMBER_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, what_format);
    vsnprintf(what, sizeof what, what_format, arguments);
    va_end(arguments);
    text_from_bytes(bytes, needed);
    text_from_bytes(available, limit);
    return error_fail(error,
                      "%s would need %s of memory, but only %s is available; choose a smaller size",
                      what, needed, limit);
}
