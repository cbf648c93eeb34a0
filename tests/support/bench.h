/* One row of the benchmark's table for each case. Every measurement runs in a process of its own,
 * which gives its peak memory. Times are the best of several batches: processor time on one
 * thread, and wall time for the gain from two. */
#ifndef KINETTY_TESTS_BENCH_H
#define KINETTY_TESTS_BENCH_H

#include "kinetty/base/pool.h"

enum { BENCH_TEXT_SIZE = 120 };

struct bench_case {
    const char *name;
    double target; /* in yardsticks; 0 for none */
    /* `scale` is 1, or 10 for ten times the size. The process ends without a clean-up. */
    void *(*prepare)(int scale, struct pool *pool);
    void (*work)(void *state);
    /* Describes the accuracy of the result, and says whether it is good enough. */
    bool (*check)(void *state, char text[BENCH_TEXT_SIZE]);
    bool serial;     /* it does not use the pool */
    bool scalar;     /* it has no SIMD kernel */
    bool fixed_size; /* there is no larger size */
    int calls;       /* if not 0, exactly this many in each batch, for work that evolves */
};

/* The whole of a benchmark's main(). It fails on a bad result, and never for want of speed.
 * Arguments: --heading prints the table's head first, --quick measures only the first column,
 * and any other word keeps the cases whose names contain it. */
int bench_main(int count, char **words, const struct bench_case *cases, size_t case_count);

/* A scene for `prepare`, such as ("smoke:plume", "nx=63"), and a `work` that steps it. */
struct run *bench_scene(const char *name, const char *settings, struct pool *pool);
void bench_step(void *run);

#endif
