/* The particle fluid's three methods, and the water scene's picture. */
#include "kinetty/sim/run.h"
#include "support/bench.h"
#include "support/files.h"
#include "support/portrait.h"
#include "support/trial.h"

#include <stdlib.h>

enum { PARTICLES = 10000, WARM_UP_STEPS = 30, CALLS = 8 };

/* Ten times the size is ten times the floor, so that the depth and the sub-step stay the same. */
static struct run *collapsing(const char *method, double dt, int scale, struct pool *pool) {
    const double wider = sqrt(scale);
    struct run *run = bench_scene(
        "water:splash",
        formatted(
            "method=%s particles=%d substeps=1 iterations=3 dt=%g paddle=0 length=%g width=%g",
            method, PARTICLES * scale, dt, 2 * wider, 0.8 * wider),
        pool);
    for (int i = 0; i < WARM_UP_STEPS / scale; i++)
        bench_step(run);
    return run;
}

static void *prepare_pbf(int scale, struct pool *pool) {
    return collapsing("pbf", 0.003, scale, pool);
}

static void *prepare_position(int scale, struct pool *pool) {
    return collapsing("position", 0.003, scale, pool);
}

static void *prepare_force(int scale, struct pool *pool) {
    return collapsing("force", 0.0015, scale, pool);
}

static bool check_water(void *run, char text[BENCH_TEXT_SIZE]) {
    const double compression = trial_metric(run, "compression");
    const double escaped = trial_metric(run, "escaped");
    snprintf(text, BENCH_TEXT_SIZE, "compression %.2f%%, %.0f escaped", 100 * compression, escaped);
    return compression > 0 && compression < 0.03 && escaped == 0;
}

static void *prepare_picture(int scale, struct pool *pool) {
    (void)scale;
    struct run *run = bench_scene("water:splash", "", pool);
    trial_until(run, 0.6);
    return portrait_create(run);
}

static bool check_picture(void *state, char text[BENCH_TEXT_SIZE]) {
    const struct canvas *canvas = &((struct portrait *)state)->canvas;
    const int pixels = canvas->width * canvas->height;
    int blue = 0;
    for (int i = 0; i < pixels; i++)
        blue += canvas->pixels[i].color.b > 2 * canvas->pixels[i].color.r + 0.05F;
    snprintf(text, BENCH_TEXT_SIZE, "%d%% of the picture is water", 100 * blue / pixels);
    return blue > pixels / 8;
}

int main(int count, char **words) {
    static const struct bench_case CASES[] = {
        {"Water sub-step, 10,000 particles, pbf, 3 iterations", 0.12, prepare_pbf, bench_step,
         check_water, .calls = CALLS},
        {"Water sub-step, the same by position", 0, prepare_position, bench_step, check_water,
         .calls = CALLS},
        {"Water sub-step, the same by force", 0, prepare_force, bench_step, check_water,
         .calls = CALLS},
        {"Render: surface of particle water", 0, prepare_picture, portrait_paint, check_picture,
         .serial = true, .scalar = true, .fixed_size = true},
    };
    return bench_main(count, words, CASES, COUNT_OF(CASES));
}
