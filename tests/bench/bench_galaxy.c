#include "kinetty/sim/run.h"
#include "scenes/galaxy/galaxy.h"
#include "support/bench.h"
#include "support/portrait.h"

static struct run *scene_of(const char *name, int bodies, const char *more, struct pool *pool) {
    char settings[BENCH_TEXT_SIZE];
    snprintf(settings, sizeof settings, "bodies=%d %s", bodies, more);
    return bench_scene(name, settings, pool);
}

static void *prepare_collision(int scale, struct pool *pool) {
    return scene_of("galaxy:collision", 32000 * scale, "", pool);
}

static void *prepare_hermite(int scale, struct pool *pool) {
    return scene_of("galaxy:plummer", 1024 * scale, "integrator=hermite softening=0", pool);
}

/* Tracers, so that setting up a million costs little. */
static void *prepare_points(int scale, struct pool *pool) {
    return portrait_create(scene_of("galaxy:antennae", 100000 * scale, "", pool));
}

static bool check_energy(struct run *run, double allowed, char text[BENCH_TEXT_SIZE]) {
    struct error error;
    if (!run_measure(run, &error))
        return false;
    const double drift = fabs(run->readings.value[METRIC_ENERGY_ERROR]);
    snprintf(text, BENCH_TEXT_SIZE, "energy within %.0e after %d steps", drift,
             (int)run->context.step);
    return drift < allowed;
}

static bool check_collision(void *run, char text[BENCH_TEXT_SIZE]) {
    return check_energy(run, 1e-3, text);
}

static bool check_hermite(void *run, char text[BENCH_TEXT_SIZE]) {
    return check_energy(run, 1e-7, text);
}

static void *prepare_picture(int scale, struct pool *pool) {
    return portrait_create(prepare_collision(scale, pool));
}

static bool check_picture(void *state, char text[BENCH_TEXT_SIZE]) {
    const struct canvas canvas = ((const struct portrait *)state)->canvas;
    int glowing = 0, dots = 0;
    for (int i = 0; i < canvas.width * canvas.height; i++) {
        glowing += rgb_largest(canvas.pixels[i].color) > 0.02F;
        dots += canvas.marks[i].weight >= MARK_DOT_WEIGHT;
    }
    snprintf(text, BENCH_TEXT_SIZE, "%d pixels glow, %d dots lit", glowing, dots);
    return glowing > 1000 && glowing < canvas.width * canvas.height / 2 && dots > 50;
}

int main(int count, char **words) {
    static const struct bench_case cases[] = {
        {"Galaxy collision step, 32,000 bodies", 0, prepare_collision, bench_step, check_collision,
         .calls = 6},
        {"Hermite step, cluster of 1024, no softening", 0, prepare_hermite, bench_step,
         check_hermite, .fixed_size = true, .calls = 4},
        {"Render: galaxy collision", 0, prepare_picture, portrait_paint, check_picture,
         .serial = true, .scalar = true, .fixed_size = true},
        {"Render: 100,000 points", 0, prepare_points, portrait_paint, check_picture, .serial = true,
         .scalar = true},
    };
    return bench_main(count, words, cases, COUNT_OF(cases));
}
