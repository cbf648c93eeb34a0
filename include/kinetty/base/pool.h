/* The worker pool. A loop is cut into chunks whose bounds depend on `count` and `grain` alone, and
 * partial results are combined in chunk order, so the number of threads never changes a result.
 * One thread at a time hands out work, and takes part in it. Loops do not nest. */
#ifndef KINETTY_BASE_POOL_H
#define KINETTY_BASE_POOL_H

#include "kinetty/base/error.h"

#include <pthread.h>

enum { POOL_MAX_THREADS = 256, POOL_MAX_CHUNKS = 1024, POOL_MAX_SUMS = 16 };

struct pool;

struct pool_chunk {
    size_t begin, end; /* begin is a multiple of the grain */
    size_t index;      /* below POOL_MAX_CHUNKS: a long loop gets chunks of several grains */
    int thread;        /* below pool_threads(); for scratch space only, as it varies by run */
};

typedef void pool_task(void *context, struct pool_chunk chunk);
typedef void pool_sum_task(void *context, struct pool_chunk chunk, double *sums);
typedef double pool_max_task(void *context, struct pool_chunk chunk);

/* The cores that we may use, but at most four: people run this on shared login nodes. */
int pool_default_threads(void);

struct pool *pool_create(int threads, struct error *error);
void pool_destroy(struct pool *pool);
int pool_threads(const struct pool *pool);

/* A chunk should take 10 microseconds or more. A loop of one chunk wakes nobody. */
void pool_for(struct pool *pool, size_t count, size_t grain, pool_task *task, void *context);

/* The task adds into `sums`, which start at zero; `totals` gets `sum_count` results. */
void pool_sum(struct pool *pool, size_t count, size_t grain, pool_sum_task *task, void *context,
              double *totals, size_t sum_count);

/* The largest value that a task returns; -infinity for an empty loop. */
double pool_max(struct pool *pool, size_t count, size_t grain, pool_max_task *task, void *context);

/* Any thread may ask that the current work be abandoned. Loops still visit every chunk, so that
 * indices stay valid: a task or a step that can take long polls pool_canceled and returns. Its
 * results are then thrown away. */
void pool_set_canceled(struct pool *pool, bool canceled);
bool pool_canceled(const struct pool *pool);

/* pthread_create with every asynchronous signal blocked, so that the main thread gets them. */
bool pool_spawn_thread(pthread_t *thread, void *(*run)(void *), void *argument,
                       struct error *error);

#endif
