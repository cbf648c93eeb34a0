/* A token bucket for processor time, which keeps its user within a share of one core. */
#ifndef KINETTY_BASE_CPU_LIMIT_H
#define KINETTY_BASE_CPU_LIMIT_H

#include "kinetty/base/common.h"

/* Set the first two, and zero the rest. */
struct cpu_limit {
    double share;    /* of one core; 0 for no limit */
    bool per_thread; /* it counts the calling thread's time, and not the whole process's */
    double seconds_counted, paid_at;
};

/* The time, as clock_now gives it, by which the processor time so far is within the share. */
double cpu_limit_allows_at(struct cpu_limit *limit, double now);

#endif
