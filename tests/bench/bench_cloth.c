#include "kinetty/render/picture.h"
#include "kinetty/sim/run.h"
#include "scenes/cloth/cloth.h"
#include "support/bench.h"
#include "support/files.h"

#include <stdlib.h>

enum { SIDE = 64, SETTLING_STEPS = 120, FRAMES_A_BATCH = 60, COLUMNS = 94, ROWS = 39 };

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
    const struct cloth *cloth = run->state;
    double worst = 0;
    for (int i = 0; i < SETTLING_STEPS; i++) {
        bench_step(run);
        worst = fmax(worst, sheet_strain(&cloth->sheet).mean);
    }
    snprintf(text, BENCH_TEXT_SIZE, "mean strain at most %.2f%%", 100 * worst);
    return worst > 0 && worst < 0.05 && cloth->web.broken == 0;
}

static void *prepare_flag(int scale, struct pool *pool) {
    (void)scale;
    struct run *run = bench_scene("cloth:flag", "", pool);
    for (int i = 0; i < SETTLING_STEPS; i++)
        bench_step(run);
    return run;
}

struct picture {
    struct run *run;
    struct display_list list;
    struct canvas canvas;
};

/* A flat sheet, seen square on, so that the pixels that it must cover are known. */
static void *prepare_picture(int scale, struct pool *pool) {
    static struct picture picture;
    const int side = (int)lround(SIDE * sqrt(scale));
    picture.run = bench_scene("cloth:flag", formatted("columns=%d rows=%d", side, side), pool);
    return &picture;
}

static const struct camera SQUARE_ON = {.zoom = 1};

static void paint(void *state) {
    static const struct style style = {GLYPHS_MIXED, .cell_aspect = USUAL_CELL_ASPECT};
    struct picture *picture = state;
    display_list_clear(&picture->list);
    run_draw(picture->run, &picture->list);
    if (!picture_paint(&picture->canvas, picture_shape(&style, COLUMNS, ROWS), &picture->list,
                       SQUARE_ON, picture->list.framing))
        abort();
}

static bool check_cover(void *state, char text[BENCH_TEXT_SIZE]) {
    const struct picture *picture = state;
    const struct canvas *canvas = &picture->canvas;
    const struct sheet *sheet = &((const struct cloth *)picture->run->state)->sheet;
    const struct projection view =
        projection_make(SQUARE_ON, picture->list.framing, canvas_viewport(canvas->shape));
    struct projected first, last;
    if (!project(&view, sheet->home[0], &first) ||
        !project(&view, sheet->home[sheet_mass(sheet, SIDE - 1, SIDE - 1)], &last))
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
        {"cloth:flag step, with wind and self-collision", 0, prepare_flag, bench_step, check_strain,
         .serial = true, .fixed_size = true, .calls = FRAMES_A_BATCH},
        {"Render: triangles, 7938 at 94x39", 0, prepare_picture, paint, check_cover, .serial = true,
         .scalar = true},
    };
    return bench_main(count, words, cases, COUNT_OF(cases));
}
