#include "bench.h"

#include "kinetty/base/clock.h"
#include "kinetty/base/simd_choice.h"
#include "kinetty/sim/run.h"
#include "yardstick.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { BATCHES = 5, BATCHES_WHEN_LARGE = 2 };

static const double BATCH_SECONDS = 0.1;

struct variant {
    int threads, scale;
    enum simd_set simd;
    bool beside_yardstick; /* timed between the batches, as a shared machine's speed drifts */
};

struct measurement {
    double processor, wall, yardstick, megabytes;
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

static struct measurement measure_here(const struct bench_case *bench, struct variant variant) {
    struct error error;
    struct pool *pool = pool_create(variant.threads, &error);
    if (!pool || !simd_choose(variant.simd, &error))
        give_up(error.message);
    void *state = bench->prepare(variant.scale, pool);
    bench->work(state);
    struct measurement result = {.processor = INFINITY, .wall = INFINITY, .yardstick = INFINITY};
    for (int batch = 0; batch < (variant.scale > 1 ? BATCHES_WHEN_LARGE : BATCHES); batch++) {
        const clock_t processor_start = clock();
        const double start = clock_now();
        int calls = 0;
        do {
            bench->work(state);
            calls++;
        } while (bench->calls ? calls < bench->calls : clock_now() - start < BATCH_SECONDS);
        const double processor = (double)(clock() - processor_start) / CLOCKS_PER_SEC;
        result.wall = fmin(result.wall, (clock_now() - start) / calls);
        result.processor = fmin(result.processor, processor / calls);
        if (variant.beside_yardstick)
            result.yardstick = fmin(result.yardstick, yardstick_seconds());
    }
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    result.megabytes = (double)usage.ru_maxrss / 1000;
    result.accurate = variant.scale > 1 || bench->check(state, result.accuracy);
    return result;
}

static struct measurement measure(const struct bench_case *bench, struct variant variant) {
    struct measurement result;
    int ends[2];
    fflush(stdout);
    if (pipe(ends) != 0)
        give_up("cannot make a pipe");
    if (fork() == 0) {
        result = measure_here(bench, variant);
        _exit(write(ends[1], &result, sizeof result) != (ssize_t)sizeof result);
    }
    close(ends[1]);
    if (read(ends[0], &result, sizeof result) != (ssize_t)sizeof result)
        give_up(bench->name);
    close(ends[0]);
    wait(NULL);
    return result;
}

static bool print_row(const struct bench_case *bench, bool quick) {
    const struct measurement plain = measure(bench, (struct variant){1, 1, SIMD_AUTO, true});
    const double yardsticks = plain.processor / plain.yardstick;
    bool accurate = plain.accurate;
    printf("| %s | %.3g | %.3g (%.3gx) |", bench->name, plain.processor * 1000, yardsticks,
           1 / yardsticks);
    if (bench->target > 0)
        printf(" %.3g %s", bench->target, yardsticks <= bench->target ? "met" : "MISSED");
    printf(" |");
    if (!quick && !bench->serial) {
        const struct measurement two = measure(bench, (struct variant){2, 1, SIMD_AUTO});
        printf(" %.2fx", plain.wall / two.wall);
        accurate &= two.accurate;
    }
    printf(" |");
    if (!quick && !bench->scalar && simd_available(SIMD_AVX2)) {
        const struct measurement base = measure(bench, (struct variant){1, 1, SIMD_BASE});
        printf(" %.2fx", base.processor / plain.processor);
        accurate &= base.accurate;
    }
    printf(" | %.0f |", plain.megabytes);
    if (!quick && !bench->fixed_size) {
        const struct measurement large = measure(bench, (struct variant){1, 10, SIMD_AUTO});
        printf(" %.1fx, %.1fx", large.processor / plain.processor,
               large.megabytes / plain.megabytes);
    }
    printf(" | %s%s |\n", plain.accuracy, accurate ? "" : " WRONG");
    return accurate;
}

int bench_main(int count, char **words, const struct bench_case *cases, size_t case_count) {
    bool quick = false, accurate = true;
    const char *only = "";
    for (int i = 1; i < count; i++) {
        if (strcmp(words[i], "--heading") == 0)
            printf(
                "| Work, one thread | ms | Yardsticks (speed) | Target | 2 threads | AVX2 | MB "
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
