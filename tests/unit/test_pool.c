/* The worker pool. Tasks use plain memory wherever the pool promises order, so that the thread
 * sanitizer checks that promise. Only the calling thread may assert. */
#include "kinetty/base/clock.h"
#include "kinetty/base/machine.h"
#include "kinetty/base/pool.h"
#include "kinetty/base/random.h"
#include "support/check.h"

#include <float.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>

enum { MAX_ITEMS = 5000 };

static const int THREAD_COUNTS[] = {1, 2, 3, 7};
static const double LONGER_THAN_A_SPIN = 0.003, PATIENCE = 20; /* seconds */

static struct pool *new_pool(int threads) {
    struct error error;
    struct pool *pool = pool_create(threads, &error);
    require_done(pool, &error);
    assert_int_equal(pool_threads(pool), threads);
    return pool;
}

struct record {
    int visits[MAX_ITEMS];
    struct pool_chunk chunks[POOL_MAX_CHUNKS];
};

static void record_chunk(void *context, struct pool_chunk chunk) {
    struct record *record = context;
    record->chunks[chunk.index] = chunk;
    for (size_t i = chunk.begin; i < chunk.end; i++)
        record->visits[i]++;
}

static void record_loop(struct pool *pool, size_t count, size_t grain, struct record *record) {
    memset(record, 0, sizeof *record);
    pool_for(pool, count, grain, record_chunk, record);
    for (size_t i = 0; i < MAX_ITEMS; i++)
        require(record->visits[i] == (i < count));
}

TEST(chunks_cover_a_loop_once_and_alike_for_any_number_of_threads) {
    static const size_t counts[] = {0, 1, 2, 63, 64, 65, 1024, 1025, MAX_ITEMS};
    static const size_t grains[] = {1, 3, 64, 2 * (size_t)MAX_ITEMS};
    static struct record alone, shared;
    struct pool *one = new_pool(1);
    for (size_t t = 0; t < COUNT_OF(THREAD_COUNTS); t++) {
        struct pool *pool = new_pool(THREAD_COUNTS[t]);
        for (size_t i = 0; i < COUNT_OF(counts) * COUNT_OF(grains); i++) {
            const size_t count = counts[i / COUNT_OF(grains)], grain = grains[i % COUNT_OF(grains)];
            record_loop(one, count, grain, &alone);
            record_loop(pool, count, grain, &shared);
            for (size_t index = 0, next = 0; next < count; index++) {
                const struct pool_chunk chunk = shared.chunks[index];
                require(chunk.begin == next && chunk.begin % grain == 0 && chunk.end > next);
                require(chunk.end == alone.chunks[index].end);
                require(chunk.thread >= 0 && chunk.thread < THREAD_COUNTS[t]);
                next = chunk.end;
            }
        }
        pool_destroy(pool);
    }
    pool_destroy(one);
}

/* Of such different sizes that any other order of adding them gives other bits. */
static double term(size_t i) {
    struct random random = random_stream(1, 0, i);
    const double size = exp(random_between(&random, -20, 20));
    return size * random_between(&random, -1, 1);
}

static void add_terms(void *context, struct pool_chunk chunk, double *sums) {
    (void)context;
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        sums[0] += term(i);
        sums[POOL_MAX_SUMS - 1] += (double)i;
    }
}

static double largest_below_zero(void *context, struct pool_chunk chunk) {
    const size_t *peak = context;
    return chunk.begin <= *peak && *peak < chunk.end ? -1 : -2;
}

TEST(sums_are_added_in_chunk_order_and_the_largest_is_found) {
    enum { COUNT = 3000, GRAIN = 10 };
    double expected = 0;
    for (size_t begin = 0; begin < COUNT; begin += GRAIN) {
        double sums[POOL_MAX_SUMS] = {0};
        add_terms(NULL, (struct pool_chunk){begin, begin + GRAIN}, sums);
        expected += sums[0];
    }
    for (size_t t = 0; t < COUNT_OF(THREAD_COUNTS); t++) {
        struct pool *pool = new_pool(THREAD_COUNTS[t]);
        double totals[POOL_MAX_SUMS];
        for (size_t peak = 0; peak < COUNT; peak += COUNT - 1) {
            pool_sum(pool, COUNT, GRAIN, add_terms, NULL, totals, POOL_MAX_SUMS);
            assert_near(totals[0], expected, 0);
            assert_near(totals[POOL_MAX_SUMS - 1], COUNT * (COUNT - 1.0) / 2, 0);
            assert_near(pool_max(pool, COUNT, GRAIN, largest_below_zero, &peak), -1, 0);
        }
        pool_sum(pool, 0, GRAIN, add_terms, NULL, totals, 1);
        assert_near(totals[0], 0, 0);
        assert_true(pool_max(pool, 0, GRAIN, largest_below_zero, NULL) == -INFINITY);
        pool_destroy(pool);
    }
}

enum { RELAY_LENGTH = 16 };

struct relay {
    const int *from;
    int *to;
};

static void hand_on(void *context, struct pool_chunk chunk) {
    const struct relay *relay = context;
    for (size_t i = chunk.begin; i < chunk.end; i++)
        relay->to[i] = relay->from[RELAY_LENGTH - 1 - i] + 1;
}

TEST(each_loop_sees_all_of_the_last_whether_workers_spin_or_sleep) {
    enum { ROUNDS = 2000 };
    struct pool *pool = new_pool(4);
    int values[2][RELAY_LENGTH] = {{0}};
    for (int round = 0; round < ROUNDS; round++) {
        if (round % 200 == 0)
            clock_sleep(LONGER_THAN_A_SPIN);
        struct relay relay = {values[round % 2], values[1 - round % 2]};
        pool_for(pool, RELAY_LENGTH, 1 + (size_t)round % 5, hand_on, &relay);
    }
    for (int i = 0; i < RELAY_LENGTH; i++)
        assert_int_equal(values[0][i], ROUNDS);
    pool_destroy(pool);
}

struct meeting {
    atomic_int arrived;
    struct guest {
        bool came, blocks_interrupts, blocks_faults, flushes_denormals;
    } guests[2];
};

/* Each of two chunks waits for the other. The worker then dawdles until the caller sleeps. */
static void meet(void *context, struct pool_chunk chunk) {
    struct meeting *meeting = context;
    atomic_fetch_add(&meeting->arrived, 1);
    const double give_up = clock_now() + PATIENCE;
    while (atomic_load(&meeting->arrived) < 2 && clock_now() < give_up)
        clock_sleep(1e-4);
    if (chunk.thread > 0)
        clock_sleep(LONGER_THAN_A_SPIN);
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    const volatile float smallest = FLT_MIN;
    const volatile float half = smallest / 2;
    meeting->guests[chunk.thread] = (struct guest){true, sigismember(&blocked, SIGINT) == 1,
                                                   sigismember(&blocked, SIGSEGV) == 1, half == 0};
}

TEST(a_sleeping_worker_wakes_takes_no_signals_and_rounds_as_the_caller_does) {
    if (machine_cores() < 2)
        skip(); /* the pool then leaves its workers asleep */
    struct pool *pool = new_pool(2);
    for (int round = 0; round < 5; round++) {
        struct meeting meeting = {0};
        clock_sleep(LONGER_THAN_A_SPIN);
        pool_for(pool, 2, 1, meet, &meeting);
        const struct guest caller = meeting.guests[0], worker = meeting.guests[1];
        assert_true(caller.came && worker.came);
        assert_true(worker.blocks_interrupts && !worker.blocks_faults && !caller.blocks_interrupts);
        assert_int_equal(worker.flushes_denormals, caller.flushes_denormals);
    }
    pool_destroy(pool);
}

static void *cancel_soon(void *pool) {
    clock_sleep(LONGER_THAN_A_SPIN);
    pool_set_canceled(pool, true);
    return NULL;
}

static void wait_to_be_canceled(void *pool, struct pool_chunk chunk, double *sums) {
    const double give_up = clock_now() + PATIENCE;
    while (chunk.index == 0 && !pool_canceled(pool) && clock_now() < give_up)
        clock_sleep(1e-4);
    sums[0] += 1;
    sums[1] += chunk.index == 0 && pool_canceled(pool);
}

TEST(another_thread_can_cancel_and_every_chunk_is_still_visited) {
    struct error error;
    pthread_t thread;
    double totals[2];
    struct pool *pool = new_pool(3);
    assert_false(pool_canceled(pool));
    require_done(pool_spawn_thread(&thread, cancel_soon, pool, &error), &error);
    pool_sum(pool, 50, 1, wait_to_be_canceled, pool, totals, 2);
    pthread_join(thread, NULL);
    assert_near(totals[0], 50, 0);
    assert_near(totals[1], 1, 0);
    pool_set_canceled(pool, false);
    assert_false(pool_canceled(pool));
    pool_destroy(pool);
}

static void *fill_stack(void *sum) {
    enum { PAGE = 4096, PAGES = 1024 };
    volatile char bytes[PAGE * PAGES];
    for (int page = PAGES; page-- > 0;) {
        bytes[(size_t)page * PAGE] = 1;
        *(int *)sum += bytes[(size_t)page * PAGE];
    }
    return NULL;
}

/* musl and macOS give a thread far less unless asked. */
TEST(a_thread_has_megabytes_of_stack) {
    struct error error;
    pthread_t thread;
    int pages = 0;
    require_done(pool_spawn_thread(&thread, fill_stack, &pages, &error), &error);
    pthread_join(thread, NULL);
    assert_int_equal(pages, 1024);
}

TEST(a_pool_can_end_while_its_workers_start_spin_or_sleep) {
    for (int round = 0; round < 30; round++) {
        struct pool *pool = new_pool(2 + round % 7);
        if (round % 3)
            clock_sleep(round % 3 == 1 ? 1e-5 : LONGER_THAN_A_SPIN);
        pool_destroy(pool);
    }
    assert_between(pool_default_threads(), 1, min_int(machine_cores(), 4));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chunks_cover_a_loop_once_and_alike_for_any_number_of_threads),
        cmocka_unit_test(sums_are_added_in_chunk_order_and_the_largest_is_found),
        cmocka_unit_test(each_loop_sees_all_of_the_last_whether_workers_spin_or_sleep),
        cmocka_unit_test(a_sleeping_worker_wakes_takes_no_signals_and_rounds_as_the_caller_does),
        cmocka_unit_test(another_thread_can_cancel_and_every_chunk_is_still_visited),
        cmocka_unit_test(a_thread_has_megabytes_of_stack),
        cmocka_unit_test(a_pool_can_end_while_its_workers_start_spin_or_sleep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
