/* The runs that the simulation thread holds: the present one, and those that were put aside. */
#ifndef KINETTY_SIM_RUN_CACHE_H
#define KINETTY_SIM_RUN_CACHE_H

#include "kinetty/sim/runner.h"
#include "kinetty/sim/trace.h"

struct cached_run {
    struct cached_run *next; /* used less recently */
    size_t entry;
    uint64_t number;
    bool keeps_checkpoint;
    struct run *run;
    struct timeline timeline;
    struct trace trace;
    struct error failure; /* ERROR_NONE while it can go on */
};

/* Start from {0}. */
struct run_cache {
    struct cached_run *first;
};

/* Moves the run of that number to the front, and drops the newer ones of its entry. NULL if it is
 * not there. */
struct cached_run *run_cache_find(struct run_cache *cache, const struct run_start *start);

/* Drops the entry's runs but for the newest, and those that memory has no room for. */
void run_cache_make_room(struct run_cache *cache, size_t entry);

/* At the front. It owns the run, even if it fails and returns NULL. */
struct cached_run *run_cache_add(struct run_cache *cache, const struct run_start *start,
                                 struct run *run, size_t rewind_bytes, bool saves_state);

/* The trace of the run that this one replaced, or NULL. */
const struct trace *run_cache_previous_trace(const struct cached_run *cached);

/* Building it again would not give it back. */
bool cached_run_is_irreplaceable(const struct cached_run *cached);

void run_cache_drop(struct run_cache *cache, struct cached_run *cached);
void run_cache_free(struct run_cache *cache);

/* Of the runs of its entry, itself included. */
uint64_t run_cache_oldest_number(const struct cached_run *cached);

#endif
