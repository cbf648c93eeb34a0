/* Memory that is freed all at once, and the check that a size fits this machine. */
#ifndef KINETTY_BASE_MEMORY_H
#define KINETTY_BASE_MEMORY_H

#include "kinetty/base/error.h"

/* Start from {0}. An arena belongs to one thread at a time. */
struct arena {
    struct arena_block *blocks;
    struct arena_cleanup *cleanups;
    char *spare; /* what arena_pack has left of its last block */
    size_t spare_size;
    bool failed; /* stays set, so that many allocations need one check */
};

/* Zeroed, aligned to 64 bytes and followed by 64 spare ones, so that a vector load at the last
 * element is safe. NULL when memory runs out. */
void *arena_allocate(struct arena *arena, size_t count, size_t size);
#define ARENA_NEW(arena, type, count) ((type *)arena_allocate(arena, count, sizeof(type)))

/* For many small things: zeroed, and aligned for any plain type but not for vectors. */
void *arena_pack(struct arena *arena, size_t size);
const char *arena_text(struct arena *arena, const char *text);

/* False, with an error, if any allocation has failed. */
bool arena_check(const struct arena *arena, struct error *error);

/* Has arena_free call `release` first, for an object in the arena that owns other memory. */
void arena_add_cleanup(struct arena *arena, void (*release)(void *object), void *object);

void arena_free(struct arena *arena);

/* An arena that is emptied every frame and keeps its memory, so a steady frame allocates nothing.
 * Start from {0}. */
struct scratch {
    struct arena arena;
    char *memory;
    size_t capacity, used;
};

/* Aligned and padded like arena_allocate, but NOT zeroed. NULL when memory runs out. */
void *scratch_allocate(struct scratch *scratch, size_t count, size_t size);
#define SCRATCH_NEW(scratch, type, count) ((type *)scratch_allocate(scratch, count, sizeof(type)))

void scratch_reset(struct scratch *scratch);
void scratch_free(struct scratch *scratch);

/* Call before allocating. Fails with "WHAT needs 12 GB of memory, but only 8 GB ...". */
bool memory_require(double bytes, struct error *error, const char *what_format, ...)
    PRINTF_LIKE(3, 4);

#endif
