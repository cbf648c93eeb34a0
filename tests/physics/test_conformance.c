/* What every scene must do, whatever it simulates. An argument keeps one scene. */
#include "kinetty/base/random.h"
#include "kinetty/render/picture.h"
#include "kinetty/scenes/registry.h"
#include "support/check.h"
#include "support/files.h"
#include "support/trial.h"

#include <string.h>

static const char *only_scene;

static void for_each_preset(void (*check)(const char *name, size_t preset)) {
    for (size_t i = 0; i < registry_simulation_count(); i++) {
        const struct scene *scene = registry_at(i);
        if (only_scene && strcmp(only_scene, scene->name) != 0)
            continue;
        for (size_t preset = 0; preset < scene->preset_count; preset++)
            check(formatted("%s:%s", scene->name, scene->presets[preset].name), preset);
    }
}

TEST(tables_are_complete) {
    for (size_t i = 0; i < registry_count(); i++) {
        const struct scene *scene = registry_at(i);
        assert_string_equal(scene->params.rows[PARAM_DT].name, "dt");
        assert_true(scene->summary && scene->about && scene->metric_count <= METRIC_MAX);
        assert_true(!scene->tool_count == !scene->use_tool && !scene->save_formats == !scene->save);
        for (size_t row = 0; row < scene->params.count; row++) {
            const struct param *param = &scene->params.rows[row];
            assert_non_null(param->help);
            assert_between(param->initial, param->choices ? 0 : param->low,
                           param->choices ? (double)param_choice_count(param) - 1 : param->high);
        }
        for (size_t row = 0; row < scene->metric_count; row++)
            assert_true(scene->metrics[row].name && scene->metrics[row].help);
        for (size_t row = 0; row < scene->preset_count; row++)
            assert_true(scene->presets[row].help && scene->presets[row].pace > 0);
    }
}

static size_t cells_drawn(struct run *run, enum glyph_set glyphs, int columns, int rows) {
    const struct preset_view view = run->scene->presets[run->context.preset].view;
    const struct camera camera = {.yaw = view.yaw, .pitch = view.pitch, .zoom = 1};
    const struct style style = {glyphs, COLORS_256, .cell_aspect = USUAL_CELL_ASPECT};
    struct display_list list = {0};
    struct canvas canvas = {0};
    struct cell_grid grid = {0};
    run_draw(run, &list);
    require(
        picture_paint(&canvas, picture_shape(&style, columns, rows), &list, camera, list.framing));
    require(cell_grid_reset(&grid, columns, rows));
    picture_to_cells(&canvas, &style, &grid);
    size_t drawn = 0;
    for (int i = 0; i < columns * rows; i++)
        drawn += !cell_equal(grid.cells[i], CELL_BLANK);
    cell_grid_free(&grid);
    canvas_free(&canvas);
    display_list_free(&list);
    return drawn;
}

static struct run *resumed_copy(struct run *run, struct pool *pool) {
    struct error error;
    struct run_request request;
    const char *path = temporary_path("run.ckpt");
    require_done(run_checkpoint(run, path, &error), &error);
    struct checkpoint *checkpoint = checkpoint_open(path, &error);
    require_done(checkpoint && run_request_resume(checkpoint, &request, &error), &error);
    struct run *copy = run_create(&request, pool, NULL, &error);
    require_done(copy, &error);
    checkpoint_close(checkpoint);
    return copy;
}

static void require_same(struct run *a, struct run *b, const char *name) {
    struct error error;
    struct readings first, second;
    require_done(run_measure(a, &first, &error) && run_measure(b, &second, &error), &error);
    if (trial_fingerprint(a) != trial_fingerprint(b) || a->context.time != b->context.time)
        fail_msg("%s: the resumed state differs at step %d", name, (int)a->context.step);
    for (size_t i = 0; i < a->scene->metric_count; i++)
        if (first.value[i] != second.value[i])
            fail_msg("%s: resumed %s differs", name, a->scene->metrics[i].name);
}

/* Only the original is drawn, so this also shows that drawing changes nothing. */
static void check_draws_and_resumes(const char *name, size_t preset) {
    (void)preset;
    struct run *run = trial_start((struct trial){.name = name});
    trial_steps(run, 5);
    struct run *copy = resumed_copy(run, run->context.pool);
    require_same(run, copy, name);
    if (!cells_drawn(run, GLYPHS_ASCII, 20, 6) || !cells_drawn(run, GLYPHS_SEXTANT, 20, 6) ||
        !cells_drawn(run, run->scene->best_glyphs, 300, 100))
        fail_msg("%s draws nothing", name);
    cells_drawn(run, GLYPHS_BRAILLE, 1, 1);
    trial_steps(run, 5);
    trial_steps(copy, 5);
    require_same(run, copy, name);
    run_destroy(copy);
    trial_end(run);
}

TEST(every_preset_draws_and_resumes_exactly) {
    for_each_preset(check_draws_and_resumes);
}

static void check_tools(const char *name, size_t preset) {
    struct run *run = trial_start((struct trial){.name = name});
    struct random random = {preset};
    struct display_list list = {0};
    run_draw(run, &list);
    const float radius = vec3_length(list.framing.half_size);
    for (size_t tool = 0; tool < run->scene->tool_count; tool++) {
        for (int i = 0; i < 30; i++) {
            const float reach = radius * (i % 5 ? 0.5F : 100);
            const vec3 point = vec3_add(list.framing.center, random_in_cube(&random, reach));
            trial_tool(run, run->scene->tools[tool].name, (enum tool_phase)random_below(&random, 3),
                       point, random_in_cube(&random, reach));
            trial_steps(run, i % 15 == 7);
        }
    }
    struct error error;
    require_done(run_measure(run, &(struct readings){0}, &error), &error);
    display_list_free(&list);
    trial_end(run);
}

TEST(violent_use_of_every_tool_stays_finite) {
    for_each_preset(check_tools);
}

int main(int count, char **words) {
    only_scene = count > 1 ? words[1] : NULL;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_are_complete),
        cmocka_unit_test(every_preset_draws_and_resumes_exactly),
        cmocka_unit_test(violent_use_of_every_tool_stays_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
