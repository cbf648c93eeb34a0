#include "kinetty/sim/run.h"
#include "kinetty/world/world.h"
#include "support/bench.h"
#include "support/check.h"
#include "support/files.h"
#include "support/portrait.h"

#include <stdio.h>

enum { SIDE = 100, RINGS = 224 };

struct start {
    const char *path;
    struct pool *pool;
    struct run *run;
};

static void write_torus(FILE *out) {
    for (int i = 0; i < RINGS * RINGS; i++) {
        const int ring = i / RINGS;
        const double around = 2 * PI * ring / RINGS, within = 2 * PI * (i % RINGS) / RINGS;
        fprintf(out, "v %f %f %f\n", (3 + cos(within)) * cos(around),
                (3 + cos(within)) * sin(around), sin(within));
    }
    for (int i = 0; i < RINGS * RINGS; i++) {
        const int next = i - i % RINGS + (i + 1) % RINGS;
        fprintf(out, "f %d %d %d %d\n", i + 1, (i + RINGS) % (RINGS * RINGS) + 1,
                (next + RINGS) % (RINGS * RINGS) + 1, next + 1);
    }
}

/* Written out line by line, as a script would make it. */
static void write_net(FILE *out) {
    fputs("bodies:\n- {mesh: torus.obj, fixed: true}\n", out);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int row = i / SIDE;
        fprintf(out, "- {name: b%d, sphere: 0.03, at: [%g, %g, 1.2]}\n", i, i % SIDE * 0.1 - 5,
                row * 0.1 - 5);
    }
    fputs("links:\n", out);
    for (int i = 0; i < SIDE * SIDE; i++) {
        if (i % SIDE > 0)
            fprintf(out, "- {between: [b%d, b%d]}\n", i - 1, i);
        if (i >= SIDE)
            fprintf(out, "- {between: [b%d, b%d]}\n", i - SIDE, i);
    }
}

static const char *written(const char *name, void (*write)(FILE *out)) {
    FILE *out = fopen(temporary_path(name), "w");
    require(out);
    write(out);
    fclose(out);
    return temporary_path(name);
}

static void *prepare(int scale, struct pool *pool) {
    (void)scale;
    static struct start start;
    written("torus.obj", write_torus);
    start = (struct start){written("net.yaml", write_net), pool};
    return &start;
}

static void start_world(void *state) {
    struct start *start = state;
    run_destroy(start->run);
    start->run = bench_scene(start->path, "", start->pool);
    bench_step(start->run);
}

static bool check_fall(void *state, char text[BENCH_TEXT_SIZE]) {
    const struct world *world = ((struct start *)state)->run->state;
    const double speed = -world->bodies.items[1].velocity.z;
    snprintf(text, BENCH_TEXT_SIZE, "%zu bodies fall at %.4f m/s", world->bodies.count - 1, speed);
    return world->bodies.count == SIDE * SIDE + 1 && fabs(speed - 9.81 * 0.01) < 1e-4;
}

static void *prepare_screen(int scale, struct pool *pool) {
    struct start *start = prepare(scale, pool);
    start_world(start);
    return portrait_create(start->run);
}

static void *prepare_image(int scale, struct pool *pool) {
    struct portrait *portrait = prepare_screen(scale, pool);
    portrait->canvas.pool = pool;
    return portrait;
}

static void paint_image(void *state) {
    struct portrait *portrait = state;
    display_list_clear(&portrait->list);
    run_draw(portrait->run, &portrait->list);
    require(picture_paint(&portrait->canvas, picture_image_shape(960, 640), &portrait->list,
                          portrait->camera, portrait->list.framing));
}

static bool check_picture(void *state, char text[BENCH_TEXT_SIZE]) {
    const struct canvas *canvas = &((const struct portrait *)state)->canvas;
    const int pixels = canvas->width * canvas->height;
    double covered = 0;
    for (int i = 0; i < pixels; i++)
        covered += isfinite(canvas->pixels[i].depth) ? 1.0 / pixels : 0;
    snprintf(text, BENCH_TEXT_SIZE, "solids cover %.0f%% of the picture", 100 * covered);
    return covered > 0.05;
}

int main(int count, char **words) {
    static const struct bench_case cases[] = {
        {"World: read and first step, 10,000 linked balls and 100,352 triangles", 0, prepare,
         start_world, check_fall, .serial = true, .scalar = true, .fixed_size = true, .calls = 1},
        {"Render: that world, 120x40", 0, prepare_screen, portrait_paint, check_picture,
         .serial = true, .scalar = true, .fixed_size = true},
        {"Render: that world, 960x640", 0, prepare_image, paint_image, check_picture,
         .scalar = true, .fixed_size = true},
    };
    return bench_main(count, words, cases, COUNT_OF(cases));
}
