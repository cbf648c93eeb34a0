#include "kinetty/sim/run.h"
#include "support/air.h"
#include "support/bench.h"
#include "support/portrait.h"

#include <stdio.h>

/* With the first call and five batches of 12, classic ends at step 100, which has a reference. */
enum { CALLS = 12, WARM_STEPS = 39 };

static const double CLASSIC_MASS = 2221.64;

static struct run *warmed(const char *name, const char *settings, int steps, struct pool *pool) {
    struct run *run = bench_scene(name, settings, pool);
    for (int n = 0; n < steps; n++)
        bench_step(run);
    return run;
}

static void *prepare_plume(int scale, struct pool *pool) {
    return scale == 1 ? warmed("smoke", "advection=linear nx=63 ny=63 nz=88", WARM_STEPS, pool)
                      : warmed("smoke", "advection=linear nx=135 ny=136 nz=190", 0, pool);
}

static void *prepare_classic(int scale, struct pool *pool) {
    (void)scale;
    return warmed("smoke:classic", "jitter=0", WARM_STEPS, pool);
}

static void *prepare_default(int scale, struct pool *pool) {
    (void)scale;
    return warmed("smoke", "", 2 * WARM_STEPS, pool);
}

static void *prepare_obstacle(int scale, struct pool *pool) {
    (void)scale;
    return warmed("smoke:obstacle", "", WARM_STEPS, pool);
}

static void *prepare_tunnel(int scale, struct pool *pool) {
    (void)scale;
    return warmed("smoke:tunnel", "", WARM_STEPS, pool);
}

static void *prepare_cylinder(int scale, struct pool *pool) {
    (void)scale;
    return warmed("smoke:cylinder", "", 2 * WARM_STEPS, pool);
}

static void *prepare_fire(int scale, struct pool *pool) {
    (void)scale;
    return warmed("fire", "", 2 * WARM_STEPS, pool);
}

static const struct gas *gas_of(const struct run *run) {
    return &air_of(run)->gas;
}

static bool check_divergence(void *run, char text[BENCH_TEXT_SIZE]) {
    snprintf(text, BENCH_TEXT_SIZE, "%.1e of the divergence left", gas_of(run)->divergence);
    return gas_of(run)->divergence > 0 && gas_of(run)->divergence <= 1e-3;
}

static bool check_classic(void *run, char text[BENCH_TEXT_SIZE]) {
    const double error = fabs(gas_total(gas_of(run), 0).content[GAS_SMOKE] / CLASSIC_MASS - 1);
    snprintf(text, BENCH_TEXT_SIZE, "mass within %.1e of the reference", error);
    return error <= 1e-3;
}

static void *prepare_smoke_view(int scale, struct pool *pool) {
    return portrait_create(prepare_default(scale, pool));
}

static void *prepare_fire_view(int scale, struct pool *pool) {
    return portrait_create(prepare_fire(scale, pool));
}

/* Only the gas reaches into the upper half of the picture. */
static bool check_view(void *state, char text[BENCH_TEXT_SIZE]) {
    const struct portrait *view = state;
    const int pixels = view->canvas.width * view->canvas.height / 2;
    double covered = 0;
    for (int n = 0; n < pixels; n++)
        covered += view->canvas.pixels[n].alpha > 0.02F ? 1.0 / pixels : 0;
    snprintf(text, BENCH_TEXT_SIZE, "gas in %.0f%% of the upper half", 100 * covered);
    return covered > 0.05 && covered < 0.9;
}

int main(int count, char **words) {
    static const struct bench_case cases[] = {
        {"Smoke step, 63x63x88, plain advection", 0.11, prepare_plume, bench_step, check_divergence,
         .calls = CALLS / 3},
        {"Smoke step, classic, with tracers", 0.115, prepare_classic, bench_step, check_classic,
         .fixed_size = true, .calls = CALLS},
        {"Smoke step round a ball, by multigrid", 0, prepare_obstacle, bench_step, check_divergence,
         .fixed_size = true, .calls = CALLS / 3},
        {"Wind tunnel step, a wing", 0, prepare_tunnel, bench_step, check_divergence,
         .fixed_size = true, .calls = CALLS / 3},
        {"Wind tunnel step, a cylinder in a plane", 0, prepare_cylinder, bench_step,
         check_divergence, .fixed_size = true, .calls = CALLS},
        {"Fire step, campfire", 0, prepare_fire, bench_step, check_divergence, .fixed_size = true,
         .calls = CALLS / 3},
        {"Render: volume of smoke", 0, prepare_smoke_view, portrait_paint, check_view,
         .serial = true, .fixed_size = true, .calls = CALLS},
        {"Render: volume of flame", 0, prepare_fire_view, portrait_paint, check_view,
         .serial = true, .fixed_size = true, .calls = CALLS},
    };
    return bench_main(count, words, cases, COUNT_OF(cases));
}
