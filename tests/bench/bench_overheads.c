/* What sampling and snapshots cost each default scene, and what too many threads or a busy
 * neighbour do. */
#include "kinetty/base/clock.h"
#include "kinetty/base/machine.h"
#include "kinetty/scenes/registry.h"
#include "kinetty/sim/timeline.h"
#include "support/bench.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WARMING_STEPS = 10, STEPS = 20, TRIES = 3, NEIGHBOR_SECONDS = 60 };

struct cost {
    double steps, sampling; /* seconds; and its share of a run, at one sample a second */
};

static struct cost cost_of(const char *scene, int threads) {
    struct error error;
    struct pool *pool = pool_create(threads, &error);
    if (!pool)
        abort();
    struct run *run = bench_scene(scene, "", pool);
    double steps = INFINITY, sample = INFINITY;
    for (int i = 0; i < WARMING_STEPS; i++)
        bench_step(run);
    for (int try = 0; try < TRIES; try++) {
        const double start = clock_now();
        for (int i = 0; i < STEPS; i++)
            bench_step(run);
        const double stepped = clock_now();
        if (!run_measure(run, &error))
            abort();
        sample = fmin(sample, clock_now() - stepped);
        steps = fmin(steps, stepped - start);
    }
    const double between_samples = steps / STEPS / run_step_seconds(run);
    run_destroy(run);
    pool_destroy(pool);
    return (struct cost){steps, sample / (sample + between_samples)};
}

/* Their share of the time of stepping alone; a paced run has more time than that. */
static double snapshot_share(const char *scene) {
    struct error error;
    struct pool *pool = pool_create(pool_default_threads(), &error);
    if (!pool)
        abort();
    struct run *run = bench_scene(scene, "", pool);
    struct timeline timeline = timeline_make((size_t)128e6, false);
    struct observers observers = {0};
    observers_add(&observers, &timeline.observer);
    double seconds = 0;
    /* Whole periods: it ends when the next snapshot is due. */
    while (run->stepping_seconds < 1 ||
           (isfinite(timeline.stepping_due) && run->stepping_seconds < timeline.stepping_due)) {
        const double start = clock_now();
        observers_notify(&observers, run, RUN_STEPPED, &error);
        seconds += clock_now() - start;
        bench_step(run);
    }
    const double share = seconds / run->stepping_seconds;
    timeline_free(&timeline);
    run_destroy(run);
    pool_destroy(pool);
    return share;
}

static pid_t start_neighbor(void) {
    const pid_t child = fork();
    if (child < 0)
        abort();
    if (child == 0) {
        for (const double end = clock_now() + NEIGHBOR_SECONDS; clock_now() < end;)
            continue;
        _exit(0);
    }
    return child;
}

static void print_row(const char *scene) {
    const struct cost alone = cost_of(scene, 1);
    const double snapshots = snapshot_share(scene);
    const double crowded =
        cost_of(scene, min_int(4 * machine_cores(), POOL_MAX_THREADS)).steps / alone.steps;
    const pid_t neighbor = start_neighbor();
    const double disturbed = cost_of(scene, pool_default_threads()).steps / alone.steps;
    kill(neighbor, SIGKILL);
    waitpid(neighbor, NULL, 0);
    printf("| %s | %.3g | %.1f%% | %.1f%% | %.2f | %.2f | %s |\n", scene,
           alone.steps / STEPS * 1000, alone.sampling * 100, snapshots * 100, crowded, disturbed,
           alone.sampling <= 0.1 && snapshots < 0.05 && fmax(crowded, disturbed) <= 1.2 ? "met"
                                                                                        : "MISSED");
}

int main(void) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    printf("\n| Default preset | Step on one thread, ms | Sampling | Snapshots | Four threads a "
           "core, time "
           "over one thread's "
           "| Beside a busy process, the same | 10%%, 5%%, 1.2, 1.2 "
           "|\n|---|---|---|---|---|---|---|\n");
    for (size_t i = 0; i < registry_simulation_count(); i++)
        print_row(registry_at(i)->name);
    return 0;
}
