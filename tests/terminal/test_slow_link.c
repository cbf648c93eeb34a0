/* What arrives over a slow link. How soon it arrives is for the benchmark. */
#include "support/check.h"
#include "support/terminal.h"

enum { PICTURE_COLUMNS = 94, PICTURE_ROWS = 39 };

/* At a thousandth of its speed the run stays on its first step. */
static const char FROZEN[] = "cloth:classic --speed 0.001 --camera 20,20 --color true";

static uint64_t picture_after_turning(double kbit, double round_trip) {
    struct screen *screen =
        screen_start((struct screen_setup){FROZEN, .kbit = kbit, .round_trip = round_trip});
    screen_wait_for(screen, "kinetic");
    screen_type(screen, " ");
    for (int i = 0; i < 30; i++) {
        screen_type(screen, i < 20 ? RIGHT : LEFT);
        screen_run_for(screen, 0.04);
    }
    screen_wait_for(screen, "paused");
    screen_wait_for_silence(screen, 1);
    const uint64_t picture = screen_fingerprint(screen, PICTURE_COLUMNS, PICTURE_ROWS);

    const size_t bytes = screen_counts(screen).bytes;
    screen_run_for(screen, 1.1);
    assert_int_equal(screen_counts(screen).bytes, bytes);
    screen_quit(screen);
    return picture;
}

TEST(a_paused_picture_converges_to_the_exact_frame_and_then_nothing_is_sent) {
    assert_int_equal(picture_after_turning(256, 0.1), picture_after_turning(0, 0));
}

TEST(a_starved_link_steps_down_and_a_freed_one_steps_up) {
    struct screen *screen =
        screen_start((struct screen_setup){"--color true", .kbit = 200, .round_trip = 0.05});
    screen_wait_for(screen, "slow link");
    screen_set_kbit(screen, 0);
    screen_wait_without(screen, "slow link");
    screen_quit(screen);
}

TEST(tmux_on_a_server_gets_a_cap_which_a_key_changes) {
    struct screen *screen =
        screen_start((struct screen_setup){FROZEN, "TMUX=/tmp/t SSH_CONNECTION=a"});
    screen_wait_for(screen, "cap 700");
    screen_type(screen, "b");
    screen_wait_for(screen, "cap 200");
    screen_quit(screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_paused_picture_converges_to_the_exact_frame_and_then_nothing_is_sent),
        cmocka_unit_test(a_starved_link_steps_down_and_a_freed_one_steps_up),
        cmocka_unit_test(tmux_on_a_server_gets_a_cap_which_a_key_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
