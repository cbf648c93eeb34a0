#include "kinetty/base/memory.h"

#include "kinetty/base/machine.h"
#include "kinetty/base/text.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 64, PACKED_BLOCK_SIZE = 16384 };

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

void *arena_pack(struct arena *arena, size_t size) {
    size = round_up(size, sizeof(double));
    if (size > arena->spare_size || !arena->spare) {
        const size_t block_size = max_size(size, PACKED_BLOCK_SIZE);
        char *block = arena_allocate(arena, block_size, 1);
        if (!block)
            return NULL;
        arena->spare = block;
        arena->spare_size = block_size;
    }
    arena->spare += size;
    arena->spare_size -= size;
    return arena->spare - size;
}

const char *arena_text(struct arena *arena, const char *text) {
    const size_t size = strlen(text) + 1;
    char *copy = arena_pack(arena, size);
    return copy ? memcpy(copy, text, size) : NULL;
}

bool arena_check(const struct arena *arena, struct error *error) {
    return !arena->failed || error_fail(error, "out of memory; choose a smaller size");
}

struct arena_cleanup {
    struct arena_cleanup *next;
    void (*release)(void *object);
    void *object;
};

void arena_add_cleanup(struct arena *arena, void (*release)(void *object), void *object) {
    assert(release);
    struct arena_cleanup *cleanup = ARENA_NEW(arena, struct arena_cleanup, 1);
    if (!cleanup)
        return;
    *cleanup = (struct arena_cleanup){arena->cleanups, release, object};
    arena->cleanups = cleanup;
}

void arena_free(struct arena *arena) {
    for (; arena->cleanups; arena->cleanups = arena->cleanups->next)
        arena->cleanups->release(arena->cleanups->object);
    while (arena->blocks) {
        struct arena_block *block = arena->blocks;
        arena->blocks = block->next;
        free(block);
    }
    *arena = (struct arena){0};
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
