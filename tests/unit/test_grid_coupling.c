/* Bodies in a sealed box of still fluid, against hydrostatics and potential flow. */
#include "kinetty/physics/grid_project.h"
#include "support/check.h"

enum { SIDE = 40, MAX_BODIES = 3 };
static const float G = 9.81F, DENSITY = 1000, DT = 0.002F, RADIUS = 0.125F;
static const vec3 MIDDLE = {0.503F, 0.494F, 0.507F};

struct box_of_fluid {
    struct grid grid;
    struct grid_walls walls;
    struct arena arena;
    struct pool *pool;
    struct body_list bodies;
    struct grid_coupling *coupling;
    struct projector *projector;
    struct pressure_problem problem;
};

static void box_open(struct box_of_fluid *box, struct body *bodies, size_t count) {
    struct error error;
    *box = (struct box_of_fluid){grid_make(SIDE, SIDE, SIDE, 1.0F / SIDE, (vec3){0, 0, 0}),
                                 .pool = pool_create(1, &error), .bodies = {bodies, count}};
    require_done(box->pool, &error);
    box->coupling = grid_coupling_create(&box->grid, box->bodies, box->pool, &box->arena);
    box->projector = projector_create(&box->grid, &box->walls, box->pool, &box->arena);
    box->problem = (struct pressure_problem){grid_new_faces(&box->grid, &box->arena),
                                             grid_new_field(&box->grid, &box->arena),
                                             .coupling = box->coupling, .tolerance = 1e-5F};
    require(!box->arena.failed);
}

static void box_close(struct box_of_fluid *box) {
    pool_destroy(box->pool);
    arena_free(&box->arena);
}

/* Leaves the fluid's impulse of this step in the bodies, and does not move them. */
static void box_step(struct box_of_fluid *box) {
    for (size_t n = 0; n < box->bodies.count; n++)
        box->bodies.items[n].impulse = (struct impulse){0};
    grid_coupling_begin_step(box->coupling, box->bodies,
                             (struct coupling_step){DT, {0, 0, -G}, DENSITY});
    grid_coupling_drift(box->coupling, DT);
    for (ptrdiff_t at = 0; at < grid_index(&box->grid, 0, 0, SIDE); at++)
        box->problem.velocity.along[GRID_Z][at] -= G * DT;
    grid_fill_velocity_ghosts(&box->grid, &box->walls, &box->problem.velocity);
    grid_coupling_accelerate(box->coupling, DT);
    assert_between(grid_project(box->projector, &box->problem).divergence, 0, 1e-3);
    grid_coupling_end_step(box->coupling, box->bodies);
}

static double acceleration_in_g(const struct body *body) {
    return body->impulse.linear.z / (body->mass * DT * G) - 1;
}

static double buoyancy_ratio(const struct body *body) {
    return body->impulse.linear.z / (DENSITY * shape_mass_properties(&body->shape).volume * G * DT);
}

TEST(fixed_bodies_feel_the_weight_that_they_displace) {
    struct body bodies[MAX_BODIES] = {
        body_make(shape_sphere(RADIUS), transform_at((vec3){0.25F, 0.3F, 0.7F}), 1, true),
        body_make(shape_box((vec3){0.3F, 0.21F, 0.16F}), transform_at((vec3){0.7F, 0.7F, 0.31F}), 1,
                  true),
        body_make(shape_cylinder(0.1F, 0.3F),
                  transform_from_euler((vec3){0.7F, 0.3F, 0.7F}, (vec3){30, 40, 0}), 1, true)};
    struct box_of_fluid box;
    box_open(&box, bodies, MAX_BODIES);
    box_step(&box);
    for (size_t n = 0; n < MAX_BODIES; n++) {
        assert_near(buoyancy_ratio(&bodies[n]), 1, 0.012);
        assert_near(bodies[n].impulse.linear.x / bodies[n].impulse.linear.z, 0, 1e-3);
    }
    box_close(&box);
}

/* It carries half the mass that it displaces. */
TEST(a_sphere_of_any_density_starts_as_potential_flow_says) {
    static const float RATIOS[] = {1e-4F, 1e-3F, 0.1F, 0.5F, 2, 11, 1000};
    for (size_t n = 0; n < COUNT_OF(RATIOS); n++) {
        struct body ball =
            body_make(shape_sphere(RADIUS), transform_at(MIDDLE), RATIOS[n] * DENSITY, false);
        struct box_of_fluid box;
        box_open(&box, &ball, 1);
        box_step(&box);
        assert_near(acceleration_in_g(&ball) * (RATIOS[n] + 0.5) / (1 - RATIOS[n]), 1, 0.1);
        box_close(&box);
    }
}

TEST(a_light_box_on_the_floor_is_not_stuck_to_it) {
    struct body crate = body_make(shape_box((vec3){0.2F, 0.2F, 0.2F}),
                                  transform_at((vec3){0.5F, 0.5F, 0.1F}), 200, false);
    struct box_of_fluid box;
    box_open(&box, &crate, 1);
    box_step(&box);
    assert_between(acceleration_in_g(&crate), 0.1, 1);
    box_close(&box);
}

TEST(a_tethered_cork_comes_to_feel_its_buoyancy_in_still_fluid) {
    struct body cork = body_make(shape_sphere(RADIUS), transform_at(MIDDLE), 200, false);
    struct box_of_fluid box;
    box_open(&box, &cork, 1);
    for (int step = 0; step < 30; step++)
        box_step(&box);
    assert_near(buoyancy_ratio(&cork), 1, 0.03);
    assert_near(box.coupling->bodies.items[0].velocity.z, 0, 0.02 * G * DT);
    box_close(&box);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fixed_bodies_feel_the_weight_that_they_displace),
        cmocka_unit_test(a_sphere_of_any_density_starts_as_potential_flow_says),
        cmocka_unit_test(a_light_box_on_the_floor_is_not_stuck_to_it),
        cmocka_unit_test(a_tethered_cork_comes_to_feel_its_buoyancy_in_still_fluid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
