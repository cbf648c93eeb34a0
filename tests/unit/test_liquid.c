/* The liquid's painter against geometry and optics, and the turning of a display list. */
#include "kinetty/base/random.h"
#include "kinetty/render/liquid.h"
#include "kinetty/render/picture.h"
#include "kinetty/render/spheres.h"
#include "kinetty/render/transformed.h"
#include "support/check.h"

/* The lattice and the framing fill the cube from -1 to 1. */
enum { SAMPLES = 32, PIXELS = 64 };
static const float SPACING = 2.0F / SAMPLES, RADIUS = 0.7F;
static const struct framing CUBE = {.half_size = {1, 1, 1}};
static const struct camera FROM_ABOVE = {.pitch = 89, .zoom = 1, .orthographic = true};

static struct display_list list;
static struct canvas canvas;

typedef float shape(vec3 point, float size);

static float ball(vec3 point, float radius) {
    return vec3_length(point) - radius;
}

static float pool(vec3 point, float level) {
    return point.z - level;
}

static float ring(vec3 point, float radius) {
    const float off = (hypotf(point.x, point.y) - radius) / 0.12F;
    return point.z - 0.03F * expf(-off * off);
}

static void pour(shape *distance_to, float size, struct liquid_style style) {
    const float first = SPACING / 2 - 1;
    const struct liquid_lattice lattice = {
        SAMPLES, SAMPLES, SAMPLES, {first, first, first}, SPACING};
    display_list_clear(&list);
    const struct liquid *liquid = liquid_add(&list, lattice, style);
    require(liquid);
    float *sample = liquid->distance;
    for (int k = 0; k < SAMPLES; k++)
        for (int j = 0; j < SAMPLES; j++)
            for (int i = 0; i < SAMPLES; i++)
                *sample++ = distance_to(
                    vec3_add_scaled(lattice.origin, (vec3){(float)i, (float)j, (float)k}, SPACING),
                    size);
}

static struct projection paint(struct camera camera, bool ascii) {
    const struct canvas_shape image = {PIXELS, PIXELS, 1, 1, 1, ascii, .image = !ascii};
    require(picture_paint(&canvas, image, &list, camera, CUBE));
    return projection_make(camera, CUBE, canvas_viewport(image));
}

static struct pixel pixel_at(const struct projection *projection, vec3 point) {
    struct projected at;
    require(project(projection, point, &at));
    return canvas.pixels[canvas_index(&canvas, (int)at.x, (int)at.y)];
}

static void assert_shows_ball(const struct projection *projection, vec3 center) {
    int inside = 0;
    for (int y = 0; y < PIXELS; y++) {
        for (int x = 0; x < PIXELS; x++) {
            const struct ray ray = projection_ray(projection, (float)x + 0.5F, (float)y + 0.5F);
            const float along = vec3_dot(vec3_sub(center, ray.origin), ray.direction);
            const float miss = vec3_length(vec3_sub(ray_at(ray, along), center));
            const struct pixel pixel = canvas.pixels[canvas_index(&canvas, x, y)];
            if (miss > RADIUS)
                assert_near(pixel.alpha, 0, 0);
            if (miss > 0.95F * RADIUS)
                continue;
            const float entry = along - sqrtf(RADIUS * RADIUS - miss * miss);
            assert_near(pixel.depth, entry * vec3_dot(ray.direction, projection->forward),
                        0.25 * SPACING);
            inside++;
        }
    }
    assert_true(inside > 200);
}

TEST(a_ball_of_liquid_has_the_outline_and_the_depth_of_a_ball) {
    struct random random = {3};
    pour(ball, RADIUS, (struct liquid_style){0});
    for (int round = 0; round < 8; round++) {
        const vec3 angles = random_in_cube(&random, 89);
        const struct projection projection =
            paint((struct camera){2 * angles.x, angles.y, 1, .orthographic = round % 2}, false);
        assert_shows_ball(&projection, (vec3){0, 0, 0});
    }
}

TEST(a_turned_list_is_painted_where_the_turn_takes_it) {
    pour(ball, RADIUS, (struct liquid_style){0});
    list.framing = (struct framing){.half_size = {1, 2, 3}};
    const struct transform turn = transform_about((vec3){0.2F, 0, 0}, (vec3){0, 0, PI_F / 2});
    display_list_transform(&list, &turn);
    const vec3 moved = {0.2F, -0.2F, 0};
    const struct projection projection = paint((struct camera){30, 40, 1}, false);
    assert_shows_ball(&projection, moved);
    assert_near(vec3_length(vec3_sub(list.framing.center, moved)), 0, 1e-6);
    assert_near(vec3_length(vec3_sub(list.framing.half_size, (vec3){2, 1, 3})), 0, 1e-6);
}

static rgb pool_color(float level, float pitch) {
    pour(pool, level, (struct liquid_style){.clarity = 1});
    const struct projection projection = paint((struct camera){0, pitch, 1}, false);
    return pixel_at(&projection, (vec3){0, 0, level}).color;
}

TEST(deep_liquid_is_darker_and_bluer_and_mirrors_the_sky_at_a_slant) {
    const rgb shallow = pool_color(-0.8F, 80), deep = pool_color(0.5F, 80);
    assert_true(rgb_luminance(deep) < 0.6F * rgb_luminance(shallow));
    assert_true(deep.b / deep.g > 1.3F * shallow.b / shallow.g);
    assert_true(rgb_luminance(pool_color(0.5F, 15)) > 1.5F * rgb_luminance(deep));
}

TEST(a_low_ring_is_brighter_all_round_than_calm_liquid) {
    pour(ring, 0.5F, (struct liquid_style){.clarity = 1.5F, .relief = 2});
    for (int ascii = 0; ascii <= 1; ascii++) {
        const struct projection projection = paint((struct camera){20, 40, 1}, ascii);
        const float calm = rgb_luminance(pixel_at(&projection, (vec3){0, 0, 0}).color);
        for (int n = 0; n < 12; n++) {
            const float angle = (float)n * PI_F / 6;
            const vec3 crest = {0.5F * cosf(angle), 0.5F * sinf(angle), 0.03F};
            assert_true(rgb_luminance(pixel_at(&projection, crest).color) > 1.3F * calm);
        }
    }
}

static rgb red_ball_at(float height) {
    pour(pool, 0, (struct liquid_style){.clarity = 1});
    struct sphere *sphere = spheres_add(&list, 1);
    require(sphere);
    *sphere = (struct sphere){{0, 0, height}, 0.25F, {1, 0.1F, 0.1F}};
    const struct projection projection = paint(FROM_ABOVE, false);
    return pixel_at(&projection, sphere->center).color;
}

TEST(a_solid_hides_the_liquid_or_fades_in_it) {
    const rgb above = red_ball_at(0.5F), under = red_ball_at(-0.3F), deep = red_ball_at(-0.7F);
    assert_true(above.r > 3 * above.b);
    assert_true(above.r > under.r && under.r > deep.r);
    assert_true(under.r > 2 * pool_color(0, 89).r);
}

static float broken(vec3 point, float value) {
    return point.z > 0.3F && sinf(40 * point.x * point.y + 9 * point.z) > 0 ? value : point.z;
}

TEST(any_samples_and_any_camera_are_safe) {
    static const float VALUES[] = {NAN, INFINITY, -INFINITY, 0, 1e30F};
    static const float ZOOMS[] = {0.01F, 1, 1000};
    for (size_t n = 0; n < COUNT_OF(VALUES) * COUNT_OF(ZOOMS); n++) {
        pour(broken, VALUES[n % COUNT_OF(VALUES)], (struct liquid_style){.tile = 0.2F});
        const struct projection projection =
            paint((struct camera){10, 30, ZOOMS[n / COUNT_OF(VALUES)]}, false);
        if (ZOOMS[n / COUNT_OF(VALUES)] == 1)
            assert_near(pixel_at(&projection, (vec3){0, 0, 0}).alpha, 1, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_of_liquid_has_the_outline_and_the_depth_of_a_ball),
        cmocka_unit_test(a_turned_list_is_painted_where_the_turn_takes_it),
        cmocka_unit_test(deep_liquid_is_darker_and_bluer_and_mirrors_the_sky_at_a_slant),
        cmocka_unit_test(a_low_ring_is_brighter_all_round_than_calm_liquid),
        cmocka_unit_test(a_solid_hides_the_liquid_or_fades_in_it),
        cmocka_unit_test(any_samples_and_any_camera_are_safe),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    canvas_free(&canvas);
    display_list_free(&list);
    return failed;
}
