#include "kinetty/sim/run.h"
#include "scenes/boids/boids.h"
#include "support/bench.h"
#include "support/portrait.h"
#include "support/textbook_flock.h"

#include <stdlib.h>

enum { COUNT = 10000, NEIGHBORS = 32 /* but for the walls */, CHECKED = 200 };

struct crowd {
    struct arena arena;
    struct flock flock;
    struct pool *pool;
    struct flock_rule rule;
    struct flock_world world;
};

/* Evenly spread, at a speed that keeps them so while they are timed. */
static struct crowd *make_crowd(enum flock_model model, size_t count, struct pool *pool) {
    static struct crowd crowd;
    const float half_side = 0.5F * cbrtf((float)count * (4 * PI_F / 3) / (NEIGHBORS + 1));
    crowd = (struct crowd){.pool = pool, .world = {.size = half_side, .wraps = true}};
    crowd.rule = (struct flock_rule){model,
                                     .dt = 0.001F,
                                     .radius = 1,
                                     .speed = 1,
                                     .separation = 1.8F,
                                     .alignment = 1.5F,
                                     .cohesion = 1.8F,
                                     .force = 0.05F,
                                     .zones = {0.3F, 0.6F, radians(270), 0.7F}};
    flock_init(&crowd.flock, &crowd.arena, count);
    if (crowd.arena.failed)
        abort();
    scatter_boids(&crowd.flock, 1, half_side);
    return &crowd;
}

static void *prepare_reynolds(int scale, struct pool *pool) {
    return make_crowd(FLOCK_REYNOLDS, COUNT * (size_t)scale, pool);
}

static void *prepare_couzin(int scale, struct pool *pool) {
    return make_crowd(FLOCK_COUZIN, COUNT * (size_t)scale, pool);
}

static void step_crowd(void *state) {
    struct crowd *crowd = state;
    flock_step(&crowd->flock, crowd->pool, &crowd->rule, &crowd->world);
}

static void sort_crowd(void *state) {
    struct crowd *crowd = state;
    const struct flock_arrays *boids = &crowd->flock.state;
    struct neighbor_search search = {boids->x, boids->y, boids->z, crowd->flock.count, 1};
    neighbors_fit_bounds(&search);
    neighbors_build(&crowd->flock.cells, crowd->pool, search);
}

static bool check_flock(struct flock *flock, struct pool *pool, struct flock_rule rule,
                        char text[BENCH_TEXT_SIZE]) {
    const double neighbors = flock_mean_neighbors(flock, pool, &rule);
    const double error = flock_kernel_error(flock, pool, &rule, flock->count / CHECKED);
    snprintf(text, BENCH_TEXT_SIZE, "%.0f neighbours; sums within %.0e of a double loop", neighbors,
             error);
    return error < 1e-4 && neighbors > 20;
}

static bool check_crowd(void *state, char text[BENCH_TEXT_SIZE]) {
    struct crowd *crowd = state;
    return check_flock(&crowd->flock, crowd->pool, crowd->rule, text);
}

static void *prepare_murmuration(int scale, struct pool *pool) {
    (void)scale;
    struct run *run = bench_scene("boids:murmuration", "", pool);
    for (int step = 0; step < 50; step++)
        bench_step(run);
    return run;
}

static bool check_murmuration(void *state, char text[BENCH_TEXT_SIZE]) {
    const struct run *run = state;
    struct boids *boids = run->state;
    return check_flock(&boids->flock, run->context.pool, boids_rule(boids), text);
}

static void *prepare_picture(int scale, struct pool *pool) {
    return portrait_create(prepare_murmuration(scale, pool));
}

static bool check_picture(void *state, char text[BENCH_TEXT_SIZE]) {
    const struct canvas canvas = ((const struct portrait *)state)->canvas;
    int dots = 0;
    for (int i = 0; i < canvas.width * canvas.height; i++)
        dots += canvas.marks[i].weight >= MARK_DOT_WEIGHT;
    snprintf(text, BENCH_TEXT_SIZE, "%d dots lit", dots);
    return dots > 1000 && dots < canvas.width * canvas.height / 2;
}

int main(int count, char **words) {
    static const struct bench_case cases[] = {
        {"Boids step, 10,000", 0.03, prepare_reynolds, step_crowd, check_crowd},
        {"Fish step, 10,000", 0, prepare_couzin, step_crowd, check_crowd},
        {"Cell list, 10,000 points in no order", 0, prepare_reynolds, sort_crowd, check_crowd},
        {"Murmuration step, 12,000", 0, prepare_murmuration, bench_step, check_murmuration,
         .fixed_size = true, .calls = 15},
        {"Render: murmuration", 0, prepare_picture, portrait_paint, check_picture, .serial = true,
         .scalar = true, .fixed_size = true},
    };
    return bench_main(count, words, cases, COUNT_OF(cases));
}
