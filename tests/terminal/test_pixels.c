/* --glyphs pixels: what a terminal would show of the stream, against the picture that is saved. */
#include "support/check.h"
#include "support/image_decoder.h"
#include "support/program.h"
#include "support/terminal.h"

#include <signal.h>
#include <string.h>

/* With the HUD below it, the picture in 60x21 cells. */
enum { COLUMNS = 60, ROWS = 21, PICTURE_ROWS = 19 };

static const char SCENE[] = "cloth:drape --camera 30,25";

static const struct protocol {
    const char *model;
    struct pixel_size cell;
    double allowed_error; /* the mean, of 255 */
} PROTOCOLS[] = {{"kitty", {9, 18}, 0}, {"Windows Terminal", {10, 20}, 1.5}};

static struct screen *start(const char *model, const char *arguments, double kbit) {
    struct screen *screen = screen_start((struct screen_setup){
        formatted("%s --glyphs pixels %s", SCENE, arguments), kbit > 0 ? "SSH_CONNECTION=a" : "",
        COLUMNS, ROWS, kbit, .model = model});
    screen_wait_for(screen, "cloth:drape");
    return screen;
}

static bool has_pixels_at(const struct screen *screen, struct pixel_size cell, int column,
                          int row) {
    return image_decoder_pixel(screen_images(screen), column * cell.width, row * cell.height) >= 0;
}

static int cells_with_pixels(const struct screen *screen, struct pixel_size cell) {
    int count = 0;
    for (int i = 0; i < COLUMNS * ROWS; i++)
        count += has_pixels_at(screen, cell, i % COLUMNS, i / COLUMNS);
    return count;
}

static void wait_for_pixels(struct screen *screen, struct pixel_size cell, int least, int most) {
    for (int turn = 0;
         cells_with_pixels(screen, cell) < least || cells_with_pixels(screen, cell) > most;
         turn++) {
        require(turn < 2000);
        screen_run_for(screen, 0.02);
    }
}

static struct raster saved_picture(struct pixel_size cell) {
    const int width = COLUMNS * cell.width, height = PICTURE_ROWS * cell.height;
    const char *path = temporary_path("picture.ppm");
    require(shell_run("kinetty %s --steps 0 --size %dx%d --save %s", SCENE, width, height, path)
                .status == 0);
    size_t size = 0;
    const uint8_t *file = (const uint8_t *)read_whole_file(path, &size);
    return (struct raster){width, height, 3 * (size_t)width,
                           file + size - 3 * (size_t)width * (size_t)height};
}

/* Sixels may stop up to five rows of pixels short. Infinite if any other pixel is missing. */
static double mean_error(const struct screen *screen, struct raster picture) {
    const int height = picture.height - 5;
    double sum = 0;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < picture.width; x++) {
            const int shown = image_decoder_pixel(screen_images(screen), x, y);
            if (shown < 0)
                return INFINITY;
            for (int channel = 0; channel < 3; channel++)
                sum += abs(cell_color_channel((cell_color)shown, channel) -
                           raster_at(picture, x, y)[channel]);
        }
    }
    return sum / (3.0 * picture.width * height);
}

static void expect_picture(struct screen *screen, struct raster picture, double allowed_error) {
    for (int turn = 0; mean_error(screen, picture) > allowed_error; turn++) {
        if (turn > 150)
            fail_msg("the error stays at %g:\n%s", mean_error(screen, picture),
                     screen_text(screen));
        screen_run_for(screen, 0.2);
    }
    for (int i = 0; i < COLUMNS * PICTURE_ROWS; i++)
        assert_int_equal(screen_cell(screen, i % COLUMNS, i / COLUMNS).glyph, ' ');
}

TEST(a_paused_picture_arrives_whole_on_any_link_and_then_nothing_is_sent) {
    for (size_t i = 0; i < 2 * COUNT_OF(PROTOCOLS); i++) {
        const struct protocol protocol = PROTOCOLS[i / 2];
        const struct raster picture = saved_picture(protocol.cell);
        struct screen *screen = start(protocol.model, "--paused", i % 2 ? 1000 : 0);
        expect_picture(screen, picture, protocol.allowed_error);
        screen_wait_for_silence(screen, 0.5);
        const size_t bytes = screen_counts(screen).bytes;
        screen_run_for(screen, 0.5);
        assert_int_equal(screen_counts(screen).bytes, bytes);
        assert_true(image_decoder_bytes(screen_images(screen)) <=
                    picture.stride * (size_t)picture.height);
        screen_quit(screen);
    }
}

TEST(text_over_the_picture_is_clear_of_pixels_and_leaves_no_hole) {
    for (size_t i = 0; i < COUNT_OF(PROTOCOLS); i++) {
        const struct protocol protocol = PROTOCOLS[i];
        const struct raster picture = saved_picture(protocol.cell);
        struct screen *screen = start(protocol.model, "--paused", 0);
        for (const char *key = "?e"; *key; key++) {
            wait_for_pixels(screen, protocol.cell, COLUMNS * PICTURE_ROWS, COLUMNS * PICTURE_ROWS);
            screen_type(screen, formatted("%c", *key));
            wait_for_pixels(screen, protocol.cell, 0, COLUMNS * PICTURE_ROWS - 1);
            screen_wait_for_silence(screen, 0.5);
            for (int cell = 0; cell < COLUMNS * ROWS; cell++)
                assert_false(screen_cell(screen, cell % COLUMNS, cell / COLUMNS).glyph != ' ' &&
                             has_pixels_at(screen, protocol.cell, cell % COLUMNS, cell / COLUMNS));
            screen_type(screen, "\033");
            expect_picture(screen, picture, protocol.allowed_error);
        }
        screen_quit(screen);
    }
}

TEST(a_tools_cursor_shows_through_a_hole_of_one_cell) {
    for (size_t i = 0; i < COUNT_OF(PROTOCOLS); i++) {
        const struct pixel_size cell = PROTOCOLS[i].cell;
        struct screen *screen = start(PROTOCOLS[i].model, "--paused", 0);
        screen_type(screen, "tw");
        wait_for_pixels(screen, cell, COLUMNS * PICTURE_ROWS - 1, COLUMNS * PICTURE_ROWS - 1);
        for (int at = 0; at < COLUMNS * PICTURE_ROWS; at++)
            assert_int_equal(screen_cell(screen, at % COLUMNS, at / COLUMNS).glyph,
                             has_pixels_at(screen, cell, at % COLUMNS, at / COLUMNS) ? ' ' : '+');
        screen_quit(screen);
    }
}

TEST(a_moving_picture_keeps_the_terminals_memory_level) {
    const struct pixel_size cell = PROTOCOLS[0].cell;
    struct screen *screen = start("kitty", "", 0);
    wait_for_pixels(screen, cell, 1, COLUMNS * ROWS);
    for (const size_t first = screen_counts(screen).frames;
         screen_counts(screen).frames < first + 25;) {
        screen_run_for(screen, 0.02);
        assert_in_range(image_decoder_bytes(screen_images(screen)), 1,
                        2 * 3 * COLUMNS * cell.width * PICTURE_ROWS * cell.height);
    }
    screen_quit(screen);
}

TEST(on_a_slow_link_it_moves_in_cells_and_sharpens_when_paused) {
    const struct pixel_size cell = PROTOCOLS[0].cell;
    struct screen *screen = start("kitty", "--bandwidth 1000", 0);
    for (int round = 0; round < 2; round++) {
        screen_wait_for(screen, "▀");
        assert_int_equal(cells_with_pixels(screen, cell), 0);
        screen_type(screen, " ");
        wait_for_pixels(screen, cell, COLUMNS * PICTURE_ROWS, COLUMNS * PICTURE_ROWS);
        screen_wait_without(screen, "▀");
        screen_type(screen, " ");
    }
    screen_quit(screen);
}

TEST(images_are_gone_after_g_quitting_suspending_and_a_crash) {
    static const char *const keys[] = {"g", "q", "\032", NULL};
    for (size_t i = 0; i < COUNT_OF(keys) * COUNT_OF(PROTOCOLS); i++) {
        const struct protocol protocol = PROTOCOLS[i % COUNT_OF(PROTOCOLS)];
        const char *key = keys[i / COUNT_OF(PROTOCOLS)];
        struct screen *screen = start(protocol.model, "--paused", 0);
        wait_for_pixels(screen, protocol.cell, 1, COLUMNS * ROWS);
        if (key)
            screen_type(screen, key);
        else
            screen_signal(screen, SIGABRT);
        if (key == keys[0])
            screen_wait_for(screen, "glyphs: mixed");
        else if (screen_wait_for_status(screen) != SCREEN_STOPPED)
            screen_assert_restored(screen);
        assert_int_equal(cells_with_pixels(screen, protocol.cell), 0);
        screen_close(screen);
    }
}

TEST(g_reaches_pixels_only_where_there_are_any) {
    static const char *const cases[][2] = {{"kitty", "glyphs: pixels"}, {"vte", "glyphs: mixed"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct screen *screen = start(cases[i][0], "--paused --glyphs braille", 0);
        screen_wait_for_silence(screen, 0.5);
        screen_type(screen, "g");
        screen_wait_for(screen, cases[i][1]);
        screen_quit(screen);
    }
}

/* The harness fails if one of these is sent an image, or a query that it would show. */
TEST(a_terminal_without_pixels_gets_cells_whatever_it_claims) {
    static const char *const models[] = {"tmux 3.5a", "zellij", "putty", "refuses sixels", NULL};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        struct screen *screen =
            screen_start((struct screen_setup){formatted("%s --glyphs pixels --paused", SCENE),
                                               .mute = !models[i], .model = models[i]});
        screen_wait_for(screen, "▀");
        screen_wait_for_silence(screen, 0.45);
        assert_contains(screen_text(screen), "▀");
        screen_quit(screen);
    }
    assert_string_equal(shell_run("kinetty %s --steps 0 --frame --glyphs pixels", SCENE).out,
                        shell_run("kinetty %s --steps 0 --frame", SCENE).out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_paused_picture_arrives_whole_on_any_link_and_then_nothing_is_sent),
        cmocka_unit_test(text_over_the_picture_is_clear_of_pixels_and_leaves_no_hole),
        cmocka_unit_test(a_tools_cursor_shows_through_a_hole_of_one_cell),
        cmocka_unit_test(a_moving_picture_keeps_the_terminals_memory_level),
        cmocka_unit_test(on_a_slow_link_it_moves_in_cells_and_sharpens_when_paused),
        cmocka_unit_test(images_are_gone_after_g_quitting_suspending_and_a_crash),
        cmocka_unit_test(g_reaches_pixels_only_where_there_are_any),
        cmocka_unit_test(a_terminal_without_pixels_gets_cells_whatever_it_claims),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
