#include "kinetty/base/clock.h"

#include <math.h>
#include <time.h>

double clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void clock_sleep(double seconds) {
    if (seconds <= 0)
        return;
    const double whole = floor(seconds);
    const struct timespec span = {(time_t)whole, (long)((seconds - whole) * 1e9)};
    nanosleep(&span, NULL);
}
