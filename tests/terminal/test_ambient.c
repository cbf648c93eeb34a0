/* Tours, playlists, --cpu and the user's own palette. */
#include "app/downsize.h"
#include "app/tour_order.h"
#include "kinetty/base/clock.h"
#include "kinetty/scenes/registry.h"
#include "support/check.h"
#include "support/program.h"
#include "support/terminal.h"

#include <string.h>

enum { ROUNDS = 12 };

static const char WORLD[] = "bodies: [{sphere: 0.2, at: [0, 0, 1]}]\n";

static char *stops_of(const struct options *options, size_t count) {
    static char stops[8192];
    snprintf(stops, sizeof stops, " ");
    for (size_t stop = 0; stop < count; stop++) {
        char name[TOUR_NAME_SIZE];
        tour_order_name(options, 0, stop, name);
        text_append(stops, sizeof stops, "%s ", name);
    }
    return stops;
}

TEST(a_tour_reaches_every_preset_but_the_idle_ones) {
    for (int shuffled = 0; shuffled <= 1; shuffled++) {
        struct options options = options_defaults();
        options.given[OPTION_SHUFFLE] = shuffled;
        const char *stops = stops_of(&options, ROUNDS * registry_simulation_count());
        char missed[256] = "";
        for (size_t i = 0; i < registry_simulation_count(); i++) {
            const struct scene *scene = registry_at(i);
            for (size_t preset = 0; preset < scene->preset_count; preset++)
                if (!strstr(stops, formatted(" %s:%s ", scene->name, scene->presets[preset].name)))
                    text_append(missed, sizeof missed, " %s", scene->presets[preset].name);
        }
        assert_string_equal(missed, " settle classic empty");
    }
}

TEST(a_playlist_keeps_its_order_and_a_scene_in_it_moves_on) {
    struct options options = options_defaults();
    require(options_apply(&options, OPTION_PLAYLIST, "boids, fire:candle ,my world.yaml",
                          &(struct error){0}));
    assert_string_equal(stops_of(&options, 5),
                        " boids:murmuration fire:candle my world.yaml boids:classic fire:candle ");
    arena_free(&options.arena);
}

TEST(a_shuffled_round_shows_each_item_once_and_none_twice_in_a_row) {
    static const char *const lists[] = {"a,b", "a,b,c", "a,b,c,d,e"};
    unsigned first_items = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        struct options options = options_defaults();
        require(options_apply(&options, OPTION_PLAYLIST, lists[seed % 3], &(struct error){0}));
        options.given[OPTION_SHUFFLE] = true;
        options.shuffle_seed = seed;
        const size_t count = options.playlist_count;
        const char *stops = stops_of(&options, ROUNDS * count) + 1;
        first_items |= 1U << (stops[0] - 'a');
        for (size_t round = 0; round < ROUNDS; round++) {
            unsigned seen = 0;
            for (size_t stop = round * count; stop < (round + 1) * count; stop++) {
                seen |= 1U << (stops[2 * stop] - 'a');
                assert_int_not_equal(stops[2 * stop], stops[2 * stop + 2]);
            }
            assert_int_equal(seen, (1U << count) - 1);
        }
        arena_free(&options.arena);
    }
    assert_int_equal(first_items, 0x1f);
}

TEST(a_playlist_in_a_config_file_tours_presets_and_the_world_beside_it) {
    temporary_text("ball.yaml", WORLD);
    const char *config = temporary_text("tour", "playlist = springs:cradle,ball.yaml\ntour 0.4\n");
    struct screen *screen = screen_start((struct screen_setup){formatted("--config %s", config)});
    screen_wait_for(screen, "springs:cradle");
    screen_wait_for(screen, " ball");
    screen_wait_for(screen, "springs:cradle");
    screen_quit(screen);
}

TEST(mistakes_are_refused_before_the_tour_begins) {
    static const char *const cases[][2] = {
        {"--playlist galaxy,fire:candel", "did you mean 'candle'"},
        {"--playlist galaxy,,fire", "with commas between"},
        {"--playlist view", "not view"},
        {"galaxy --tour --playlist missing.yaml", "missing.yaml"},
        {"--playlist fire --stats", "a tour needs the screen"},
        {"--cpu 0", "--cpu must be"},
        {"--palette red,gren", "did you mean 'green'"},
        {"--palette ambr", "did you mean 'amber'"},
        {"--palette 000,111,222,333,444,555,666,777,888,999,aaa,bbb,ccc,ddd,eee,fff,000", "16"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct screen *screen = screen_start((struct screen_setup){cases[i][0], "", 300, 8});
        assert_int_not_equal(screen_wait_for_status(screen), 0);
        assert_contains(screen_text(screen), cases[i][1]);
        screen_close(screen);
    }
}

TEST(every_preset_runs_at_its_smallest_and_the_users_size_is_kept) {
    struct error error;
    struct pool *pool = pool_create(1, &error);
    for (size_t i = 0; i < registry_simulation_count(); i++) {
        const struct scene *scene = registry_at(i);
        for (size_t preset = 0; preset < scene->preset_count; preset++) {
            struct run_request request = run_request_for(scene, preset, 1);
            const struct param_values full = request.params;
            downsize(&request, 0.01);
            const bool is_cheap = strstr("springs rigid", scene->name) != NULL;
            if (preset == 0 && !is_cheap)
                assert_memory_not_equal(full.value, request.params.value, sizeof full.value);
            struct run *run = run_create(&request, pool, NULL, &error);
            if (!run)
                fail_msg("%s:%s: %s", scene->name, scene->presets[preset].name, error.message);
            run_destroy(run);
        }
    }
    pool_destroy(pool);

    struct run_request request = run_request_for(registry_at(0), 0, 1);
    require(param_assign(request.scene->params, &request.params, "bodies=50000", &error));
    const struct param_values asked = request.params;
    downsize(&request, 0.01);
    assert_memory_equal(asked.value, request.params.value, sizeof asked.value);
}

/* Only an upper limit, which a slow or busy machine cannot break. */
TEST(it_stays_within_its_share_of_a_core_and_keeps_moving) {
    struct screen *screen = screen_start(
        (struct screen_setup){"galaxy -s bodies=3000 --speed max --cpu 20", "", 60, 20});
    screen_wait_for(screen, "galaxy:collision");
    const double start = clock_now(), used = screen_processor_seconds(screen);
    const size_t frames = screen_counts(screen).frames;
    while (clock_now() < start + 3 || screen_counts(screen).frames < frames + 5)
        screen_run_for(screen, 0.1);
    const double credit_and_last_step = 0.5;
    assert_true(screen_processor_seconds(screen) - used <
                0.2 * (clock_now() - start) + credit_and_last_step);
    screen_quit(screen);
}

TEST(without_a_screen_the_limit_changes_no_result) {
    const char *command = "kinetty galaxy --steps 1 --frame";
    assert_string_equal(shell_run("%s --cpu 50", command).out, shell_run("%s", command).out);
}

TEST(an_own_palette_paints_only_its_colors_and_what_lies_between) {
    enum { SIDE = 48 };
    const char *path = temporary_path("own.ppm");
    require(shell_run("kinetty cloth --steps 0 --size %dx%d --palette 'f00, #ffff00' --save %s",
                      SIDE, SIDE, path)
                .status == 0);
    size_t size = 0, reds = 0, yellows = 0;
    const uint8_t *file = (const uint8_t *)read_whole_file(path, &size);
    for (const uint8_t *pixel = file + size - (size_t)3 * SIDE * SIDE; pixel < file + size;
         pixel += 3) {
        assert_int_equal(pixel[2], 0);
        assert_true(pixel[1] == 0 || pixel[0] == 255);
        reds += pixel[0] > 0 && pixel[1] == 0;
        yellows += pixel[1] > 0;
    }
    assert_true(reds > 0 && yellows > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tour_reaches_every_preset_but_the_idle_ones),
        cmocka_unit_test(a_playlist_keeps_its_order_and_a_scene_in_it_moves_on),
        cmocka_unit_test(a_shuffled_round_shows_each_item_once_and_none_twice_in_a_row),
        cmocka_unit_test(a_playlist_in_a_config_file_tours_presets_and_the_world_beside_it),
        cmocka_unit_test(mistakes_are_refused_before_the_tour_begins),
        cmocka_unit_test(every_preset_runs_at_its_smallest_and_the_users_size_is_kept),
        cmocka_unit_test(it_stays_within_its_share_of_a_core_and_keeps_moving),
        cmocka_unit_test(without_a_screen_the_limit_changes_no_result),
        cmocka_unit_test(an_own_palette_paints_only_its_colors_and_what_lies_between),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
