/* Ray casting against the law of Beer and Lambert, on a cube of side 1 seen square on. */
#include "kinetty/render/picture.h"
#include "kinetty/render/spheres.h"
#include "kinetty/render/volume.h"
#include "support/check.h"
#include "support/grids.h"

#include <string.h>

enum { SIDE = 43, COLUMNS = 40, ROWS = 20 };

struct cube {
    float density, kelvin; /* a kelvin of 0 for smoke alone */
    float ball_y;          /* where the front of a black ball lies; 0 for no ball */
};

static void paint_cube(struct grid_fixture *fixture, struct cube cube, struct canvas *canvas) {
    const struct grid grid = grid_make(SIDE, SIDE, SIDE, 1.0F / SIDE, (vec3){0, 0, 0});
    const struct style style = {GLYPHS_ASCII, .cell_aspect = USUAL_CELL_ASPECT};
    float *density = grid_new_field(&grid, &fixture->arena);
    float *heat = grid_new_field(&grid, &fixture->arena);
    require(density && heat);
    grid_fill(&grid, density, cube.density);
    grid_fill(&grid, heat, cube.kelvin);
    struct display_list list = {0};
    volume_add(&list,
               &(struct volume_cells){{SIDE, SIDE, SIDE},
                                      grid.stride[GRID_Y],
                                      grid.stride[GRID_Z],
                                      grid.spacing,
                                      grid.low,
                                      density,
                                      cube.kelvin > 0 ? heat : NULL},
               (struct volume_style){rgb_gray(1), .extinction = 2, .flame = 20});
    struct sphere *ball = cube.ball_y != 0 ? spheres_add(&list, 1) : NULL;
    if (ball)
        *ball = (struct sphere){{0.5F, cube.ball_y + 0.3F, 0.5F}, 0.3F, rgb_gray(0)};
    require(picture_paint(canvas, picture_shape(&style, COLUMNS, ROWS), &list,
                          (struct camera){.zoom = 0.7F, .orthographic = true},
                          framing_of_box(grid.low, grid_high(&grid))));
    display_list_free(&list);
}

/* `height` is a fraction of the picture, from its foot. */
static struct pixel seen(struct grid_fixture *fixture, struct cube cube, float height) {
    struct canvas canvas = {0};
    paint_cube(fixture, cube, &canvas);
    const int y = (int)((1 - height) * (float)canvas.height);
    const struct pixel pixel = canvas.pixels[canvas_index(&canvas, canvas.width / 2, y)];
    canvas_free(&canvas);
    return pixel;
}

static void check_absorption(struct grid_fixture *fixture) {
    for (int n = 0; n < 4; n++)
        assert_near(seen(fixture, (struct cube){0.5F * (float)n}, 0.5F).alpha, -expm1(-n), 0.01);
    assert_near(seen(fixture, (struct cube){1}, 0.95F).alpha, 0, 0);
}

TEST(smoke_absorbs_by_beer_and_lambert) {
    for_each_kernel_set(check_absorption);
}

/* Over a black ball only the light of the smoke in front of it is seen. */
static void check_hiding(struct grid_fixture *fixture) {
    const float ball = seen(fixture, (struct cube){0, .ball_y = -1}, 0.5F).color.g;
    const float whole = seen(fixture, (struct cube){0.1F}, 0.5F).color.g;
    assert_near(seen(fixture, (struct cube){0.1F, .ball_y = -1}, 0.5F).color.g, ball, 1e-6);
    assert_between(
        (seen(fixture, (struct cube){0.1F, .ball_y = 0.5F}, 0.5F).color.g - ball * expf(-0.1F)) /
            whole,
        0.48, 0.6);
}

TEST(solids_hide_smoke_and_smoke_veils_them) {
    for_each_kernel_set(check_hiding);
}

static void check_shadow(struct grid_fixture *fixture) {
    assert_between(seen(fixture, (struct cube){1}, 0.3F).color.g, 0.05,
                   0.85 * seen(fixture, (struct cube){1}, 0.81F).color.g);
}

TEST(smoke_shades_itself) {
    for_each_kernel_set(check_shadow);
}

static void check_flame(struct grid_fixture *fixture) {
    float redness = INFINITY;
    for (int kelvin = 1300; kelvin <= 2200; kelvin += 300) {
        const rgb light = black_body_light((float)kelvin);
        const struct pixel pixel = seen(fixture, (struct cube){0, (float)kelvin}, 0.5F);
        assert_between(pixel.color.r / light.r, 0.7, 1); /* its skin is cooler */
        assert_between(light.r / light.g, 1, redness);
        redness = light.r / light.g;
    }
    assert_near(seen(fixture, (struct cube){0, 700}, 0.5F).alpha, 0, 0);

    struct canvas canvas = {0};
    char strokes[COLUMNS + 1] = "";
    paint_cube(fixture, (struct cube){0, 1500}, &canvas);
    for (int column = 0, count = 0; column < COLUMNS; column++)
        if (canvas.overprint[ROWS / 2 * COLUMNS + column].glyph)
            strokes[count++] = (char)canvas.overprint[ROWS / 2 * COLUMNS + column].glyph;
    assert_true(strokes[0] == '(' && strlen(strokes) <= 4 && strchr(strokes, ')'));
    canvas_free(&canvas);
}

TEST(a_thick_flame_glows_as_a_black_body_inside_an_outline) {
    for_each_kernel_set(check_flame);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(smoke_absorbs_by_beer_and_lambert),
        cmocka_unit_test(solids_hide_smoke_and_smoke_veils_them),
        cmocka_unit_test(smoke_shades_itself),
        cmocka_unit_test(a_thick_flame_glows_as_a_black_body_inside_an_outline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
