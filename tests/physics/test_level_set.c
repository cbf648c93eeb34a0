/* The level set alone, in flows whose effect is known, on every set of kernels. */
#include "kinetty/base/simd_choice.h"
#include "kinetty/physics/level_set.h"
#include "support/check.h"
#include "support/grids.h"

/* Zalesak 1979, J. Comput. Phys. 31, 335: on 100 by 100 cells, a disc with a slot from below. */
enum { SIDE = 100, STEPS_IN_A_TURN = 628 };
static const float MIDDLE = (SIDE - 1) / 2.0F, ORBIT = 25, RADIUS = 15, SLOT_WIDTH = 5;
static const float SLOT_TOP = 10; /* above the disc's centre */

static struct grid_fixture fixture_of(int nx, int ny, int nz) {
    struct error error;
    const struct grid_fixture fixture = {grid_make(nx, ny, nz, 1, (vec3){0, 0, 0}),
                                         .pool = pool_create(1, &error)};
    require_done(fixture.pool, &error);
    return fixture;
}

static void fixture_free(struct grid_fixture *fixture) {
    pool_destroy(fixture->pool);
    arena_free(&fixture->arena);
}

static struct level_set level_of(struct grid_fixture *fixture, level_shape *distance_to,
                                 const void *shape) {
    struct level_set level = level_set_make(&fixture->grid, fixture->pool, &fixture->arena);
    require(level.distance && level.spare[1]);
    level_set_unite(&level, distance_to, shape);
    return level;
}

/* A drift, plus a rotation about the z axis through the middle of Zalesak's grid. */
static struct grid_faces rigid_flow(struct grid_fixture *fixture, vec3 drift, float spin) {
    const struct grid_faces flow = grid_new_faces(&fixture->grid, &fixture->arena);
    for (enum grid_place axis = GRID_X; axis <= GRID_Z; axis++) {
        for (struct grid_entry entry = GRID_BEFORE_FIRST;
             grid_next_entry(&fixture->grid, axis, &entry);) {
            const float velocity[] = {drift.x - spin * (entry.point.y - MIDDLE),
                                      drift.y + spin * (entry.point.x - MIDDLE), drift.z};
            flow.along[axis][entry.at] = velocity[axis];
        }
    }
    return flow;
}

static float slotted_disc(const void *shape, vec3 point) {
    (void)shape;
    const float x = point.x - MIDDLE, y = point.y - MIDDLE - ORBIT;
    return max_float(hypotf(x, y) - RADIUS, -max_float(fabsf(x) - SLOT_WIDTH / 2, y - SLOT_TOP));
}

static double slotted_disc_area(void) {
    const double half = SLOT_WIDTH / 2, radius = RADIUS;
    return PI * radius * radius - SLOT_WIDTH * SLOT_TOP -
           half * sqrt(radius * radius - half * half) - radius * radius * asin(half / radius);
}

TEST(zalesaks_disc_comes_round_with_its_area_and_its_slot) {
    struct grid_fixture square = fixture_of(SIDE, SIDE, 1);
    struct level_set level = level_of(&square, slotted_disc, NULL);
    const float spin = 2 * PI_F / STEPS_IN_A_TURN;
    const struct grid_faces flow = rigid_flow(&square, (vec3){0, 0, 0}, spin);
    for (int step = 1; step <= STEPS_IN_A_TURN; step++) {
        level_set_advect(&level, &flow, 1);
        level_set_redistance(&level, 0.5F * spin * ORBIT);
        if (step == STEPS_IN_A_TURN / 4)
            assert_true(level.distance[grid_index(&square.grid, 25, 58, 0)] < 0);
    }
    double misplaced = 0;
    for (struct grid_entry cell = GRID_BEFORE_FIRST;
         grid_next_entry(&square.grid, GRID_CENTRE, &cell);)
        misplaced += fabsf(level_set_fill(level.distance[cell.at]) -
                           level_set_fill(slotted_disc(NULL, cell.point)));
    assert_between(misplaced / slotted_disc_area(), 0, 0.03);
    assert_true(level.distance[grid_index(&square.grid, 50, 75, 0)] > 0);
    if (simd_chosen() == SIMD_BASE)
        check_published((struct published){"Level set, area of the slotted disc after one turn",
                                           "Zalesak 1979", round(slotted_disc_area() * 10) / 10,
                                           .within_fraction = 0.004},
                        level_set_measure(&level, NULL).volume);
    assert_near(level_set_measure(&level, NULL).volume / slotted_disc_area(), 1, 0.004);
    fixture_free(&square);
}

struct ball {
    vec3 center;
    float radius;
    float slope; /* 1 for a true distance */
};

static float distance_to_ball(const void *shape, vec3 point) {
    const struct ball *ball = shape;
    return ball->slope * (vec3_length(vec3_sub(point, ball->center)) - ball->radius);
}

/* The worst error, in cells, among those this near the surface. */
static float error_near(const struct level_set *level, const struct ball *ball, float near) {
    float worst = 0;
    for (struct grid_entry cell = GRID_BEFORE_FIRST;
         grid_next_entry(level->grid, GRID_CENTRE, &cell);) {
        const float exact = distance_to_ball(ball, cell.point);
        if (fabsf(exact) < near)
            worst = max_float(fabsf(level->distance[cell.at] - exact), worst);
    }
    return worst;
}

TEST(a_ball_drifts_in_any_direction_and_keeps_its_shape) {
    struct random random = {7};
    for (int round = 0; round < 4; round++) {
        struct grid_fixture box = fixture_of(29 + round, 30, 31);
        const vec3 way = vec3_scale(vec3_normalize(random_in_cube(&random, 1)), 8);
        struct ball ball = {vec3_add_scaled((vec3){14, 14.5F, 15}, way, -0.5F), 6, 1};
        struct level_set level = level_of(&box, distance_to_ball, &ball);
        const struct grid_faces flow = rigid_flow(&box, way, 0);
        for (int step = 0; step < 12; step++)
            level_set_advect(&level, &flow, 1 / 12.0F);
        ball.center = vec3_add(ball.center, way);
        assert_between(error_near(&level, &ball, 1), 0, 0.03);
        fixture_free(&box);
    }
}

TEST(redistancing_restores_the_slope_and_leaves_the_surface) {
    static const float SLOPES[] = {0.5F, 1, 2};
    const struct ball exact = {{12.2F, 11.7F, 12.4F}, 7, 1};
    for (size_t n = 0; n < COUNT_OF(SLOPES); n++) {
        struct grid_fixture box = fixture_of(25, 24, 26);
        struct level_set level =
            level_of(&box, distance_to_ball, &(struct ball){exact.center, exact.radius, SLOPES[n]});
        for (int step = 0; step < 16; step++)
            level_set_redistance(&level, 0.5F);
        const double allowed = SLOPES[n] == 1 ? 0.05 : 0.2;
        assert_between(error_near(&level, &exact, 3), 0, allowed);
        assert_near(level_set_crossing(&level, (const int[]){12, 12, 12}, GRID_Z),
                    12.4 + sqrt(49 - 0.04 - 0.09), allowed);
        fixture_free(&box);
    }
}

/* In a corner there is an eighth of it. */
TEST(a_ball_has_the_volume_and_area_of_geometry_and_swells) {
    struct grid_fixture box = fixture_of(19, 17, 18);
    struct ball ball = {{-0.5F, -0.5F, -0.5F}, 12, 1};
    struct level_set level = level_of(&box, distance_to_ball, &ball);
    for (int round = 0; round < 2; round++) {
        const struct level_measure measure = level_set_measure(&level, NULL);
        assert_near(measure.volume / (PI / 6 * pow(ball.radius, 3)), 1, 0.005);
        assert_near(measure.area / (PI / 2 * pow(ball.radius, 2)), 1, 0.02);
        level_set_swell(&level, 0.4F);
        ball.radius += 0.4F;
    }
    fixture_free(&box);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zalesaks_disc_comes_round_with_its_area_and_its_slot),
        cmocka_unit_test(a_ball_drifts_in_any_direction_and_keeps_its_shape),
        cmocka_unit_test(redistancing_restores_the_slope_and_leaves_the_surface),
        cmocka_unit_test(a_ball_has_the_volume_and_area_of_geometry_and_swells),
    };
    int failed = 0;
    for (int set = SIMD_BASE; set <= SIMD_AVX2; set++)
        if (simd_choose((enum simd_set)set, &(struct error){0}))
            failed += cmocka_run_group_tests_name(simd_set_names[set], tests, NULL, NULL);
    return failed;
}
