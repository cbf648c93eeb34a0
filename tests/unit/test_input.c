#include "kinetty/base/random.h"
#include "kinetty/base/text.h"
#include "kinetty/term/input.h"
#include "support/check.h"

#include <stdio.h>
#include <string.h>

enum { STORY_SIZE = 4096 };

/* What xterm's ctlseqs, rxvt and the Linux console send, and what it means. */
static const char *const SAMPLES[][2] = {
    {"q", "key 113;"},
    {"\r", "key 13;"},
    {"\033[A", "key 256;"},
    {"\033OA", "key 256;"},
    {"\033OD", "key 259;"},
    {"\033[1;2C", "key 770;"},
    {"\033[1;5C", "key 258;"},
    {"\033[b", "key 769;"},
    {"\033[Z", "key 521;"},
    {"\033[H", "key 260;"},
    {"\033[1~", "key 260;"},
    {"\033OF", "key 261;"},
    {"\033[8~", "key 261;"},
    {"\033[15~", "key 262;"},
    {"\033[[A", "key 262;"},
    {"\xe2\x82\xac", "key 262;"},
    {"\033[<0;10;5M", "mouse 0 0 9,4 0;"},
    {"\033[<50;300;120M", "mouse 1 2 299,119 1;"},
    {"\033[<1;1;1m", "mouse 2 1 0,0 0;"},
    {"\033[<65;3;3M", "mouse 4 1 2,2 0;"},
    {"\033[M q1", "mouse 0 0 80,16 0;"},
    {"\033[0n", "ack;"},
    {"\033]11;rgb:ffff/8080/0000\033\\", "<]11;rgb:ffff/8080/0000>"},
    {"\033]11;rgb:f/8/0\a", "<]11;rgb:f/8/0>"},
    {"\033[6;22;10t", "<[6;22;10t>"},
    {"\033[>0;136;0c", "<[>0;136;0c>"},
    {"\033P>|XTerm(379) quick\033\\", "<P>|XTerm(379) quick>"},
    {"\033[200~q\r1\033[A\033[201~", ""},
    {"\033[?64;1;2c", "<[?64;1;2c>"},
    {"\033[12;40R", ""},
    {"\033[I", ""},
    {"\033_Gq=1;OK\033\\", "<_Gq=1;OK>"},
    {"\033[<99999999999999999999;1;1M", ""},
};

static void tell(const struct input *input, char *story) {
    const struct mouse_report mouse = input->mouse;
    if (input->kind == INPUT_KEY)
        text_append(story, STORY_SIZE, "key %d;", input->key);
    else if (input->kind == INPUT_MOUSE)
        text_append(story, STORY_SIZE, "mouse %d %d %d,%d %d;", mouse.action, mouse.button,
                    mouse.column, mouse.row, mouse.control);
    else if (input->kind == INPUT_REPLY)
        text_append(story, STORY_SIZE, "<%s>", input->reply);
    else
        text_append(story, STORY_SIZE, "ack;");
}

static void feed(struct input_decoder *decoder, uint8_t byte, double now, char *story) {
    struct input inputs[INPUT_MAX_AT_ONCE];
    const size_t count = input_feed(decoder, byte, now, inputs);
    for (size_t i = 0; i < count; i++)
        tell(&inputs[i], story);
}

/* Between bytes there may be a pause long enough to report Esc; the sequence still completes. */
TEST(any_run_of_sequences_decodes_the_same_however_it_is_split) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        struct random random = {seed};
        struct input_decoder decoder = {0};
        char story[STORY_SIZE] = "", expected[STORY_SIZE] = "";
        double now = 0;
        for (int i = 0; i < 40; i++) {
            const char *const *sample = SAMPLES[random_below(&random, COUNT_OF(SAMPLES))];
            text_append(expected, sizeof expected, "%s", sample[1]);
            for (const char *at = sample[0]; *at; at++) {
                now += random_below(&random, 3) ? 0 : random_between(&random, 0, 0.9);
                input_take_escape(&decoder, now);
                feed(&decoder, (uint8_t)*at, now, story);
            }
        }
        assert_string_equal(story, expected);
    }
}

TEST(after_any_garbage_and_a_pause_keys_work_again) {
    static const char likely[] = "\033\033\033[[]PO<;0123M~\\";
    for (uint64_t seed = 0; seed < 2000; seed++) {
        struct random random = {seed};
        struct input_decoder decoder = {0};
        char story[STORY_SIZE] = "";
        for (size_t left = random_below(&random, 150); left > 0; left--)
            feed(&decoder,
                 seed % 2 ? (uint8_t)random_bits(&random)
                          : (uint8_t)likely[random_below(&random, sizeof likely)],
                 0, story);
        story[0] = '\0';
        feed(&decoder, 'q', 1.1, story);
        assert_string_equal(story, "key 113;");
    }
}

TEST(a_lone_escape_is_reported_once_and_costs_no_later_key) {
    struct input_decoder decoder = {0};
    char story[STORY_SIZE] = "";
    feed(&decoder, PRESS_ESCAPE, 0, story);
    assert_false(input_take_escape(&decoder, 0.01));
    assert_true(input_take_escape(&decoder, 0.2));
    assert_false(input_take_escape(&decoder, 0.3));
    feed(&decoder, 'q', 0.4, story);
    feed(&decoder, PRESS_ESCAPE, 0.5, story);
    feed(&decoder, 'e', 0.5, story);
    assert_string_equal(story, "key 113;key 27;key 101;");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_run_of_sequences_decodes_the_same_however_it_is_split),
        cmocka_unit_test(after_any_garbage_and_a_pause_keys_work_again),
        cmocka_unit_test(a_lone_escape_is_reported_once_and_costs_no_later_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
