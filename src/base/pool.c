#include "kinetty/base/pool.h"

#include "kinetty/base/clock.h"
#include "kinetty/base/machine.h"
#include "kinetty/base/simd_choice.h"

#include <assert.h>
#include <math.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEFAULT_THREADS = 4, TICKET_BITS = 16, TICKET_MASK = (1 << TICKET_BITS) - 1 };

/* Long enough to bridge the serial code between two loops of one step. */
static const double SPIN_SECONDS = 100e-6;

struct pool_job {
    pool_task *task;
    void *context;
    size_t count, chunk_size;
};

struct worker {
    struct pool *pool;
    pthread_t thread;
    int number;
};

struct pool {
    struct pool_job job; /* read only by a thread that holds one of its tickets */
    /* The chunks not yet taken, as first << TICKET_BITS | end. The caller takes from the front and
     * the workers from the back, so each tends to meet the same data in loop after loop. */
    atomic_uint tickets;
    atomic_uint unfinished;
    atomic_int sleeping_workers, sleeping_callers;
    atomic_bool canceled, closing;
    pthread_mutex_t lock;
    pthread_cond_t work_posted, work_finished;
    int threads;
    int cores; /* no more threads than this are kept awake: they would only take turns */
    struct worker workers[POOL_MAX_THREADS];
    double partial[POOL_MAX_CHUNKS][POOL_MAX_SUMS];
};

static void run_chunk(const struct pool_job *job, size_t index, int thread) {
    const size_t begin = index * job->chunk_size;
    const size_t end = min_size(begin + job->chunk_size, job->count);
    job->task(job->context, (struct pool_chunk){begin, end, index, thread});
}

static bool tickets_left(unsigned tickets) {
    return tickets >> TICKET_BITS < (tickets & TICKET_MASK);
}

static bool take_ticket(struct pool *pool, bool from_front, size_t *index) {
    unsigned tickets = atomic_load(&pool->tickets);
    while (tickets_left(tickets)) {
        const unsigned rest = from_front ? tickets + (1U << TICKET_BITS) : tickets - 1;
        if (atomic_compare_exchange_weak(&pool->tickets, &tickets, rest)) {
            *index = from_front ? tickets >> TICKET_BITS : rest & TICKET_MASK;
            return true;
        }
    }
    return false;
}

static void wake(struct pool *pool, pthread_cond_t *condition, int count) {
    pthread_mutex_lock(&pool->lock);
    for (int i = 0; i < count; i++)
        pthread_cond_signal(condition);
    pthread_mutex_unlock(&pool->lock);
}

static void work(struct pool *pool, int thread) {
    unsigned done = 0;
    for (size_t index = 0; take_ticket(pool, thread == 0, &index); done++)
        run_chunk(&pool->job, index, thread);
    if (done > 0 && atomic_fetch_sub(&pool->unfinished, done) == done &&
        atomic_load(&pool->sleeping_callers) > 0)
        wake(pool, &pool->work_finished, 1);
}

static bool worker_is_wanted(const struct pool *pool) {
    return tickets_left(atomic_load(&pool->tickets)) || atomic_load(&pool->closing);
}

static bool job_is_finished(const struct pool *pool) {
    return atomic_load(&pool->unfinished) == 0;
}

/* Spins briefly, giving way to whoever else wants the core, and then sleeps. */
static void wait_until(struct pool *pool, bool (*ready)(const struct pool *),
                       pthread_cond_t *condition, atomic_int *sleepers) {
    enum { LOOKS_PER_YIELD = 2000 };
    const double give_up = clock_now() + SPIN_SECONDS;
    do {
        for (int look = 0; look < LOOKS_PER_YIELD; look++)
            if (ready(pool))
                return;
        sched_yield();
    } while (clock_now() < give_up);
    pthread_mutex_lock(&pool->lock);
    atomic_fetch_add(sleepers, 1);
    while (!ready(pool))
        pthread_cond_wait(condition, &pool->lock);
    atomic_fetch_sub(sleepers, 1);
    pthread_mutex_unlock(&pool->lock);
}

static void *worker_main(void *argument) {
    const struct worker *worker = argument;
    struct pool *pool = worker->pool;
    simd_flush_denormals();
    while (!atomic_load(&pool->closing)) {
        work(pool, worker->number);
        wait_until(pool, worker_is_wanted, &pool->work_posted, &pool->sleeping_workers);
    }
    return NULL;
}

static size_t run_job(struct pool *pool, size_t count, size_t grain, pool_task *task,
                      void *context) {
    assert(grain > 0);
    const size_t least_size = (count + POOL_MAX_CHUNKS - 1) / POOL_MAX_CHUNKS;
    const struct pool_job job = {task, context, count, round_up(max_size(least_size, 1), grain)};
    const size_t chunks = (count + job.chunk_size - 1) / job.chunk_size;
    simd_flush_denormals(); /* the caller must round as the workers do */
    if (pool->threads == 1 || chunks <= 1) {
        for (size_t index = 0; index < chunks; index++)
            run_chunk(&job, index, 0);
        return chunks;
    }
    assert(job_is_finished(pool));
    pool->job = job;
    atomic_store(&pool->unfinished, (unsigned)chunks);
    atomic_store(&pool->tickets, (unsigned)chunks);
    const int asleep = atomic_load(&pool->sleeping_workers);
    const int lacking = min_int(pool->cores, (int)chunks) - (pool->threads - asleep);
    if (asleep > 0 && lacking > 0)
        wake(pool, &pool->work_posted, min_int(lacking, asleep));
    work(pool, 0);
    if (!job_is_finished(pool))
        wait_until(pool, job_is_finished, &pool->work_finished, &pool->sleeping_callers);
    return chunks;
}

void pool_for(struct pool *pool, size_t count, size_t grain, pool_task *task, void *context) {
    run_job(pool, count, grain, task, context);
}

struct reduction {
    struct pool *pool;
    pool_sum_task *sum;
    pool_max_task *max;
    void *context;
};

static void sum_chunk(void *context, struct pool_chunk chunk) {
    const struct reduction *reduction = context;
    double sums[POOL_MAX_SUMS] = {0};
    reduction->sum(reduction->context, chunk, sums);
    memcpy(reduction->pool->partial[chunk.index], sums, sizeof sums);
}

void pool_sum(struct pool *pool, size_t count, size_t grain, pool_sum_task *task, void *context,
              double *totals, size_t sum_count) {
    assert(sum_count <= POOL_MAX_SUMS);
    struct reduction reduction = {.pool = pool, .sum = task, .context = context};
    const size_t chunks = run_job(pool, count, grain, sum_chunk, &reduction);
    for (size_t sum = 0; sum < sum_count; sum++) {
        totals[sum] = 0;
        for (size_t chunk = 0; chunk < chunks; chunk++)
            totals[sum] += pool->partial[chunk][sum];
    }
}

static void max_chunk(void *context, struct pool_chunk chunk) {
    const struct reduction *reduction = context;
    reduction->pool->partial[chunk.index][0] = reduction->max(reduction->context, chunk);
}

double pool_max(struct pool *pool, size_t count, size_t grain, pool_max_task *task, void *context) {
    struct reduction reduction = {.pool = pool, .max = task, .context = context};
    const size_t chunks = run_job(pool, count, grain, max_chunk, &reduction);
    double largest = -INFINITY;
    for (size_t chunk = 0; chunk < chunks; chunk++)
        largest = fmax(largest, pool->partial[chunk][0]);
    return largest;
}

int pool_default_threads(void) {
    return min_int(machine_cores(), MAX_DEFAULT_THREADS);
}

bool pool_spawn_thread(pthread_t *thread, void *(*run)(void *), void *argument,
                       struct error *error) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    sigset_t blocked, before;
    sigfillset(&blocked);
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        sigdelset(&blocked, faults[i]);
    enum { STACK_BYTES = 8 << 20 }; /* glibc's usual size; musl gives 128 kB and macOS 512 */
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    const int failure = pthread_create(thread, &attributes, run, argument);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return failure == 0 ||
           error_fail(error, "cannot start a thread: %s; try fewer --threads", strerror(failure));
}

struct pool *pool_create(int threads, struct error *error) {
    assert(threads >= 1 && threads <= POOL_MAX_THREADS);
    struct pool *pool = calloc(1, sizeof *pool);
    if (!pool) {
        error_set(error, ERROR_FAILURE, "out of memory for the worker pool");
        return NULL;
    }
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->work_posted, NULL);
    pthread_cond_init(&pool->work_finished, NULL);
    pool->cores = machine_cores();
    for (pool->threads = 1; pool->threads < threads; pool->threads++) {
        struct worker *worker = &pool->workers[pool->threads];
        *worker = (struct worker){.pool = pool, .number = pool->threads};
        if (!pool_spawn_thread(&worker->thread, worker_main, worker, error)) {
            pool_destroy(pool);
            return NULL;
        }
    }
    return pool;
}

void pool_destroy(struct pool *pool) {
    if (!pool)
        return;
    atomic_store(&pool->closing, true);
    wake(pool, &pool->work_posted, pool->threads);
    for (int i = 1; i < pool->threads; i++)
        pthread_join(pool->workers[i].thread, NULL);
    pthread_cond_destroy(&pool->work_posted);
    pthread_cond_destroy(&pool->work_finished);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

int pool_threads(const struct pool *pool) {
    return pool->threads;
}

void pool_set_canceled(struct pool *pool, bool canceled) {
    atomic_store(&pool->canceled, canceled);
}

bool pool_canceled(const struct pool *pool) {
    return atomic_load_explicit(&pool->canceled, memory_order_relaxed);
}
