/* Free-surface water: its step, and the ray-cast surface. */
#include "kinetty/world/grid_water.h"
#include "support/bench.h"
#include "support/files.h"
#include "support/portrait.h"
#include "support/trial.h"

#include <stdlib.h>

static const double AFTER_THE_SPLASH = 0.4, RINGS = 1;

/* Ten times the size is ten times the floor, with the same cells, depth and drop. */
static void *prepare_drop(int scale, struct pool *pool) {
    const double wider = sqrt(scale);
    const char *larger = formatted("length=%g cells=%.0f height=0.42 drop_size=%g drop_height=%g",
                                   wider, 72 * wider, 0.11 / wider, 0.3 / wider);
    struct run *run = bench_scene("waves:drop", scale > 1 ? larger : "", pool);
    trial_until(run, AFTER_THE_SPLASH);
    return run;
}

static bool check_drop(void *run, char text[BENCH_TEXT_SIZE]) {
    const double error = fabs(trial_metric(run, "volume_error"));
    const double divergence = trial_metric(run, "divergence");
    snprintf(text, BENCH_TEXT_SIZE, "%.1f%% of the volume lost and restored, divergence %.0e",
             100 * trial_metric(run, "volume_restored"), divergence);
    return error <= 0.02 && divergence <= 1e-3 && trial_metric(run, "kinetic") > 0.01;
}

static void *prepare_picture(int scale, struct pool *pool) {
    struct run *run = prepare_drop(scale, pool);
    trial_until(run, RINGS);
    return portrait_create(run);
}

/* Each pixel of water must lie on its surface, or on the glass. */
static bool check_picture(void *state, char text[BENCH_TEXT_SIZE]) {
    const struct portrait *picture = state;
    const struct canvas *canvas = &picture->canvas;
    const struct free_surface *water = grid_water_of(picture->run->state);
    const struct projection projection = portrait_projection(picture);
    const vec3 high = grid_high(&water->grid);
    int count = 0;
    double sum = 0;
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            const float depth = canvas->pixels[canvas_index(canvas, x, y)].depth;
            const vec3 point =
                unproject(&projection, (struct projected){(float)x + 0.5F, (float)y + 0.5F, depth});
            if (!(fabsf(point.x) < 0.99F * high.x && fabsf(point.y) < 0.99F * high.y))
                continue;
            sum += fabsf(grid_sample(&water->grid, water->liquid.level, GRID_CENTER,
                                     grid_from_world(&water->grid, point)));
            count++;
        }
    }
    snprintf(text, BENCH_TEXT_SIZE, "%d rays end a mean of %.0e cells off", count, sum / count);
    return count > canvas->width * canvas->height / 5 && sum / count < 0.05;
}

int main(int count, char **words) {
    static const struct bench_case CASES[] = {
        {"Waves step, drop, 72x72x30", 0, prepare_drop, bench_step, check_drop, .calls = 6},
        {"Render: surface of a level set", 0, prepare_picture, portrait_paint, check_picture,
         .serial = true, .scalar = true, .fixed_size = true},
    };
    return bench_main(count, words, CASES, COUNT_OF(CASES));
}
