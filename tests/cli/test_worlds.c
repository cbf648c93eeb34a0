/* World files, as a user runs, saves and resumes them, and gets them wrong. */
#include "kinetty/base/random.h"
#include "kinetty/scenes/registry.h"
#include "support/check.h"
#include "support/program.h"
#include "support/small.h"

#include <string.h>

#define WORLDS "src/scenes/worlds/"

static const char TETRAHEDRON[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n"
                                  "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

static const char *output_of(struct outcome outcome) {
    if (outcome.status != 0)
        fail_msg("status %d: %s", outcome.status, outcome.err);
    return outcome.out;
}

static const char *stats_of(const char *text, const char *options) {
    return output_of(shell_run("kinetty %s --stats %s", temporary_text("w.yaml", text), options));
}

static void check_refused(const char *text, const char *place, const char *cause) {
    const struct outcome outcome =
        shell_run("kinetty %s --steps 1 --stats", temporary_text("w.yaml", text));
    assert_contains(outcome.err, formatted("w.yaml:%s", place));
    assert_contains(outcome.err, cause);
    assert_int_equal(count_lines(outcome.err), 1);
    assert_null(strchr(outcome.err, '\033'));
    assert_string_equal(outcome.out, "");
    assert_int_equal(outcome.status, 1);
}

TEST(a_mistake_names_the_file_the_line_and_the_nearest_word) {
    static const char *const cases[][3] = {
        {"about: x\nbodys: []\n", "2:", "'bodies'"},
        {"bodies:\n- {sphere: 1}\n- {sphere: 1, densty: 2}\n", "3:", "'density'"},
        {"bodies:\n- {sphere: 1, color: oragne}\n", "2:", "'orange'"},
        {"params: {size: 1}\nbodies:\n- {sphere: $sise}\n", "3:", "'size'"},
        {"bodies:\n- {name: hook, sphere: 1}\nlinks:\n- {between: [hook, hok]}\n", "4:", "'hook'"},
        {"links:\n- {between: [a, b], kind: sprng}\n", "2:", "'spring'"},
        {"links:\n- {between: [a, b]}\n", "2:", "no body"},
        {"bodies:\n- {name: a, sphere: 1}\n- {name: a, sphere: 1}\n", "3:", "line 2"},
        {"bodies:\n- {sphere: 1, box: [1, 1, 1]}\n", "2:", "2 shapes"},
        {"bodies:\n- {at: [0, 0, 1]}\n", "2:", "needs a shape"},
        {"bodies:\n- {sphere: -1}\n", "2:", "sphere"},
        {"bodies:\n- {sphere: 1 / 0}\n", "2:", "sphere"},
        {"bodies:\n- {sphere: 5 cm}\n", "2:", "no unit"},
        {"bodies:\n- sphere: 0,5\n", "2:", "decimal point"},
        {"bodies:\n- {box: [1, 1]}\n", "2:", "3"},
        {"bodies:\n- {sphere: 1, sphere: 2}\n", "2:", "twice"},
        {"bodies:\n- {sphere: $time}\n", "2:", "time"},
        {"bodies:\n- {sphere: 1\n", "", "expected"},
        {"bodies:\n\t- {sphere: 1}\n", "2:", "tab"},
        {"about: x\ndt:\xc2\xa0"
         "1\nroom: 1\n",
         "", "no-break space"},
        {"bodies:\n- sphere: 1\n  color: #ff0000\n", "3:", "colour in quotes"},
        {"bodies:\n- {sphere: 1, color: #ff0000}\n- {sphere: 2}\n", "2:", "colour in quotes"},
        {"# c: #fff\nparams:\n  c: #f00\n", "3:", "colour in quotes"},
        {"room: [1, 1, 1]\nair: {}\nsources: [{sphere: 0.1, at: [0, 2, 0]}]\n", "3:", "outside"},
        {"room: [1, 1, 1]\nwater: {method: grid, cells: 8}\nsources:\n"
         "- {emits: water, sphere: 0.2, at: [0, 0, 5 - $time]}\n"
         "- {emits: water, sphere: 0.2, at: [0, 0, 5]}\n",
         "5:", "outside"},
        {"version: 2\n", "1:", "version 2"},
        {"water: {depth: 1}\n", "1:", "room"},
        {"room: [1, 1, 1]\nbodies:\n- {sphere: 0.1, at: [5, 0, 0]}\n", "3:", "outside the room"},
        {"room: [1, 1, 1]\nbodies:\n- {sphere: 50, at: [0.5, 0.5, 0.5]}\n", "3:", "too large"},
        {"room: [1, 1, 1]\nair: {}\nprobes: [{name: p, at: [3, 0, 0]}]\n",
         "3:", "outside the room"},
        {"room: [1, 1, 1]\nwater: {depth: 0.3, cells: 20}\n", "2:", "method: grid"},
        {"links:\n- {between: [a, b], kind: hinge, torque: 1}\n", "2:", "speed"},
        {"params: {v: 2, w: 2 * $v}\n", "1:", "under let"},
        {"cloths:\n- {corners: [[0, 0, 0], [1, 0, 0], [2, 0, 0]]}\n", "2:", "one line"},
        {"bodies:\n- {name: \"a\\e[31m\", sphere: 1}\n", "2:", "name"},
        {"bodies:\n- {name: =cmd, sphere: 1}\n", "2:", "name"},
        {"bodies:\n- {mesh: gone.stl}\n", "2:", "gone.stl"},
        {"bodies:\n- {mesh: empty.stl}\n", "2:", "empty"},
        {"bodies:\n- {mesh: /dev/zero}\n", "2:", "no plain file"},
        {"bodies:\n- {sphere: 1, repeat: [1000, 1000, 1000]}\n", "2:", "limit"},
    };
    temporary_text("empty.stl", "");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        check_refused(cases[i][0], cases[i][1], cases[i][2]);
}

TEST(aliases_that_explode_and_deep_nesting_are_refused) {
    const char *bomb = "a0: &a0 [x, x]\n", *deep = "bodies: ", *sum = "dt: ";
    for (int i = 1; i < 60; i++)
        bomb = formatted("%sa%d: &a%d [*a%d, *a%d]\n", bomb, i, i, i - 1, i - 1);
    for (int i = 0; i < 20; i++) {
        deep = formatted("%s[[[[[[[[[[", deep);
        sum = formatted("%s((((((((((", sum);
    }
    check_refused(bomb, "", "limit");
    check_refused(deep, "1:", "limit");
    check_refused(sum, "1:", "nesting");
    check_refused("bodies: &self [*self]\n", "1:", "self");
}

TEST(the_stats_follow_the_file_and_a_ball_follows_newton) {
    const char *lines =
        stats_of("params: {speed: 3}\n"
                 "links: [{name: rope, between: [hook, ball], kind: rope, length: 99}]\n"
                 "bodies:\n"
                 "- {name: hook, sphere: 0.1, at: [0, 0, 5], fixed: true, log: false}\n"
                 "- {name: ball, sphere: 0.1, mass: 2, velocity: [$speed, 0, 0]}\n",
                 "-s speed=4 --until 1 | tail -n 1");
    assert_string_equal(
        output_of(shell_run("printf %%s '%s' | sed 's/=[^ ]*//g'", lines)),
        "scene preset step time kinetic potential energy rope_force rope_broken ball_x ball_y "
        "ball_z ball_vx ball_vy ball_vz ball_wx ball_wy ball_wz ball_tilt\n");
    assert_contains(lines, "scene=world preset=w step=100 ");
    assert_near(last_field(lines, "ball_x"), 4, 1e-3);
    assert_near(last_field(lines, "ball_z"), -9.81 / 2, 1e-3);
    assert_near(last_field(lines, "energy"), 16, 0.01);
}

/* The same sum, as text and as a number. */
static const char *random_expression(struct random *random, int depth, double *value) {
    double a = (double)random_below(random, 8) + 1, b;
    const int choice = (int)random_below(random, depth > 0 ? 8 : 2);
    *value = choice == 0 ? a : 2.5;
    if (choice < 2)
        return choice == 0 ? formatted("%g", a) : "$p";
    const char *left = random_expression(random, depth - 1, &a);
    const char *right = random_expression(random, depth - 1, &b);
    const double results[] = {a + b * 2,  a - b - 1,  a / (1 + b * b),
                              -a * a + b, fmin(a, b), a < b + 0.001 ? sin(b * PI / 180) : a};
    const char *const texts[] = {
        formatted("(%s + %s * 2)", left, right),
        formatted("(%s - %s - 1)", left, right),
        formatted("(%s / (1 + %s ^ 2))", left, right),
        formatted("(-%s ^ 2 + %s)", left, right),
        formatted("min(%s, %s)", left, right),
        formatted("if(%s < %s + 1e-3, sin(%s), %s)", left, right, right, left)};
    *value = results[choice - 2];
    return texts[choice - 2];
}

TEST(expressions_agree_with_c) {
    enum { COUNT = 100 };
    struct random random = {15};
    double expected[COUNT];
    const char *text = "params: {p: 2.5}\nbodies:\n";
    for (int i = 0; i < COUNT; i++) {
        const char *expression;
        do
            expression = random_expression(&random, 3, &expected[i]);
        while (fabs(expected[i]) > 1e5);
        text = formatted("%s- {name: b%d, sphere: 1, fixed: true, at: ['%s', 0, 0]}\n", text, i,
                         expression);
    }
    const char *line = stats_of(text, "--steps 0");
    for (int i = 0; i < COUNT; i++)
        assert_near(last_field(line, formatted("b%d_x", i)), expected[i],
                    1e-6 * (1 + fabs(expected[i])));
}

TEST(a_damaged_file_runs_or_is_refused_in_one_line) {
    static const char NOISE[] = "{}[],:$-&*#'\"\n \t0e.(\033\xff";
    size_t size;
    const char *whole = read_whole_file(WORLDS "examples/truss.yaml", &size);
    struct random random = {5};
    int refused = 0;
    require(whole);
    for (int i = 0; i < 60; i++) {
        char *text = (char *)formatted("%s", whole);
        text[random_below(&random, (uint32_t)size)] =
            NOISE[random_below(&random, sizeof NOISE - 1)];
        const struct outcome outcome =
            shell_run("kinetty %s --steps 2 --stats", temporary_text("w.yaml", text));
        refused += outcome.status != 0;
        assert_between(outcome.status, 0, 1);
        assert_null(strchr(outcome.err, '\033'));
        if (outcome.status != 0)
            assert_true(count_lines(outcome.err) == 1 && strstr(outcome.err, "w.yaml:"));
    }
    assert_between(refused, 20, 59);
}

static const char *picture_of(const char *run) {
    return output_of(shell_run("kinetty %s --steps 30 --frame --no-hud --size 60x20 --color true "
                               "--glyphs half",
                               run));
}

TEST(a_saved_preset_gives_the_same_picture) {
    const char *path = temporary_path("saved.yaml");
    for (size_t i = 0; i < registry_simulation_count(); i++) {
        const struct scene *scene = registry_at(i);
        for (size_t n = 0; n < scene->preset_count; n++) {
            if (!scene->presets[n].world || (sanitized() && n > 0))
                continue;
            const char *run = formatted("%s:%s %s", scene->name, scene->presets[n].name,
                                        validating() ? "" : small_options(scene->name));
            output_of(shell_run("kinetty %s --steps 0 --save %s", run, path));
            if (strcmp(picture_of(run), picture_of(path)) != 0)
                fail_msg("%s looks different once it is saved", run);
        }
    }
}

TEST(a_world_saved_in_mid_swing_goes_on_from_there) {
    const char *path = temporary_path("later.yaml");
    const char *whole =
        output_of(shell_run("kinetty " WORLDS "examples/double-pendulum.yaml --until 1 --stats"));
    output_of(
        shell_run("kinetty " WORLDS "examples/double-pendulum.yaml --until 0.5 --save %s", path));
    const char *rest = output_of(shell_run("kinetty %s --until 0.5 --stats", path));
    assert_near(last_field(rest, "second_x"), last_field(whole, "second_x"), 1e-3);
    assert_near(last_field(rest, "second_vz"), last_field(whole, "second_vz"), 1e-2);
    stats_of("bodies: [{name: lift, sphere: 1, fixed: true, velocity: [0, 0, 2]}]",
             formatted("--until 0.5 --save %s", path));
    assert_near(last_field(output_of(shell_run("kinetty %s --until 0.5 --stats", path)), "lift_z"),
                2, 1e-4);
}

TEST(a_checkpoint_holds_its_world_and_its_meshes_on_any_threads) {
    const char *mesh = temporary_text("t.obj", TETRAHEDRON), *kept = temporary_path("w.ckpt");
    const char *text =
        "room: [3, 3, 3]\n"
        "bodies:\n"
        "- {name: t, mesh: t.obj, at: [1.5, 1.5, 1.6], rotate: [10, 20, 30], mass: 1}\n"
        "- {text: Hi, scale: 0.3, at: [0.5, 0.5, 0.2], fixed: true}\n"
        "cloths:\n"
        "- {corners: [[0, 0, 0.8], [3, 0, 0.8], [0, 3, 0.8]], pins: edges, rows: 12}\n";
    const char *whole = stats_of(text, "-j 1 --steps 60 | tail -n 1");
    stats_of(text, formatted("-j 3 --steps 30 --checkpoint %s", kept));
    assert_string_equal(
        output_of(shell_run("rm %s %s; kinetty --resume %s -j 2 --steps 60 --stats | tail -n 1",
                            mesh, temporary_path("w.yaml"), kept)),
        whole);
    assert_between(last_field(whole, "t_z"), 0.4, 1.5);
}

TEST(every_shipped_world_starts_and_the_examples_are_short) {
    for (const char *const *path = matching_paths(WORLDS "*/*.yaml"); *path; path++) {
        if (!validating() && !strstr(*path, "/examples/"))
            continue;
        assert_contains(output_of(shell_run("kinetty %s --steps 1 --stats", *path)), " step=1 ");
        if (strstr(*path, "/examples/"))
            assert_between((double)count_lines(read_whole_file(*path, NULL)), 1, 24);
    }
}

TEST(a_note_tells_of_a_mesh_that_will_not_hold_as_it_looks) {
    static const char CORNERS[] =
        "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 %g\nv 1 0 %g\nv 1 1 %g\nv 0 1 %g\n"
        "f 4 3 2 1\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";
    const char *path =
        temporary_text("w.yaml", "room: [2, 2, 2]\nwater: {method: grid, cells: 10, depth: 1}\n"
                                 "bodies: [{mesh: m.obj, at: [1, 1, 1]}]\n");
    temporary_text("m.obj", formatted(CORNERS, 1.0, 1.0, 1.0, 1.0));
    assert_contains(shell_run("kinetty %s --steps 0 --stats", path).err, "taken as a closed solid");
    temporary_text("m.obj", formatted(CORNERS, 0.3, 0.3, 0.3, 0.3));
    assert_contains(shell_run("kinetty %s --steps 0 --stats", path).err, "walls of about 0.01 m");
}

TEST(a_note_tells_of_a_step_that_takes_too_many_substeps) {
    const char *path = temporary_text(
        "w.yaml", "room: [0.001, 0.001, 0.001]\nair: {cells: 8, flat: true, wind: 300}");
    assert_contains(shell_run("kinetty %s --steps 1 --stats", path).err,
                    "dt=0.01 needs more than 10000 sub-steps");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mistake_names_the_file_the_line_and_the_nearest_word),
        cmocka_unit_test(aliases_that_explode_and_deep_nesting_are_refused),
        cmocka_unit_test(the_stats_follow_the_file_and_a_ball_follows_newton),
        cmocka_unit_test(expressions_agree_with_c),
        cmocka_unit_test(a_damaged_file_runs_or_is_refused_in_one_line),
        cmocka_unit_test(a_saved_preset_gives_the_same_picture),
        cmocka_unit_test(a_world_saved_in_mid_swing_goes_on_from_there),
        cmocka_unit_test(a_checkpoint_holds_its_world_and_its_meshes_on_any_threads),
        cmocka_unit_test(every_shipped_world_starts_and_the_examples_are_short),
        cmocka_unit_test(a_note_tells_of_a_mesh_that_will_not_hold_as_it_looks),
        cmocka_unit_test(a_note_tells_of_a_step_that_takes_too_many_substeps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
