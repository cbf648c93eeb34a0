#include "kinetty/base/random.h"
#include "kinetty/formats/mesh_file.h"
#include "support/check.h"
#include "support/files.h"

#include <stdio.h>

#define SEEDS "tests/fuzz/seeds/mesh/"
#define PLY_START                                                                                  \
    "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float " \
    "z\n"
#define PLY_FACES "element face 1\nproperty list uchar int vertex_indices\nend_header\n"

static const char *const WEDGES[] = {SEEDS "text.stl", SEEDS "binary.stl", SEEDS "wedge.obj",
                                     SEEDS "text.ply", SEEDS "binary.ply"};

static struct arena arena;

static struct triangle_mesh read_mesh(const char *path) {
    struct triangle_mesh mesh;
    struct error error;
    require_done(mesh_file_read(path, NULL, &mesh, &arena, &error), &error);
    return mesh;
}

static double area_of(struct triangle_mesh mesh) {
    double area = 0;
    for (size_t t = 0; t < mesh.triangle_count; t++)
        area += vec3_length(triangle_area(mesh.vertices, mesh.triangles[t]));
    return area;
}

/* Signed, so it also checks the order of the corners. */
static double volume_of(struct triangle_mesh mesh) {
    double volume = 0;
    for (size_t t = 0; t < mesh.triangle_count; t++)
        volume += vec3_dot(mesh.vertices[mesh.triangles[t].corner[0]],
                           triangle_area(mesh.vertices, mesh.triangles[t])) /
                  3;
    return volume;
}

TEST(every_format_gives_the_same_wedge) {
    for (size_t i = 0; i < COUNT_OF(WEDGES); i++) {
        const struct triangle_mesh mesh = read_mesh(WEDGES[i]);
        assert_int_equal(mesh.triangle_count, 4);
        assert_near(volume_of(mesh), 1.5 * 2.5 * 3.25 / 6, 1e-6);
    }
}

TEST(files_are_read_as_programs_save_them) {
    static const char *const texts[] = {
        "\xef\xbb\xbfv 0 0 0\r\nv 1.5 0 0\r\nv 0 2 0\r\nf 1/1/1 2/2/2 3/3/3",
        "v 0,0 0,0 0,0\nv 1,5 0,0 0,0\nv 0,0 2,0 0,0\nf 1 2 3 # decimal commas\n",
        "f 1 2 3\nf 1 2\nl 1 2\nv 0 0 0 1 0 0\nv 1.5 0 0 1 0 0\nv\t0\t2\t0 1 0 0\n",
        "SOLID facet\nFACET NORMAL nan nan nan OUTER LOOP VERTEX 0 0 0 VERTEX 1.5E+00 0 0\nVERTEX "
        "0 2 0 ENDLOOP ENDFACET\n",
        PLY_START "property uchar red\nelement edge 1\nproperty int a\nelement face 1\nproperty "
                  "list uchar float texcoord\n"
                  "property list uint8 uint32 vertex_index\nend_header\n0 0 0 9\n1.5 0 0 9\n\n0 2 "
                  "0 9\n7\n2 .5 .5 3 0 1 2\n",
        PLY_START "element tristrips 1\nproperty list int int vertex_indices\nend_header\n0 0 "
                  "0\n1.5 0 0\n0 2 0\n6 0 1 -1 0 1 2\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_near(area_of(read_mesh(temporary_text("saved", texts[i]))), 1.5, 1e-6);
}

TEST(a_mistake_is_named_with_its_line) {
    static const char *const cases[][2] = {
        {"", "the file is empty"},
        {"x,y,z\n1,2,3\n", "must be STL, OBJ or PLY"},
        {"v 0 0 0\nv 1 0 0\n", "2 points but no faces"},
        {"v 0 0 0\nv 1 O 0\n", "line 2: 'O' is not a number"},
        {"v 0 0 0\nv 1 nan 0\n", "line 2: a vertex has the coordinate"},
        {"v 0 0 1e39\n", "line 1: a vertex has the coordinate"},
        {"v 0 0 0\nf 1 1 4\nf 1 1 1\n", "line 2: a face uses vertex 4, but there are only 1"},
        {"v 0 0 0\nf 0 1 1\n", "line 2: a face uses vertex 0"},
        {"v 0 0 0\nf 1 1 -2\n", "line 2: a face uses vertex -2"},
        {"v 0 0 0\nf 1 1 1\nf 1 1", "line 3: the last face has 2 corners"},
        {"solid\nfacet\nvertex 0 0 0\nendfacet\n", "line 4: this facet has only 1"},
        {"solid\nfacet\nvertex 0 0 0\n", "no 'endfacet'"},
        {PLY_START PLY_FACES "0 0 0\n1 0 0\n3 0 1 2\n", "line 12: there are more numbers"},
        {PLY_START PLY_FACES "0 0 0\n1 0 0\n0 1 0\n3 0 1 3\n", "line 13: a face uses vertex 3"},
        {PLY_START "element face 1\nproperty list uchar int corners\nend_header\n0 0 0\n1 0 0\n0 1 "
                   "0\n3 0 1 2\n",
         "no list of vertex_indices"},
        {PLY_START "element face 99999999999\n",
         "line 7: 99999999999 of 'face' are more than the limit"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct triangle_mesh mesh;
        struct error error;
        assert_false(
            mesh_file_read(temporary_text("bad.obj", cases[i][0]), NULL, &mesh, &arena, &error));
        assert_contains(error.message, "bad.obj: ");
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(a_binary_file_that_is_cut_anywhere_is_refused) {
    static const char *const paths[] = {SEEDS "binary.stl", SEEDS "binary.ply"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        size_t size;
        const char *bytes = read_whole_file(paths[i], &size);
        while (size-- > 0) {
            struct triangle_mesh mesh;
            struct error error;
            assert_false(
                mesh_file_read(temporary_file("cut", bytes, size), NULL, &mesh, &arena, &error));
        }
    }
}

/* Triangles that overlapped or stuck out would have more area than the shoelace formula gives. */
TEST(a_random_star_is_covered_exactly) {
    struct random random = {1};
    for (int trial = 0; trial < 100; trial++) {
        const int count = 4 + trial / 2, way = trial % 2 ? 1 : -1;
        const char *path = temporary_path("star.obj");
        FILE *file = fopen(path, "w");
        require(file);
        double area = 0, before = 1;
        for (int i = 1; i <= count; i++) {
            const double radius = i == count ? 1 : 0.1 + random_unit(&random),
                         step = 2 * PI / count;
            const double u = radius * cos(step * i), v = way * radius * sin(step * i);
            fprintf(file, "v %.9g %.9g %.9g\n", 0.6 * u, v, 0.8 * u);
            area += before * radius * sin(step) / 2;
            before = radius;
        }
        fputs("f", file);
        for (int i = 1; i <= count; i++)
            fprintf(file, " %d", i);
        fclose(file);
        const struct triangle_mesh mesh = read_mesh(path);
        assert_int_equal(mesh.triangle_count, count - 2);
        assert_near(area_of(mesh), area, 1e-5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_gives_the_same_wedge),
        cmocka_unit_test(files_are_read_as_programs_save_them),
        cmocka_unit_test(a_mistake_is_named_with_its_line),
        cmocka_unit_test(a_binary_file_that_is_cut_anywhere_is_refused),
        cmocka_unit_test(a_random_star_is_covered_exactly),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failures;
}
