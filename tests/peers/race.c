#include "race.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MIN_CALLS = 2 };

static const double MIN_SECONDS = 1;

void *race_allocate(size_t count, size_t size) {
    static struct arena arena;
    void *memory = arena_allocate(&arena, count, size);
    if (!memory)
        abort();
    return memory;
}

double race_time_once(void (*work)(void *), void *state) {
    const clock_t start = clock();
    work(state);
    return (double)(clock() - start) / CLOCKS_PER_SEC;
}

double race_time(void (*work)(void *), void *state) {
    double least = INFINITY, total = 0;
    for (int calls = 0; calls < MIN_CALLS || total < MIN_SECONDS; calls++) {
        const double seconds = race_time_once(work, state);
        least = fmin(least, seconds);
        total += seconds;
    }
    return least;
}

static void print_milliseconds(double seconds) {
    printf(seconds < 0.1 ? " %.3g |" : " %.0f |", seconds * 1000);
}

bool race_report(const struct race *race) {
    const bool accurate = race->ours.error <= race->bound && race->theirs.error <= race->bound;
    printf("| %s | %s |", race->work, race->peer);
    print_milliseconds(race->theirs.seconds);
    print_milliseconds(race->ours.seconds);
    printf(" %.1fx | %s, at most %.2g | %.2g | %.2g%s |\n",
           race->theirs.seconds / race->ours.seconds, race->error_name, race->bound,
           race->theirs.error, race->ours.error, accurate ? "" : " WRONG");
    fflush(stdout);
    return accurate;
}
