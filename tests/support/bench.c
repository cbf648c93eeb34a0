#include "bench.h"

#include "kinetty/base/clock.h"
#include "kinetty/base/simd_choice.h"
#include "kinetty/sim/run.h"
#include "yardstick.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { BATCHES = 5, BATCHES_WHEN_LARGE = 3 };

static const double BATCH_SECONDS = 0.1;

enum { PLAIN, TWO_THREADS, BASE_SIMD, LARGE, VARIANT_COUNT };

static const struct variant {
    int threads, scale;
    enum simd_set simd;
    int batches;
} VARIANTS[VARIANT_COUNT] = {
    [PLAIN] = {1, 1, SIMD_AUTO, BATCHES},
    [TWO_THREADS] = {2, 1, SIMD_AUTO, BATCHES},
    [BASE_SIMD] = {1, 1, SIMD_BASE, BATCHES},
    [LARGE] = {1, 10, SIMD_AUTO, BATCHES_WHEN_LARGE},
};

struct measurement {
    double processor, wall, megabytes;
    bool accurate;
    char accuracy[BENCH_TEXT_SIZE];
};

static void give_up(const char *why) {
    fprintf(stderr, "bench: %s\n", why);
    exit(1);
}

struct run *bench_scene(const char *name, const char *settings, struct pool *pool) {
    struct error error;
    struct run_request request;
    struct run *run = NULL;
    if (run_request_parse(name, 1, &request, &error) &&
        param_assign_all(request.scene->params, &request.params, settings, &error))
        run = run_create(&request, pool, NULL, &error);
    if (!run)
        give_up(error.message);
    return run;
}

void bench_step(void *run) {
    struct error error = {0};
    if (run_step(run, &error) != STEP_DONE)
        give_up(error.message);
}

static void time_batch(const struct bench_case *bench, void *state, struct measurement *best) {
    const clock_t processor_start = clock();
    const double start = clock_now();
    int calls = 0;
    do {
        bench->work(state);
        calls++;
    } while (bench->calls ? calls < bench->calls : clock_now() - start < BATCH_SECONDS);
    const double processor = (double)(clock() - processor_start) / CLOCKS_PER_SEC;
    best->wall = fmin(best->wall, (clock_now() - start) / calls);
    best->processor = fmin(best->processor, processor / calls);
}

/* In a process of its own. It reports once when it is ready, and then after each batch. */
static void serve(const struct bench_case *bench, struct variant variant, int socket) {
    struct error error;
    struct pool *pool = pool_create(variant.threads, &error);
    if (!pool || !simd_choose(variant.simd, &error))
        give_up(error.message);
    void *state = bench->prepare(variant.scale, pool);
    bench->work(state);
    struct measurement best = {.processor = INFINITY, .wall = INFINITY};
    char turn = 0;
    for (int batch = 1; write(socket, &best, sizeof best) > 0 && batch <= variant.batches &&
                        read(socket, &turn, 1) == 1;
         batch++) {
        time_batch(bench, state, &best);
        struct rusage usage;
        getrusage(RUSAGE_SELF, &usage);
        best.megabytes = (double)usage.ru_maxrss / 1000;
        if (batch == variant.batches)
            best.accurate = variant.scale > 1 || bench->check(state, best.accuracy);
    }
    _exit(0);
}

static struct measurement hear(const struct bench_case *bench, int socket) {
    struct measurement result;
    if (recv(socket, &result, sizeof result, MSG_WAITALL) != (ssize_t)sizeof result)
        give_up(bench->name);
    return result;
}

static int start_variant(const struct bench_case *bench, struct variant variant) {
    int ends[2];
    fflush(stdout);
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        give_up("cannot make a socket pair");
    if (fork() == 0) {
        close(ends[0]);
        serve(bench, variant, ends[1]);
    }
    close(ends[1]);
    hear(bench, ends[0]);
    return ends[0];
}

/* A shared machine's speed drifts, so the variants and the yardstick take turns, a batch each.
 * Returns the yardstick's best time. */
static double measure(const struct bench_case *bench, const bool wanted[VARIANT_COUNT],
                      struct measurement results[VARIANT_COUNT]) {
    int sockets[VARIANT_COUNT];
    double yardstick = INFINITY;
    for (int i = 0; i < VARIANT_COUNT; i++)
        sockets[i] = wanted[i] ? start_variant(bench, VARIANTS[i]) : -1;
    for (int batch = 0; batch < BATCHES; batch++) {
        yardstick = fmin(yardstick, yardstick_seconds());
        for (int i = 0; i < VARIANT_COUNT; i++)
            if (wanted[i] && batch < VARIANTS[i].batches && write(sockets[i], "", 1) == 1)
                results[i] = hear(bench, sockets[i]);
    }
    for (int i = 0; i < VARIANT_COUNT; i++)
        if (wanted[i] && close(sockets[i]) == 0)
            wait(NULL);
    return yardstick;
}

static bool print_row(const struct bench_case *bench, bool quick) {
    const bool wanted[VARIANT_COUNT] = {
        [PLAIN] = true,
        [TWO_THREADS] = !quick && !bench->serial,
        [BASE_SIMD] = !quick && !bench->scalar && simd_available(SIMD_AVX2),
        [LARGE] = !quick && !bench->fixed_size,
    };
    struct measurement results[VARIANT_COUNT] = {0};
    const double yardstick = measure(bench, wanted, results);
    const struct measurement plain = results[PLAIN];
    const double yardsticks = plain.processor / yardstick;
    printf("| %s | %.3g | %.3g (%.3gx) |", bench->name, plain.processor * 1000, yardsticks,
           1 / yardsticks);
    if (bench->target > 0)
        printf(" %.3g %s", bench->target, yardsticks <= bench->target ? "met" : "MISSED");
    printf(" |");
    if (wanted[TWO_THREADS])
        printf(" %.2fx", plain.wall / results[TWO_THREADS].wall);
    printf(" |");
    if (wanted[BASE_SIMD])
        printf(" %.2fx", results[BASE_SIMD].processor / plain.processor);
    printf(" | %.0f |", plain.megabytes);
    if (wanted[LARGE])
        printf(" %.1fx, %.1fx", results[LARGE].processor / plain.processor,
               results[LARGE].megabytes / plain.megabytes);
    bool accurate = true;
    for (int i = 0; i < VARIANT_COUNT; i++)
        accurate &= !wanted[i] || results[i].accurate;
    printf(" | %s%s |\n", plain.accuracy, accurate ? "" : " WRONG");
    return accurate;
}

int bench_main(int count, char **words, const struct bench_case *cases, size_t case_count) {
    bool quick = false, accurate = true;
    const char *only = "";
    for (int i = 1; i < count; i++) {
        if (strcmp(words[i], "--heading") == 0)
            printf(
                "| Work, one thread | ms | Yardsticks (speed) | Target | 2 threads | SIMD | MB "
                "| 10x size: time, memory | Accuracy |\n|---|---|---|---|---|---|---|---|---|\n");
        else if (strcmp(words[i], "--quick") == 0)
            quick = true;
        else
            only = words[i];
    }
    for (size_t i = 0; i < case_count; i++)
        if (strstr(cases[i].name, only))
            accurate &= print_row(&cases[i], quick);
    return !accurate;
}
