/* The particle fluid, its tank and its box against closed forms. The spacing is 1. */
#include "kinetty/base/random.h"
#include "kinetty/physics/pfluid.h"
#include "support/check.h"

static const vec3 STILL = {0, 0, 0};

struct rig {
    struct arena arena;
    struct pool *pool;
    struct pfluid fluid;
    struct pfluid_settings settings;
};

static void begin(struct rig *rig, enum pfluid_method method, vec3 tank_size) {
    struct error error;
    *rig = (struct rig){.pool = pool_create(1, &error),
                        .settings = {method, 1, 3, .foam_speed = 1, .foam_life = 1}};
    pfluid_init(&rig->fluid, &rig->arena, 2000);
    require_done(rig->pool && arena_check(&rig->arena, &error), &error);
    rig->fluid.spacing = 1;
    rig->fluid.tank.high = tank_size;
}

static void end(struct rig *rig) {
    pool_destroy(rig->pool);
    arena_free(&rig->arena);
}

static void advance(struct rig *rig, int substeps) {
    for (int i = 0; i < substeps; i++)
        pfluid_substep(&rig->fluid, rig->pool, &rig->settings);
}

static void add_cube(struct pfluid *fluid, vec3 corner, int side, vec3 velocity) {
    for (int n = 0; n < side * side * side; n++) {
        const int i = n % side, j = n / side % side, k = n / (side * side);
        const vec3 at = {(float)i + 0.5F, (float)j + 0.5F, (float)k + 0.5F};
        require(pfluid_add(fluid, vec3_add(corner, at), velocity));
    }
}

TEST(two_balls_are_pushed_apart_by_half_the_overlap_each) {
    struct rig rig;
    begin(&rig, PFLUID_POSITION, (vec3){10, 10, 10});
    rig.settings.gravity.z = -0.1F;
    pfluid_add(&rig.fluid, (vec3){4.7F, 5, 5}, STILL);
    pfluid_add(&rig.fluid, (vec3){5.3F, 5, 5}, STILL);
    assert_near(pfluid_compression(&rig.fluid, rig.pool, PFLUID_POSITION), 0.4, 1e-6);
    advance(&rig, 1);
    assert_near(vec3_distance(rig.fluid.position[0], (vec3){4.5F, 5, 4.9F}), 0, 1e-6);
    assert_near(vec3_distance(rig.fluid.velocity[1], (vec3){0.2F, 0, -0.1F}), 0, 1e-6);
    end(&rig);
}

TEST(a_lattice_that_fills_its_tank_has_the_density_of_rest) {
    struct rig rig;
    begin(&rig, PFLUID_PBF, (vec3){12, 12, 12});
    add_cube(&rig.fluid, STILL, 12, STILL);
    assert_between(pfluid_compression(&rig.fluid, rig.pool, PFLUID_PBF), 0, 0.003);
    rig.fluid.spacing = cbrtf(1.1F);
    assert_between(pfluid_compression(&rig.fluid, rig.pool, PFLUID_PBF), 0.07, 0.11);
    end(&rig);
}

/* du/dt = viscosity * d^2u/dz^2, seen far from the cube's faces. */
TEST(a_curved_profile_of_velocity_diffuses_at_the_viscosity) {
    const float curvature = 1e-3F;
    struct rig rig;
    begin(&rig, PFLUID_PBF, (vec3){11, 11, 11});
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

TEST(water_hands_its_momentum_to_the_box_without_loss) {
    for (enum pfluid_method method = 0; method < PFLUID_METHOD_COUNT; method++) {
        struct rig rig;
        begin(&rig, method, (vec3){60, 60, 60});
        struct pfluid *fluid = &rig.fluid;
        rig.settings.viscosity = 0.02F;
        add_cube(fluid, (vec3){20, 28, 27}, 6, (vec3){0.1F, 0, 0});
        pfluid_unsettle(fluid, 1);
        fluid->has_box = true;
        fluid->box = (struct rigid_box){{2, 4, 3}, 100, pose_upright((vec3){30, 30, 30})};
        advance(&rig, 60);
        vec3 momentum = vec3_scale(fluid->box.velocity, fluid->box.mass);
        for (size_t i = 0; i < fluid->count; i++)
            momentum = vec3_add(momentum, fluid->velocity[i]);
        assert_near(vec3_distance(momentum, (vec3){21.6F, 0, 0}), 0, 0.1);
        assert_between(fluid->box.velocity.x, 0.03, 0.15);
        /* It was hit on the +y side of its centre. */
        assert_between(fluid->box.spin.z, -0.05, -1e-3);
        end(&rig);
    }
}

TEST(no_move_passes_a_wall_of_blocks_that_touch_at_their_corners) {
    enum { SIDE = 8 };
    uint8_t solid[SIDE * SIDE] = {0};
    for (int i = 0; i < SIDE; i++)
        solid[i * SIDE + i] = 1;
    const struct tank tank = {STILL, {SIDE, 1, 2 * SIDE}, {SIDE, SIDE, 0, 0, 1, 2, solid}};
    struct random random = {3};
    vec3 at = {6.5F, 0.5F, 1};
    float travelled = 0;
    for (int i = 0; i < 100000; i++) {
        const vec3 goal = vec3_add(at, random_in_cube(&random, i % 2 ? 0.5F : 30));
        const vec3 next = tank_move(&tank, at, goal, 0.25F);
        travelled += vec3_distance(at, next);
        at = next;
        require(tank_holds(&tank, at) && at.z < 2 * at.x);
    }
    assert_true(travelled > 100000);
}

TEST(the_volume_below_a_height_is_that_of_a_slab_or_a_wedge) {
    struct rigid_box box = {{1, 2, 1}, 1, pose_upright((vec3){0, 0, 5})};
    assert_near(rigid_box_fraction_below(&box, 4.6F), 0.3, 1e-4);
    pose_turn(&box.pose, (vec3){0, PI_F / 4, 0});
    assert_near(rigid_box_fraction_below(&box, 5 - sqrtf(0.5F)), 0.125, 0.005);
    assert_near(rigid_box_fraction_below(&box, 3), 0, 0);
    assert_near(rigid_box_fraction_below(&box, 7), 1, 0);
}

TEST(a_tumbling_box_comes_to_lie_flat_on_a_wall) {
    uint8_t solid[12] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    struct rig rig;
    begin(&rig, PFLUID_PBF, (vec3){12, 12, 20});
    rig.fluid.tank.walls = (struct wall_map){12, 1, 0, 4, 1, 2, solid};
    rig.settings.gravity.z = -0.01F;
    rig.fluid.has_box = true;
    rig.fluid.box = (struct rigid_box){{3, 2, 1}, 10, pose_upright((vec3){6, 6, 12})};
    pose_turn(&rig.fluid.box.pose, (vec3){0.3F, 0.4F, 0});
    advance(&rig, 400);
    assert_near(rig.fluid.box.pose.center.z, 7, 0.03);
    assert_near(fabsf(rig.fluid.box.pose.axis[2].z), 1, 1e-3);
    end(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_balls_are_pushed_apart_by_half_the_overlap_each),
        cmocka_unit_test(a_lattice_that_fills_its_tank_has_the_density_of_rest),
        cmocka_unit_test(a_curved_profile_of_velocity_diffuses_at_the_viscosity),
        cmocka_unit_test(water_hands_its_momentum_to_the_box_without_loss),
        cmocka_unit_test(no_move_passes_a_wall_of_blocks_that_touch_at_their_corners),
        cmocka_unit_test(the_volume_below_a_height_is_that_of_a_slab_or_a_wedge),
        cmocka_unit_test(a_tumbling_box_comes_to_lie_flat_on_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
