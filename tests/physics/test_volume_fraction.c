/* The volume fraction alone, in flows whose effect is known, on every set of kernels. */
#include "kinetty/base/simd_choice.h"
#include "kinetty/physics/volume_fraction.h"
#include "support/check.h"
#include "support/files.h"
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

static struct volume_fraction liquid_of(struct grid_fixture *fixture, region_distance *distance_to,
                                        const void *region) {
    const int *size = fixture->grid.size;
    struct volume_fraction liquid =
        volume_fraction_make(&fixture->grid, NULL, fixture->pool, &fixture->arena);
    require(!fixture->arena.failed);
    volume_fraction_unite(&liquid, NULL, distance_to, region,
                          (struct grid_range){.high = {size[0], size[1], size[2]}});
    volume_fraction_update(&liquid);
    return liquid;
}

/* The volume that lies in one of them and not in the other, over the second's. */
static double misplaced(const struct volume_fraction *liquid, const struct volume_fraction *exact) {
    double sum = 0;
    for (struct grid_entry cell = GRID_BEFORE_FIRST;
         grid_next_entry(liquid->grid, GRID_CENTER, &cell);)
        sum += fabsf(liquid->fraction[cell.at] - exact->fraction[cell.at]);
    return sum / volume_fraction_measure(exact).volume;
}

static double volume_ratio(const struct volume_fraction *liquid,
                           const struct volume_fraction *exact) {
    return volume_fraction_measure(liquid).volume / volume_fraction_measure(exact).volume;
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

static float slotted_disc(const void *region, vec3 point) {
    (void)region;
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
    struct volume_fraction liquid = liquid_of(&square, slotted_disc, NULL);
    const struct volume_fraction exact = liquid_of(&square, slotted_disc, NULL);
    const struct grid_faces flow = rigid_flow(&square, (vec3){0, 0, 0}, 2 * PI_F / STEPS_IN_A_TURN);
    for (int step = 1; step <= STEPS_IN_A_TURN; step++) {
        volume_fraction_advect(&liquid, &flow, 1);
        if (step == STEPS_IN_A_TURN / 4)
            assert_true(liquid.fraction[grid_index(&square.grid, 25, 58, 0)] > 0.99F);
    }
    assert_between(misplaced(&liquid, &exact), 0, 0.03);
    assert_true(liquid.fraction[grid_index(&square.grid, 50, 75, 0)] < 0.01F);
    if (simd_chosen() == SIMD_BASE)
        check_published((struct published){"Area of the slotted disc after one turn",
                                           "Zalesak 1979", round(slotted_disc_area() * 10) / 10,
                                           .within_fraction = 0.001},
                        volume_fraction_measure(&liquid).volume);
    assert_near(volume_ratio(&liquid, &exact), 1, 1e-4);
    fixture_free(&square);
}

struct ball {
    vec3 center;
    float radius;
};

static float distance_to_ball(const void *region, vec3 point) {
    const struct ball *ball = region;
    return vec3_distance(point, ball->center) - ball->radius;
}

/* LeVeque 1996 at full strength, in cells. Each face has its mean, so there is no divergence. */
static struct grid_faces deforming_flow(struct grid_fixture *cube) {
    const struct grid_faces flow = grid_new_faces(&cube->grid, &cube->arena);
    const float side = (float)cube->grid.size[GRID_X], k = PI_F / side;
    for (enum grid_place axis = GRID_X; axis <= GRID_Z; axis++) {
        for (struct grid_entry entry = GRID_BEFORE_FIRST;
             grid_next_entry(&cube->grid, axis, &entry);) {
            float speed = axis == GRID_X ? 2 * side : -side;
            for (int along = 0; along < GRID_AXES; along++) {
                const float phase = k * (vec3_component(entry.point, along) + 0.5F);
                speed *=
                    along == (int)axis ? sinf(phase) * sinf(phase) : sinf(2 * phase) * sinf(k) / k;
            }
            flow.along[axis][entry.at] = speed;
        }
    }
    return flow;
}

/* Enright, Fedkiw, Ferziger and Mitchell 2002: a sphere is drawn out into a sheet thinner than a
 * cell, and the flow is then reversed. */
TEST(a_deformed_sphere_comes_back_with_its_volume) {
    const bool full = validating() && simd_chosen() == SIMD_BASE;
    const int side = full ? 100 : 32, steps = 12 * side;
    const float center = 0.35F * (float)side - 0.5F, period = 3;
    const struct ball ball = {{center, center, center}, 0.15F * (float)side};
    struct grid_fixture cube = fixture_of(side, side, side);
    struct volume_fraction liquid = liquid_of(&cube, distance_to_ball, &ball);
    const struct volume_fraction exact = liquid_of(&cube, distance_to_ball, &ball);
    const struct grid_faces flow = deforming_flow(&cube);
    for (int step = 0; step < steps; step++) {
        volume_fraction_advect(&liquid, &flow,
                               period / (float)steps *
                                   cosf(PI_F * ((float)step + 0.5F) / (float)steps));
        if (step == steps / 2)
            assert_between(misplaced(&liquid, &exact), 1.3, 2.01);
    }
    assert_near(volume_ratio(&liquid, &exact), 1, 1e-3);
    assert_between(misplaced(&liquid, &exact), 0, full ? 0.12 : 0.6);
    if (full)
        check_published((struct published){formatted("Deformed sphere at 100 cubed, volume kept "
                                                     "(%.1f%% of it ends outside the sphere)",
                                                     50 * misplaced(&liquid, &exact)),
                                           "Enright and others 2002", 1, .within_fraction = 0.001},
                        volume_ratio(&liquid, &exact));
    fixture_free(&cube);
}

TEST(a_ball_drifts_in_any_direction_and_keeps_its_shape) {
    struct random random = {7};
    for (int round = 0; round < 4; round++) {
        struct grid_fixture box = fixture_of(29 + round, 30, 31);
        const vec3 way = vec3_scale(vec3_normalize(random_in_cube(&random, 1)), 8);
        struct ball ball = {vec3_add_scaled((vec3){14, 14.5F, 15}, way, -0.5F), 6};
        struct volume_fraction liquid = liquid_of(&box, distance_to_ball, &ball);
        const struct grid_faces flow = rigid_flow(&box, way, 0);
        for (int step = 0; step < 16; step++)
            volume_fraction_advect(&liquid, &flow, 1 / 16.0F);
        ball.center = vec3_add(ball.center, way);
        const struct volume_fraction exact = liquid_of(&box, distance_to_ball, &ball);
        assert_between(misplaced(&liquid, &exact), 0, 0.02);
        fixture_free(&box);
    }
}

static void check_conservation(struct grid_fixture *fixture) {
    struct volume_fraction liquid =
        liquid_of(fixture, distance_to_ball, &(struct ball){{3, 2, 2}, 3.3F});
    const double before = volume_fraction_measure(&liquid).volume;
    for (int step = 0; step < 5; step++) {
        const struct grid_faces flow = fixture_velocity(fixture, 1);
        volume_fraction_advect(&liquid, &flow, 0.1F * fixture->grid.spacing);
    }
    assert_near(volume_fraction_measure(&liquid).volume / before, 1, 1e-5);
}

TEST(even_a_flow_with_divergence_conserves_the_volume) {
    with_grid_fixture(check_conservation);
}

static float distance_to_plane(const void *region, vec3 point) {
    return vec3_dot(*(const vec3 *)region, vec3_sub(point, (vec3){6.1F, 6.2F, 6.3F}));
}

TEST(the_level_places_a_plane_of_any_slope) {
    struct random random = {3};
    for (int round = 0; round < 20; round++) {
        struct grid_fixture box = fixture_of(13, 13, 13);
        vec3 normal = random_in_cube(&random, 1);
        normal = vec3_normalize((vec3){normal.x, normal.y, 1});
        const struct volume_fraction liquid = liquid_of(&box, distance_to_plane, &normal);
        assert_near(volume_fraction_crossing(&liquid, (const int[]){6, 6, 0}, GRID_Z),
                    6.3 + (0.1 * normal.x + 0.2 * normal.y) / normal.z, 0.03);
        fixture_free(&box);
    }
}

/* In a corner there is an eighth of it. */
TEST(a_ball_has_the_volume_of_geometry_and_an_offset_adds_its_area) {
    struct grid_fixture box = fixture_of(19, 17, 18);
    const struct ball ball = {{-0.5F, -0.5F, -0.5F}, 12};
    struct volume_fraction liquid = liquid_of(&box, distance_to_ball, &ball);
    const struct liquid_measure before = volume_fraction_measure(&liquid);
    assert_near(before.volume / (PI / 6 * pow(ball.radius, 3)), 1, 0.001);
    volume_fraction_offset(&liquid, 0.1F);
    assert_near((volume_fraction_measure(&liquid).volume - before.volume) / (0.1 * before.area), 1,
                0.03);
    fixture_free(&box);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zalesaks_disc_comes_round_with_its_area_and_its_slot),
        cmocka_unit_test(a_deformed_sphere_comes_back_with_its_volume),
        cmocka_unit_test(a_ball_drifts_in_any_direction_and_keeps_its_shape),
        cmocka_unit_test(even_a_flow_with_divergence_conserves_the_volume),
        cmocka_unit_test(the_level_places_a_plane_of_any_slope),
        cmocka_unit_test(a_ball_has_the_volume_of_geometry_and_an_offset_adds_its_area),
    };
    int failed = 0;
    for (int set = SIMD_BASE; set <= SIMD_AVX2; set++)
        if (simd_choose((enum simd_set)set, &(struct error){0}))
            failed += cmocka_run_group_tests_name(simd_set_names[set], tests, NULL, NULL);
    return failed;
}
