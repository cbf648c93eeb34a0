/* The painter of boids. */
#include "kinetty/base/random.h"
#include "kinetty/render/picture.h"
#include "kinetty/render/swarm.h"
#include "support/check.h"

enum { COLUMNS = 41, ROWS = 21 };

static const struct camera FRONT = {.zoom = 1};
static struct display_list list;
static struct canvas canvas;

static struct swarm_member *new_swarm(size_t count, struct swarm_style style) {
    display_list_clear(&list);
    struct swarm_member *members = swarm_add(&list, count, style);
    require(members);
    return members;
}

static void paint(enum glyph_set glyphs, struct camera camera) {
    const struct style style = {glyphs, .cell_aspect = USUAL_CELL_ASPECT};
    require(
        picture_paint(&canvas, picture_shape(&style, COLUMNS, ROWS), &list, camera, list.framing));
}

static void paint_one(enum glyph_set glyphs, struct swarm_style style, vec3 heading) {
    *new_swarm(1, style) = (struct swarm_member){{0, 0, 0}, heading, {1, 1, 1}};
    paint(glyphs, FRONT);
}

static uint32_t glyph_beside_middle(int offset) {
    return canvas.overprint[ROWS / 2 * COLUMNS + COLUMNS / 2 + offset].glyph;
}

static int dots_between(int left, int right) {
    int dots = 0;
    for (int y = 0; y < canvas.height; y++)
        for (int x = left; x < right; x++)
            dots += canvas.marks[canvas_index(&canvas, x, y)].weight >= MARK_DOT_WEIGHT;
    return dots;
}

TEST(in_ascii_a_fish_shows_its_heading) {
    paint_one(GLYPHS_ASCII, (struct swarm_style){SWARM_FISH, 0.1F}, (vec3){0.6F, 0, 0.8F});
    assert_int_equal(glyph_beside_middle(0), '>');
    paint_one(GLYPHS_ASCII, (struct swarm_style){SWARM_FISH, 0.2F}, (vec3){-1, 0, 0});
    assert_true(glyph_beside_middle(-1) == '<' && glyph_beside_middle(0) == '>' &&
                glyph_beside_middle(1) == '<');
}

TEST(a_near_fish_is_thicker_in_front_and_a_far_one_is_a_dot) {
    for (int side = -1; side <= 1; side += 2) {
        paint_one(GLYPHS_MIXED, (struct swarm_style){SWARM_FISH, 1.5F}, (vec3){(float)side, 0, 0});
        const double left = dots_between(0, COLUMNS), right = dots_between(COLUMNS, 2 * COLUMNS);
        assert_between(side > 0 ? right / left : left / right, 1.1, 2);
    }
    paint_one(GLYPHS_MIXED, (struct swarm_style){SWARM_FISH, 0.01F}, (vec3){1, 0, 0});
    assert_int_equal(dots_between(0, 2 * COLUMNS), 1);
}

TEST(a_deep_stack_outshines_a_lone_dot) {
    enum { COUNT = 500 };
    struct swarm_member *members = new_swarm(COUNT, (struct swarm_style){SWARM_FISH, 0.001F});
    for (int i = 0; i < COUNT; i++)
        members[i] = (struct swarm_member){{i ? 0.5F : -0.5F, 0, 0}, {1, 0, 0}, {1, 1, 1}};
    paint(GLYPHS_MIXED, FRONT);
    float brightest[2] = {0, 0};
    for (int i = 0; i < canvas.width * canvas.height; i++) {
        float *half = &brightest[i % canvas.width >= COLUMNS];
        *half = max_float(*half, canvas.marks[i].color.r);
    }
    assert_true(brightest[0] > 0.2F && brightest[1] > 2 * brightest[0]);
}

static int red_dots(void) {
    int dots = 0;
    for (int i = 0; i < canvas.width * canvas.height; i++)
        dots += canvas.marks[i].weight >= MARK_DOT_WEIGHT &&
                canvas.marks[i].color.r > canvas.marks[i].color.b;
    return dots;
}

static void add_fish(float y, rgb color, struct swarm_style style) {
    struct swarm_member *member = swarm_add(&list, 1, style);
    require(member);
    *member = (struct swarm_member){{0, y, 0}, {1, 0, 0}, color};
}

TEST(a_near_body_has_a_rim_and_only_a_prominent_one_shows_from_behind) {
    static const rgb RED = {1, 0, 0}, BLUE = {0, 0, 1};
    static const struct swarm_style LARGE = {SWARM_FISH, 1.8F}, SMALL = {SWARM_FISH, 0.4F};
    paint_one(GLYPHS_MIXED, LARGE, (vec3){1, 0, 0});
    const int alone = dots_between(0, 2 * COLUMNS);
    for (int prominent = 0; prominent <= 1; prominent++) {
        display_list_clear(&list);
        add_fish(0, BLUE, LARGE);
        add_fish(0.5F, RED, (struct swarm_style){SMALL.shape, SMALL.size, .prominent = prominent});
        paint(GLYPHS_MIXED, FRONT);
        assert_int_equal(red_dots() > 0, prominent);
    }
    display_list_clear(&list);
    add_fish(0, BLUE, LARGE);
    add_fish(-0.1F, RED, SMALL);
    paint(GLYPHS_MIXED, FRONT);
    assert_between(alone - dots_between(0, 2 * COLUMNS), 20, 2 * red_dots());
}

TEST(any_camera_and_any_member_leave_finite_light) {
    enum { COUNT = 12 };
    for (uint64_t seed = 0; seed < 240; seed++) {
        struct random random = random_stream(seed, 0, 0);
        const struct swarm_style style = {(enum swarm_shape)(seed / 2 % 2),
                                          expf(random_float(&random, -8, 2)), seed % 5 == 0,
                                          seed % 7 == 0};
        struct swarm_member *members = new_swarm(COUNT, style);
        for (int i = 0; i < COUNT; i++) {
            members[i] = (struct swarm_member){random_in_cube(&random, 4), .color = {1, 1, 1}};
            members[i].heading = random_direction(&random);
            members[i].beat = random_float(&random, -3, 3);
        }
        members[0].heading = (vec3){0, 0, 0};
        members[1].heading = (vec3){0, 0, 1};
        members[2].position.x = NAN;
        members[3].position.z = 1e30F;
        struct camera camera = {.zoom = expf(random_float(&random, -6, 6)),
                                .orthographic = seed % 4 == 0};
        camera.pitch = seed % 11 ? random_float(&random, -90, 90) : 90;
        paint(seed % 2 ? GLYPHS_ASCII : GLYPHS_MIXED, camera);
        for (int i = 0; i < canvas.width * canvas.height; i++)
            require(isfinite(canvas.pixels[i].color.r) && isfinite(canvas.marks[i].color.r));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_ascii_a_fish_shows_its_heading),
        cmocka_unit_test(a_near_fish_is_thicker_in_front_and_a_far_one_is_a_dot),
        cmocka_unit_test(a_deep_stack_outshines_a_lone_dot),
        cmocka_unit_test(a_near_body_has_a_rim_and_only_a_prominent_one_shows_from_behind),
        cmocka_unit_test(any_camera_and_any_member_leave_finite_light),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    display_list_free(&list);
    canvas_free(&canvas);
    return failures;
}
