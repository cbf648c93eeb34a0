/* What arrives over a slow link. How soon it arrives is for the benchmark. */
#include "support/check.h"
#include "support/terminal.h"

#include <string.h>

enum { PICTURE_COLUMNS = 94, PICTURE_ROWS = 39 };

/* At a thousandth of its speed the run stays on its first step. */
static const char FROZEN[] = "cloth:classic --speed 0.001 --camera 20,20 --color true";

static uint64_t picture_after_turning(double kbit, double round_trip) {
    struct screen *screen =
        screen_start((struct screen_setup){FROZEN, .kbit = kbit, .round_trip = round_trip});
    screen_type(screen, "i");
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
    struct screen *screen = screen_start(
        (struct screen_setup){"", "COLORTERM=truecolor", .kbit = 200, .round_trip = 0.05});
    screen_wait_for(screen, "slow link");
    screen_set_kbit(screen, 0);
    screen_wait_without(screen, "slow link");
    screen_quit(screen);
}

TEST(what_was_asked_for_by_name_is_kept_on_a_starved_link) {
    struct screen *screen =
        screen_start((struct screen_setup){"cloth:classic --color true --glyphs half", .kbit = 50});
    screen_type(screen, "i");
    screen_wait_for(screen, "kinetic");
    while (screen_counts(screen).frames < 12) {
        screen_type(screen, RIGHT);
        screen_run_for(screen, 0.1);
        assert_null(strstr(screen_text(screen), "slow link"));
    }
    screen_close(screen);
}

TEST(a_multiplexer_on_the_server_gets_a_cap_which_a_key_lifts) {
    static const char *const models[] = {"tmux 3.3a", "screen", "zellij", "mosh"};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        struct screen *screen = screen_start(
            (struct screen_setup){"galaxy:figure8", "SSH_CONNECTION=a", .model = models[i]});
        screen_wait_for(screen, "cap 700");
        screen_wait_for(screen, "b lifts");
        screen_type(screen, "b");
        screen_wait_without(screen, "cap 700");
        screen_type(screen, "b");
        screen_wait_for(screen, "cap 8000");
        screen_quit(screen);
    }
}

TEST(there_is_no_cap_without_a_hidden_link) {
    static const struct screen_setup setups[] = {
        {"galaxy:figure8", "TMUX=/tmp/t", .model = "tmux 3.4"},
        {"galaxy:figure8", "SSH_CONNECTION=a", .model = "tmux 3.4", .round_trip = 0.03},
        {"galaxy:figure8", "SSH_CONNECTION=a TMUX=/tmp/t", .model = "Ghostty"},
    };
    for (size_t i = 0; i < COUNT_OF(setups); i++) {
        struct screen *screen = screen_start(setups[i]);
        while (screen_counts(screen).frames < 15) {
            screen_run_for(screen, 0.02);
            assert_null(strstr(screen_text(screen), "cap "));
        }
        screen_quit(screen);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_paused_picture_converges_to_the_exact_frame_and_then_nothing_is_sent),
        cmocka_unit_test(a_starved_link_steps_down_and_a_freed_one_steps_up),
        cmocka_unit_test(what_was_asked_for_by_name_is_kept_on_a_starved_link),
        cmocka_unit_test(a_multiplexer_on_the_server_gets_a_cap_which_a_key_lifts),
        cmocka_unit_test(there_is_no_cap_without_a_hidden_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
