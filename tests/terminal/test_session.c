/* What the screen keeps and finds: the past, a user's work, files, plots and the menu. The runs are
 * paused and stepped by hand, so that nothing depends on how busy the machine is. */
#include "support/check.h"
#include "support/program.h"
#include "support/terminal.h"

#include <signal.h>
#include <string.h>

#define BACKSPACE "\177"

/* In the folder of temporary_path. */
static struct screen *start(const char *arguments) {
    struct screen *screen = screen_start((struct screen_setup){
        formatted("%s --paused --ascii -j 1", arguments), .folder = temporary_path(".")});
    screen_wait_for(screen, "paused  time");
    return screen;
}

static void click(struct screen *screen, int column, int row) {
    screen_mouse(screen, MOUSE_PRESS, MOUSE_LEFT, column, row);
    screen_mouse(screen, MOUSE_RELEASE, MOUSE_LEFT, column, row);
}

static void click_on(struct screen *screen, const char *words) {
    screen_wait_for(screen, words);
    const char *text = screen_text(screen), *found = strstr(text, words), *line = found;
    while (line > text && line[-1] != '\n')
        line--;
    click(screen, (int)(found - line), (int)(count_lines(text) - count_lines(line)));
}

static void type_until(struct screen *screen, const char *keys, const char *text) {
    screen_type(screen, keys);
    screen_wait_for(screen, text);
}

/* As the HUD at the side shows it. */
static const char *reading(const char *name, int value) {
    return formatted("%s%*d", name, 24 - (int)strlen(name), value);
}

TEST(files_follow_the_future_that_was_kept) {
    static const char run[] = "galaxy:figure8 --every 1 --save-every 2";
    struct screen *screen =
        start(formatted("%s --log a.log --save a.xyz --checkpoint a.ckpt", run));
    type_until(screen, ".......", "step 7 ");
    type_until(screen, BACKSPACE, "step 0 ");
    type_until(screen, "......,,,.", "step 4 ");
    screen_quit(screen);
    const struct outcome same = shell_run_in_folder(
        "kinetty %s --steps 4 --log b.log --save b.xyz && cmp a.log b.log && cmp a.xyz b.xyz && "
        "kinetty --resume a.ckpt --steps 0 --stats",
        run);
    assert_contains(same.out, " step=4 ");
}

TEST(the_sandbox_keeps_your_work) {
    struct screen *screen = start("springs:empty");
    screen_wait_for(screen, reading("balls", 0));
    screen_wait_for_silence(screen, 0.1);
    for (int i = 0; i < 3; i++)
        click(screen, 30 + 12 * i, 15);
    screen_wait_for(screen, reading("balls", 3));
    type_until(screen, "u", reading("balls", 2));
    type_until(screen, "...", "step 3 ");
    type_until(screen, "r", "step 0 ");
    screen_wait_for(screen, reading("balls", 2));
    type_until(screen, "9", "rigid:");
    type_until(screen, "8", "springs:empty");
    screen_wait_for(screen, reading("balls", 2));
    type_until(screen, "R", reading("balls", 0));
    type_until(screen, "u", reading("balls", 2));
    type_until(screen, "S", "saved springs-1.yaml");
    screen_quit(screen);
    assert_contains(shell_run_in_folder("kinetty springs-1.yaml --steps 0 --save - | wc -l").out,
                    "3\n");
}

TEST(a_loaded_file_is_found_as_it_was_left) {
    temporary_text("pair.csv", "m,x,y,z,vx,vy,vz\n1,-1,0,0,0,0.5,0\n1,1,0,0,0,-0.5,0\n");
    struct screen *screen = start("galaxy --load pair.csv");
    type_until(screen, "..", "step 2 ");
    type_until(screen, "p", "galaxy:classic");
    type_until(screen, "P", "pair.csv  paused");
    screen_wait_for(screen, "step 2 ");
    screen_quit(screen);
}

TEST(a_restart_keeps_the_checkpoint_up_to_date_and_the_longer_run_beside_it) {
    struct screen *screen = start("galaxy:figure8 --checkpoint r.ckpt");
    type_until(screen, ".....", "step 5 ");
    type_until(screen, "r", "step 0 ");
    type_until(screen, "..", "step 2 ");
    screen_signal(screen, SIGUSR1);
    assert_int_equal(screen_wait_for_status(screen), 128 + SIGUSR1);
    screen_assert_restored(screen);
    screen_close(screen);
    assert_contains(shell_run_in_folder("kinetty --resume r.ckpt --steps 0 --stats").out,
                    " step=2 ");
    assert_contains(shell_run_in_folder("kinetty --resume r.ckpt.bak --steps 0 --stats").out,
                    " step=5 ");
}

TEST(a_command_for_the_next_scene_never_reaches_the_run_before) {
    struct screen *screen =
        start("galaxy:plummer -s bodies=6000 -s solver=direct --checkpoint c.ckpt");
    screen_type(screen, ".e\t" DOWN DOWN DOWN DOWN DOWN RIGHT);
    screen_quit(screen);
    const struct outcome kept = shell_run_in_folder("kinetty --resume c.ckpt --steps 0 --stats");
    assert_contains(kept.out, "scene=galaxy preset=plummer ");
}

TEST(saving_a_world_restarts_it_unless_it_has_a_mistake) {
    temporary_text("live.yaml", "bodies:\n  - {name: first, sphere: 0.1, at: [0, 0, 1]}\n");
    struct screen *screen = start("live.yaml");
    type_until(screen, "i..", "step 2 ");
    temporary_text("live.yaml", "bodies:\n  - {name: second, spher: 0.1}\n");
    screen_wait_for(screen, "did you mean 'sphere'");
    type_until(screen, ".", "step 3 ");
    screen_wait_for(screen, "first_z");
    temporary_text("live.yaml", "bodies:\n  - {name: second, sphere: 0.1, at: [0, 0, 1]}\n");
    screen_wait_for(screen, "second_z");
    screen_wait_for(screen, "step 0 ");
    for (int i = 1; i <= 3; i++) {
        temporary_text("live.yaml", formatted("bodies: [{name: edit%d, sphere: 1}]\n", i));
        screen_wait_for(screen, formatted("edit%d_z", i));
    }
    type_until(screen, "u", "edit2_z");
    type_until(screen, "f.", "step 1 ");
    screen_quit(screen);
}

TEST(the_menu_opens_presets_and_worlds_by_key_and_click) {
    temporary_text("mine.yaml", "bodies:\n  - {sphere: 0.1, at: [0, 0, 1]}\n");
    struct screen *screen = start("galaxy:figure8");
    type_until(screen, "m", "> figure8");
    type_until(screen, DOWN "\r", "galaxy:pythagorean");
    screen_type(screen, "m" LEFT LEFT);
    click_on(screen, "mine.yaml");
    screen_wait_without(screen, "galaxy:pythagorean");
    type_until(screen, "m", "Open files");
    click_on(screen, "two discs of 25 stars");
    screen_wait_for(screen, "galaxy:classic");
    screen_quit(screen);
}

TEST(a_plot_keeps_the_run_before_a_change_in_the_panel) {
    struct screen *screen = start("galaxy:figure8 --plot energy_error");
    type_until(screen, "...", "step 3 ");
    screen_wait_for(screen, "- energy_error ");
    assert_null(strstr(screen_text(screen), "the run before"));
    screen_type(screen, "e");
    click_on(screen, "integrator");
    screen_wait_for(screen, "> integrator");
    type_until(screen, LEFT, "the run before");
    type_until(screen, "ef", "- mass ");
    screen_type(screen, "\033");
    screen_wait_without(screen, "- mass ");
    screen_quit(screen);
}

TEST(the_panels_command_has_the_pan) {
    struct screen *screen = start("galaxy:figure8 --camera 10,20");
    type_until(screen, "LKKe", "--camera 10,20,1,0.06,0.12");
    screen_quit(screen);
    assert_string_not_equal(
        shell_run("kinetty galaxy:figure8 --frame --camera 10,20,1,0.06,0.12").out,
        shell_run("kinetty galaxy:figure8 --frame --camera 10,20").out);
}

TEST(no_hud_shows_the_picture_alone_and_i_brings_the_text_back_step_by_step) {
    struct screen *screen = screen_start((struct screen_setup){"galaxy:figure8 --no-hud --paused"});
    while (screen_counts(screen).frames == 0)
        screen_run_for(screen, 0.02);
    assert_null(strstr(screen_text(screen), "galaxy"));
    type_until(screen, "i", "energy error");
    assert_null(strstr(screen_text(screen), "virial"));
    type_until(screen, "i", "virial");
    screen_quit(screen);
}

TEST(a_small_screen_and_the_first_plot_show_what_the_tunnel_is_for) {
    struct screen *screen = screen_start((struct screen_setup){
        "smoke:tunnel -s nx=23 --paused --ascii -j 1", .columns = 60, .rows = 20});
    screen_wait_for(screen, "lift, cl");
    type_until(screen, "f", "- cd ");
    type_until(screen, "?", "tunnel: a wing");
    screen_quit(screen);
}

TEST(a_world_of_air_shows_its_forces_and_no_key_is_silent) {
    temporary_text("wind.yaml", "room: [2, 1, 1]\nair: {cells: 8, wind: 0}\nbodies: [{name: "
                                "a_ball_with_a_very_long_name, sphere: 0.2, fixed: true}]\n");
    struct screen *screen = start("wind.yaml");
    screen_wait_for(screen, "~_fz");
    assert_null(strstr(screen_text(screen), "energy"));
    type_until(screen, "p", "a world has no presets");
    type_until(screen, "/", "only view takes a --where");
    type_until(screen, ">", "only view has frames");
    screen_quit(screen);
}

TEST(two_notes_from_one_step_are_both_shown) {
    temporary_text("narrow.yaml", "room: [2, 1, 1]\nair: {cells: 16, wind: 1}\n"
                                  "bodies: [{sphere: 0.3, at: [1, 0.5, 0.5], fixed: true}]\n");
    struct screen *screen = start("narrow.yaml");
    type_until(screen, ".", "Reynolds");
    assert_contains(screen_text(screen), "the bodies block");
    screen_quit(screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_follow_the_future_that_was_kept),
        cmocka_unit_test(the_sandbox_keeps_your_work),
        cmocka_unit_test(a_loaded_file_is_found_as_it_was_left),
        cmocka_unit_test(a_restart_keeps_the_checkpoint_up_to_date_and_the_longer_run_beside_it),
        cmocka_unit_test(a_command_for_the_next_scene_never_reaches_the_run_before),
        cmocka_unit_test(saving_a_world_restarts_it_unless_it_has_a_mistake),
        cmocka_unit_test(the_menu_opens_presets_and_worlds_by_key_and_click),
        cmocka_unit_test(a_plot_keeps_the_run_before_a_change_in_the_panel),
        cmocka_unit_test(the_panels_command_has_the_pan),
        cmocka_unit_test(no_hud_shows_the_picture_alone_and_i_brings_the_text_back_step_by_step),
        cmocka_unit_test(a_small_screen_and_the_first_plot_show_what_the_tunnel_is_for),
        cmocka_unit_test(a_world_of_air_shows_its_forces_and_no_key_is_silent),
        cmocka_unit_test(two_notes_from_one_step_are_both_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
