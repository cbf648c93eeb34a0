/* The public interface, as scripts use it. */
#include "kinetty/scenes/registry.h"
#include "support/check.h"
#include "support/program.h"

#include <string.h>

#define CLASSIC "kinetty galaxy:classic "

static void expect_error(const char *command, int status, const char *cause) {
    const struct outcome outcome = shell_run("%s", command);
    if (outcome.status != status)
        fail_msg("%s: status %d, not %d: %s", command, outcome.status, status, outcome.err);
    assert_contains(outcome.err, cause);
    assert_int_equal(count_lines(outcome.err), 1);
    assert_null(strchr(outcome.err, '\033'));
    assert_string_equal(outcome.out, "");
}

TEST(a_wrong_command_line_exits_2_and_names_the_remedy) {
    static const char *const cases[][2] = {
        {"galxy --stats", "did you mean 'galaxy'"},
        {"galaxy:plumer --stats", "did you mean 'plummer'"},
        {"--stast", "did you mean '--stats'"},
        {"Makefile --stats", "put view or --load before it"},
        {"galaxy --stats csv", "write --stats=csv"},
        {"-x", "unknown option '-x'"},
        {"--stats --set bodys=4", "did you mean 'bodies'"},
        {"--stats --set bodies=-4", "bodies must be a whole number from"},
        {"--stats --set bodies=2.5", "bodies must be a whole number from"},
        {"--stats --set dt=nan", "dt must be a number from"},
        {"--stats --set integrator=leapfog", "did you mean 'leapfrog'"},
        {"--stats --set dt", "NAME=VALUE"},
        {"--stats=xml", "logfmt, json, csv"},
        {"--stats --steps", "--steps needs a value"},
        {"--stats --timing=1", "takes no value"},
        {"--stats -j 0", "from 1 to 256"},
        {"--stats --seed -1", "--seed must be"},
        {"--frame --size 80", "WIDTHxHEIGHT"},
        {"--frame --camera 10", "YAW,PITCH"},
        {"--frame --camera 10,20,1,", "YAW,PITCH"},
        {"--frame --camera 10,200", "pitch must be a number from -90 to 90"},
        {"--save state.txt", "must end in one of .csv"},
        {"galaxy stars.csv --stats", "--load FILE"},
        {"smoke --load x --stats", "cannot --load"},
        {"view --stats", "needs a file"},
        {"", "use --stats, --frame or --save"},
        {"\"$(printf 'a\\033[2J\\nb')\" --stats", "'a?[2J?b'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_error(formatted("kinetty %s", cases[i][0]), 2, cases[i][1]);
}

TEST(a_failure_exits_1_and_comes_before_the_run) {
    expect_error(CLASSIC "--stats --save /no/such/x.csv", 1, "cannot write /no/such/x.csv");
    expect_error(CLASSIC "--stats --checkpoint /no/such/x", 1, "cannot write /no/such/x");
    expect_error(CLASSIC "--stats --log /no/such/x", 1, "cannot write /no/such/x");
    expect_error("kinetty --resume Makefile --stats", 1, "Makefile: not a kinetty checkpoint");
    if (read_whole_file("/dev/full", NULL)) {
        expect_error(CLASSIC "--stats --steps 1 > /dev/full", 1, "standard output");
        expect_error(CLASSIC "--frame > /dev/full", 1, "standard output");
    }
    if (!sanitized())
        expect_error("ulimit -v 2000000; kinetty galaxy:plummer --set bodies=50000000 --stats", 1,
                     "GB of memory");
}

TEST(the_first_and_last_steps_are_sampled_once_each) {
    assert_string_equal(shell_run(CLASSIC "--stats=csv --steps 25 --every 10 | cut -d, -f3,4").out,
                        "step,time\n0,0\n10,0.1\n20,0.2\n25,0.25\n");
    assert_string_equal(shell_run(CLASSIC "--stats --until 0.3 --every 30 | cut -d' ' -f1-5").out,
                        "scene=galaxy preset=classic step=0 time=0 bodies=50\n"
                        "scene=galaxy preset=classic step=30 time=0.3 bodies=50\n");
    assert_int_equal(count_lines(shell_run("kinetty --steps 0 --stats galaxy:classic").out), 1);
}

TEST(json_and_timing) {
    const char *line = shell_run(CLASSIC "--stats=json --steps 0 --timing").out;
    assert_contains(
        line, "{\"scene\":\"galaxy\",\"preset\":\"classic\",\"step\":0,\"time\":0,\"bodies\":50,");
    assert_contains(line, ",\"ts\":\"20");
    assert_contains(line, "Z\",\"step_ms\":0}\n");
}

TEST(newer_metrics_leave_the_timing_columns_in_place) {
    assert_contains(shell_run("echo 1 2 | kinetty view - --stats=csv --timing").out,
                    ",z_max,ts,step_ms,shown,");
}

TEST(a_file_named_twice_by_save_is_saved) {
    const char *path = temporary_path("again.csv");
    assert_int_equal(shell_run(CLASSIC "--steps 0 --save %s --save %s", path, path).status, 0);
    assert_int_equal(count_lines(read_whole_file(path, NULL)), 51);
}

TEST(the_sandbox_saves_its_hook_with_a_balls_mass) {
    assert_string_equal(shell_run("kinetty springs --steps 0 --save - | sed -n 2p").out,
                        "0,0,4.0999999,0,0,0,0.300000012\n");
}

TEST(the_seed_matters_and_the_threads_do_not) {
    const char *run = "kinetty galaxy:plummer --set bodies=1500 --stats --steps 3 --every 1";
    const char *alone = shell_run("%s -j 1", run).out;
    assert_int_equal(count_lines(alone), 4);
    assert_string_equal(alone, shell_run("%s -j 2", run).out);
    assert_string_equal(alone, shell_run("%s --threads 7", run).out);
    assert_string_not_equal(alone, shell_run("%s --seed 2", run).out);
}

TEST(a_closed_pipe_ends_an_endless_run_quietly) {
    const struct outcome outcome =
        shell_run("{ " CLASSIC "--stats --speed 20; echo status $? >&2; } | head -3");
    assert_int_equal(count_lines(outcome.out), 3);
    assert_string_equal(outcome.err, "status 0\n");
}

TEST(a_csv_log_keeps_one_header_when_it_is_appended_to) {
    const char *log = temporary_path("run.csv");
    shell_run("for i in 1 2; do " CLASSIC "--frame --steps 1 --log %s; done", log);
    assert_string_equal(shell_run("cut -d, -f3 %s", log).out, "step\n0\n1\n0\n1\n");
}

TEST(a_diverged_run_exits_1_and_never_prints_nan) {
    const char *saved = temporary_text("old.csv", "old");
    const struct outcome outcome =
        shell_run("kinetty cloth:flag --set method=explicit --set dt=0.1 --set substeps=1 --stats "
                  "--every 1 --steps 5000 --save %s",
                  saved);
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.err, "dt");
    assert_true(!strstr(outcome.out, "nan") && !strstr(outcome.out, "inf"));
    assert_string_equal(read_whole_file(saved, NULL), "old");
}

TEST(a_full_disk_leaves_the_old_file_whole) {
    const char *saved = temporary_text("kept.csv", "old");
    expect_error(formatted("ulimit -f 1; " CLASSIC "--steps 1 --save %s", saved), 1, "kept.csv");
    assert_string_equal(read_whole_file(saved, NULL), "old");
    assert_string_equal(shell_run("ls %s*", saved).out, formatted("%s\n", saved));
}

TEST(frame_has_its_size_and_no_color_unless_asked) {
    const char *plain = shell_run(CLASSIC "--frame --size 60x12").out;
    assert_int_equal(strlen(plain), 61 * 12);
    assert_int_equal(strlen(shell_run(CLASSIC "--frame").out), 81 * 24);
    assert_contains(shell_run(CLASSIC "--frame --color 256").out, "\033[38;5;");
    assert_contains(shell_run(CLASSIC "--frame --glyphs braille").out, "\xe2\xa0");
    assert_string_not_equal(plain, shell_run(CLASSIC "--frame --size 60x12 --camera 90,10").out);
    assert_string_not_equal(plain, shell_run(CLASSIC "--frame --size 60x12 --ortho").out);
}

TEST(a_png_has_its_size) {
    if (!KINETTY_HAS_PNG)
        skip();
    const char *path = temporary_path("picture.png");
    assert_int_equal(shell_run(CLASSIC "--save %s --size 321x100", path).status, 0);
    assert_memory_equal(read_whole_file(path, NULL) + 12, "IHDR\0\0\1\x41\0\0\0\x64", 12);
}

TEST(list_names_every_preset_parameter_and_metric) {
    const char *scenes = shell_run("kinetty --list").out;
    for (size_t i = 0; i < registry_count(); i++) {
        const struct scene *scene = registry_at(i);
        const char *details = shell_run("kinetty %s --list", scene->name).out;
        for (size_t row = 0; row < scene->preset_count; row++)
            assert_contains(scenes, formatted("%s:%s ", scene->name, scene->presets[row].name));
        for (size_t row = 0; row < scene->params.count; row++)
            assert_contains(details, formatted("  %s=", scene->params.rows[row].name));
        for (size_t row = 0; row < scene->metric_count; row++)
            assert_contains(details, formatted("  %s ", scene->metrics[row].name));
    }
}

TEST(completion_follows_the_tables) {
    static const char *const cases[][2] = {
        {"sm", "smoke\n"},
        {"-j 2 waves:d", "waves:drop\nwaves:dam\n"},
        {"--gl", "--glyphs\n"},
        {"--stats=j", "--stats=json\n"},
        {"--stats fi", "fire\n"},
        {"--color a", "auto\n"},
        {"-s soft", "softening=\n"},
        {"cloth:flag --set method=", "method=explicit\nmethod=xpbd\n"},
        {"smoke --set=pressure=n", "--set=pressure=none\n"},
        {"--load smoke --set bod", "bodies=\n"},
        {"view -s color=sp", "color=speed\n"},
        {"--playlist waves:dam,fi", "waves:dam,fire\n"},
        {"--format=xy", "--format=xyz\n"},
        {"--start ", "last\n"},
        {"--split ", "blank\n"},
        {"--seed ", ""},
        {"--save ", "*\n"},
        {"view a.csv ", "*\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(shell_run("kinetty --complete 'kinetty %s' | cut -f1", cases[i][0]).out,
                            cases[i][1]);
}

TEST(config_files_as_people_write_them) {
    static const char *const ways[] = {
        "scene galaxy:classic\nsteps 3\nset dt=0.5\n",
        "\xef\xbb\xbf# mine\r\n\r\n--scene=galaxy:classic\r\n  steps = 3  # short\r\nset dt = 0.5",
        "scene \"galaxy:classic\"\n--steps\t3\n--set 'dt=0.5'\nset nx=20\n",
    };
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        assert_contains(
            shell_run("kinetty --stats --config %s", temporary_text("config", ways[i])).out,
            "preset=classic step=3 time=1.5 ");
    assert_contains(
        shell_run("kinetty --steps 2 --stats --config %s", temporary_path("config")).out,
        "step=2 ");

    static const char *const wrong[][2] = {
        {"fps 20\n\ncolr 256\n", "line 3: unknown option 'colr'; did you mean 'color'"},
        {"fps fast\n", "line 1: --fps must be a number"},
        {"ascii\nset nx=-1\n", "line 2: nx must be"},
        {"scene smok\n", "line 1: unknown scene"},
    };
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        expect_error(
            formatted("kinetty --stats --config %s", temporary_text("config", wrong[i][0])), 2,
            wrong[i][1]);
}

TEST(a_config_file_in_utf16_keeps_every_character) {
    const char *log = temporary_path("\xf0\x9f\x8c\x8a.txt"), *config = temporary_path("wide");
    const struct outcome outcome = shell_run(
        "echo 'log %s' | iconv -f UTF-8 -t UTF-16 > %s; " CLASSIC "--steps 0 --stats --config %s",
        log, config, config);
    assert_int_equal(outcome.status, 0);
    assert_non_null(read_whole_file(log, NULL));
}

TEST(no_output_overwrites_another_file_of_the_run) {
    static const char *const pairs[][2] = {{"save", "checkpoint"},
                                           {"log", "save"},
                                           {"log", "checkpoint"},
                                           {"load", "checkpoint"},
                                           {"load", "log"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const char *name = formatted("twice%zu.csv", i);
        const char *path = i < 3 ? temporary_path(name) : temporary_text(name, "x,y\n1,2\n");
        expect_error(formatted(CLASSIC "--steps 1 --stats --%s %s --%s %s", pairs[i][0], path,
                               pairs[i][1], temporary_path(formatted("./%s", name))),
                     2, "two different files");
    }
}

TEST(a_run_without_a_screen_ignores_the_users_config) {
    const char *folder = temporary_path("xdg");
    assert_int_equal(shell_run("mkdir -p %s/kinetty; echo nonsense > %s/kinetty/config; "
                               "export XDG_CONFIG_HOME=%s; " CLASSIC "--stats --steps 0",
                               folder, folder, folder)
                         .status,
                     0);
}

TEST(the_files_of_a_config_lie_beside_it) {
    assert_contains(
        shell_run_in_folder("mkdir job; echo 1,2,3 > job/p.csv; echo load p.csv > job/c; "
                            "kinetty --config job/c --steps 0 --stats")
            .out,
        " bodies=1 ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_command_line_exits_2_and_names_the_remedy),
        cmocka_unit_test(a_failure_exits_1_and_comes_before_the_run),
        cmocka_unit_test(the_first_and_last_steps_are_sampled_once_each),
        cmocka_unit_test(json_and_timing),
        cmocka_unit_test(newer_metrics_leave_the_timing_columns_in_place),
        cmocka_unit_test(a_file_named_twice_by_save_is_saved),
        cmocka_unit_test(the_sandbox_saves_its_hook_with_a_balls_mass),
        cmocka_unit_test(the_seed_matters_and_the_threads_do_not),
        cmocka_unit_test(a_closed_pipe_ends_an_endless_run_quietly),
        cmocka_unit_test(a_csv_log_keeps_one_header_when_it_is_appended_to),
        cmocka_unit_test(a_diverged_run_exits_1_and_never_prints_nan),
        cmocka_unit_test(a_full_disk_leaves_the_old_file_whole),
        cmocka_unit_test(frame_has_its_size_and_no_color_unless_asked),
        cmocka_unit_test(a_png_has_its_size),
        cmocka_unit_test(list_names_every_preset_parameter_and_metric),
        cmocka_unit_test(completion_follows_the_tables),
        cmocka_unit_test(config_files_as_people_write_them),
        cmocka_unit_test(the_files_of_a_config_lie_beside_it),
        cmocka_unit_test(a_config_file_in_utf16_keeps_every_character),
        cmocka_unit_test(no_output_overwrites_another_file_of_the_run),
        cmocka_unit_test(a_run_without_a_screen_ignores_the_users_config),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
