/* What users hand to the water scene: files, odd settings and rough tools. */
#include "kinetty/base/random.h"
#include "scenes/water/water.h"
#include "support/check.h"
#include "support/program.h"
#include "support/trial.h"

#define TANK_AND_CUP "tests/data/tank-and-cup.txt"

enum { CUP_COLUMNS = 29 };

static const vec3 STILL = {0, 0, 0};

static const struct particle_fluid *fluid_of(const struct run *run) {
    return &particle_water_of(run->state)->fluid;
}

static void assert_all_there(struct run *run, double particles) {
    assert_near(trial_metric(run, "particles"), particles, 0);
    assert_near(trial_metric(run, "escaped"), 0, 0);
}

/* Of the particles, in a range of a drawing's columns and below one of its rows from the bottom. */
static double share_within(const struct particle_fluid *fluid, float left, float right, float top) {
    const float block = fluid->tank.high.x / (CUP_COLUMNS + 2);
    double count = 0;
    for (size_t i = 0; i < fluid->count; i++) {
        const float column = fluid->position[i].x / block - 1;
        count += column > left && column < right && fluid->position[i].z < top * 2 * block;
    }
    return count / (double)fluid->count;
}

TEST(a_drawn_tank_pours_into_its_cup) {
    struct run *run = trial_start((struct trial){"water", "particles=500", TANK_AND_CUP});
    const double particles = trial_metric(run, "particles");
    assert_near(share_within(fluid_of(run), 1, 9, 11), 1, 0);
    trial_until(run, 4);
    assert_between(share_within(fluid_of(run), 11, 28, 4), 0.7, 1);
    assert_all_there(run, particles);
    trial_end(run);
}

TEST(a_run_from_a_drawing_resumes_without_it) {
    const char *copy = temporary_path("cup.txt"), *checkpoint = temporary_path("cup.ckpt");
    const char *run = formatted("kinetty water --load %s -s particles=500", copy);
    const struct outcome whole =
        shell_run("cp " TANK_AND_CUP " %s && %s --steps 20 --stats | tail -n 1", copy, run);
    const struct outcome parts =
        shell_run("%s --steps 10 --checkpoint %s --stats >/dev/null && rm %s && "
                  "kinetty --resume %s --steps 20 --stats | tail -n 1",
                  run, checkpoint, copy, checkpoint);
    assert_contains(whole.out, "step=20 ");
    assert_string_equal(parts.out, whole.out);
}

static void assert_refused(const char *text, const char *reason) {
    const struct outcome outcome =
        shell_run("kinetty water --load %s --steps 0 --stats", temporary_text("bad.txt", text));
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.err, "bad.txt");
    assert_contains(outcome.err, reason);
}

TEST(a_damaged_table_is_not_taken_for_a_drawing) {
    assert_refused("x,y,z\n0,0,0\n1,oops,1\n", "oops");
    assert_refused("0 0 0\n1 1 1\n2 nan 2\n", "nan");
    assert_refused("x,y,z\n", "no rows");
    assert_refused("x,y,z\n1e200,0,0\n", "rescale");
    assert_refused("", "empty");
    assert_refused("#  #\n####\n", "no water");
}

TEST(a_drawing_may_use_digits_and_come_from_a_pipe) {
    const struct outcome outcome = shell_run("printf '#88 8#\\n#8888#\\n######\\n' | kinetty water "
                                             "--load - -s particles=100 --steps 0 --stats");
    assert_near(last_field(outcome.out, "particles"), 7 * 2 * 7, 0);
}

TEST(rows_are_saved_in_the_order_in_which_they_were_loaded) {
    const char *table =
        "x,y,z,vx,vy,vz\n1.75,0.75,1.25,0,0,0\n0.25,0.25,0.5,0.5,0,0\n1,0.5,1,0,0,0\n";
    const char *in = temporary_text("in.csv", table), *out = temporary_path("out.csv");
    assert_int_equal(shell_run("kinetty water --load %s --steps 0 --save %s", in, out).status, 0);
    assert_string_equal(read_whole_file(out, NULL), table);
    const struct outcome moved = shell_run(
        "kinetty water:dam -s length=2 -s width=1 -s height=2 --load %s --until 0.1 --save %s && "
        "awk -F, 'NR > 1 { printf \"%%.2f \", $1 }' %s",
        in, out, out);
    assert_string_equal(moved.out, "1.75 0.30 1.00 ");
}

TEST(a_saved_pool_is_loaded_as_the_same_pool) {
    const char *path = temporary_path("pool.csv");
    const struct outcome saved =
        shell_run("kinetty water:splash -s particles=600 -s paddle=0 -s fill=0.86 -s height=0.6 "
                  "--until 0.6 --stats --save %s",
                  path);
    const struct outcome loaded = shell_run("kinetty water --load %s --until 0.6 --stats", path);
    assert_near(last_field(loaded.out, "particles"), 600, 0);
    assert_near(last_field(loaded.out, "level") / last_field(saved.out, "level"), 1, 0.12);
    assert_between(last_field(loaded.out, "kinetic"), 0, 0.05);
}

/* A unit cube of ten by ten by ten points, and then some more rows. */
static const char *cube_at(double corner, const char *more) {
    static char text[1001 * 3 * NUMBER_TEXT_SIZE];
    char *next = text + sprintf(text, "x,y,z\n");
    for (int n = 0; n < 1000; n++) {
        const int i = n % 10, j = n / 10 % 10, k = n / 100;
        next += sprintf(next, "%.12g,%.12g,%.12g\n", corner + 0.1 * i, corner + 0.1 * j,
                        corner + 0.1 * k);
    }
    return temporary_text("cube.csv", formatted("%s%s", text, more));
}

TEST(neither_the_origin_nor_an_outlier_changes_a_loaded_cube) {
    const char *out = temporary_path("out.csv");
    const char *options = formatted("--steps 10 --stats --save %s", out);
    const struct outcome near = shell_run("kinetty water --load %s %s", cube_at(0, ""), options);
    const struct outcome stray =
        shell_run("kinetty water --load %s %s", cube_at(0, "9999,9999,9999\n"), options);
    const struct outcome far = shell_run("kinetty water --load %s %s", cube_at(1e7, ""), options);
    assert_between(last_field(near.out, "compression"), 0.001, 0.02);
    assert_near(last_field(far.out, "compression"), last_field(near.out, "compression"), 1e-3);
    assert_near(last_field(far.out, "level"), last_field(near.out, "level"), 0.005);
    assert_near(last_field(stray.out, "compression"), last_field(near.out, "compression"), 2e-3);
    assert_contains(stray.err, "particle 1001");
    assert_near(strtod(shell_run("tail -n 1 %s", out).out, NULL), 1e7 + 0.9, 0.05);
}

TEST(clumps_too_far_apart_to_resolve_are_refused) {
    const struct outcome outcome = shell_run("awk -F, -v OFS=, 'NR > 1 && NR %% 2 { $1 += 1e5 } 1' "
                                             "%s | kinetty water --load - --steps 0 --stats",
                                             cube_at(0, ""));
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.err, "one clump at a time");
}

TEST(the_sub_steps_follow_gravity_and_dt) {
    struct run *changed = trial_start((struct trial){"water", "particles=300"});
    struct run *always = trial_start((struct trial){"water", "particles=300 gravity=50"});
    trial_set(changed, "gravity", 50);
    trial_steps(changed, 20);
    trial_steps(always, 20);
    assert_true(trial_metric(changed, "kinetic") == trial_metric(always, "kinetic"));
    trial_end(changed);
    trial_end(always);
    const char *path = temporary_path("dt.ckpt");
    const struct outcome resumed =
        shell_run("kinetty water:float -s particles=300 --steps 10 --checkpoint %s && "
                  "kinetty --resume %s -s dt=0.2 --steps 20 --stats",
                  path, path);
    assert_between(last_field(resumed.out, "compression"), 0.001, 0.02);
}

static const char *cloud(vec3 center, float half_side, int count) {
    char *text = calloc((size_t)count + 1, 3 * (size_t)NUMBER_TEXT_SIZE), *next = text;
    require(text);
    struct random random = {5};
    next += sprintf(next, "x,y,z\n");
    for (int i = 0; i < count; i++) {
        const vec3 at = vec3_add(center, random_in_cube(&random, half_side));
        next += sprintf(next, "%g,%g,%g\n", at.x, at.y, at.z);
    }
    const char *path = temporary_text("cloud.csv", text);
    free(text);
    return path;
}

/* Those that a corner had clamped to one point stayed there together for ever. */
TEST(particles_at_one_point_in_one_cell_or_outside_spread_out) {
    enum { COUNT = 200 };
    const struct {
        vec3 center;
        float half_side;
    } clouds[] = {{{1, 0.4F, 0.5F}, 0}, {{1, 0.4F, 0.5F}, 0.01F}, {{-50, 70, -1e6F}, 5}};
    const char *const methods[] = {"method=position", "method=force", "method=pbf"};
    for (size_t i = 0; i < COUNT_OF(clouds); i++) {
        const char *path = cloud(clouds[i].center, clouds[i].half_side, COUNT);
        for (size_t m = 0; m < COUNT_OF(methods); m++) {
            struct run *run = trial_start((struct trial){"water:splash", methods[m], path});
            trial_steps(run, 120);
            assert_all_there(run, COUNT);
            assert_between(trial_metric(run, "compression"), 0, 0.1);
            trial_end(run);
        }
        const struct outcome fitted = shell_run("kinetty water --load %s --steps 20 --stats", path);
        assert_near(last_field(fitted.out, "particles"), COUNT, 0);
        assert_near(last_field(fitted.out, "escaped"), 0, 0);
    }
}

TEST(the_hardest_shake_loses_no_particle) {
    const struct trial trials[] = {{"water:float", "particles=400"},
                                   {"water:classic", "particles=400"},
                                   {"water:force", "particles=400"},
                                   {"water", "particles=400", TANK_AND_CUP}};
    for (size_t i = 0; i < COUNT_OF(trials); i++) {
        struct run *run = trial_start(trials[i]);
        const double particles = trial_metric(run, "particles");
        struct random random = {i};
        trial_tool(run, "shake", TOOL_PRESS, STILL, STILL);
        for (int jerk = 0; jerk < 10; jerk++) {
            trial_tool(run, "shake", TOOL_DRAG, STILL, random_in_cube(&random, 1e6F));
            trial_steps(run, 6);
            assert_all_there(run, particles);
        }
        const struct world *world = run->state;
        assert_true(vec3_distance(world->gravity, world->definition->gravity) > 0);
        trial_end(run);
    }
}

static double kinetic_after(const char *tool, vec3 point) {
    struct run *run =
        trial_start((struct trial){"water:splash", "particles=400 paddle=0 fill=0.86 height=0.5"});
    trial_until(run, 6);
    if (tool)
        trial_tool(run, tool, TOOL_PRESS, point, STILL);
    trial_until(run, 6.5);
    const double kinetic = trial_metric(run, "kinetic");
    trial_end(run);
    return kinetic;
}

TEST(every_tool_stirs_still_water) {
    const double still = kinetic_after(NULL, STILL);
    const char *const tools[] = {"shake", "tilt", "push", "pour", "box"};
    for (size_t i = 0; i < COUNT_OF(tools); i++)
        assert_between(kinetic_after(tools[i], (vec3){1.6F, 0.4F, 0.3F}), 4 * still, 10);
}

/* Through a ramp of brightness alone, a box under water looked like the water. */
TEST(a_sunken_box_shows_in_plain_ascii) {
    const struct outcome outcome =
        shell_run("kinetty water:float -s particles=400 -s box_density=5 "
                  "--until 2 --frame --size 80x23 --ascii --color none");
    assert_contains(outcome.out, "##########");
}

static void keep_note(void *listener, const char *text) {
    snprintf(listener, MESSAGE_SIZE, "%s", text);
}

TEST(pouring_ends_with_a_word_when_the_tank_is_full) {
    char note[MESSAGE_SIZE] = "";
    const struct reporter reporter = {keep_note, .listener = note};
    struct run *run = trial_start((struct trial){"water:splash", "particles=300 fill=0.1"});
    run->context.reporter = &reporter;
    trial_tool(run, "pour", TOOL_PRESS, (vec3){1, 0.4F, 1.1F}, STILL);
    trial_until(run, 4);
    assert_contains(note, "the tank is full");
    assert_all_there(run, (double)fluid_of(run)->capacity);
    trial_end(run);
}

static void check_extreme(const char *preset, const struct param *param, double value) {
    const struct outcome outcome =
        shell_run("kinetty %s -j1 -s particles=100 -s %s=%.17g --steps 3 --stats", preset,
                  param->name, value);
    if (outcome.status == 2)
        assert_contains(outcome.err, "tank");
    else if (outcome.status != 0 || last_field(outcome.out, "escaped") != 0)
        fail_msg("%s %s=%g: %s%s", preset, param->name, value, outcome.out, outcome.err);
}

TEST(every_parameter_runs_or_is_refused_at_the_ends_of_its_range) {
    const char *const presets[] = {"water:force", "water:dam"};
    for (size_t i = 0; i < COUNT_OF(presets); i++) {
        for (size_t row = 0; row < water_scene.params.count; row++) {
            const struct param *param = &water_scene.params.rows[row];
            if (param->choices || row == WATER_PARTICLES)
                continue;
            check_extreme(presets[i], param, param->low);
            check_extreme(presets[i], param, param->high);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drawn_tank_pours_into_its_cup),
        cmocka_unit_test(a_run_from_a_drawing_resumes_without_it),
        cmocka_unit_test(a_damaged_table_is_not_taken_for_a_drawing),
        cmocka_unit_test(a_drawing_may_use_digits_and_come_from_a_pipe),
        cmocka_unit_test(rows_are_saved_in_the_order_in_which_they_were_loaded),
        cmocka_unit_test(a_saved_pool_is_loaded_as_the_same_pool),
        cmocka_unit_test(neither_the_origin_nor_an_outlier_changes_a_loaded_cube),
        cmocka_unit_test(clumps_too_far_apart_to_resolve_are_refused),
        cmocka_unit_test(the_sub_steps_follow_gravity_and_dt),
        cmocka_unit_test(particles_at_one_point_in_one_cell_or_outside_spread_out),
        cmocka_unit_test(the_hardest_shake_loses_no_particle),
        cmocka_unit_test(every_tool_stirs_still_water),
        cmocka_unit_test(a_sunken_box_shows_in_plain_ascii),
        cmocka_unit_test(pouring_ends_with_a_word_when_the_tank_is_full),
        cmocka_unit_test(every_parameter_runs_or_is_refused_at_the_ends_of_its_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
