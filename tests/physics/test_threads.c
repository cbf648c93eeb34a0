/* Every preset gives the same bytes with any number of threads. An argument keeps one scene. */
#include "kinetty/scenes/registry.h"
#include "support/check.h"
#include "support/files.h"
#include "support/portrait.h"
#include "support/trial.h"

#include <string.h>
#include <zlib.h>

static const char *only_scene;

struct result {
    uint64_t fingerprint, pictures;
    double readings[256];
};

/* A checksum of an image and of an ASCII screen, both large enough to be painted in bands. */
static uint64_t paint(struct run *run) {
    enum { WIDTH = 310, HEIGHT = 204 };
    static uint8_t bytes[3 * WIDTH * HEIGHT];
    struct portrait *portrait = portrait_create(run);
    struct cell_grid grid = {0};
    portrait->canvas.pool = run->context.pool;
    portrait->style = (struct style){GLYPHS_ASCII, COLORS_256, .cell_aspect = USUAL_CELL_ASPECT};
    portrait->columns = WIDTH / 2;
    portrait->rows = HEIGHT / 4;
    portrait_paint(portrait);
    require(cell_grid_reset(&grid, portrait->columns, portrait->rows));
    picture_to_cells(&portrait->canvas, &portrait->style, &grid);
    const uLong cells =
        crc32(0, (const Bytef *)grid.cells, WIDTH / 2 * (HEIGHT / 4) * sizeof *grid.cells);
    require(picture_paint(&portrait->canvas, picture_image_shape(WIDTH, HEIGHT), &portrait->list,
                          portrait->camera, portrait->list.framing));
    picture_to_bytes(&portrait->canvas, &portrait->style, bytes);
    cell_grid_free(&grid);
    portrait_destroy(portrait);
    return crc32(cells, bytes, sizeof bytes);
}

static struct result run_with(const char *name, int threads) {
    struct run *run = trial_start((struct trial){.name = name, .threads = threads});
    struct result result = {0};
    struct error error;
    for (int step = 0; step < 3; step++) {
        trial_steps(run, 1);
        if (threads == 2 || step == 2) /* sampling more often must change nothing either */
            require_done(run_measure(run, &error), &error);
    }
    for (size_t i = 0; i < min_size(run->scene->metric_count, COUNT_OF(result.readings)); i++)
        result.readings[i] = run->readings.value[i];
    result.fingerprint = trial_fingerprint(run);
    result.pictures = threads == 2 ? 0 : paint(run);
    trial_end(run);
    return result;
}

static void check_preset(const char *name) {
    if (sanitized()) { /* it is the sanitizer that judges this run; the plain build compares */
        run_with(name, 7);
        return;
    }
    const struct result alone = run_with(name, 1);
    for (int threads = 2; threads <= 7; threads += 5) {
        const struct result shared = run_with(name, threads);
        if (shared.fingerprint != alone.fingerprint)
            fail_msg("%s differs with %d threads", name, threads);
        if (threads != 2 && shared.pictures != alone.pictures)
            fail_msg("%s is painted differently with %d threads", name, threads);
        assert_memory_equal(shared.readings, alone.readings, sizeof alone.readings);
    }
}

TEST(one_two_and_seven_threads_agree) {
    for (size_t i = 0; i < registry_simulation_count(); i++) {
        const struct scene *scene = registry_at(i);
        for (size_t preset = 0; preset < scene->preset_count; preset++)
            if (!only_scene || strcmp(only_scene, scene->name) == 0)
                check_preset(formatted("%s:%s", scene->name, scene->presets[preset].name));
    }
}

int main(int count, char **words) {
    only_scene = count > 1 ? words[1] : NULL;
    const struct CMUnitTest tests[] = {cmocka_unit_test(one_two_and_seven_threads_agree)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
