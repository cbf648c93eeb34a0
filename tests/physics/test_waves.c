/* The waves scene against hydrostatics, linear theory and experiment. */
#include "kinetty/base/simd_choice.h"
#include "kinetty/world/grid_water.h"
#include "support/check.h"
#include "support/dam_break.h"
#include "support/files.h"
#include "support/grids.h"
#include "support/program.h"
#include "support/trial.h"

#include <stdio.h>
#include <string.h>

static const double G = 9.81, DENSITY = 1000;

/* A small basin, 1 by 0.5 m and 0.25 m deep, with nothing falling into it. */
static struct run *start_basin(const char *settings) {
    return trial_start((struct trial){
        "waves:drop",
        formatted("cells=32 dt=0.016 width=0.5 depth=0.25 viscosity=0 drop_interval=0 %s",
                  settings)});
}

static const struct world *world_of(const struct run *run) {
    return run->state;
}

static const struct body *ball_of(const struct run *run) {
    return &world_of(run)->bodies.items[world_of(run)->bodies.count - 1];
}

static double param_of(const struct run *run, const char *name) {
    return scene_param(&run->context, param_find(run->scene->params, name, &(struct error){0}));
}

static double height_at(const struct run *run, int i, int j) {
    const struct free_surface *water = grid_water_of(world_of(run));
    return (volume_fraction_crossing(&water->liquid, (const int[]){i, j, 0}, GRID_Z) + 0.5) *
           water->grid.spacing;
}

static double rms_speed(struct run *run) {
    return sqrt(2 * trial_metric(run, "kinetic") / (DENSITY * trial_metric(run, "volume")));
}

static void on_every_simd_set(void (*check)(void)) {
    struct error error;
    for (int set = SIMD_BASE; set <= SIMD_AVX2; set++)
        if (simd_choose((enum simd_set)set, &error))
            check();
    require_done(simd_choose(SIMD_AUTO, &error), &error);
}

/* Between two layers of cells, on their centres and on their faces; and round a solid. The
 * pressure may miss a thousandth of the speed that gravity gives in a step. */
static void check_rest(void) {
    static const char *const CASES[] = {"depth=0.24", "depth=0.234375", "depth=0.25",
                                        "depth=0.2 pillar=on"};
    for (size_t n = 0; n < COUNT_OF(CASES); n++) {
        struct run *run = start_basin(formatted("beach=0 correction=off %s", CASES[n]));
        trial_until(run, validating() ? 10 : 1);
        assert_between(rms_speed(run), 0, 1e-3 * G * param_of(run, "dt"));
        for (int i = 0; i < 32; i++)
            assert_near(height_at(run, i, i % 4), param_of(run, "depth"), 1e-4);
        trial_end(run);
    }
}

TEST(a_flat_surface_stays_at_rest) {
    on_every_simd_set(check_rest);
}

/* From the first to the last time that the surface at the wall sinks through the still level. */
static double measured_period(struct run *run, int periods) {
    const double depth = param_of(run, "depth"), dt = param_of(run, "dt");
    const double amplitude = trial_metric(run, "wall_height") - depth;
    double before = amplitude, first = 0, last = 0, highest = 0;
    for (int crossings = 0; crossings <= periods;) {
        require(run->context.step < 5000);
        trial_steps(run, 1);
        const double now = trial_metric(run, "wall_height") - depth;
        if (crossings == periods)
            highest = fmax(highest, now);
        if (before > 0 && now <= 0) {
            last = run->context.time - dt * now / (now - before);
            first = crossings++ ? first : last;
        }
        before = now;
    }
    assert_near(highest / amplitude, 1, 0.1);
    return (last - first) / periods;
}

TEST(a_standing_wave_has_the_period_of_linear_theory) {
    static const struct {
        double length, depth, gravity;
    } TANKS[] = {{1, 0.375, 9.81}, {2, 0.2, 9.81}, {0.3, 0.6, 1.62}, {50, 7, 9.81}};
    for (size_t n = 0; n < COUNT_OF(TANKS); n++) {
        const double length = TANKS[n].length, depth = TANKS[n].depth, g = TANKS[n].gravity;
        const double period = 2 * PI / sqrt(g * PI / length * tanh(PI * depth / length));
        const double width = validating() ? 0 : length / 100;
        struct run *run = trial_start(
            (struct trial){"waves:slosh", formatted("length=%g depth=%g gravity=%g width=%g",
                                                    length, depth, g, width)});
        assert_near(trial_metric(run, "period_theory"), period, 1e-9);
        check_published(
            (struct published){
                formatted("Sloshing period, s: %g m long, %g m deep, g = %g", length, depth, g),
                "Linear wave theory", round(period * 1e4) / 1e4, .within_fraction = 0.015},
            measured_period(run, validating() ? 4 : 1));
        trial_end(run);
    }
}

/* One roll in a full tank loses energy at the rate 2 nu k^2 (Taylor 1923). */
TEST(viscosity_slows_a_vortex_at_taylors_rate) {
    const float viscosity = 0.005F, along = PI_F / 32, up = PI_F / 16;
    struct run *run =
        start_basin(formatted("width=0.1 depth=1 height=0.5 beach=0 viscosity=%g", viscosity));
    const struct free_surface *water = grid_water_of(world_of(run));
    for (struct grid_entry cell = GRID_BEFORE_FIRST;
         grid_next_entry(&water->grid, GRID_CENTER, &cell);) {
        const float x = along * cell.point.x, z = up * cell.point.z;
        water->velocity.along[GRID_X][cell.at] = up * sinf(x) * cosf(z + up / 2) / 4;
        water->velocity.along[GRID_Z][cell.at] = -along * cosf(x + along / 2) * sinf(z) / 4;
    }
    trial_steps(run, 5);
    const double first = trial_metric(run, "kinetic");
    trial_steps(run, 50);
    const double rate = log(first / trial_metric(run, "kinetic")) / (50 * param_of(run, "dt"));
    assert_near(rate / (2 * viscosity * 5 * PI * PI), 1, 0.03);
    trial_end(run);
}

TEST(the_front_of_a_broken_dam_follows_the_experiment) {
    check_dam_break("waves:dam", "Grid water");
}

/* The RMS of what leaves a full cell of water, over the RMS of what crosses its faces. Cells with a
 * void or an excess are given a divergence on purpose. */
static double leak_of(const struct free_surface *water) {
    const struct grid *grid = &water->grid;
    double leak = 0, flow = 0;
    for (struct grid_entry cell = GRID_BEFORE_FIRST; grid_next_entry(grid, GRID_CENTER, &cell);) {
        if (fabsf(water->liquid.fraction[cell.at] - 1) > 1e-3F)
            continue;
        double net = 0;
        for (int axis = 0; axis < GRID_AXES; axis++) {
            const float *face = water->velocity.along[axis] + cell.at;
            net += face[grid->stride[axis]] - face[0];
            flow += face[0] * face[0];
        }
        leak += net * net;
    }
    return sqrt(leak / flow);
}

static void check_leak(void) {
    struct run *run = trial_start((struct trial){"waves:dam", "cells=30 dt=0.012 pillar=off"});
    for (int step = 0; step < 60; step++) {
        trial_steps(run, 1);
        assert_between(leak_of(grid_water_of(world_of(run))), 0, 1e-3);
    }
    trial_end(run);
}

TEST(the_flow_in_the_water_is_free_of_divergence) {
    on_every_simd_set(check_leak);
}

/* Coarse grids are the harder case. */
TEST(every_preset_keeps_its_volume_without_the_correction) {
    static const struct trial QUICK[] = {{"waves:drop", "cells=20 dt=0.03"},
                                         {"waves:slosh", "cells=24 width=0.1"},
                                         {"waves:dam", "cells=24 dt=0.025"},
                                         {"waves:float", "cells=24 dt=0.025"},
                                         {"waves:settle", "cells=20 dt=0.025"}};
    for (size_t n = 0; n < COUNT_OF(QUICK); n++) {
        struct run *run = trial_start((struct trial){
            QUICK[n].name, formatted("correction=off %s", validating() ? "" : QUICK[n].settings)});
        const double first = trial_metric(run, "volume");
        double worst = 0;
        while (run->context.time < (sanitized() ? 3 : 10)) {
            trial_steps(run, 5);
            const double error = trial_metric(run, "volume_error");
            worst = fabs(error) > fabs(worst) ? error : worst;
            assert_between(trial_metric(run, "divergence"), 0, 1e-3);
        }
        check_published(
            (struct published){
                formatted("Volume of `%s` at its worst in 10 s, correction off", QUICK[n].name),
                "Conservation of mass", 1, .within_fraction = 0.03},
            1 + worst);
        /* The scene's own drops are drained again, all but the last. */
        assert_near(trial_metric(run, "volume") / first, 1, 0.05);
        assert_near(trial_metric(run, "volume_restored"), 0, 0);
        trial_end(run);
    }
}

TEST(the_correction_gives_back_what_bodies_lose) {
    struct run *run = trial_start((struct trial){"waves:float", "cells=24 dt=0.025"});
    trial_until(run, 2);
    assert_near(trial_metric(run, "volume_error"), 0, 1e-4);
    assert_between(fabs(trial_metric(run, "volume_restored")), 1e-5, 0.03);
    trial_end(run);
}

TEST(a_splash_throws_spray_that_falls_back) {
    struct run *run =
        trial_start((struct trial){"waves:dam", "cells=30 dt=0.012 correction=off pillar=off"});
    const struct spray *spray = &grid_water_of(world_of(run))->spray;
    double most = 0;
    while (run->context.time < 6) {
        trial_steps(run, 1);
        most = fmax(spray_volume(spray), most);
        assert_near(trial_metric(run, "volume_error"), 0, 1e-3);
    }
    assert_true(most > 1);
    assert_between(spray_volume(spray), 0, 0.01 * most);
    trial_end(run);
}

/* As a mean over what is left of the sloshing. */
static void assert_slope(struct run *run, double slope) {
    enum { SAMPLES = 90 };
    double rise = 0;
    trial_until(run, run->context.time + 3);
    for (int n = 0; n < SAMPLES; n++) {
        trial_steps(run, 1);
        rise += (height_at(run, 23, 8) - height_at(run, 8, 8)) / SAMPLES;
    }
    assert_near(rise / (15 / 32.0), slope, 0.01);
}

TEST(water_lies_level_in_a_tilted_tank) {
    struct run *run = start_basin("tilt=15 beach=60 dt=0.03");
    assert_slope(run, tanf(radians(15)));
    trial_set(run, "tilt", 0);
    trial_tool(run, "tilt", TOOL_PRESS, (vec3){0, 0, 0}, (vec3){0, 0, 0});
    trial_tool(run, "tilt", TOOL_DRAG, (vec3){0, 0, 0}, (vec3){-0.25F, 0, 0});
    assert_slope(run, tan(-0.2));
    assert_true(height_at(run, 0, 0) > 0.3);
    trial_tool(run, "tilt", TOOL_RELEASE, (vec3){0, 0, 0}, (vec3){0, 0, 0});
    assert_slope(run, 0);
    trial_end(run);
}

TEST(a_drop_lands_under_the_pointer_and_adds_its_volume) {
    struct run *run = start_basin("drop_size=0.2 drop_height=0.2");
    const double before = trial_metric(run, "volume");
    trial_tool(run, "drop", TOOL_PRESS, (vec3){0.25F, 0, 0.25F}, (vec3){0, 0, 0});
    trial_until(run, sqrt(2 * 0.2 / G) - 0.08);
    assert_near(trial_metric(run, "volume"), before, 1e-6);
    trial_until(run, sqrt(2 * 0.2 / G) + 0.04);
    assert_true(height_at(run, 24, 8) > 0.3);
    assert_near(height_at(run, 4, 8), 0.25, 0.005);
    trial_until(run, 1.5);
    /* The cap that is already in the water when the grid takes over adds nothing. */
    assert_between((trial_metric(run, "volume") - before) / (PI / 6 * pow(0.2, 3)), 0.85, 1.02);
    trial_end(run);
}

static double mean_level(const struct run *run, int from, int to) {
    double sum = 0;
    for (int i = from; i < to; i++)
        for (int j = 0; j < 16; j++)
            sum += height_at(run, i, j);
    return sum / (16 * (to - from));
}

/* Without the correction, only the ball's push can raise the level. */
TEST(the_ball_displaces_its_volume_and_drives_a_wave) {
    struct run *run = start_basin("correction=off beach=40");
    const double rise = 4 * PI / 3 * pow(ball_of(run)->shape.half_size.x, 3) / 0.5;
    for (int step = 0; step < 60; step++) {
        const vec3 point = {-0.25F, 0, 0.4F - 0.005F * (float)step};
        trial_tool(run, "ball", step ? TOOL_DRAG : TOOL_PRESS, point, (vec3){0, 0, 0});
        trial_steps(run, 1);
    }
    trial_until(run, 3);
    assert_near((mean_level(run, 0, 32) - 0.25) / rise, 1, 0.3);
    const double calm = rms_speed(run);
    trial_tool(run, "ball", TOOL_DRAG, (vec3){0.25F, 0, 0.2F}, (vec3){0.5F, 0, 0});
    trial_steps(run, 10);
    assert_true(rms_speed(run) > 5 * calm);
    assert_true(mean_level(run, 18, 26) > mean_level(run, 4, 12) + 0.005);
    trial_tool(run, "ball", TOOL_RELEASE, (vec3){0, 0, 0}, (vec3){0, 0, 0});
    trial_steps(run, 30);
    assert_true(ball_of(run)->absent);
    trial_end(run);
}

static void remember(void *last, const char *text) {
    snprintf(last, PARAM_TEXT_SIZE, "%s", text);
}

TEST(a_full_tank_takes_nothing_more_and_says_so) {
    char note[PARAM_TEXT_SIZE] = "";
    const struct reporter reporter = {remember, .listener = note};
    struct run *run = start_basin("height=0.25 tilt=60");
    run->context.reporter = &reporter;
    trial_tool(run, "drop", TOOL_PRESS, (vec3){0, 0, 0.2F}, (vec3){0, 0, 0});
    assert_contains(note, "the tank is full");
    trial_tool(run, "ball", TOOL_PRESS, (vec3){0, 0, 0.2F}, (vec3){0, 0, 0});
    assert_contains(note, "too full for the ball");
    trial_until(run, 1);
    assert_near(trial_metric(run, "volume"), 0.125, 1e-6);
    assert_between(rms_speed(run), 0, 1e-3);
    trial_end(run);
}

TEST(one_drop_too_many_in_the_air_is_refused_with_a_note) {
    char note[PARAM_TEXT_SIZE] = "";
    const struct reporter reporter = {remember, .listener = note};
    struct run *run = start_basin("");
    run->context.reporter = &reporter;
    for (int drop = 0; drop <= GRID_WATER_MAX_DROPS; drop++) {
        assert_string_equal(note, "");
        trial_tool(run, "drop", TOOL_PRESS, (vec3){0, 0, 0.2F}, (vec3){0, 0, 0});
    }
    assert_contains(note, "let one land");
    trial_end(run);
}

/* Water can gain no more energy than by falling along the tank's diagonal. */
TEST(empty_full_and_steeply_tilted_tanks_stay_finite) {
    static const char *const PRESETS[] = {"waves:drop", "waves:slosh", "waves:dam"};
    static const char *const CASES[] = {"depth=0", "depth=5 height=0.4", "tilt=60", "tilt=-60",
                                        "depth=0.36 height=0.4 tilt=60"};
    for (size_t n = 0; n < COUNT_OF(PRESETS) * COUNT_OF(CASES); n++) {
        struct run *run = trial_start(
            (struct trial){PRESETS[n % COUNT_OF(PRESETS)],
                           formatted("cells=20 dt=0.02 %s", CASES[n / COUNT_OF(PRESETS)])});
        const double fall = vec3_length(world_of(run)->definition->room);
        while (run->context.time < 2) {
            trial_steps(run, 10);
            assert_between(trial_metric(run, "kinetic"), 0,
                           DENSITY * G * fall * trial_metric(run, "volume"));
        }
        trial_end(run);
    }
}

static void check_end_of_range(const char *preset, const struct param *param, double value) {
    const struct outcome outcome =
        shell_run("kinetty waves:%s -j 1 -s cells=12 -s %s=%.9g --steps 3 --frame --size 20x8",
                  preset, param->name, value);
    if (outcome.status == 0)
        return;
    assert_int_equal(outcome.status, 2);
    assert_contains(outcome.err, " too ");
}

TEST(every_parameter_runs_or_is_refused_at_both_ends) {
    struct run *run = start_basin("");
    const struct scene *scene = run->scene;
    for (size_t preset = 0; preset < (sanitized() ? 1 : scene->preset_count); preset++) {
        for (size_t row = 0; row < scene->params.count; row++) {
            const struct param *param = &scene->params.rows[row];
            if (param->choices || (strcmp(param->name, "cells") == 0 && !validating()))
                continue;
            check_end_of_range(scene->presets[preset].name, param, param->low);
            check_end_of_range(scene->presets[preset].name, param, param->high);
        }
    }
    trial_end(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flat_surface_stays_at_rest),
        cmocka_unit_test(a_standing_wave_has_the_period_of_linear_theory),
        cmocka_unit_test(viscosity_slows_a_vortex_at_taylors_rate),
        cmocka_unit_test(the_front_of_a_broken_dam_follows_the_experiment),
        cmocka_unit_test(the_flow_in_the_water_is_free_of_divergence),
        cmocka_unit_test(every_preset_keeps_its_volume_without_the_correction),
        cmocka_unit_test(the_correction_gives_back_what_bodies_lose),
        cmocka_unit_test(a_splash_throws_spray_that_falls_back),
        cmocka_unit_test(water_lies_level_in_a_tilted_tank),
        cmocka_unit_test(a_drop_lands_under_the_pointer_and_adds_its_volume),
        cmocka_unit_test(the_ball_displaces_its_volume_and_drives_a_wave),
        cmocka_unit_test(a_full_tank_takes_nothing_more_and_says_so),
        cmocka_unit_test(one_drop_too_many_in_the_air_is_refused_with_a_note),
        cmocka_unit_test(empty_full_and_steeply_tilted_tanks_stay_finite),
        cmocka_unit_test(every_parameter_runs_or_is_refused_at_both_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
