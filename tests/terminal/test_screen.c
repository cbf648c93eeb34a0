/* Keys, mouse and resizes, through a real terminal emulator. It also runs under TSan. */
#include "support/check.h"
#include "support/program.h"
#include "support/terminal.h"

#include <string.h>
#include <sys/stat.h>

/* The picture's part of a 120x40 screen. */
enum { PICTURE_COLUMNS = 94, PICTURE_ROWS = 39 };

static const double QUIET = 0.15;

static struct screen *start(const char *arguments) {
    struct screen *screen = screen_start((struct screen_setup){arguments});
    screen_type(screen, "i");
    screen_wait_for(screen, "kinetic");
    return screen;
}

/* At a thousandth of its speed the run stays on its first step. */
static struct screen *start_frozen(const char *arguments) {
    return start(formatted("galaxy:classic --set dt=1 --speed 0.001 --camera 0,30 %s", arguments));
}

static uint64_t picture(const struct screen *screen) {
    return screen_fingerprint(screen, PICTURE_COLUMNS, PICTURE_ROWS - 1);
}

static void wait_for_picture(struct screen *screen, uint64_t fingerprint, bool equal) {
    for (int turn = 0; (picture(screen) == fingerprint) != equal; turn++) {
        require(turn < 2000);
        screen_run_for(screen, 0.01);
    }
}

static uint64_t settled_picture(struct screen *screen) {
    screen_type(screen, " ");
    screen_wait_for(screen, "paused");
    screen_wait_for_silence(screen, 0.7);
    return picture(screen);
}

TEST(every_camera_key_changes_the_picture_and_0_brings_it_back) {
    struct screen *screen = start_frozen("");
    const uint64_t home = settled_picture(screen);
    static const char *const keys[] = {LEFT, "\033OA", "\033[1;2C", "j", "L", "+", "v", "z"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const uint64_t before = picture(screen);
        screen_type(screen, keys[i]);
        wait_for_picture(screen, before, false);
        screen_wait_for_silence(screen, 0.05);
    }
    screen_type(screen, "0");
    wait_for_picture(screen, home, true);
    screen_quit(screen);
}

TEST(dragging_and_the_wheel_work_the_camera) {
    struct screen *screen = start_frozen("");
    screen_mouse(screen, MOUSE_PRESS, MOUSE_LEFT, 40, 10);
    screen_mouse(screen, MOUSE_DRAG, MOUSE_LEFT, 30, 15);
    screen_mouse(screen, MOUSE_RELEASE, MOUSE_LEFT, 30, 15);
    screen_mouse(screen, MOUSE_WHEEL_UP, MOUSE_LEFT, 30, 15);
    screen_type(screen, "e");
    screen_wait_for(screen, "--camera 20,50,1.1");
    screen_quit(screen);
}

TEST(the_screen_shows_what_frame_prints) {
    struct screen *screen = start_frozen("--ascii --color none");
    settled_picture(screen);
    const char *frame = shell_run("kinetty galaxy:classic --camera 0,30 --frame --size %dx%d",
                                  PICTURE_COLUMNS, PICTURE_ROWS)
                            .out;
    assert_int_equal(strlen(frame), (PICTURE_COLUMNS + 1) * PICTURE_ROWS);
    for (int row = 0; row < PICTURE_ROWS; row++)
        for (int column = 0; column < PICTURE_COLUMNS; column++)
            assert_int_equal(screen_cell(screen, column, row).glyph,
                             frame[row * (PICTURE_COLUMNS + 1) + column]);
    screen_quit(screen);
}

TEST(pause_step_restart_speed_and_help) {
    struct screen *screen = start_frozen("");
    screen_type(screen, "...");
    screen_wait_for(screen, "paused  time 3.00");
    screen_type(screen, "r");
    screen_wait_for(screen, "paused  time 0.00");
    screen_type(screen, "]?");
    screen_wait_for(screen, "speed 0.002x");
    screen_wait_for(screen, "reset the camera");
    screen_type(screen, "\033");
    screen_wait_without(screen, "reset the camera");
    screen_type(screen, "i");
    screen_wait_without(screen, "kinetic");
    screen_quit(screen);
}

TEST(scene_and_preset_keys) {
    struct screen *screen = start("galaxy:classic");
    static const char *const steps[][2] = {
        {"p", "galaxy:antennae"}, {"P", "galaxy:classic"},  {"2", "boids:murmuration"},
        {"\t", "smoke:plume"},    {"8", "springs:sandbox"}, {"1", "galaxy:classic"},
    };
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        screen_type(screen, steps[i][0]);
        screen_wait_for(screen, steps[i][1]);
    }
    screen_quit(screen);
}

TEST(a_switch_cancels_a_very_long_step) {
    if (sanitized())
        skip();
    struct screen *screen = screen_start((struct screen_setup){
        "galaxy:plummer --set bodies=600000 --set solver=direct --set precision=double"});
    screen_wait_for(screen, "galaxy:plummer");
    screen_run_for(screen, 0.5);
    screen_type(screen, "8");
    screen_wait_for(screen, "balls"); /* one such step takes minutes */
    screen_quit(screen);
}

TEST(the_panel_checks_values_and_gives_the_command_line) {
    struct screen *screen = start_frozen("--seed 7");
    screen_type(screen, "e-3\r");
    screen_wait_for(screen, "dt must be a number from");
    screen_type(screen, "0.02\r");
    screen_wait_for(screen, "kinetty galaxy:classic --seed 7 --set dt=0.02 --camera 0,30,1");
    screen_type(screen, RIGHT);
    screen_wait_for(screen, "--set dt=0.024");
    screen_type(screen, "\033");
    screen_wait_without(screen, "Parameters");
    screen_type(screen, ".");
    screen_wait_for(screen, "time 0.02");
    screen_quit(screen);
}

TEST(a_value_that_the_scene_refuses_is_taken_back) {
    struct screen *screen = start("galaxy:figure8");
    screen_type(screen, "e" DOWN "5\r");
    screen_wait_for(screen, "exactly 3 bodies");
    screen_wait_without(screen, "--set bodies=5");
    screen_wait_for(screen, "energy_error");
    screen_quit(screen);
}

TEST(a_stray_key_does_not_change_what_is_saved) {
    const char *path = temporary_path("stray.csv");
    struct screen *screen = start(formatted("galaxy:figure8 --save %s", path));
    screen_type(screen, "7");
    screen_wait_for(screen, "--save keeps you in this scene");
    screen_quit(screen);
    assert_int_equal(count_lines(read_whole_file(path, NULL)), 1 + 3);
}

TEST(a_diverged_run_pauses_and_says_why) {
    struct screen *screen = screen_start(
        (struct screen_setup){"cloth --set method=explicit --set dt=0.1 --set substeps=1"});
    screen_wait_for(screen, "diverged");
    screen_wait_for(screen, "paused");
    screen_quit(screen);
}

TEST(a_run_with_an_end_logs_and_saves_as_it_does_without_a_screen) {
    const char *log = temporary_path("screen.log"), *saved = temporary_path("screen.csv");
    const char *run = "galaxy:classic --steps 95 --every 10 -j 2";
    struct screen *screen =
        screen_start((struct screen_setup){formatted("%s --log %s --save %s", run, log, saved)});
    assert_int_equal(screen_wait_for_status(screen), 0);
    screen_assert_restored(screen);
    screen_close(screen);
    const char *expected = temporary_path("expected.csv");
    assert_string_equal(read_whole_file(log, NULL),
                        shell_run("kinetty %s --stats --save %s", run, expected).out);
    assert_string_equal(read_whole_file(saved, NULL), read_whole_file(expected, NULL));
}

TEST(a_stray_key_does_not_overwrite_the_checkpoint) {
    const char *path = temporary_path("kept.ckpt");
    struct screen *screen = start_frozen(formatted("--checkpoint %s", path));
    screen_type(screen, "..");
    screen_wait_for(screen, "time 2.00");
    screen_type(screen, "8");
    screen_wait_for(screen, "collisions");
    screen_quit(screen);
    assert_contains(shell_run("kinetty --resume %s --stats --steps 0", path).out,
                    "scene=galaxy preset=classic step=2 ");
}

TEST(a_file_that_cannot_be_loaded_is_named_after_the_terminal_is_restored) {
    struct screen *screen = screen_start((struct screen_setup){"galaxy --load /no/such.csv"});
    assert_int_equal(screen_wait_for_status(screen), 1);
    assert_contains(screen_text(screen), "/no/such.csv");
    screen_assert_restored(screen);
    screen_close(screen);
}

TEST(pasted_text_and_unknown_sequences_do_nothing) {
    struct screen *screen = start_frozen("");
    screen_type(screen, "\033[200~quit 2 e\033[201~\033[?62;q\033]52;c;cQ==\a\033[15~.");
    screen_wait_for(screen, "galaxy:classic  paused  time 1.00");
    screen_quit(screen);
}

TEST(the_tour_moves_on_and_any_key_ends_the_screensaver) {
    struct screen *screen = screen_start((struct screen_setup){"springs --tour=0.3"});
    screen_wait_for(screen, "springs:sandbox");
    screen_wait_for(screen, "galaxy:collision");
    screen_quit(screen);

    screen = screen_start((struct screen_setup){"springs --screensaver"});
    while (screen_counts(screen).frames < 3)
        screen_run_for(screen, QUIET);
    assert_null(strstr(screen_text(screen), "springs"));
    screen_type(screen, "x");
    assert_int_equal(screen_wait_for_status(screen), 0);
    screen_assert_restored(screen);
    screen_close(screen);
}

TEST(the_users_config_is_read_and_the_command_line_wins) {
    mkdir(temporary_path("mine"), 0700);
    mkdir(temporary_path("mine/kinetty"), 0700);
    temporary_text("mine/kinetty/config", "scene galaxy:classic\nspeed 0.25\nseed 5\n");
    struct screen *screen = screen_start((struct screen_setup){
        "--speed 0.5", formatted("XDG_CONFIG_HOME=%s", temporary_path("mine"))});
    screen_wait_for(screen, "speed 0.5x");
    screen_type(screen, "e");
    screen_wait_for(screen, "kinetty galaxy:classic --seed 5");
    screen_quit(screen);
}

TEST(a_recording_is_asciicast) {
    const char *path = temporary_path("run.cast");
    struct screen *screen = start_frozen(formatted("--record %s", path));
    screen_resize(screen, 100, 30);
    screen_type(screen, ".");
    screen_wait_for(screen, "time 1.00");
    screen_quit(screen);
    const char *cast = read_whole_file(path, NULL);
    assert_contains(cast, "{\"version\": 2, \"width\": 120, \"height\": 40");
    assert_contains(cast, "\"r\", \"100x30\"]\n");
    assert_contains(cast, "galaxy:classic");
    assert_null(strchr(cast, '\033'));
    assert_null(strstr(cast, "[5n")); /* a player's terminal would answer it */
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_camera_key_changes_the_picture_and_0_brings_it_back),
        cmocka_unit_test(dragging_and_the_wheel_work_the_camera),
        cmocka_unit_test(the_screen_shows_what_frame_prints),
        cmocka_unit_test(pause_step_restart_speed_and_help),
        cmocka_unit_test(scene_and_preset_keys),
        cmocka_unit_test(a_switch_cancels_a_very_long_step),
        cmocka_unit_test(the_panel_checks_values_and_gives_the_command_line),
        cmocka_unit_test(a_value_that_the_scene_refuses_is_taken_back),
        cmocka_unit_test(a_stray_key_does_not_change_what_is_saved),
        cmocka_unit_test(a_diverged_run_pauses_and_says_why),
        cmocka_unit_test(a_run_with_an_end_logs_and_saves_as_it_does_without_a_screen),
        cmocka_unit_test(a_stray_key_does_not_overwrite_the_checkpoint),
        cmocka_unit_test(a_file_that_cannot_be_loaded_is_named_after_the_terminal_is_restored),
        cmocka_unit_test(pasted_text_and_unknown_sequences_do_nothing),
        cmocka_unit_test(the_tour_moves_on_and_any_key_ends_the_screensaver),
        cmocka_unit_test(the_users_config_is_read_and_the_command_line_wins),
        cmocka_unit_test(a_recording_is_asciicast),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
