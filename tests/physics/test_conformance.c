/* What every scene must do, whatever it simulates. An argument keeps one scene. */
#include "kinetty/base/random.h"
#include "kinetty/scenes/registry.h"
#include "support/check.h"
#include "support/files.h"
#include "support/portrait.h"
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
        assert_true(scene->summary && scene->about);
        assert_true((scene->tool_count || !scene->use_tool) &&
                    !scene->save_formats == !scene->to_dataset);
        for (size_t row = 0; row < scene->params.count; row++) {
            const struct param *param = &scene->params.rows[row];
            assert_non_null(param->help);
            if (!param->text)
                assert_between(param->initial, param->choices ? 0 : param->low,
                               param->choices ? (double)param_choice_count(param) - 1
                                              : param->high);
        }
        for (size_t row = 0; row < scene->metric_count; row++)
            assert_true(scene->metrics[row].name && scene->metrics[row].help);
        for (size_t row = 0; row < scene->preset_count; row++)
            assert_true(scene->presets[row].help && scene->presets[row].pace > 0);
    }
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
    require_done(run_measure(a, &error) && run_measure(b, &error), &error);
    if (trial_fingerprint(a) != trial_fingerprint(b) || a->context.time != b->context.time)
        fail_msg("%s: the resumed state differs at step %d", name, (int)a->context.step);
    for (size_t i = 0; i < a->scene->metric_count; i++)
        if (a->readings.value[i] != b->readings.value[i])
            fail_msg("%s: resumed %s differs", name, a->scene->metrics[i].name);
}

/* Only the original is drawn, so this also shows that drawing changes nothing. */
static void check_draws_and_resumes(const char *name, size_t preset) {
    (void)preset;
    struct run *run = trial_start((struct trial){.name = name});
    trial_steps(run, 5);
    struct run *copy = resumed_copy(run, run->context.pool);
    require_same(run, copy, name);
    if (!portrait_fingerprint(run, GLYPHS_ASCII, 20, 6) ||
        !portrait_fingerprint(run, GLYPHS_SEXTANT, 20, 6) ||
        !portrait_fingerprint(run, run->scene->best_glyphs, 300, 100))
        fail_msg("%s draws nothing", name);
    portrait_fingerprint(run, GLYPHS_BRAILLE, 1, 1);
    const uint64_t before = portrait_fingerprint(run, GLYPHS_MIXED, 80, 24);
    trial_steps(run, 5);
    trial_steps(copy, 5);
    /* A floor or a box alone would stand still. Two presets are an empty box. */
    if (portrait_fingerprint(run, GLYPHS_MIXED, 80, 24) == before &&
        strcmp(name, "springs:classic") != 0 && strcmp(name, "springs:empty") != 0)
        fail_msg("nothing moves in the picture of %s", name);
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
    require_done(run_measure(run, &error), &error);
    display_list_free(&list);
    trial_end(run);
}

TEST(violent_use_of_every_tool_stays_finite) {
    for_each_preset(check_tools);
}

/* Whatever a tool did is in the state, but the hand that held it is gone. */
static void check_lets_go(const char *name, const char *settings, const char *tool, vec3 point) {
    struct run *run = trial_start((struct trial){name, settings});
    const vec3 way = {0.2F, 0, 0};
    trial_tool(run, tool, TOOL_PRESS, point, (vec3){0});
    trial_tool(run, tool, TOOL_DRAG, vec3_add(point, way), way);
    trial_steps(run, 3);
    struct run *copy = resumed_copy(run, run->context.pool);
    const uint64_t held = trial_fingerprint(run);
    trial_tool(run, tool, TOOL_RELEASE, point, (vec3){0});
    assert_int_not_equal(trial_fingerprint(run), held);
    trial_steps(run, 3);
    trial_steps(copy, 3);
    assert_true(trial_metric(run, "kinetic") == trial_metric(copy, "kinetic"));
    run_destroy(copy);
    trial_end(run);
}

static vec3 middle_of(const char *name) {
    struct run *run = trial_start((struct trial){.name = name});
    struct display_list list = {0};
    run_draw(run, &list);
    const vec3 middle = list.framing.center;
    display_list_free(&list);
    trial_end(run);
    return middle;
}

TEST(a_resumed_run_holds_no_tool) {
    check_lets_go("waves", "cells=24", "ball", (vec3){0, 0, 0.1F});
    check_lets_go("waves", "cells=24", "tilt", (vec3){0, 0, 0.1F});
    check_lets_go("cloth", NULL, "grab", middle_of("cloth"));
    check_lets_go("springs:slinky", NULL, "grab", middle_of("springs:slinky"));
}

TEST(trails_follow_a_change_of_scale) {
    struct run *changed = trial_start((struct trial){"galaxy:pythagorean"});
    struct run *always = trial_start((struct trial){"galaxy:pythagorean", "distances=compressed"});
    trial_steps(changed, 100);
    trial_steps(always, 100);
    trial_set(changed, "distances", 1);
    assert_int_equal(portrait_fingerprint(changed, GLYPHS_MIXED, 80, 24),
                     portrait_fingerprint(always, GLYPHS_MIXED, 80, 24));
    trial_end(changed);
    trial_end(always);
}

int main(int count, char **words) {
    only_scene = count > 1 ? words[1] : NULL;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_are_complete),
        cmocka_unit_test(every_preset_draws_and_resumes_exactly),
        cmocka_unit_test(violent_use_of_every_tool_stays_finite),
        cmocka_unit_test(a_resumed_run_holds_no_tool),
        cmocka_unit_test(trails_follow_a_change_of_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
