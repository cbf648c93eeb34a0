#include "key_latency.h"

#include "kinetty/base/clock.h"
#include "kinetty/base/random.h"
#include "kinetty/base/sort.h"

#include <string.h>

enum { PRESSES = 21 };

double key_latency(struct screen *screen) {
    static const char last_row[] = "Ctrl rotates";
    const bool open = strstr(screen_text(screen), last_row) != NULL;
    const double start = clock_now();
    screen_type(screen, "?");
    (open ? screen_wait_without : screen_wait_for)(screen, last_row);
    return clock_now() - start;
}

double key_latency_median(struct screen *screen) {
    return key_latency_median_after(screen, 0);
}

double key_latency_median_after(struct screen *screen, double seconds) {
    struct random random = {1};
    float times[PRESSES];
    for (int i = 0; i < PRESSES; i++) {
        screen_run_for(screen, seconds + random_between(&random, 0.1, 0.3));
        times[i] = (float)key_latency(screen);
    }
    return sort_select(times, PRESSES, PRESSES / 2);
}
