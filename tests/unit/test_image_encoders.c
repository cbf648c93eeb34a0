/* The kitty and sixel encoders, through a decoder, on random rasters. */
#include "kinetty/base/random.h"
#include "kinetty/render/kitty.h"
#include "kinetty/render/sixel.h"
#include "support/check.h"
#include "support/image_decoder.h"

#include <string.h>

enum { SIDE = 90, ROUNDS = 40 };

/* Part of a larger image, in runs of `colors` random colours, or all random if that is 0. */
static struct raster random_raster(struct random *random, uint32_t colors) {
    static uint8_t bytes[3 * SIDE * SIDE];
    uint64_t color = 0;
    for (size_t i = 0; i < sizeof bytes; i += 3) {
        if (colors == 0)
            color = random_bits(random);
        else if (i == 0 || random_below(random, 4) == 0)
            color = random_bits(&(struct random){random_below(random, colors)});
        memcpy(bytes + i, &color, 3);
    }
    return (struct raster){1 + (int)random_below(random, SIDE), 1 + (int)random_below(random, SIDE),
                           3 * (size_t)SIDE, bytes};
}

/* The largest difference in a channel between the raster, stretched, and what the stream shows. */
static int largest_error(byte_array *stream, struct raster raster, struct pixel_size size) {
    struct image_decoder *decoder =
        image_decoder_create(size.width, size.height, (struct pixel_size){1, 1});
    require(ARRAY_PUSH(stream, '\0'));
    for (const char *at = stream->items; *at; at = strstr(at, "\033\\") + 2)
        image_decoder_take(decoder, at, 0, 0);
    int largest = 0;
    for (int y = 0; y < size.height; y++) {
        for (int x = 0; x < size.width; x++) {
            const int shown = image_decoder_pixel(decoder, x, y);
            const uint8_t *wanted =
                raster_at(raster, x * raster.width / size.width, y * raster.height / size.height);
            require(shown >= 0);
            for (int channel = 0; channel < 3; channel++)
                largest = max_int(
                    largest, abs(cell_color_channel((cell_color)shown, channel) - wanted[channel]));
        }
    }
    image_decoder_destroy(decoder);
    ARRAY_FREE(stream);
    return largest;
}

TEST(kitty_images_are_exact) {
    struct scratch scratch = {0};
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        const struct raster raster = random_raster(&(struct random){seed}, seed % 2 ? 0 : 5);
        byte_array stream = {0};
        kitty_encode(raster, (struct kitty_placement){7, raster.width, raster.height}, &scratch,
                     &stream);
        assert_int_equal(
            largest_error(&stream, raster, (struct pixel_size){raster.width, raster.height}), 0);
    }
    scratch_free(&scratch);
}

TEST(sixels_of_few_colors_are_right_to_the_percent_at_any_stretch) {
    struct scratch scratch = {0};
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        struct random random = {seed};
        const struct raster raster = random_raster(&random, 1 + (uint32_t)seed);
        const struct pixel_size size = {raster.width * (1 + (int)(seed % 3)),
                                        raster.height + (int)random_below(&random, SIDE)};
        byte_array stream = {0};
        sixel_encode(raster, size, 1 + (int)seed, &scratch, &stream);
        assert_in_range(largest_error(&stream, raster, size), 0, 1);
    }
    scratch_free(&scratch);
}

/* 256 equal cubes would be 40 wide. */
TEST(a_sixel_palette_covers_all_colors_about_evenly) {
    struct scratch scratch = {0};
    struct raster raster = random_raster(&(struct random){1}, 0);
    raster.width = raster.height = SIDE;
    byte_array stream = {0};
    sixel_encode(raster, (struct pixel_size){SIDE, SIDE}, SIXEL_MAX_COLORS, &scratch, &stream);
    assert_in_range(largest_error(&stream, raster, (struct pixel_size){SIDE, SIDE}), 20, 50);
    scratch_free(&scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kitty_images_are_exact),
        cmocka_unit_test(sixels_of_few_colors_are_right_to_the_percent_at_any_stretch),
        cmocka_unit_test(a_sixel_palette_covers_all_colors_about_evenly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
