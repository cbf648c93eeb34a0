#include "kinetty/base/cpu_limit.h"

#include <math.h>
#include <time.h>

/* Of idleness, which may be spent later: enough to even out steps and frames. */
static const double MAX_CREDIT_SECONDS = 0.25;
/* Of the share: the rest covers that credit, over any few seconds. */
static const double STEADY_PART = 0.92;

double cpu_limit_allows_at(struct cpu_limit *limit, double now) {
    if (limit->share == 0)
        return -INFINITY;
    struct timespec used;
    clock_gettime(limit->per_thread ? CLOCK_THREAD_CPUTIME_ID : CLOCK_PROCESS_CPUTIME_ID, &used);
    const double seconds = (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
    limit->paid_at =
        fmax(limit->paid_at + (seconds - limit->seconds_counted) / (STEADY_PART * limit->share),
             now - MAX_CREDIT_SECONDS);
    limit->seconds_counted = seconds;
    return limit->paid_at;
}
