#include "run_cache.h"

#include "kinetty/base/machine.h"

enum { MAX_PLAIN_RUNS = 12 };

static const double MEMORY_SHARE = 1.0 / 16; /* for the states of runs that can be rebuilt */

static void unlink_run(struct run_cache *cache, const struct cached_run *cached) {
    struct cached_run **link = &cache->first;
    while (*link != cached)
        link = &(*link)->next;
    *link = cached->next;
}

void run_cache_drop(struct run_cache *cache, struct cached_run *cached) {
    unlink_run(cache, cached);
    timeline_free(&cached->timeline);
    trace_free(&cached->trace);
    run_destroy(cached->run);
    free(cached);
}

void run_cache_free(struct run_cache *cache) {
    while (cache->first)
        run_cache_drop(cache, cache->first);
}

struct cached_run *run_cache_find(struct run_cache *cache, const struct run_start *start) {
    struct cached_run *found = NULL;
    for (struct cached_run *at = cache->first, *next; at; at = next) {
        next = at->next;
        if (at->entry == start->entry && at->number > start->number)
            run_cache_drop(cache, at);
        else if (at->number == start->number && at->run)
            found = at;
    }
    if (found) {
        unlink_run(cache, found);
        found->next = cache->first;
        cache->first = found;
    }
    return found;
}

bool cached_run_is_irreplaceable(const struct cached_run *cached) {
    return cached->keeps_checkpoint || cached->timeline.applied > 0 ||
           cached->run->context.input.count > 0;
}

void run_cache_make_room(struct run_cache *cache, size_t entry) {
    double room = MEMORY_SHARE * machine_memory_bytes();
    size_t plain = 0, of_entry = 0;
    for (struct cached_run *at = cache->first, *next; at; at = next) {
        next = at->next;
        const bool replaced = at->entry == entry;
        if (at->run && cached_run_is_irreplaceable(at) && !replaced)
            continue;
        room -= (double)at->timeline.state_size;
        if (replaced ? of_entry++ > 0 : room < 0 || ++plain > MAX_PLAIN_RUNS) {
            run_cache_drop(cache, at);
        } else if (room < 0) { /* its trace is still wanted */
            timeline_free(&at->timeline);
            run_destroy(at->run);
            at->run = NULL;
        }
    }
}

struct cached_run *run_cache_add(struct run_cache *cache, const struct run_start *start,
                                 struct run *run, size_t rewind_bytes, bool saves_state) {
    struct cached_run *cached = malloc(sizeof *cached);
    if (!cached) {
        run_destroy(run);
        return NULL;
    }
    *cached = (struct cached_run){cache->first,  start->entry,
                                  start->number, start->keeps_checkpoint,
                                  run,           timeline_make(rewind_bytes, saves_state),
                                  trace_make(0)};
    run->number = start->number;
    for (size_t i = 0; i < min_size(run->scene->metric_count, TRACE_UNASKED_METRICS); i++)
        trace_follow(&cached->trace, run->scene, i);
    cache->first = cached;
    return cached;
}

const struct trace *run_cache_previous_trace(const struct cached_run *cached) {
    for (const struct cached_run *at = cached->next; at; at = at->next)
        if (at->entry == cached->entry)
            return &at->trace;
    return NULL;
}

uint64_t run_cache_oldest_number(const struct cached_run *cached) {
    uint64_t oldest = cached->number;
    for (const struct cached_run *at = cached->next; at; at = at->next)
        if (at->entry == cached->entry && at->number < oldest)
            oldest = at->number;
    return oldest;
}
