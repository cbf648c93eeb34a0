/* The core of the renderer: camera, order of painting, and the choice of glyphs and colours. */
#include "kinetty/base/random.h"
#include "kinetty/render/lines.h"
#include "kinetty/render/picture.h"
#include "kinetty/render/spheres.h"
#include "support/check.h"

#include <string.h>

static const struct camera FRONT = {.zoom = 1};
static const struct framing UNIT_BALL = {.half_size = {1, 1, 1}, .round = true};
static const struct style HALVES = {GLYPHS_HALF, COLORS_TRUE, .cell_aspect = USUAL_CELL_ASPECT};
static const rgb WHITE = {1, 1, 1}, RED = {1, 0, 0}, BLUE = {0, 0, 1};

static struct display_list list;
static struct canvas canvas;
static struct cell_grid grid;

static struct camera random_camera(struct random *random) {
    struct camera camera = {.zoom = 1, .orthographic = random_below(random, 3) == 0};
    camera.yaw = random_float(random, -720, 720);
    camera.pitch = clamp_float(random_float(random, -100, 100), -90, 90);
    return camera;
}

static struct framing random_framing(struct random *random) {
    const float size = expf(random_float(random, -20, 20));
    const vec3 center = random_in_cube(random, 3 * size);
    const vec3 half_size = vec3_add(random_in_cube(random, 0.45F), (vec3){0.55F, 0.55F, 0.55F});
    return (struct framing){center, vec3_scale(half_size, size), random_below(random, 2)};
}

static struct viewport random_viewport(struct random *random) {
    const int width = 20 + (int)random_below(random, 600);
    const int height = 20 + (int)random_below(random, 400);
    return (struct viewport){width, height, random_float(random, 0.6F, 1.7F)};
}

TEST(projecting_undoes_unprojecting_for_any_camera) {
    for (uint64_t seed = 0; seed < 2000; seed++) {
        struct random random = random_stream(seed, 0, 0);
        struct camera camera = random_camera(&random);
        camera.zoom = expf(random_float(&random, -2, 2));
        camera.pan_right = random_float(&random, -1, 1);
        camera.pan_up = random_float(&random, -1, 1);
        const struct viewport viewport = random_viewport(&random);
        const struct projection view = projection_make(camera, random_framing(&random), viewport);
        struct projected pixel, back;
        pixel.x = random_float(&random, 0, (float)viewport.width);
        pixel.y = random_float(&random, 0, (float)viewport.height);
        pixel.depth = view.distance * random_float(&random, 0.5F, 2);
        const vec3 point = unproject(&view, pixel);
        require(project(&view, point, &back));
        assert_between(hypotf(back.x - pixel.x, back.y - pixel.y), 0, 0.05);
        assert_near(back.depth / pixel.depth, 1, 1e-4);
        const struct ray ray = projection_ray(&view, pixel.x, pixel.y);
        const vec3 hit = ray_at(ray, pixel.depth / vec3_dot(ray.direction, view.forward));
        assert_between(vec3_distance(hit, point) / vec3_distance(point, view.eye), 0, 1e-3);
    }
}

TEST(a_framed_box_fills_the_picture_and_stays_inside_it) {
    for (uint64_t seed = 0; seed < 500; seed++) {
        struct random random = random_stream(seed, 1, 0);
        const struct camera camera = random_camera(&random);
        const struct viewport viewport = random_viewport(&random);
        struct framing box = random_framing(&random);
        box.round = false;
        const struct projection view = projection_make(camera, box, viewport);
        float reach = 0;
        for (int i = 0; i < 8; i++) {
            const vec3 size = box.half_size;
            const vec3 corner = {i & 1 ? size.x : -size.x, i & 2 ? size.y : -size.y,
                                 i & 4 ? size.z : -size.z};
            struct projected at;
            require(project(&view, vec3_add(box.center, corner), &at));
            reach = fmaxf(reach, fabsf(2 * at.x / (float)viewport.width - 1));
            reach = fmaxf(reach, fabsf(2 * at.y / (float)viewport.height - 1));
        }
        assert_between(reach, 0.9, 1);
    }
}

static struct projected seen(struct camera camera, vec3 point) {
    const struct projection view =
        projection_make(camera, UNIT_BALL, (struct viewport){100, 100, 1});
    struct projected at;
    require(project(&view, point, &at));
    return (struct projected){at.x - 50, 50 - at.y, at.depth - view.distance};
}

TEST(the_axes_point_as_documented_and_near_things_are_larger) {
    const struct projected front = seen(FRONT, (vec3){1, 0.5F, 1});
    assert_true(front.x > 0 && front.y > 0 && front.depth > 0);
    assert_near(seen((struct camera){.yaw = 90, .zoom = 1}, (vec3){1, 0, 0}).depth, -1, 1e-5);
    assert_near(seen((struct camera){.pitch = 90, .zoom = 1}, (vec3){0, 0, 1}).depth, -1, 1e-5);
    assert_near(seen((struct camera){.zoom = 2}, (vec3){1, 0.5F, 1}).x, 2 * front.x, 1e-3);
    assert_true(seen(FRONT, (vec3){1, -0.5F, 1}).x > 1.1F * front.x);
    const struct camera flat = {.zoom = 1, .orthographic = true};
    assert_near(seen(flat, (vec3){1, -50, 0}).x, seen(flat, (vec3){1, 50, 0}).x, 1e-4);
}

static void paint(const struct style *style, struct camera camera) {
    require(picture_paint(&canvas, picture_shape(style, 60, 30), &list, camera, UNIT_BALL));
}

static void add_sphere(struct sphere sphere) {
    struct sphere *added = spheres_add(&list, 1);
    require(added);
    *added = sphere;
}

static void add_line(vec3 from, vec3 to) {
    struct lines *lines = lines_add(&list, 1);
    require(lines);
    lines->items[0] = (struct line){from, to, WHITE};
}

static double ink_in_columns(int left, int right) {
    double ink = 0;
    for (int y = 0; y < canvas.height; y++)
        for (int x = left; x < right; x++)
            ink += canvas.pixels[canvas_index(&canvas, x, y)].alpha +
                   canvas.marks[canvas_index(&canvas, x, y)].weight;
    return ink;
}

TEST(what_lies_behind_the_eye_is_cut_off_and_not_mirrored) {
    const struct projection view = projection_make(FRONT, UNIT_BALL, (struct viewport){9, 9, 1});
    struct projected at;
    assert_true(project(&view, vec3_add_scaled(view.eye, view.forward, 1.01F * view.near), &at));
    assert_false(project(&view, vec3_add_scaled(view.eye, view.forward, 0.99F * view.near), &at));
    assert_false(project(&view, (vec3){0, NAN, 0}, &at));
    const float behind = view.eye.y - 2;
    display_list_clear(&list);
    add_sphere((struct sphere){{0, behind, 0}, 0.5F, WHITE});
    add_line((vec3){-1, behind, 0}, (vec3){1, behind, 0});
    paint(&HALVES, FRONT);
    assert_near(ink_in_columns(0, canvas.width), 0, 0);
    add_line((vec3){0.3F, 0, 0}, (vec3){0.3F, behind, 0});
    paint(&HALVES, FRONT);
    assert_near(ink_in_columns(0, canvas.width / 2), 0, 0);
    for (int x = canvas.width * 3 / 4; x < canvas.width; x++)
        assert_between(ink_in_columns(x, x + 1), 0.5, 2);
}

/* A disc of radius r has an area of pi r^2, and a variance of r^2 / 4 along any axis. */
TEST(a_sphere_is_round_in_cells_of_any_shape) {
    for (uint64_t seed = 0; seed < 24; seed++) {
        struct random random = random_stream(seed, 2, 0);
        const struct style style = {(enum glyph_set)(seed % GLYPH_SET_COUNT),
                                    .cell_aspect = random_float(&random, 1.5F, 2.6F)};
        display_list_clear(&list);
        add_sphere((struct sphere){{0, 0, 0}, 0.7F, WHITE});
        paint(&style, random_camera(&random));
        const double wide = 1.0 / canvas.shape.cell_width;
        const double tall = (double)style.cell_aspect / canvas.shape.cell_height;
        double area = 0, across = 0, down = 0;
        for (int y = 0; y < canvas.height; y++)
            for (int x = 0; x < canvas.width; x++) {
                const double part = canvas.pixels[canvas_index(&canvas, x, y)].alpha * wide * tall;
                area += part;
                across += part * pow((x + 0.5 - canvas.width / 2.0) * wide, 2);
                down += part * pow((y + 0.5 - canvas.height / 2.0) * tall, 2);
            }
        assert_near(across / down, 1, 0.01);
        assert_near(4 * PI * across / (area * area), 1, 0.01);
    }
}

static char order_painted[8];

static void note_letter(const void *data, const struct projection *projection, struct canvas *on) {
    (void)projection;
    (void)on;
    order_painted[strlen(order_painted)] = *(const char *)data;
}

TEST(batches_are_painted_by_pass_and_then_as_added) {
    static const enum paint_pass passes[] = {PASS_OVERLAY, PASS_MARKS, PASS_TRANSLUCENT,
                                             PASS_OPAQUE, PASS_MARKS};
    display_list_clear(&list);
    for (size_t i = 0; i < COUNT_OF(passes); i++)
        require(display_list_add(&list, passes[i], note_letter, &"ebdac"[i], 1));
    paint(&HALVES, FRONT);
    assert_string_equal(order_painted, "abcde");
}

TEST(the_nearer_thing_shows_in_whichever_order_they_are_listed) {
    enum { PIXELS = 120 * 120 };
    static rgb first[PIXELS];
    const struct sphere balls[] = {{{0.1F, -0.5F, 0}, 0.3F, RED}, {{0, 0.5F, 0}, 0.45F, BLUE}};
    for (int i = 0; i < 4; i++) {
        const bool from_behind = i / 2, swapped = i % 2;
        display_list_clear(&list);
        add_line((vec3){-1, 0, 0}, (vec3){1, 0, 0});
        struct sphere *spheres = spheres_add(&list, 2);
        require(spheres);
        spheres[swapped] = balls[0];
        spheres[!swapped] = balls[1];
        paint(&HALVES, (struct camera){.yaw = from_behind ? 180 : 0, .zoom = 1});
        require(canvas.width * canvas.height == PIXELS);
        const rgb middle = canvas.pixels[canvas_index(&canvas, 60, 60)].color;
        assert_int_equal(middle.b > middle.r, from_behind);
        for (int y = 0; y < canvas.height; y++)
            require(canvas.marks[canvas_index(&canvas, 60, y)].weight == 0);
        assert_between(ink_in_columns(10, 11), 0.5, 2);
        for (int p = 0; p < PIXELS; p++) { /* even where a soft rim lies over the other ball */
            const rgb color = canvas.pixels[p].color;
            require(!swapped || (color.r == first[p].r && color.b == first[p].b));
            first[p] = color;
        }
    }
}

static void begin_cell(const struct style *style) {
    require(canvas_begin(&canvas, picture_shape(style, 1, 1)) && cell_grid_reset(&grid, 1, 1));
}

static struct cell finish_cell(const struct style *style) {
    picture_to_cells(&canvas, style, &grid);
    return grid.cells[0];
}

/* Bit n of the shape fills part n of a cell that is cut into so many columns and rows. */
static struct cell cell_of_shape(struct style style, int columns, int rows, unsigned shape,
                                 rgb color) {
    begin_cell(&style);
    for (int i = 0; i < canvas.width * canvas.height; i++)
        if (shape >> (i / 2 * rows / canvas.height * columns + i % 2 * columns / 2) & 1)
            canvas.pixels[i] = (struct pixel){color, 1, 1};
    return finish_cell(&style);
}

static void check_blocks(enum glyph_set glyphs, int columns, int rows, const uint32_t *expected) {
    const unsigned full = (1U << columns * rows) - 1;
    for (enum color_depth depth = COLORS_NONE; depth <= COLORS_TRUE; depth++) {
        const struct style style = {glyphs, depth};
        assert_true(cell_equal(cell_of_shape(style, columns, rows, 0, WHITE), CELL_BLANK));
        for (unsigned shape = 1; shape < full; shape++) {
            const struct cell cell = cell_of_shape(style, columns, rows, shape, WHITE);
            assert_int_equal(cell.glyph, expected[shape]);
            assert_int_equal(cell.background, CELL_DEFAULT);
        }
        const struct cell cell = cell_of_shape(style, columns, rows, full, WHITE);
        assert_true(cell.glyph != ' ' || cell.background != CELL_DEFAULT);
    }
}

TEST(each_block_glyph_is_chosen_for_its_own_shape) {
    check_blocks(GLYPHS_HALF, 1, 2, U" ▀▄");
    check_blocks(GLYPHS_QUAD, 2, 2, U" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟");
    check_blocks(GLYPHS_MIXED, 2, 2, U" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟");
    uint32_t sextants[63] = {[0x15] = U'▌', [0x2a] = U'▐'}, next = 0x1fb00;
    for (size_t shape = 1; shape < COUNT_OF(sextants); shape++)
        if (!sextants[shape])
            sextants[shape] = next++;
    check_blocks(GLYPHS_SEXTANT, 2, 3, sextants);
}

TEST(marks_become_their_own_braille_dots) {
    static const uint32_t single[] = U"⠁⠈⠂⠐⠄⠠⡀⢀";
    for (unsigned i = 2; i < 2 * 256; i++) {
        const struct style style = {i % 2 ? GLYPHS_BRAILLE : GLYPHS_MIXED, COLORS_TRUE};
        uint32_t expected = 0;
        begin_cell(&style);
        for (int dot = 0; dot < 8; dot++)
            if (i / 2 >> dot & 1) {
                const int row = dot / 2;
                canvas_mark(&canvas, (struct projected){(float)(dot % 2), (float)row}, WHITE, 1);
                expected |= single[dot];
            }
        assert_int_equal(finish_cell(&style).glyph, expected);
    }
}

TEST(ascii_climbs_its_ramp_with_the_light_and_strokes_follow_their_line) {
    const struct style style = {GLYPHS_ASCII};
    ptrdiff_t last = 0;
    for (int i = 0; i <= 100; i++) {
        const float light = (float)(i * i) / 5000;
        const struct cell cell = cell_of_shape(style, 1, 1, 1, rgb_gray(light));
        const char *place = strchr(canvas.ramp, (int)cell.glyph);
        require(place && place - canvas.ramp >= last && (i > 0 || cell.glyph == ' '));
        last = place - canvas.ramp;
    }
    assert_int_equal(last, strlen(canvas.ramp) - 1);
    static const vec3 ends[] = {{0.9F, 0, 0}, {0.4F, 0, 0.8F}, {0, 0, 0.9F}, {-0.4F, 0, 0.8F}};
    static const char *const strokes[] = {"-_'", "/", "|", "\\"};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        display_list_clear(&list);
        add_line(vec3_scale(ends[i], -1), ends[i]);
        paint(&(struct style){GLYPHS_ASCII, .cell_aspect = USUAL_CELL_ASPECT}, FRONT);
        int count = 0;
        for (int cell = 0; cell < canvas.shape.columns * canvas.shape.rows; cell++) {
            count += canvas.overprint[cell].glyph != 0;
            require(strchr(strokes[i], (int)canvas.overprint[cell].glyph));
        }
        assert_between(count, 20, 60);
    }
}

static bool exists_at(cell_color color, enum color_depth depth) {
    static const int counts[] = {[COLORS_8] = 8, [COLORS_16] = 16, [COLORS_256] = 256};
    const int index = cell_color_index(color);
    return color == CELL_DEFAULT || depth == COLORS_TRUE || (index >= 0 && index < counts[depth]);
}

TEST(any_light_gives_only_glyphs_and_colors_that_the_terminal_has) {
    static const float odd[] = {0, NAN, INFINITY, -1, 1e30F};
    for (uint64_t seed = 0; seed < 20000; seed++) {
        struct random random = random_stream(seed, 3, 0);
        struct style style = {(enum glyph_set)(seed % GLYPH_SET_COUNT),
                              (enum color_depth)(seed % COLOR_DEPTH_COUNT),
                              (enum palette)(seed % PALETTE_COUNT)};
        style.background = random_below(&random, 2) ? 0xfdf6e3 : 0;
        begin_cell(&style);
        assert_true(cell_equal(finish_cell(&style), CELL_BLANK));
        const float brightness =
            seed % 11 ? expf(random_float(&random, -6, 2)) : odd[seed / 11 / 5 % COUNT_OF(odd)];
        for (int i = 0; i < canvas.width * canvas.height; i++) {
            const rgb color = rgb_scale(rgb_from_hue(random_float(&random, 0, 1)), brightness);
            if (random_below(&random, 2))
                canvas.pixels[i] = (struct pixel){color, random_float(&random, 0, 1), 1};
            else if (seed % 13 < 6)
                canvas.marks[i] = (struct mark){color, random_float(&random, 0, 1)};
        }
        const struct cell cell = finish_cell(&style);
        require(exists_at(cell.foreground, style.colors) &&
                exists_at(cell.background, style.colors));
        require(cell.glyph >= ' ' && (cell.glyph <= '~' || style.glyphs != GLYPHS_ASCII));
    }
}

TEST(colors_keep_their_hue_at_every_depth) {
    enum { BRIGHT = 8 };
    /* Red, green, yellow, blue, magenta and cyan, as the terminal numbers them. */
    static const cell_color hues[] = {0xe03030, 0x30c040, 0xe0d030, 0x3040e0, 0xd030d0, 0x30d0e0};
    for (int i = 0; i < (int)COUNT_OF(hues); i++) {
        assert_int_equal(cell_color_index(cell_color_quantize(hues[i], COLORS_8)), i + 1);
        assert_int_equal(cell_color_index(cell_color_quantize(hues[i], COLORS_16)) % BRIGHT, i + 1);
        assert_int_equal(cell_color_quantize(hues[i], COLORS_NONE), CELL_DEFAULT);
        for (int channel = 0; channel < 3; channel++) {
            const int exact = cell_color_channel(hues[i], channel);
            assert_near(cell_color_channel(cell_color_quantize(hues[i], COLORS_256), channel),
                        exact, 64);
            assert_near(cell_color_channel(cell_color_quantize(hues[i], COLORS_TRUE), channel),
                        exact, 7);
        }
    }
    assert_int_equal(cell_color_of_index(208) & 0xffffff, 0xff8700);
    assert_int_equal(cell_color_of_index(244) & 0xffffff, 0x808080);
    for (int index = 0; index < 256; index++) {
        const cell_color color = cell_color_of_index(index);
        assert_int_equal(cell_color_index(color), index);
        assert_int_equal(cell_color_quantize(color & 0xffffff, index < 16 ? COLORS_16 : COLORS_256),
                         color);
    }
}

TEST(text_sets_each_color_in_the_form_of_its_depth_and_resets_it) {
    char text[128] = "";
    FILE *out = fmemopen(text, sizeof text, "w");
    require(out && cell_grid_reset(&grid, 3, 2));
    grid.cells[0] = (struct cell){'a', cell_color_of_index(1), cell_color_of_index(12)};
    grid.cells[1] = (struct cell){U'▀', cell_color_of_index(208), 0x102030};
    picture_write_text(&grid, out);
    fclose(out);
    assert_string_equal(
        text, "\033[31m\033[104ma\033[38;5;208m\033[48;2;16;32;48m▀\033[49m \033[0m\n   \n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(projecting_undoes_unprojecting_for_any_camera),
        cmocka_unit_test(a_framed_box_fills_the_picture_and_stays_inside_it),
        cmocka_unit_test(the_axes_point_as_documented_and_near_things_are_larger),
        cmocka_unit_test(what_lies_behind_the_eye_is_cut_off_and_not_mirrored),
        cmocka_unit_test(a_sphere_is_round_in_cells_of_any_shape),
        cmocka_unit_test(batches_are_painted_by_pass_and_then_as_added),
        cmocka_unit_test(the_nearer_thing_shows_in_whichever_order_they_are_listed),
        cmocka_unit_test(each_block_glyph_is_chosen_for_its_own_shape),
        cmocka_unit_test(marks_become_their_own_braille_dots),
        cmocka_unit_test(ascii_climbs_its_ramp_with_the_light_and_strokes_follow_their_line),
        cmocka_unit_test(any_light_gives_only_glyphs_and_colors_that_the_terminal_has),
        cmocka_unit_test(colors_keep_their_hue_at_every_depth),
        cmocka_unit_test(text_sets_each_color_in_the_form_of_its_depth_and_resets_it),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    display_list_free(&list);
    canvas_free(&canvas);
    cell_grid_free(&grid);
    return failures;
}
