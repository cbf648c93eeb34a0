/* The particle fluid, and the bodies in it, against closed forms. The spacing is 1. */
#include "kinetty/base/random.h"
#include "kinetty/physics/particle_fluid.h"
#include "support/check.h"

static const vec3 STILL = {0, 0, 0};

enum { MAX_BODIES = 8 };

struct rig {
    struct arena arena;
    struct pool *pool;
    struct particle_fluid fluid;
    struct particle_fluid_settings settings;
    struct body bodies[MAX_BODIES];
    size_t body_count;
};

static void begin(struct rig *rig, enum particle_method method, vec3 tank_size) {
    struct error error;
    *rig = (struct rig){
        .pool = pool_create(1, &error),
        .settings = {method, 1, 3, .particle_mass = 1, .foam_speed = 1, .foam_life = 1}};
    particle_fluid_init(&rig->fluid, &rig->arena, 2000, MAX_BODIES);
    require_done(rig->pool && arena_check(&rig->arena, &error), &error);
    rig->fluid.spacing = 1;
    rig->fluid.tank.high = tank_size;
}

static void end(struct rig *rig) {
    pool_destroy(rig->pool);
    arena_free(&rig->arena);
}

static void advance(struct rig *rig, int substeps) {
    for (int i = 0; i < substeps; i++) {
        particle_fluid_substep(&rig->fluid, rig->pool, &rig->settings,
                               (struct body_list){rig->bodies, rig->body_count});
        for (struct body *body = rig->bodies; body < rig->bodies + rig->body_count; body++) {
            body->velocity =
                vec3_add_scaled(body->velocity, body->impulse.linear, body->inverse_mass);
            body->spin = vec3_add(body->spin, body_spin_change(body, body->impulse.angular));
            body->impulse = (struct impulse){0};
            body_drift(body, 1);
        }
    }
}

static void add_cube(struct particle_fluid *fluid, vec3 corner, int side, vec3 velocity) {
    for (int n = 0; n < side * side * side; n++) {
        const int i = n % side, j = n / side % side, k = n / (side * side);
        const vec3 at = {(float)i + 0.5F, (float)j + 0.5F, (float)k + 0.5F};
        require(particle_fluid_add(fluid, vec3_add(corner, at), velocity));
    }
}

TEST(two_balls_are_pushed_apart_by_half_the_overlap_each) {
    struct rig rig;
    begin(&rig, PARTICLE_POSITION, (vec3){10, 10, 10});
    rig.settings.gravity.z = -0.1F;
    particle_fluid_add(&rig.fluid, (vec3){4.7F, 5, 5}, STILL);
    particle_fluid_add(&rig.fluid, (vec3){5.3F, 5, 5}, STILL);
    assert_near(
        particle_fluid_compression(&rig.fluid, rig.pool, PARTICLE_POSITION, (struct body_list){0}),
        0.4, 1e-6);
    advance(&rig, 1);
    assert_near(vec3_distance(rig.fluid.position[0], (vec3){4.5F, 5, 4.9F}), 0, 1e-6);
    assert_near(vec3_distance(rig.fluid.velocity[1], (vec3){0.2F, 0, -0.1F}), 0, 1e-6);
    end(&rig);
}

TEST(a_lattice_that_fills_its_tank_has_the_density_of_rest) {
    struct rig rig;
    begin(&rig, PARTICLE_PBF, (vec3){12, 12, 12});
    add_cube(&rig.fluid, STILL, 12, STILL);
    assert_between(
        particle_fluid_compression(&rig.fluid, rig.pool, PARTICLE_PBF, (struct body_list){0}), 0,
        0.003);
    rig.fluid.spacing = cbrtf(1.1F);
    assert_between(
        particle_fluid_compression(&rig.fluid, rig.pool, PARTICLE_PBF, (struct body_list){0}), 0.07,
        0.11);
    end(&rig);
}

/* du/dt = viscosity * d^2u/dz^2, seen far from the cube's faces. */
TEST(a_curved_profile_of_velocity_diffuses_at_the_viscosity) {
    const float curvature = 1e-3F;
    struct rig rig;
    begin(&rig, PARTICLE_PBF, (vec3){11, 11, 11});
    rig.settings.viscosity = 0.05F;
    add_cube(&rig.fluid, (vec3){1, 1, 1}, 9, STILL);
    for (size_t i = 0; i < rig.fluid.count; i++)
        rig.fluid.velocity[i].x = 0.5F * curvature * powf(rig.fluid.position[i].z - 5.5F, 2);
    advance(&rig, 1);
    size_t middle = 0;
    while (rig.fluid.id[middle] != rig.fluid.count / 2)
        middle++;
    assert_near(rig.fluid.velocity[middle].x / curvature, 0.05, 0.002);
    end(&rig);
}

/* A finite difference gives the layer by a wall 2 viscosity / spacing^2 of its speed. */
TEST(a_wall_without_slip_slows_the_layer_beside_it) {
    struct rig rig;
    begin(&rig, PARTICLE_PBF, (vec3){11, 11, 11});
    rig.settings.viscosity = 0.05F;
    rig.settings.no_slip = true;
    add_cube(&rig.fluid, (vec3){1, 1, 0}, 9, (vec3){0.1F, 0, 0});
    advance(&rig, 1);
    for (size_t i = 0; i < rig.fluid.count; i++)
        if (rig.fluid.id[i] % 81 == 40)
            assert_near(rig.fluid.velocity[i].x, rig.fluid.id[i] == 40 ? 0.09 : 0.1, 0.001);
    end(&rig);
}

static void check_momentum(enum particle_method method, struct shape shape, float mass) {
    struct rig rig;
    begin(&rig, method, (vec3){60, 60, 60});
    struct particle_fluid *fluid = &rig.fluid;
    struct body *body = &rig.bodies[rig.body_count++];
    rig.settings.viscosity = 0.02F;
    add_cube(fluid, (vec3){20, 28, 27}, 6, (vec3){0.1F, 0, 0});
    particle_fluid_jitter(fluid, 1);
    *body = body_make(shape, transform_at((vec3){30, 30, 30}), 1, false);
    body_set_mass(body, mass);
    advance(&rig, 60);
    vec3 momentum = vec3_scale(body->velocity, mass);
    for (size_t i = 0; i < fluid->count; i++) {
        momentum = vec3_add(momentum, fluid->velocity[i]);
        assert_between(body_distance(body, fluid->position[i]), 0.1, 60);
    }
    assert_near(vec3_distance(momentum, (vec3){21.6F, 0, 0}), 0, 0.1);
    /* No collision sends a body off at more than twice the speed of what hit it. */
    assert_between(body->velocity.x, 0.02, 0.2);
    end(&rig);
}

TEST(water_hands_its_momentum_to_a_body_of_any_mass_without_loss) {
    for (enum particle_method method = 0; method < PARTICLE_METHOD_COUNT; method++) {
        check_momentum(method, shape_box((vec3){4, 8, 6}), 100);
        check_momentum(method, shape_sphere(3), 100);
        check_momentum(method, shape_cylinder(2, 7), 0.1F);
    }
}

/* Sends a particle about as fast as any can go, in random directions. */
static void assert_kept(struct rig *rig, vec3 start, bool (*is_inside)(vec3 point)) {
    struct random random = {3};
    float traveled = 0;
    particle_fluid_add(&rig->fluid, start, STILL);
    for (int i = 0; i < 20000; i++) {
        const vec3 before = rig->fluid.position[0];
        if (i % 8 == 0)
            start = random_in_cube(&random, 30);
        rig->fluid.velocity[0] = start;
        advance(rig, 1);
        traveled += vec3_distance(before, rig->fluid.position[0]);
        require(is_inside(rig->fluid.position[0]));
    }
    assert_true(traveled > 5000);
}

static bool is_below_the_stairs(vec3 point) {
    return point.z < 2 * point.x;
}

TEST(no_particle_passes_a_wall_of_blocks_that_touch_at_their_corners) {
    struct rig rig;
    begin(&rig, PARTICLE_PBF, (vec3){MAX_BODIES, 2, 2 * MAX_BODIES});
    for (int i = 0; i < MAX_BODIES; i++)
        rig.bodies[rig.body_count++] =
            body_make(shape_box((vec3){1, 2, 2}),
                      transform_at((vec3){(float)i + 0.5F, 1, 2 * (float)i + 1}), 1, true);
    assert_kept(&rig, (vec3){6.5F, 0.5F, 1}, is_below_the_stairs);
    end(&rig);
}

static bool is_in_the_trough(vec3 point) {
    return point.z > 1 + fabsf(point.x - 5);
}

TEST(no_particle_passes_a_folded_sheet) {
    vec3 vertices[] = {{-6, -3, 6}, {-6, 3, 6}, {0, -3, 0}, {0, 3, 0}, {6, -3, 6}, {6, 3, 6}};
    struct triangle triangles[] = {{{0, 2, 1}}, {{1, 2, 3}}, {{2, 4, 3}}, {{3, 4, 5}}};
    struct rig rig;
    struct shape sheet;
    struct error error;
    begin(&rig, PARTICLE_PBF, (vec3){10, 4, 7});
    require_done(shape_from_mesh(&sheet, &(struct triangle_mesh){vertices, triangles, 6, 4},
                                 rig.pool, &rig.arena, &error),
                 &error);
    rig.bodies[rig.body_count++] = body_make(sheet, transform_at((vec3){5, 2, 4}), 1, true);
    assert_kept(&rig, (vec3){5, 2, 4}, is_in_the_trough);
    end(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_balls_are_pushed_apart_by_half_the_overlap_each),
        cmocka_unit_test(a_lattice_that_fills_its_tank_has_the_density_of_rest),
        cmocka_unit_test(a_curved_profile_of_velocity_diffuses_at_the_viscosity),
        cmocka_unit_test(a_wall_without_slip_slows_the_layer_beside_it),
        cmocka_unit_test(water_hands_its_momentum_to_a_body_of_any_mass_without_loss),
        cmocka_unit_test(no_particle_passes_a_wall_of_blocks_that_touch_at_their_corners),
        cmocka_unit_test(no_particle_passes_a_folded_sheet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
