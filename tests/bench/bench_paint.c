/* From a display list to the bytes of a 960x640 image. */
#include "support/bench.h"
#include "support/check.h"
#include "support/portrait.h"
#include "support/trial.h"

#include <stdio.h>
#include <string.h>

enum { WIDTH = 960, HEIGHT = 640, BYTES = 3 * WIDTH * HEIGHT };

static const double TARGET = 0.6;

static uint8_t bytes[BYTES];

static void *prepare(const char *name, double until, struct pool *pool) {
    struct run *run = bench_scene(name, "", pool);
    trial_until(run, until);
    struct portrait *portrait = portrait_create(run);
    display_list_clear(&portrait->list);
    run_draw(run, &portrait->list);
    portrait->canvas.pool = pool;
    return portrait;
}

static void *prepare_galaxy(int scale, struct pool *pool) {
    (void)scale;
    return prepare("galaxy:collision", 14, pool);
}

static void *prepare_smoke(int scale, struct pool *pool) {
    (void)scale;
    return prepare("smoke:plume", 6, pool);
}

static void *prepare_water(int scale, struct pool *pool) {
    (void)scale;
    return prepare("water:splash", 1.5, pool);
}

static void *prepare_cloth(int scale, struct pool *pool) {
    (void)scale;
    return prepare("cloth:flag", 4, pool);
}

static void paint(void *state) {
    struct portrait *portrait = state;
    require(picture_paint(&portrait->canvas, picture_image_shape(WIDTH, HEIGHT), &portrait->list,
                          portrait->camera, portrait->list.framing));
    picture_to_bytes(&portrait->canvas, &portrait->style, bytes);
}

static bool check(void *state, char text[BENCH_TEXT_SIZE]) {
    static uint8_t first[BYTES];
    struct portrait *portrait = state;
    struct error error;
    memcpy(first, bytes, BYTES);
    portrait->canvas.pool = pool_create(3, &error);
    require_done(portrait->canvas.pool, &error);
    paint(portrait);
    const bool same = memcmp(first, bytes, BYTES) == 0;
    double lit = 0;
    for (size_t i = 0; i < BYTES; i += 3)
        lit += (bytes[i] | bytes[i + 1] | bytes[i + 2]) >= 16;
    snprintf(text, BENCH_TEXT_SIZE, "%.0f%% of the pixels lit; %s on 3 threads",
             100 * lit / (WIDTH * HEIGHT), same ? "the same" : "others");
    return same && lit > 0.05 * WIDTH * HEIGHT;
}

int main(int count, char **words) {
    const struct bench_case cases[] = {
        {"Paint 960x640: galaxy", TARGET, prepare_galaxy, paint, check, .scalar = true,
         .fixed_size = true},
        {"Paint 960x640: smoke", TARGET, prepare_smoke, paint, check, .fixed_size = true},
        {"Paint 960x640: water", TARGET, prepare_water, paint, check, .scalar = true,
         .fixed_size = true},
        {"Paint 960x640: cloth", TARGET, prepare_cloth, paint, check, .scalar = true,
         .fixed_size = true},
    };
    return bench_main(count, words, cases, COUNT_OF(cases));
}
