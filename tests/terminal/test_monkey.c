/* Seeded random keys, mouse reports and resizes in every scene. Arguments set how many, and
 * another seed. */
#include "kinetty/base/random.h"
#include "kinetty/scenes/registry.h"
#include "support/check.h"
#include "support/files.h"
#include "support/terminal.h"

static long actions_in_each_scene = 120;
static uint64_t seed_offset;

static void act(struct screen *screen, struct random *random) {
    static const char letters[] =
        "hjklHJKL+-0ovxyzgcbi<>?pP  ..,,rRuuSfffFm{}n/[]etttt\r\r\rwasd\033\177\177";
    static const char *const sequences[] = {UP,         DOWN,     LEFT,     RIGHT,   "\033[1;2A",
                                            "\033[Z\t", "\033[9", "\033[H", "\033[F"};
    const size_t kind = random_below(random, 20);
    const int column = (int)random_below(random, 130), row = (int)random_below(random, 45);
    if (kind < 9) {
        screen_type(screen, formatted("%c", letters[random_below(random, sizeof letters - 1)]));
    } else if (kind < 12) {
        screen_type(screen, sequences[random_below(random, COUNT_OF(sequences))]);
    } else if (kind < 19) {
        const enum mouse_action action = (enum mouse_action)random_below(random, 5);
        screen_mouse(screen, action, (enum mouse_button)random_below(random, 3), column, row);
    } else {
        screen_resize(screen, 1 + column, 1 + row);
    }
    screen_run_for(screen, 0.004);
}

static void play(const char *arguments, uint64_t seed) {
    struct screen *screen =
        screen_start((struct screen_setup){arguments, .folder = temporary_path(".")});
    struct random random = {seed + seed_offset};
    screen_wait_for(screen, "time ");
    screen_wait_without(screen, "starting");
    for (long action = 0; action < actions_in_each_scene; action++)
        act(screen, &random);
    screen_resize(screen, 120, 40);
    screen_type(screen, "\033\033\033\033\033x8"); /* out of the menu, help, typing and the panel */
    screen_wait_for(screen, " springs");
    screen_quit(screen);
}

TEST(nothing_that_a_user_does_breaks_it) {
    temporary_text("ball.yaml", "bodies:\n  - {name: ball, sphere: 0.1, at: [0, 0, 1]}\n");
    temporary_text("two.xyz", "2\n\nC 0 0 0\nO 1 1 1\n2\n\nC 0 1 0\nO 1 0 1\n");
    for (size_t i = 0; i < registry_simulation_count(); i++)
        play(registry_at(i)->name, i);
    play("ball.yaml --log ball.csv --checkpoint ball.ckpt", 100);
    play("view two.xyz", 101);
}

int main(int count, char **words) {
    if (count > 1)
        actions_in_each_scene = strtol(words[1], NULL, 10);
    if (count > 2)
        seed_offset = 1000 * strtoull(words[2], NULL, 10);
    const struct CMUnitTest tests[] = {cmocka_unit_test(nothing_that_a_user_does_breaks_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
