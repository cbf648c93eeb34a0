/* It starts in any terminal, and always cleans up. */
#include "kinetty/base/random.h"
#include "support/check.h"
#include "support/files.h"
#include "support/terminal.h"

#include <signal.h>
#include <string.h>

static const char SCENE[] = "galaxy:classic";

struct census {
    int drawn, wide, basic, bright, extended, direct, pale_backgrounds;
};

static void count_color(int color, struct census *census) {
    census->basic += color >= 0 && color < 8;
    census->bright += color >= 8 && color < 16;
    census->extended += color >= 16 && color < SCREEN_RGB;
    census->direct += color >= SCREEN_RGB;
}

/* Of the picture in an 80x24 screen. */
static struct census census_of(const struct screen *screen) {
    struct census census = {0};
    for (int i = 0; i < 80 * 20; i++) {
        const struct screen_cell cell = screen_cell(screen, i % 80, i / 80);
        census.drawn += cell.glyph != ' ' || cell.background >= 0;
        census.wide += cell.glyph > '~';
        census.pale_backgrounds += cell.background >= SCREEN_RGB && (cell.background & 0x8000);
        count_color(cell.foreground, &census);
        count_color(cell.background, &census);
    }
    return census;
}

static struct screen *start_small(struct screen_setup setup) {
    setup.arguments = formatted("%s %s", SCENE, setup.arguments ? setup.arguments : "");
    setup.columns = 80;
    setup.rows = 24;
    struct screen *screen = screen_start(setup);
    screen_wait_for(screen, SCENE);
    screen_type(screen, "i");
    screen_wait_for(screen, "kinetic");
    return screen;
}

enum colors { NONE, EIGHT, SIXTEEN, EXTENDED, DIRECT };

static enum colors colors_of(struct census census) {
    return census.direct     ? DIRECT
           : census.extended ? EXTENDED
           : census.bright   ? SIXTEEN
           : census.basic    ? EIGHT
                             : NONE;
}

/* Replies may take a while to improve the style. */
static void expect_picture(struct screen *screen, enum colors colors, bool wide, const char *what) {
    screen_type(screen, " ");
    for (int turn = 0;; turn++) {
        const struct census census = census_of(screen);
        if (census.drawn > 10 && colors_of(census) == colors && (census.wide > 0) == wide)
            return;
        if (turn > 1000)
            fail_msg("%s: %d drawn, %d wide, colours %d", what, census.drawn, census.wide,
                     colors_of(census));
        screen_run_for(screen, 0.01);
    }
}

TEST(every_term_and_locale_gets_the_best_picture_that_it_can_show) {
    static const struct {
        const char *environment, *arguments;
        enum colors colors;
        bool wide;
    } cases[] = {
        {"TERM=xterm-256color", "", EXTENDED, true},
        {"COLORTERM=truecolor", "", DIRECT, true},
        {"TERM=xterm-ghostty", "", DIRECT, true},
        {"TERM=no-such-terminal", "", EXTENDED, true},
        {"TERM=xterm", "", EIGHT, true},
        {"TERM=vt100", "", NONE, false},
        {"TERM=linux", "", EIGHT, false},
        {"TERM=screen", "", EIGHT, true},
        {"TERM=tmux-256color", "", EXTENDED, true},
        {"NO_COLOR=1 COLORTERM=truecolor", "", NONE, true},
        {"NO_COLOR=1", "--color 16", SIXTEEN, true},
        {"TERM=xterm", "--color true", DIRECT, true},
        {"LANG=C", "", EXTENDED, false},
        {"LANG=xx_YY.UTF-8", "", EXTENDED, true},
        {"LC_ALL=de_DE.ISO-8859-1", "", EXTENDED, false},
        {"LINES=10 COLUMNS=20", "", EXTENDED, true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct screen *screen =
            start_small((struct screen_setup){cases[i].arguments, cases[i].environment});
        expect_picture(screen, cases[i].colors, cases[i].wide, cases[i].environment);
        screen_wait_for(screen, "? help");
        assert_int_equal(screen_cell(screen, 1, 23).glyph, 'g');
        screen_quit(screen);
    }
}

/* The harness fails if a terminal is sent a query that it would show. */
TEST(real_terminals_get_their_best_colors_and_a_clean_prompt) {
    static const struct {
        const char *model, *environment;
        enum colors colors;
        bool paints_background;
    } cases[] = {
        {"xterm", "TERM=xterm", DIRECT},
        {"kitty", "TERM=xterm-256color", DIRECT},
        {"vte", "TERM=xterm-256color", DIRECT},
        {"putty", "TERM=xterm", EXTENDED, true},
        {"screen", "TERM=screen", EXTENDED},
        {"screen", "TERM=screen COLORTERM=truecolor", EXTENDED},
        {"mosh", "TERM=xterm", EXTENDED, true},
        {"mosh", "TERM=xterm 'COLORFGBG=15;0'", EXTENDED},
        {"zellij", "TERM=xterm", EXTENDED, true},
        {"tmux 3.3a", "TERM=tmux-256color", EXTENDED, true},
        {"tmux 3.4", "TERM=tmux-256color", EXTENDED},
        {"tmux 3.5a", "TERM=tmux-256color COLORTERM=truecolor", DIRECT},
        {"Windows Terminal", "TERM=xterm-256color", DIRECT, true},
        {"Terminal.app", "TERM=xterm-256color", EXTENDED},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct screen *screen =
            start_small((struct screen_setup){"", cases[i].environment, .model = cases[i].model});
        expect_picture(screen, cases[i].colors, true, cases[i].model);
        screen_wait_for(screen, "paused");
        for (int row = 0; row < 24; row += 23)
            assert_int_equal(screen_cell(screen, 0, row).background,
                             cases[i].paints_background ? 16 : -1);
        screen_type(screen, "q");
        assert_int_equal(screen_wait_for_status(screen), 0);
        assert_int_equal(census_of(screen).drawn, 0);
        screen_assert_restored(screen);
        screen_close(screen);
    }
}

static uint64_t still_picture(const char *model, const char *arguments) {
    struct screen *screen = start_small((struct screen_setup){
        formatted("--speed 0.001 --camera 0,40 --color 256 --background dark %s", arguments),
        .model = model});
    screen_type(screen, " ");
    screen_wait_for(screen, "paused");
    screen_wait_for_silence(screen, 0.6);
    const uint64_t picture = screen_fingerprint(screen, 80, 20);
    screen_quit(screen);
    return picture;
}

TEST(a_cells_shape_comes_from_the_size_of_the_window) {
    const uint64_t in_vte = still_picture("vte", ""); /* 8 by 17 pixels */
    assert_int_equal(in_vte, still_picture("plain", "--aspect 2.125"));
    assert_int_not_equal(in_vte, still_picture("plain", ""));
}

TEST(a_light_background_gets_a_picture_in_ink) {
    struct screen *screen =
        start_small((struct screen_setup){"--color true --glyphs half", .model = "xterm"});
    for (int turn = 0; census_of(screen).pale_backgrounds < 20; turn++) {
        require(turn < 1000);
        screen_run_for(screen, 0.01);
    }
    assert_int_equal(screen_cell(screen, 0, 0).background, -1);
    screen_quit(screen);
}

TEST(the_mouse_can_be_left_to_the_terminal) {
    for (int wanted = 0; wanted <= 1; wanted++) {
        struct screen *screen = start_small((struct screen_setup){wanted ? "" : "--no-mouse"});
        assert_int_equal(screen_reports_mouse(screen), wanted);
        screen_quit(screen);
    }
}

TEST(without_a_usable_term_it_points_to_stats_and_frame) {
    static const char *const environments[] = {"-u TERM", "TERM=dumb", "TERM="};
    for (size_t i = 0; i < COUNT_OF(environments); i++) {
        struct screen *screen = screen_start((struct screen_setup){"", environments[i], 200, 5});
        assert_int_equal(screen_wait_for_status(screen), 2);
        assert_contains(screen_text(screen), "--stats, --frame");
        screen_close(screen);
    }
}

TEST(any_size_works_with_help_and_panel) {
    static const int sizes[][2] = {{1, 1}, {2, 2}, {1, 50}, {200, 1}, {14, 3}, {500, 200}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct screen *screen =
            screen_start((struct screen_setup){SCENE, NULL, sizes[i][0], sizes[i][1]});
        for (const char *key = "g?e"; *key; key++) {
            while (screen_counts(screen).bytes < 40)
                screen_run_for(screen, 0.01);
            screen_type(screen, formatted("%c", *key));
            screen_run_for(screen, 0.05);
        }
        if (sizes[i][0] > 14)
            screen_wait_for(screen, SCENE);
        screen_quit(screen);
    }
}

TEST(a_storm_of_resizes_ends_in_a_right_screen) {
    struct screen *screen = start_small((struct screen_setup){0});
    struct random random = {3};
    for (int i = 0; i < 150; i++) {
        const int columns = 1 + (int)random_below(&random, 200);
        screen_resize(screen, columns, 1 + (int)random_below(&random, 60));
        screen_run_for(screen, 0.003);
    }
    screen_resize(screen, 90, 31);
    for (int turn = 0;
         screen_cell(screen, 1, 30).glyph != 'g' || screen_cell(screen, 88, 30).glyph != 'p';
         turn++) {
        require(turn < 2000);
        screen_run_for(screen, 0.01);
    }
    screen_quit(screen);
}

TEST(every_way_of_ending_restores_the_terminal) {
    static const struct {
        const char *key;
        int signal;
    } endings[] = {{"\003", SIGINT}, {"\034", SIGQUIT}, {NULL, SIGINT}, {NULL, SIGTERM},
                   {NULL, SIGHUP},   {NULL, SIGABRT},   {NULL, SIGSEGV}};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (endings[i].signal == SIGSEGV && sanitized())
            continue; /* the sanitizer has its own last word */
        struct screen *screen = start_small((struct screen_setup){.round_trip = 0.06});
        if (endings[i].key)
            screen_type(screen, endings[i].key);
        else
            screen_signal(screen, endings[i].signal);
        assert_int_equal(screen_wait_for_status(screen), 128 + endings[i].signal);
        screen_assert_restored(screen);
        screen_close(screen);
    }
}

TEST(ctrl_z_restores_the_terminal_and_fg_brings_everything_back) {
    struct screen *screen = start_small((struct screen_setup){.round_trip = 0.02});
    for (int i = 0; i < 6; i++) {
        if (i % 2)
            screen_type(screen, "\032");
        else
            screen_signal(screen, SIGTSTP);
        assert_int_equal(screen_wait_for_status(screen), SCREEN_STOPPED);
        screen_assert_restored(screen);
        assert_null(strstr(screen_text(screen), SCENE));
        screen_signal(screen, SIGCONT);
        screen_wait_for(screen, SCENE);
    }
    expect_picture(screen, EXTENDED, true, "after fg");
    screen_quit(screen);
}

TEST(it_ends_when_the_connection_drops_even_while_paused) {
    for (int paused = 0; paused <= 1; paused++) {
        struct screen *screen = start_small((struct screen_setup){0});
        screen_type(screen, paused ? " " : "");
        screen_run_for(screen, paused ? 0.6 : 0);
        screen_hang_up(screen);
        assert_int_equal(screen_wait_for_status(screen), 128 + SIGHUP);
        screen_close(screen);
    }
}

TEST(a_stray_sigcont_leaves_no_reply_at_the_prompt) {
    struct screen *screen =
        start_small((struct screen_setup){"", .round_trip = 0.2, .model = "xterm"});
    screen_run_for(screen, 0.8);
    screen_signal(screen, SIGCONT);
    screen_run_for(screen, 0.4);
    screen_quit(screen);
}

TEST(a_terminal_that_never_answers_still_gets_frames) {
    struct screen *screen = start_small((struct screen_setup){.mute = true});
    for (int turn = 0; screen_counts(screen).frames < 40; turn++) {
        require(turn < 2000);
        screen_run_for(screen, 0.01);
    }
    screen_quit(screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_term_and_locale_gets_the_best_picture_that_it_can_show),
        cmocka_unit_test(real_terminals_get_their_best_colors_and_a_clean_prompt),
        cmocka_unit_test(a_cells_shape_comes_from_the_size_of_the_window),
        cmocka_unit_test(a_light_background_gets_a_picture_in_ink),
        cmocka_unit_test(the_mouse_can_be_left_to_the_terminal),
        cmocka_unit_test(without_a_usable_term_it_points_to_stats_and_frame),
        cmocka_unit_test(any_size_works_with_help_and_panel),
        cmocka_unit_test(a_storm_of_resizes_ends_in_a_right_screen),
        cmocka_unit_test(every_way_of_ending_restores_the_terminal),
        cmocka_unit_test(ctrl_z_restores_the_terminal_and_fg_brings_everything_back),
        cmocka_unit_test(it_ends_when_the_connection_drops_even_while_paused),
        cmocka_unit_test(a_stray_sigcont_leaves_no_reply_at_the_prompt),
        cmocka_unit_test(a_terminal_that_never_answers_still_gets_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
