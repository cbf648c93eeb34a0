/* Adaptive shading, against one ray for every pixel. */
#include "kinetty/render/picture.h"
#include "kinetty/render/shading.h"
#include "support/check.h"

enum { WIDTH = 203, HEIGHT = 117, WIRE_X = 101 };

static size_t rays;

/* A sharp-edged disc with smooth shading, which anything nearer than depth 5 hides. */
static struct pixel shade(const void *context, int x, int y, struct pixel behind) {
    (void)context;
    rays++;
    const bool seen = hypotf((float)x - 150, (float)y - 70) < 60 && behind.depth > 5;
    return seen ? (struct pixel){{0.5F + 0.3F * sinf((float)x / 30), (float)y / HEIGHT, 0}, 1, 5}
                : (struct pixel){0};
}

static void lay(const void *context, struct canvas *band, int x, int y, const struct pixel *found,
                int count) {
    (void)context;
    require(x >= 0 && x + count <= band->width && y >= band->top && y < band->bottom);
    for (int n = 0; n < count; n++)
        canvas_composite(band, canvas_index(band, x + n, y), found[n]);
}

static size_t paint(struct canvas *canvas, float spacing) {
    require(canvas_begin(canvas, picture_image_shape(WIDTH, HEIGHT)));
    for (int y = 0; y < HEIGHT; y++)
        canvas->pixels[canvas_index(canvas, WIRE_X, y)].depth = 1;
    rays = 0;
    shading_paint(canvas, &(struct shading){shade,
                                            lay,
                                            NULL,
                                            {85, 3, WIDTH, HEIGHT},
                                            spacing,
                                            .contrast = 0.2F,
                                            .depth_slack = 1,
                                            .far = 10});
    return rays;
}

TEST(few_rays_keep_edges_and_a_thin_wire_in_front_sharp) {
    struct canvas exact = {0}, coarse = {0};
    const size_t all = paint(&exact, 1);
    for (int spacing = 2; spacing <= 8; spacing *= 2) {
        assert_between((double)paint(&coarse, (float)spacing) / (double)all, 0,
                       spacing > 2 ? 0.2 : 0.35);
        int wrong = 0;
        for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++)
            wrong += fabsf(coarse.pixels[i].color.r - exact.pixels[i].color.r) > 0.01F;
        /* Only a sliver of the rim that passes between two rays can be lost. */
        assert_between(wrong, 0, 2 * spacing);
        for (int y = 0; y < HEIGHT; y++)
            assert_near(coarse.pixels[canvas_index(&coarse, WIRE_X, y)].alpha, 0, 0);
    }
    canvas_free(&exact);
    canvas_free(&coarse);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(few_rays_keep_edges_and_a_thin_wire_in_front_sharp)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
