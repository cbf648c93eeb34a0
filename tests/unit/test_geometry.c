/* Shapes against closed forms, and meshes as people save them against the shapes. */
#include "kinetty/base/random.h"
#include "kinetty/geometry/airfoil.h"
#include "kinetty/geometry/font.h"
#include "kinetty/geometry/shape.h"
#include "support/check.h"

static struct arena arena;
static struct pool *pool;

static int begin(void **fixture) {
    (void)fixture;
    pool = pool_create(1, &(struct error){0});
    return pool ? 0 : 1;
}

static int end(void **fixture) {
    (void)fixture;
    pool_destroy(pool);
    arena_free(&arena);
    return 0;
}

static struct triangle_mesh empty_mesh(size_t triangles) {
    const struct triangle_mesh mesh = {ARENA_NEW(&arena, vec3, 3 * triangles),
                                       ARENA_NEW(&arena, struct triangle, triangles)};
    require(!arena.failed);
    return mesh;
}

/* With vertices of its own, as in an STL file. */
static void add_triangle(struct triangle_mesh *mesh, vec3 a, vec3 b, vec3 c) {
    const uint32_t first = (uint32_t)mesh->vertex_count;
    mesh->vertices[mesh->vertex_count++] = a;
    mesh->vertices[mesh->vertex_count++] = b;
    mesh->vertices[mesh->vertex_count++] = c;
    mesh->triangles[mesh->triangle_count++] = (struct triangle){{first, first + 1, first + 2}};
}

/* The bottom comes last. A size with one negative side turns it inside out. */
static void add_box(struct triangle_mesh *mesh, vec3 center, vec3 size) {
    static const int FACES[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {4, 5, 7, 6}, {0, 2, 3, 1}};
    vec3 at[8];
    for (int i = 0; i < 8; i++)
        at[i] =
            vec3_add(center, vec3_multiply(size, (vec3){i & 1 ? 0.5F : -0.5F, i & 2 ? 0.5F : -0.5F,
                                                        i & 4 ? 0.5F : -0.5F}));
    for (size_t i = 0; i < COUNT_OF(FACES); i++) {
        add_triangle(mesh, at[FACES[i][0]], at[FACES[i][1]], at[FACES[i][2]]);
        add_triangle(mesh, at[FACES[i][0]], at[FACES[i][2]], at[FACES[i][3]]);
    }
}

static vec3 on_sphere(int ring, int step, int rings) {
    const float polar = PI_F * (float)ring / (float)rings,
                round = PI_F * (float)(step % (2 * rings)) / (float)rings;
    return (vec3){sinf(polar) * cosf(round), sinf(polar) * sinf(round), cosf(polar)};
}

/* The triangles at its poles have no area. */
static struct triangle_mesh sphere_mesh(int rings, int first_ring) {
    struct triangle_mesh mesh = empty_mesh(4 * (size_t)rings * (size_t)rings);
    for (int i = first_ring; i < rings; i++) {
        for (int j = 0; j < 2 * rings; j++) {
            add_triangle(&mesh, on_sphere(i, j, rings), on_sphere(i + 1, j, rings),
                         on_sphere(i + 1, j + 1, rings));
            add_triangle(&mesh, on_sphere(i, j, rings), on_sphere(i + 1, j + 1, rings),
                         on_sphere(i, j + 1, rings));
        }
    }
    return mesh;
}

static struct shape shape_of(struct triangle_mesh mesh) {
    struct shape shape;
    struct error error;
    require_done(shape_from_mesh(&shape, &mesh, pool, &arena, &error), &error);
    return shape;
}

static void assert_same_mass(struct mass_properties ours, struct mass_properties truth,
                             float share) {
    assert_near(ours.volume / truth.volume, 1, share);
    assert_near(vec3_distance(ours.centroid, truth.centroid), 0, share * cbrtf(truth.volume));
    for (int i = 0; i < 3; i++)
        assert_near(vec3_distance(ours.inertia[i], truth.inertia[i]), 0,
                    2 * share * vec3_length(truth.inertia[i]));
}

/* Near the surface to 0.2% of the size, and further off to a fiftieth of the distance. */
static void assert_same_shape(struct shape ours, struct shape truth) {
    const float size =
        2 * max_float(truth.half_size.x, max_float(truth.half_size.y, truth.half_size.z));
    struct random random = {1};
    assert_same_mass(shape_mass_properties(&ours), shape_mass_properties(&truth), 0.005F);
    for (int i = 0; i < 400; i++) {
        const vec3 point = random_in_cube(&random, size * (i % 8 ? 0.6F : 4));
        const float distance = shape_distance(&truth, point);
        assert_near(shape_distance(&ours, point), distance,
                    0.002F * size + 0.02F * fabsf(distance));
    }
}

static struct mass_properties mass_by_sampling(const struct shape *shape) {
    enum { SIDE = 60 };
    const vec3 cell = vec3_scale(shape->half_size, 2.0F / SIDE);
    const double each = (double)cell.x * cell.y * cell.z;
    double volume = 0, x = 0, y = 0, z = 0;
    for (int n = 0; n < SIDE * SIDE * SIDE; n++) {
        const int i = n % SIDE, j = n / SIDE % SIDE, k = n / (SIDE * SIDE);
        const vec3 at =
            vec3_sub(vec3_multiply((vec3){(float)i + 0.5F, (float)j + 0.5F, (float)k + 0.5F}, cell),
                     shape->half_size);
        if (shape_distance(shape, at) < 0)
            volume += each, x += each * at.x * at.x, y += each * at.y * at.y,
                z += each * at.z * at.z;
    }
    return (struct mass_properties){
        (float)volume,
        .inertia = {{(float)(y + z), 0, 0}, {0, (float)(x + z), 0}, {0, 0, (float)(x + y)}}};
}

TEST(the_mass_distance_and_rays_of_each_primitive_agree) {
    const struct shape shapes[] = {shape_sphere(0.7F), shape_box((vec3){1, 2, 3}),
                                   shape_cylinder(0.5F, 3), shape_capsule(0.5F, 2)};
    const double volumes[] = {4 * PI / 3 * 0.343, 6, 0.75 * PI, PI / 2 + PI / 6};
    struct random random = {2};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        assert_near(shape_mass_properties(&shapes[i]).volume, volumes[i], 1e-5);
        assert_same_mass(shape_mass_properties(&shapes[i]), mass_by_sampling(&shapes[i]), 0.005F);
        for (int n = 0; n < 200; n++) {
            vec3 normal;
            const vec3 point = random_in_cube(&random, 3);
            const float distance = shape_distance_and_normal(&shapes[i], point, &normal);
            assert_near(shape_distance(&shapes[i], vec3_add_scaled(point, normal, -distance)), 0,
                        1e-5);
            const struct ray ray = {point,
                                    vec3_normalize(vec3_sub(random_in_cube(&random, 0.2F), point))};
            assert_near(shape_distance(&shapes[i], ray_at(ray, shape_raycast(&shapes[i], ray))), 0,
                        1e-4);
        }
    }
}

TEST(a_mesh_of_a_sphere_is_that_sphere_at_any_scale) {
    const struct shape ball = shape_of(sphere_mesh(64, 0));
    assert_same_shape(ball, shape_sphere(1));
    const struct shape small = shape_scaled(&ball, 0.01F);
    assert_same_shape(small, shape_sphere(0.01F));
    assert_near(shape_raycast(&small, (struct ray){{-1, 0.006F, 0}, {1, 0, 0}}), 0.992, 2e-5);
    assert_true(isinf(shape_raycast(&small, (struct ray){{-1, 0.011F, 0}, {1, 0, 0}})));
}

TEST(a_box_is_a_box_however_it_was_saved) {
    enum { CLEAN, INSIDE_OUT, MIXED, NO_BOTTOM, NO_TRIANGLE, TWICE, STRAY_VERTEX, FLAWS };
    const vec3 size = {1, 2, 3}, center = {100, -50, 7};
    for (int flaw = 0; flaw < FLAWS; flaw++) {
        struct triangle_mesh mesh = empty_mesh(24);
        add_box(&mesh, center, flaw == INSIDE_OUT ? vec3_scale(size, -1) : size);
        for (uint32_t t = 0; flaw == MIXED && t < 12; t += 2)
            mesh.triangles[t] = (struct triangle){{3 * t, 3 * t + 2, 3 * t + 1}};
        mesh.triangle_count -= flaw == NO_BOTTOM ? 2 : flaw == NO_TRIANGLE;
        if (flaw == TWICE)
            add_box(&mesh, center, size);
        if (flaw == STRAY_VERTEX)
            mesh.vertices[mesh.vertex_count++] = (vec3){1e6F, 0, 0};
        assert_same_shape(shape_of(mesh), shape_box(size));
    }
}

TEST(parts_that_overlap_count_once_and_a_cavity_not_at_all) {
    struct triangle_mesh joined = empty_mesh(24), hollow = empty_mesh(24);
    add_box(&joined, (vec3){-0.5F, 0, 0}, (vec3){2, 2, 2});
    add_box(&joined, (vec3){1, 0, 0}, (vec3){3, 1, 1});
    add_box(&hollow, (vec3){0, 0, 0}, (vec3){2, 2, 2});
    add_box(&hollow, (vec3){0, 0, 0}, (vec3){-1, 1, 1});
    const struct shape both = shape_of(joined), shell = shape_of(hollow);
    const struct mass_properties mass = shape_mass_properties(&both);
    assert_near(mass.volume, 10, 0.02);
    assert_near(mass.centroid.x, (8 * -0.5 + 2 * 1.5) / 10 - 0.5, 0.005);
    assert_near(shape_mass_properties(&shell).volume, 7, 0.01);
    assert_near(shape_distance(&shell, (vec3){0.2F, 0, 0}), 0.3, 0.005);
}

TEST(a_bowl_is_a_sheet_and_keeps_its_hollow) {
    const struct shape bowl = shape_of(sphere_mesh(32, 16));
    assert_near(shape_distance(&bowl, (vec3){0, 0, 0}), 0.49, 0.01);
    assert_near(shape_distance(&bowl, (vec3){0, 0, -0.5F}), -0.01, 0.003);
    assert_near(shape_mass_properties(&bowl).volume, 2 * PI * 0.02, 0.002);
}

TEST(a_mesh_without_size_or_area_is_refused) {
    struct triangle_mesh mesh = empty_mesh(1);
    struct shape shape;
    struct error error;
    assert_false(shape_from_mesh(&shape, &mesh, pool, &arena, &error));
    assert_contains(error.message, "0 triangles");
    add_triangle(&mesh, (vec3){0, 0, 0}, (vec3){1, 1, 1}, (vec3){2, 2, 2});
    assert_false(shape_from_mesh(&shape, &mesh, pool, &arena, &error));
    assert_contains(error.message, "no area");
    mesh.vertices[2].x = 1e30F;
    assert_false(shape_from_mesh(&shape, &mesh, pool, &arena, &error));
    assert_contains(error.message, "other units");
}

TEST(any_heap_of_triangles_gives_a_finite_shape) {
    for (uint64_t seed = 0; seed < 40; seed++) {
        struct random random = {seed};
        struct triangle_mesh mesh = empty_mesh(30);
        for (mesh.vertex_count = 0; mesh.vertex_count < 4 + seed % 9;)
            mesh.vertices[mesh.vertex_count++] = random_in_cube(&random, 1);
        for (; mesh.triangle_count < 30; mesh.triangle_count++)
            for (int i = 0; i < 3; i++)
                mesh.triangles[mesh.triangle_count].corner[i] =
                    (uint32_t)random_below(&random, mesh.vertex_count);
        const struct shape shape = shape_of(mesh);
        const struct mass_properties mass = shape_mass_properties(&shape);
        assert_between(mass.volume, 1e-6, 8);
        assert_between(
            min_float(mass.inertia[0].x, min_float(mass.inertia[1].y, mass.inertia[2].z)), 1e-9,
            16);
        assert_between(shape_distance(&shape, random_in_cube(&random, 1)), -1, 3.5);
    }
}

TEST(letters_are_solid_on_their_strokes_and_hollow_between) {
    struct shape shape;
    struct error error;
    require_done(shape_from_text(&shape, "O", pool, &arena, &error), &error);
    assert_near(2 * shape.half_size.z, 1, 0.01);
    assert_between(shape_distance(&shape, (vec3){0, 0, 0}), 0.15, 0.25);
    assert_between(shape_distance(&shape, (vec3){0, 0, 0.42F}), -0.1, -0.05);
    assert_false(shape_from_text(&shape, "  ", pool, &arena, &error));
    assert_false(shape_from_text(&shape, "a\xc3\xa9", pool, &arena, &error));
    assert_contains(error.message, "U+00E9");
}

TEST(every_letter_has_strokes_within_its_cell) {
    for (uint32_t letter = '!'; font_has(letter); letter++) {
        struct segment strokes[FONT_MAX_STROKES];
        const size_t count = font_strokes(letter, strokes);
        const struct bounds cell = {{0, 0, 0}, {FONT_ADVANCE - 2, FONT_BASELINE + 2, 0}};
        assert_between((double)count, 1, FONT_MAX_STROKES);
        for (size_t i = 0; i < count; i++)
            assert_true(bounds_contain(cell, strokes[i].from) &&
                        bounds_contain(cell, strokes[i].to));
    }
}

TEST(a_wing_is_closed_at_its_tips) {
    struct triangle_mesh mesh;
    require(airfoil_mesh(&mesh, 4412, 2, &arena, &(struct error){0}));
    for (size_t edge = 0; edge < 3 * mesh.triangle_count; edge++) {
        const uint32_t *ours = mesh.triangles[edge / 3].corner;
        int opposed = 0;
        for (size_t other = 0; other < 3 * mesh.triangle_count; other++) {
            const uint32_t *theirs = mesh.triangles[other / 3].corner;
            opposed += theirs[other % 3] == ours[(edge + 1) % 3] &&
                       theirs[(other + 1) % 3] == ours[edge % 3];
        }
        assert_int_equal(opposed, 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mass_distance_and_rays_of_each_primitive_agree),
        cmocka_unit_test(a_mesh_of_a_sphere_is_that_sphere_at_any_scale),
        cmocka_unit_test(a_box_is_a_box_however_it_was_saved),
        cmocka_unit_test(parts_that_overlap_count_once_and_a_cavity_not_at_all),
        cmocka_unit_test(a_bowl_is_a_sheet_and_keeps_its_hollow),
        cmocka_unit_test(a_mesh_without_size_or_area_is_refused),
        cmocka_unit_test(any_heap_of_triangles_gives_a_finite_shape),
        cmocka_unit_test(letters_are_solid_on_their_strokes_and_hollow_between),
        cmocka_unit_test(every_letter_has_strokes_within_its_cell),
        cmocka_unit_test(a_wing_is_closed_at_its_tips),
    };
    return cmocka_run_group_tests(tests, begin, end);
}
