/* Fitting to the bulk of some data: boxes round points, colours to values, and their legend. */
#include "kinetty/base/random.h"
#include "kinetty/render/color_scale.h"
#include "kinetty/render/labels.h"
#include "kinetty/render/picture.h"
#include "kinetty/render/trails.h"
#include "support/check.h"

TEST(the_fence_keeps_a_cloud_and_leaves_out_its_outlier_wherever_it_lies) {
    static struct bulk_sample sample;
    struct random random = {5};
    for (int round = 0; round < 50; round++) {
        const double size = pow(10, random_between(&random, -6, 6));
        const dvec origin = dvec_scale(dvec_from_vec3(random_in_cube(&random, 1e4F)), size);
        const dvec outlier = dvec_add(origin, (dvec){size * 1e3, 0, 0});
        const size_t count = 10 + random_below(&random, round % 2 ? 1500 : 20);
        sample.count = 0;
        bulk_add(&sample, outlier);
        bulk_add(&sample, (dvec){NAN, 0, 0});
        for (size_t i = 0; i < count; i++)
            bulk_add(&sample,
                     dvec_add_scaled(origin, dvec_from_vec3(random_in_cube(&random, 1)), size));
        assert_int_equal(sample.count, count + 1);
        const struct bulk_box fence = bulk_fence(&sample);
        for (size_t i = 0; i < sample.count; i++)
            assert_int_equal(bulk_contains(fence, sample.points[i]), i > 0);
        if (count > 500)
            assert_near(bulk_box(&sample, 0.25).half_size.y / size, 0.5, 0.08);
    }
}

TEST(a_scale_suits_its_values) {
    enum { COUNT = 1000 };
    double even[COUNT], skewed[COUNT], both_signs[COUNT];
    for (int i = 0; i < COUNT; i++) {
        even[i] = i == 7 ? 1e9 : i == 8 ? NAN : (double)i;
        skewed[i] = pow(10, i / 200.0);
        both_signs[i] = i - 400;
    }
    struct color_scale scale = color_scale_fit(even, COUNT, COLORMAP_HEAT, SPACING_AUTO);
    assert_near(color_scale_place(&scale, 500), 0.5, 0.01);
    scale = color_scale_fit(skewed, COUNT, COLORMAP_HEAT, SPACING_AUTO);
    assert_near(color_scale_place(&scale, pow(10, 2.5)), 0.5, 0.01);
    scale = color_scale_fit(both_signs, COUNT, COLORMAP_HEAT, SPACING_AUTO);
    assert_int_equal(scale.map, COLORMAP_DIVERGING);
    assert_near(color_scale_place(&scale, 0), 0.5, 1e-6);
}

static const char *legend_of(double low, double high) {
    enum { COLUMNS = 80, ROWS = 10 };
    static char text[COLUMNS + 1];
    struct display_list list = {0};
    struct canvas canvas = {0};
    display_list_clear(&list);
    labels_add_color_bar(&list, "pe", COLORMAP_HEAT, low, high);
    const struct style style = {GLYPHS_HALF, COLORS_256, .cell_aspect = 2};
    require(picture_paint(&canvas, picture_shape(&style, COLUMNS, ROWS), &list,
                          (struct camera){.zoom = 1}, list.framing));
    for (int column = 0; column < COLUMNS; column++) {
        const uint32_t glyph = canvas.overprint[(ROWS - 1) * COLUMNS + column].glyph;
        text[column] = (char)(glyph ? glyph : ' ');
    }
    canvas_free(&canvas);
    display_list_free(&list);
    return text;
}

TEST(a_legend_tells_its_ends_apart) {
    assert_contains(legend_of(-3.54012, -3.53987), "pe -3.54012 ");
    assert_contains(legend_of(-3.54012, -3.53987), " -3.53987");
    assert_contains(legend_of(0, 1.23456), " 1.23 ");
    assert_contains(legend_of(-3.54, -3.54), "pe = -3.54      ");
}

TEST(a_history_gives_the_present_place_and_then_every_third) {
    struct arena arena = {0};
    struct display_list list = {0};
    const struct trail_history history = trail_history_make(&arena, 2, 4, 3);
    for (uint64_t step = 0; step <= 20; step++)
        trail_history_record(&history, 1, step, (vec3){(float)step, 0, 0});
    const struct trail *trails = trails_add_history(&list, &history, 20, 4);
    const float expected[] = {20, 18, 15, 12};
    require(trails && trails[1].count == COUNT_OF(expected));
    for (size_t age = 0; age < COUNT_OF(expected); age++)
        assert_near(trails[1].points[age].x, expected[age], 0);
    display_list_free(&list);
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fence_keeps_a_cloud_and_leaves_out_its_outlier_wherever_it_lies),
        cmocka_unit_test(a_scale_suits_its_values),
        cmocka_unit_test(a_legend_tells_its_ends_apart),
        cmocka_unit_test(a_history_gives_the_present_place_and_then_every_third),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
