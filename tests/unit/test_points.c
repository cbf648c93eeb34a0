/* The painters of points: stars and their glow, splats and trails. */
#include "kinetty/base/random.h"
#include "kinetty/render/picture.h"
#include "kinetty/render/splats.h"
#include "kinetty/render/stars.h"
#include "kinetty/render/trails.h"
#include "render/glow.h"
#include "support/check.h"

static struct display_list list;
static struct canvas canvas;

/* The unit disc in x and z, face on. Empties the list. */
static void paint(enum glyph_set glyphs, int columns, int rows) {
    const struct style style = {glyphs, .cell_aspect = USUAL_CELL_ASPECT};
    require(picture_paint(&canvas, picture_shape(&style, columns, rows), &list,
                          (struct camera){.zoom = 1, .orthographic = true},
                          (struct framing){.half_size = {1, 1, 1}, .round = true}));
    display_list_clear(&list);
}

static struct pixel middle_pixel(void) {
    return canvas.pixels[canvas_index(&canvas, canvas.width / 2, canvas.height / 2)];
}

static int dot_count(void) {
    int dots = 0;
    for (int i = 0; i < canvas.width * canvas.height; i++)
        dots += canvas.marks[i].weight >= MARK_DOT_WEIGHT;
    return dots;
}

static int glyph_count(char glyph) {
    int count = 0;
    for (int i = 0; i < canvas.shape.columns * canvas.shape.rows; i++)
        count += canvas.overprint[i].glyph == (uint32_t)glyph;
    return count;
}

TEST(smoothing_keeps_the_light_and_spreads_a_lone_point_most) {
    enum { SIZE = 96 };
    float peak[2];
    for (int crowded = 0; crowded < 2; crowded++) {
        struct glow_image glow;
        require(glow_begin(&glow, SIZE, SIZE + 1, &canvas));
        glow_row(&glow, SIZE / 2)[SIZE / 2] = (glow_texel){1, 0, 0, crowded ? 1000 : 1};
        require(glow_smooth(&glow, 6, &canvas));
        double total = 0;
        for (int y = 0; y < glow.height; y++)
            for (int x = 0; x < glow.width; x++)
                total += glow_row(&glow, y)[x][0];
        assert_near(total, 1, 1e-4);
        peak[crowded] = glow_row(&glow, SIZE / 2)[SIZE / 2][0];
    }
    assert_between(peak[1] / peak[0], 4, INFINITY);
}

static double glow_of_even_disc(size_t count, int columns, int rows) {
    struct star *stars = stars_add(&list, count, 1);
    require(stars);
    struct random random = {1};
    for (size_t i = 0; i < count; i++) {
        const float radius = sqrtf((float)random_unit(&random));
        const float angle = (float)random_between(&random, 0, 2 * PI);
        stars[i] = (struct star){{radius * cosf(angle), 0, radius * sinf(angle)}, rgb_gray(1)};
    }
    paint(GLYPHS_MIXED, columns, rows);
    double sum = 0;
    for (int i = 0; i < canvas.width * canvas.height; i++)
        sum += canvas.pixels[i].color.g;
    return sum / (canvas.width * canvas.height);
}

TEST(the_glow_depends_on_neither_the_count_nor_the_size) {
    const double usual = glow_of_even_disc(20000, 80, 40);
    assert_between(usual, 0.02, 0.2);
    assert_between(dot_count(), 500, 5000);
    assert_near(glow_of_even_disc(200000, 80, 40) / usual, 1, 0.1);
    assert_near(glow_of_even_disc(20000, 30, 15) / usual, 1, 0.1);
}

TEST(a_lone_star_is_one_dot_and_lost_ones_are_none) {
    static const vec3 places[] = {{0.5F, 0, 0.5F}, {NAN, 0, 0}, {1e30F, 0, 0}, {0, 0, -INFINITY}};
    struct star *stars = stars_add(&list, COUNT_OF(places), 1e-4F);
    require(stars);
    for (size_t i = 0; i < COUNT_OF(places); i++)
        stars[i] = (struct star){places[i], rgb_gray(1)};
    paint(GLYPHS_MIXED, 80, 40);
    assert_int_equal(dot_count(), 1);
}

TEST(equal_bodies_of_a_file_are_equal_dots) {
    enum { COUNT = 12 };
    struct star *stars = stars_add_data(&list, COUNT, 1e-6F);
    require(stars);
    for (int i = 0; i < COUNT; i++)
        stars[i] = (struct star){{0.15F * (float)i - 0.8F, 0, 0}, rgb_gray(1)};
    paint(GLYPHS_MIXED, 80, 40);
    float dimmest = INFINITY, brightest = 0;
    for (int i = 0; i < canvas.width * canvas.height; i++) {
        if (canvas.marks[i].weight >= MARK_DOT_WEIGHT) {
            dimmest = min_float(dimmest, canvas.marks[i].color.r);
            brightest = max_float(brightest, canvas.marks[i].color.r);
        }
    }
    assert_int_equal(dot_count(), COUNT);
    assert_near(dimmest / brightest, 1, 0.01);
}

static void add_splats(size_t count, float radius) {
    struct splat *splats = splats_add(&list, count, radius);
    require(splats);
    for (size_t i = 0; i < count; i++)
        splats[i] = (struct splat){.color = rgb_gray(1), .opacity = 1};
}

TEST(splats_are_dots_or_veils_that_add_up) {
    add_splats(1, 0);
    paint(GLYPHS_MIXED, 80, 40);
    assert_int_equal(dot_count(), 1);
    add_splats(1, 0.2F);
    paint(GLYPHS_MIXED, 80, 40);
    const double clear = 1 - middle_pixel().alpha;
    assert_between(clear, 0.1, 0.9);
    add_splats(3, 0.2F);
    paint(GLYPHS_MIXED, 80, 40);
    assert_near(1 - middle_pixel().alpha, clear * clear * clear, 1e-5);
}

/* Level lines from left to right, each on a row of its own, with their heads on the left. */
static void add_trails(size_t count) {
    enum { LENGTH = 100 };
    struct trail *trails = trails_add(&list, count, LENGTH);
    require(trails);
    for (size_t i = 0; i < count; i++) {
        trails[i] = (struct trail){trails[i].points, LENGTH, rgb_gray(1), 1, 0.2F, 0.01F};
        for (size_t k = 0; k < LENGTH; k++)
            trails[i].points[k] =
                (vec3){1.8F * (float)k / LENGTH - 0.9F, 0, 0.06F * (float)i - 0.9F};
    }
}

TEST(a_trail_is_unbroken_and_fades) {
    add_trails(1);
    paint(GLYPHS_MIXED, 80, 40);
    float first = 0, last = 0;
    for (int i = 0; i < canvas.width * canvas.height; i++) {
        if (canvas.marks[i].weight > 0) {
            last = canvas.marks[i].color.g;
            first = first > 0 ? first : last;
        }
    }
    assert_near(dot_count(), 0.89 * 0.97 * canvas.width, 2);
    assert_near(last / first, 0.2, 0.05);
}

TEST(heads_show_among_many_trails_in_ascii) {
    add_trails(30);
    paint(GLYPHS_ASCII, 80, 40);
    assert_int_equal(glyph_count('*'), 30);
    assert_between(glyph_count(0), 0.8 * 80 * 40, 80 * 40);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(smoothing_keeps_the_light_and_spreads_a_lone_point_most),
        cmocka_unit_test(the_glow_depends_on_neither_the_count_nor_the_size),
        cmocka_unit_test(a_lone_star_is_one_dot_and_lost_ones_are_none),
        cmocka_unit_test(equal_bodies_of_a_file_are_equal_dots),
        cmocka_unit_test(splats_are_dots_or_veils_that_add_up),
        cmocka_unit_test(a_trail_is_unbroken_and_fades),
        cmocka_unit_test(heads_show_among_many_trails_in_ascii),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    display_list_free(&list);
    canvas_free(&canvas);
    return failures;
}
