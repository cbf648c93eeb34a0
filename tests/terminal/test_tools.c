/* Mouse reports and keys work the tools of `springs` and `cloth`. The runs are paused and stepped
 * by hand, so that what happens does not depend on how busy the machine is. */
#include "support/check.h"
#include "support/program.h"
#include "support/terminal.h"

#include <string.h>

enum { PICTURE_COLUMNS = 94, PICTURE_ROWS = 39, MAX_TURNS = 3000 };

struct visit {
    struct screen *screen;
    const char *log;
};

/* At so low a speed it never takes a step of its own. */
static struct visit start(const char *arguments) {
    static int visits;
    struct visit visit = {.log = temporary_path(formatted("%d.log", visits++))};
    visit.screen = screen_start((struct screen_setup){
        formatted("%s --speed 0.001 --camera 0,0 --every 1 --log %s", arguments, visit.log),
        "COLORTERM=truecolor"});
    screen_type(visit.screen, " ");
    screen_wait_for(visit.screen, "paused");
    screen_type(visit.screen, "i");
    screen_wait_for(visit.screen, "kinetic");
    return visit;
}

static void click(struct visit visit, enum mouse_button button, int column, int row) {
    screen_mouse(visit.screen, MOUSE_PRESS, button, column, row);
    screen_mouse(visit.screen, MOUSE_RELEASE, button, column, row);
}

static double logged(struct visit visit, const char *field) {
    return last_field(read_whole_file(visit.log, NULL), field);
}

/* Until the log has its line. */
static void step(struct visit visit) {
    const size_t lines = count_lines(read_whole_file(visit.log, NULL));
    screen_type(visit.screen, ".");
    for (int turn = 0; count_lines(read_whole_file(visit.log, NULL)) == lines; turn++) {
        require(turn < MAX_TURNS);
        screen_run_for(visit.screen, 0.01);
    }
}

typedef bool cell_test(struct screen_cell cell);

static int channel(struct screen_cell cell, int shift) {
    const int color = cell.glyph == ' ' ? cell.background : cell.foreground;
    return color < SCREEN_RGB ? 0 : color >> shift & 0xff;
}

static bool is_red(struct screen_cell cell) {
    return channel(cell, 16) > 100 && channel(cell, 16) > 2 * channel(cell, 0);
}

static bool is_gray(struct screen_cell cell) {
    return channel(cell, 8) > 60 &&
           abs(channel(cell, 16) - channel(cell, 0)) < channel(cell, 8) / 4;
}

static bool is_empty(struct screen_cell cell) {
    return cell.glyph == ' ' && cell.background < 0;
}

static bool is_drawn(struct screen_cell cell) {
    return !is_empty(cell);
}

static void wait_for_cell(struct visit visit, int column, int row, cell_test *test) {
    for (int turn = 0; !test(screen_cell(visit.screen, column, row)); turn++) {
        const struct screen_cell cell = screen_cell(visit.screen, column, row);
        if (turn == MAX_TURNS)
            fail_msg("cell %d,%d is still U+%04X in %x on %x", column, row, cell.glyph,
                     cell.foreground, cell.background);
        screen_run_for(visit.screen, 0.01);
    }
}

TEST(the_buttons_place_a_loose_and_a_fixed_ball_under_the_pointer) {
    const struct visit visit = start("springs:classic");
    require(is_empty(screen_cell(visit.screen, 30, 15)) &&
            is_empty(screen_cell(visit.screen, 60, 22)));
    click(visit, MOUSE_LEFT, 30, 15);
    click(visit, MOUSE_RIGHT, 60, 22);
    wait_for_cell(visit, 30, 15, is_red);
    /* The cursor covers the cell of the last click. */
    wait_for_cell(visit, 59, 22, is_gray);
    step(visit);
    assert_near(logged(visit, "masses"), 2, 0);
    assert_near(logged(visit, "springs"), 0, 0);
    assert_near(logged(visit, "highest"), logged(visit, "lowest"), 0);
    screen_quit(visit.screen);
}

TEST(two_clicks_chain_two_balls) {
    const struct visit visit = start("springs:classic --ascii");
    screen_type(visit.screen, "ttt");
    screen_wait_for(visit.screen, "chain: ");
    require(is_empty(screen_cell(visit.screen, 47, 17)));
    click(visit, MOUSE_LEFT, 30, 17);
    click(visit, MOUSE_LEFT, 64, 17);
    wait_for_cell(visit, 47, 17, is_drawn);
    step(visit);
    assert_near(logged(visit, "masses"), 2, 0);
    assert_near(logged(visit, "springs"), 1, 0);
    screen_quit(visit.screen);
}

TEST(keys_place_balls_until_the_scene_says_that_it_is_full) {
    const struct visit visit = start("springs:classic --set capacity=2");
    screen_type(visit.screen, "t\rdddddd\rwwwwww\r");
    screen_wait_for(visit.screen, "the scene is full");
    wait_for_cell(visit, PICTURE_COLUMNS / 2, PICTURE_ROWS / 2 + 1, is_red);
    step(visit);
    assert_near(logged(visit, "masses"), 2, 0);
    screen_quit(visit.screen);
}

TEST(a_stroke_cuts_a_hole_in_the_cloth) {
    const struct visit visit = start("cloth:flag --set columns=12 --set rows=8 --set dt=1e-4");
    screen_type(visit.screen, "ttt");
    screen_wait_for(visit.screen, "cut: ");
    wait_for_cell(visit, 47, 15, is_drawn);
    screen_mouse(visit.screen, MOUSE_PRESS, MOUSE_LEFT, 30, 15);
    screen_mouse(visit.screen, MOUSE_DRAG, MOUSE_LEFT, 64, 15);
    screen_mouse(visit.screen, MOUSE_RELEASE, MOUSE_LEFT, 64, 15);
    wait_for_cell(visit, 47, 15, is_empty);
    step(visit);
    assert_between(logged(visit, "broken"), 4, 100);
    screen_quit(visit.screen);
}

TEST(a_hard_pull_tears_the_cloth) {
    const struct visit visit = start("cloth:classic");
    screen_type(visit.screen, "tt");
    screen_wait_for(visit.screen, "grab: ");
    step(visit);
    assert_near(logged(visit, "broken"), 0, 0);
    screen_mouse(visit.screen, MOUSE_PRESS, MOUSE_LEFT, 47, 15);
    screen_mouse(visit.screen, MOUSE_DRAG, MOUSE_LEFT, 5, 37);
    for (int i = 0; i < 5; i++)
        step(visit);
    const double broken = logged(visit, "broken");
    assert_between(broken, 4, 100);
    screen_wait_for(visit.screen, formatted(" %.0f \n", 356 - broken));
    screen_quit(visit.screen);
}

TEST(n_goes_through_the_stages_and_a_brace_makes_a_slab) {
    struct screen *screen = screen_start(
        (struct screen_setup){"smoke -s nx=12 -s ny=12 -s nz=14 --paused", "COLORTERM=truecolor"});
    screen_wait_for(screen, "paused");
    screen_type(screen, "n");
    screen_wait_for(screen, "> advection");
    screen_type(screen, "nnn");
    screen_wait_for(screen, "> projection");
    screen_wait_for(screen, "step 0");
    screen_type(screen, "n");
    screen_wait_for(screen, "> advection");
    screen_wait_for(screen, "step 1");
    screen_type(screen, ".");
    screen_wait_without(screen, "advection");
    screen_type(screen, "}");
    screen_wait_for(screen, "--slab y,0,");
    screen_quit(screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_buttons_place_a_loose_and_a_fixed_ball_under_the_pointer),
        cmocka_unit_test(two_clicks_chain_two_balls),
        cmocka_unit_test(keys_place_balls_until_the_scene_says_that_it_is_full),
        cmocka_unit_test(a_stroke_cuts_a_hole_in_the_cloth),
        cmocka_unit_test(a_hard_pull_tears_the_cloth),
        cmocka_unit_test(n_goes_through_the_stages_and_a_brace_makes_a_slab),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
