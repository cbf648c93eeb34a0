/* view's style=column, from a file to the numbers under the picture. */
#include "kinetty/base/random.h"
#include "kinetty/base/sort.h"
#include "kinetty/render/column_map.h"
#include "kinetty/render/picture.h"
#include "kinetty/sim/run.h"
#include "scenes/view/smoothing.h"
#include "support/check.h"
#include "support/files.h"

#include <string.h>

enum { SIDE = 160 };

/* Seen along z, with the origin in the middle. */
struct map {
    double pixel;
    double value[SIDE][SIDE];
};

static const struct map *map_of(const char *path, double width) {
    static struct map map;
    struct error error;
    struct run_request request;
    require_done(run_request_parse("view", 1, &request, &error) &&
                     param_assign(request.scene->params, &request.params, "style=column", &error) &&
                     param_assign(request.scene->params, &request.params, "guides=off", &error),
                 &error);
    request.input = (struct scene_input){&path, 1};
    request.framing = (struct fixed_framing){.has_center = true, .width = width};
    struct pool *pool = pool_create(1, &error);
    struct run *run = run_create(&request, pool, NULL, &error);
    require_done(run, &error);
    struct display_list list = {0};
    struct canvas canvas = {0};
    const struct camera camera = {.pitch = 90, .zoom = 1, .orthographic = true};
    run_draw(run, &list);
    require(list.batches.count == 1 &&
            picture_paint(&canvas, picture_image_shape(SIDE, SIDE), &list, camera, list.framing));
    require(canvas.width == SIDE && canvas.height == SIDE);
    const struct column_map *drawn = list.batches.items[0].data;
    const struct projection projection =
        projection_make(camera, list.framing, canvas_viewport(canvas.shape));
    const float *values = column_map_project(drawn->blobs, drawn->count, &projection, &canvas);
    map.pixel = list.units.length / projection.focal_x;
    for (int i = 0; i < SIDE * SIDE; i++)
        map.value[i / SIDE][i % SIDE] = values[i] * drawn->unit;
    canvas_free(&canvas);
    display_list_free(&list);
    run_destroy(run);
    pool_destroy(pool);
    return &map;
}

static double place_of(const struct map *map, int index) {
    return (index + 0.5 - SIDE / 2.0) * map->pixel;
}

static double total_of(const struct map *map) {
    double sum = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        sum += map->value[i / SIDE][i % SIDE];
    return sum * map->pixel * map->pixel;
}

static dvec plummer_point(struct random *random, size_t index, size_t count) {
    const double radius = 1 / sqrt(pow(((double)index + 0.5) / (double)count, -2.0 / 3) - 1);
    const dvec way = {random_normal(random), random_normal(random), random_normal(random)};
    return dvec_scale(way, radius / dvec_length(way));
}

/* Of mass 1 and scale radius 1, with no outer edge. */
static const char *plummer_file(size_t count) {
    const char *path = temporary_path("plummer.csv");
    FILE *out = fopen(path, "w");
    require(out && fputs("x,y,z,mass\n", out) >= 0);
    struct random random = {7};
    for (size_t i = 0; i < count; i++) {
        const dvec at = plummer_point(&random, i, count);
        fprintf(out, "%.5g,%.5g,%.5g,%g\n", at.x, at.y, at.z, 1 / (double)count);
    }
    require(fclose(out) == 0);
    return path;
}

TEST(a_plummer_sphere_gives_its_mass_and_its_projected_profile) {
    enum { RINGS = 12 };
    const double ring = 0.25;
    const char *path = plummer_file(100000);
    check_published((struct published){"Column map of a Plummer sphere: total mass",
                                       "the sum of the masses", 1, .within = 0.01},
                    total_of(map_of(path, 100)));
    const struct map *map = map_of(path, 6.4);
    double ours[RINGS] = {0}, exact[RINGS] = {0}, worst = 1;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const double radius = hypot(place_of(map, i / SIDE), place_of(map, i % SIDE));
        if (radius < RINGS * ring) {
            ours[(int)(radius / ring)] += map->value[i / SIDE][i % SIDE];
            exact[(int)(radius / ring)] += 1 / (PI * pow(1 + radius * radius, 2));
        }
    }
    for (int i = 0; i < RINGS; i++)
        worst = fabs(ours[i] / exact[i] - 1) > fabs(worst - 1) ? ours[i] / exact[i] : worst;
    check_published(
        (struct published){
            "The same: surface density over the exact one, in the worst of 12 rings out to 3 radii",
            "Plummer 1911", 1, .within = 0.05},
        worst);
}

/* Two unit cubes of mass 1, side by side: one of few heavy bodies, and one of many light ones. */
static const char *two_cubes_file(bool has_lengths) {
    const char *path = temporary_path("cubes.csv");
    FILE *out = fopen(path, "w");
    require(out);
    fprintf(out, "x,y,z,mass,%s\n", has_lengths ? "hsml" : "other");
    for (int side = 12, left = -1; left < 1; side *= 2, left++)
        for (int i = 0; i < side * side * side; i++) {
            const int cell[3] = {i % side, i / side % side, i / (side * side)};
            fprintf(out, "%g,%g,%g,%g,%g\n", left + (cell[0] + 0.5) / side,
                    (cell[1] + 0.5) / side - 0.5, (cell[2] + 0.5) / side, pow(side, -3),
                    2.4 / side);
        }
    require(fclose(out) == 0);
    return path;
}

TEST(equal_densities_are_alike_whatever_the_masses) {
    for (int has_lengths = 0; has_lengths < 2; has_lengths++) {
        const struct map *map = map_of(two_cubes_file(has_lengths), 3);
        assert_near(total_of(map), 2, 0.002);
        double sum[2] = {0}, count[2] = {0};
        for (int i = 0; i < SIDE * SIDE; i++) {
            const double x = place_of(map, i % SIDE), value = map->value[i / SIDE][i % SIDE];
            if (fabs(place_of(map, i / SIDE)) > 0.25 || fabs(fabs(x) - 0.5) > 0.25)
                continue;
            assert_near(value, 1, 0.05);
            sum[x > 0] += value;
            count[x > 0]++;
        }
        assert_near(sum[0] / count[0], 1, 0.01);
        assert_near(sum[1] / count[1], 1, 0.01);
    }
}

/* A cubic spline of support h has a variance of 0.075 h^2 along each axis. Being shared among
 * four texels adds between 0 and 1/4 of a square texel, of which the mean is allowed for. */
TEST(a_body_is_as_wide_as_its_smoothing_length) {
    for (int i = 0; i < 6; i++) {
        const double length = 0.2 * pow(1.4, i);
        const struct map *map = map_of(
            temporary_text("one.csv", formatted("x,y,mass,SmoothingLength\n0,0,3,%g\n", length)),
            4);
        double variance = 0;
        for (int n = 0; n < SIDE * SIDE; n++)
            variance +=
                map->value[n / SIDE][n % SIDE] * pow(place_of(map, n % SIDE) * map->pixel, 2) / 3;
        assert_near(total_of(map), 3, 0.003);
        assert_near(variance / (0.075 * length * length), 1, 0.06);
    }
}

TEST(smoothing_lengths_follow_the_distance_to_the_48th_neighbor) {
    enum { COUNT = 20000, STRIDE = 40, NEIGHBORS = 48 };
    static struct blob blobs[COUNT];
    static float distances[COUNT];
    struct random random = {7};
    for (size_t i = 0; i < COUNT; i++)
        blobs[i] = (struct blob){dvec_to_vec3(plummer_point(&random, i, COUNT)), 1};
    require(smoothing_by_neighbors(blobs, COUNT));
    for (const struct blob *blob = blobs; blob < blobs + COUNT; blob += STRIDE) {
        for (size_t i = 0; i < COUNT; i++)
            distances[i] = vec3_distance(blob->position, blobs[i].position);
        if (vec3_length(blob->position) < 3)
            assert_between(blob->width / SPLINE_WIDTH / sort_select(distances, COUNT, NEIGHBORS),
                           1 / 1.4, 1.4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plummer_sphere_gives_its_mass_and_its_projected_profile),
        cmocka_unit_test(equal_densities_are_alike_whatever_the_masses),
        cmocka_unit_test(a_body_is_as_wide_as_its_smoothing_length),
        cmocka_unit_test(smoothing_lengths_follow_the_distance_to_the_48th_neighbor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
