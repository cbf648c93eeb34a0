#include "kinetty/sim/run.h"
#include "kinetty/world/mass_spring_parts.h"
#include "support/bench.h"
#include "support/files.h"
#include "support/portrait.h"

#include <stdlib.h>

enum { SIDE = 64, SETTLING_STEPS = 120, FRAMES_A_BATCH = 60 };

/* The flag, with every kind of link, falls from its pole and swings in a vacuum. */
static void *prepare_frame(int scale, struct pool *pool) {
    const int side = (int)lround(SIDE * sqrt(scale));
    return bench_scene("cloth:flag",
                       formatted("columns=%d rows=%d substeps=10 wind=0 air=0 self_collision=off "
                                 "strength=0",
                                 side, side),
                       pool);
}

static bool check_strain(void *state, char text[BENCH_TEXT_SIZE]) {
    struct run *run = state;
    const struct cloth *cloth = world_cloth(run->state, 0);
    double worst = 0;
    for (int i = 0; i < SETTLING_STEPS; i++) {
        bench_step(run);
        worst = fmax(worst, cloth_strain(cloth).mean);
    }
    snprintf(text, BENCH_TEXT_SIZE, "mean strain at most %.2f%%", 100 * worst);
    return worst > 0 && worst < 0.05 && cloth->network->broken == 0;
}

static void *prepare_flag(int scale, struct pool *pool) {
    (void)scale;
    struct run *run = bench_scene("cloth:flag", "", pool);
    for (int i = 0; i < SETTLING_STEPS; i++)
        bench_step(run);
    return run;
}

/* A flat cloth, seen square on, so that the pixels that it must cover are known. */
static void *prepare_picture(int scale, struct pool *pool) {
    const int side = (int)lround(SIDE * sqrt(scale));
    struct run *run = bench_scene("cloth:flag", formatted("columns=%d rows=%d", side, side), pool);
    struct portrait *portrait = portrait_create(run);
    portrait->camera = (struct camera){.zoom = 1};
    return portrait;
}

static bool check_cover(void *state, char text[BENCH_TEXT_SIZE]) {
    const struct portrait *picture = state;
    const struct canvas *canvas = &picture->canvas;
    const struct cloth *cloth = world_cloth(picture->run->state, 0);
    const struct projection view = portrait_projection(picture);
    struct projected first, last;
    if (!project(&view, cloth->home[0], &first) ||
        !project(&view, cloth->home[cloth_mass(cloth, SIDE - 1, SIDE - 1)], &last))
        return false;
    const struct pixel_box box =
        canvas_clip(canvas, first.x + 1, first.y + 1, last.x - 1, last.y - 1);
    int pixels = 0, gaps = 0;
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++, pixels++)
            gaps += canvas->pixels[canvas_index(canvas, x, y)].alpha < 1;
    snprintf(text, BENCH_TEXT_SIZE, "%d gaps in %d pixels", gaps, pixels);
    return gaps == 0 && pixels > 0;
}

int main(int count, char **words) {
    static const struct bench_case cases[] = {
        {"Cloth frame, 64x64, 10 substeps", 0.008, prepare_frame, bench_step, check_strain,
         .serial = true, .calls = FRAMES_A_BATCH},
        {"Flag step, with wind and self-collision", 0, prepare_flag, bench_step, check_strain,
         .serial = true, .fixed_size = true, .calls = FRAMES_A_BATCH},
        {"Render: 7938 triangles", 0, prepare_picture, portrait_paint, check_cover, .serial = true,
         .scalar = true},
    };
    return bench_main(count, words, cases, COUNT_OF(cases));
}
