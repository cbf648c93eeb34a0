/* The rigid-body engine against closed forms, and on bad input. The published cases are world
 * files, in test_rigid_worlds.c. */
#include "kinetty/base/random.h"
#include "kinetty/physics/rigid.h"
#include "support/check.h"

#include <string.h>

enum { MAX_BODIES = 1000, MAX_LINKS = 3000 };

static const float G = 9.81F, DT = 0.01F;

struct rig {
    struct body bodies[MAX_BODIES];
    struct rigid_link links[MAX_LINKS];
    struct rigid_definition definition;
    struct rigid_forces forces;
    struct rigid *engine;
    struct bounds room;
    struct arena arena;
    struct pool *pool;
};

static struct rig *rig_make(vec3 room, int threads) {
    struct error error;
    struct rig *rig = calloc(1, sizeof *rig);
    require(rig);
    rig->definition =
        (struct rigid_definition){{rig->bodies, 0}, rig->links, 0, room.x > 0 ? &rig->room : NULL};
    rig->room.high = room;
    rig->forces.gravity.z = -G;
    require_done(rig->pool = pool_create(threads, &error), &error);
    return rig;
}

static struct rig *open_rig(void) {
    return rig_make((vec3){0, 0, 0}, 1);
}

static void rig_free(struct rig *rig) {
    arena_free(&rig->arena);
    pool_destroy(rig->pool);
    free(rig);
}

/* A mass of 0 is fixed. */
static struct body *add(struct rig *rig, struct shape shape, vec3 at, float mass) {
    require(rig->definition.bodies.count < MAX_BODIES);
    struct body *body = &rig->bodies[rig->definition.bodies.count++];
    *body = body_make(shape, transform_at(at), 1000, mass == 0);
    if (mass > 0)
        body_set_mass(body, mass);
    return body;
}

static struct rigid_link *tie(struct rig *rig, enum rigid_link_kind kind, int a, int b) {
    require(rig->definition.link_count < MAX_LINKS);
    struct rigid_link *link = &rig->links[rig->definition.link_count++];
    *link = (struct rigid_link){kind, {(uint32_t)a, (uint32_t)b}};
    return link;
}

static struct rigid_link *joint(struct rig *rig, enum rigid_link_kind kind, int a, int b, vec3 at) {
    struct rigid_link *link = tie(rig, kind, a, b);
    link->end[0] = transform_local_point(&rig->bodies[a].transform, at);
    link->end[1] = transform_local_point(&rig->bodies[b].transform, at);
    link->axis.y = 1;
    return link;
}

static void step_by(struct rig *rig, float dt) {
    struct error error;
    if (!rig->engine)
        require_done(rig->engine = rigid_create(&rig->definition, &rig->arena, &error), &error);
    require_done(rigid_step(rig->engine, rig->forces, dt, rig->pool, &error), &error);
}

static void run(struct rig *rig, int steps) {
    for (int i = 0; i < steps; i++)
        step_by(rig, DT);
}

static double energy(const struct rig *rig) {
    double sum = 0;
    for (size_t i = 0; rig->engine && i < rig->definition.link_count; i++)
        sum += rigid_link_energy(rig->engine, i);
    for (size_t i = 0; i < rig->definition.bodies.count; i++) {
        const struct body *body = &rig->bodies[i];
        if (!body_is_fixed(body))
            sum += body_kinetic_energy(body) -
                   (double)body->mass * vec3_dot(rig->forces.gravity, body_center(body));
    }
    return sum;
}

static double worst_energy_change(struct rig *rig, int steps) {
    const double first = energy(rig);
    double worst = 0;
    for (int i = 0; i < steps; i++) {
        run(rig, 1);
        worst = fmax(worst, fabs(energy(rig) - first));
    }
    return worst;
}

static struct shape cube(float side) {
    return shape_box((vec3){side, side, side});
}

static struct shape any_shape(size_t kind, float size) {
    const struct shape shapes[] = {
        shape_sphere(size), shape_box((vec3){2 * size, 1.5F * size, size}),
        shape_cylinder(0.8F * size, 1.2F * size), shape_capsule(0.5F * size, size)};
    return shapes[kind % COUNT_OF(shapes)];
}

TEST(free_fall_is_exact_for_steps_of_any_length) {
    struct rig *rig = open_rig();
    struct body *ball = add(rig, shape_sphere(0.1F), (vec3){0, 0, 0}, 2);
    double time = 0;
    for (int i = 0; i < 100; i++) {
        const float dt = 1e-4F + 3e-3F * (float)(i % 7);
        ball->impulse.linear.x = 4 * dt;
        step_by(rig, dt);
        time += dt;
    }
    assert_near(ball->transform.origin.z, -G * time * time / 2, 1e-4);
    assert_near(ball->transform.origin.x, time * time, 1e-4);
    assert_near(ball->impulse.linear.x, 0, 0);
    rig_free(rig);
}

TEST(a_bounce_keeps_the_square_of_the_restitution) {
    for (size_t kind = 0; kind < 4; kind++) {
        struct rig *rig = rig_make((vec3){2, 2, 2}, 1);
        const struct shape shape = any_shape(kind, 0.1F);
        struct body *body = add(rig, shape, (vec3){1, 1, 1 + shape.half_size.z}, 1);
        body->restitution = 0.8F;
        run(rig, 50);
        assert_near(energy(rig) / G - shape.half_size.z, 0.64, 0.004);
        run(rig, 550);
        assert_near(body->velocity.z, 0, 1e-3);
        rig_free(rig);
    }
}

TEST(elastic_balls_pass_on_a_blow_and_part_at_right_angles) {
    struct rig *rig = open_rig();
    rig->forces.gravity.z = 0;
    for (int i = 0; i < 7; i++) {
        const vec3 at = i < 5 ? (vec3){i ? 0.1F * (float)i : -0.137F, 0, 0}
                              : (vec3){i == 5 ? -0.137F : 0.2F, i == 5 ? 5 : 5.05F, 0};
        struct body *ball = add(rig, shape_sphere(0.05F), at, 1);
        ball->restitution = 1;
        ball->friction = 0;
        ball->velocity.x = i % 5 ? 0 : 4;
    }
    run(rig, 20);
    for (int i = 0; i < 5; i++)
        assert_near(rig->bodies[i].velocity.x, i == 4 ? 4 : 0, 0.01);
    assert_near(rig->bodies[6].velocity.x, 3, 0.04); /* a half-ball hit leaves at 30 degrees */
    assert_near(rig->bodies[6].velocity.y, sqrt(3), 0.04);
    assert_near(energy(rig), 16, 1e-3);
    rig_free(rig);
}

TEST(a_block_sticks_or_slides_by_coulombs_law) {
    for (int slides = 0; slides < 2; slides++) {
        struct rig *rig = rig_make((vec3){9, 9, 1}, 1);
        const float slope = slides ? 0.7F : 0.48F;
        rig->forces.gravity = (vec3){0.6F * slope * G, 0.8F * slope * G, -G};
        struct body *block =
            add(rig, shape_box((vec3){0.2F, 0.3F, 0.05F}), (vec3){1, 1, 0.025F}, 1);
        run(rig, 100);
        assert_near(block->velocity.x, slides ? 0.6 * 0.2 * G : 0, 0.005);
        assert_near(block->velocity.y, slides ? 0.8 * 0.2 * G : 0, 0.005);
        rig_free(rig);
    }
}

TEST(every_shape_rests_on_a_box_or_cylinder_and_sleeps) {
    for (size_t i = 0; i < 16; i++) {
        struct rig *rig = rig_make((vec3){2, 2, 2}, 1);
        add(rig, i / 4 % 2 ? shape_cylinder(0.3F, 0.2F) : shape_box((vec3){0.6F, 0.6F, 0.2F}),
            (vec3){1, 1, 0.1F}, 5);
        struct body *body = add(rig, any_shape(i, 0.1F), (vec3){1.05F, 1, 0.35F}, 1);
        const bool lying = i >= 8 || i % 4 == 3;
        body->transform =
            transform_from_euler(body->transform.origin, (vec3){lying ? 90 : 0, 0, 20});
        const vec3 half = body->shape.half_size;
        run(rig, 150);
        assert_near(body->transform.origin.z, 0.2 + (lying ? half.y : half.z), 3e-4);
        assert_near(body->transform.origin.x, 1.05, 0.01);
        assert_true(i % 4 != 1 || rigid_is_asleep(rig->engine, 1));
        rig_free(rig);
    }
}

TEST(a_stack_sleeps_and_wakes_when_pushed_or_undermined) {
    struct rig *rig = rig_make((vec3){2, 2, 3}, 1);
    for (int i = 0; i < 20; i++)
        add(rig, cube(0.1F), (vec3){1 + 0.002F * (float)(i % 3), 1, 0.05F + 0.1F * (float)i}, 1);
    struct body *top = &rig->bodies[19];
    run(rig, 500);
    assert_true(rigid_is_asleep(rig->engine, 19));
    assert_near(vec3_distance(top->transform.origin, (vec3){1.002F, 1, 1.95F}), 0, 2e-3);
    top->impulse.linear.z = 1;
    run(rig, 1);
    assert_near(top->velocity.z, 1 - G * DT, 0.02);
    run(rig, 500);
    assert_true(rigid_is_asleep(rig->engine, 19));
    rig->bodies[0].absent = true;
    run(rig, 10);
    assert_near(top->velocity.z, -G * 0.1, 0.03);
    rig_free(rig);
}

TEST(a_light_box_bears_one_a_thousand_times_heavier) {
    struct rig *rig = rig_make((vec3){2, 2, 2}, 1);
    add(rig, cube(0.1F), (vec3){1, 1, 0.05F}, 1);
    const struct body *heavy = add(rig, cube(0.1F), (vec3){1.01F, 1, 0.25F}, 1000);
    run(rig, 150);
    assert_near(vec3_distance(heavy->transform.origin, (vec3){1.01F, 1, 0.15F}), 0, 2e-3);
    rig_free(rig);
}

TEST(the_hardest_throw_passes_through_nothing) {
    for (size_t i = 0; i < 16; i++) {
        struct rig *rig = rig_make((vec3){4, 2, 2}, 1);
        add(rig, shape_box((vec3){0.01F, 3, 3}), (vec3){2, 1, 1}, 0);
        struct body *body = add(rig, any_shape(i, 0.03F), (vec3){0.5F, 1, 1}, 1);
        body->velocity = vec3_scale((vec3){1, 0.3F, 0.2F}, i / 4 % 2 ? 500 : 40);
        body->spin = (vec3){10, 20, 30};
        body->restitution = i < 8 ? 0 : 0.9F;
        const double first = energy(rig);
        for (int step = 0; step < 20; step++) {
            run(rig, 1);
            assert_between(body->transform.origin.x, 0.01, 1.99);
            assert_between(energy(rig), 0, first * 1.001);
        }
        rig_free(rig);
    }
}

TEST(bodies_that_start_in_each_other_and_a_wall_part_gently) {
    struct rig *rig = rig_make((vec3){2, 2, 2}, 1);
    for (size_t i = 0; i < 12; i++)
        add(rig, any_shape(i, 0.1F), (vec3){1, 1, 0}, 1);
    for (int step = 0; step < 200; step++) {
        run(rig, 1);
        assert_between(energy(rig), -1, 12 * G);
    }
    for (size_t i = 0; i < 12; i++)
        for (size_t j = 0; j < i; j++)
            assert_between(body_distance(&rig->bodies[i], body_center(&rig->bodies[j])), 0.045, 3);
    rig_free(rig);
}

TEST(a_moving_floor_carries_what_sleeps_on_it) {
    struct rig *rig = open_rig();
    struct body *floor = add(rig, shape_box((vec3){4, 4, 0.2F}), (vec3){0, 0, -0.1F}, 0);
    const struct body *box = add(rig, cube(0.2F), (vec3){0, 0, 0.1F}, 1);
    run(rig, 100);
    assert_true(rigid_is_asleep(rig->engine, 1));
    floor->velocity.x = 0.5F;
    run(rig, 100);
    assert_near(floor->transform.origin.x, 0.5, 1e-5);
    assert_near(box->transform.origin.x, 0.5 - 0.25 / G, 2e-3);
    rig_free(rig);
}

TEST(a_grab_lifts_a_body_by_its_corner) {
    struct rig *rig = rig_make((vec3){2, 2, 2}, 1);
    const struct body *box = add(rig, cube(0.2F), (vec3){1, 1, 0.1F}, 50);
    run(rig, 100);
    const struct rigid_grab grab = {0, {0.1F, 0.1F, 0.1F}, {0.5F, 1, 1}, 0.07F, 8};
    rig->forces.grab = &grab;
    run(rig, 500);
    assert_near(vec3_distance(transform_point(&box->transform, grab.point), grab.target), 0, 0.01);
    assert_near(box->transform.origin.z, 1 - sqrt(0.03), 0.01);
    rig_free(rig);
}

TEST(chains_of_rods_and_joints_keep_their_energy) {
    static const enum rigid_link_kind kinds[] = {RIGID_ROD, RIGID_BALL, RIGID_HINGE};
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        struct rig *rig = open_rig();
        add(rig, shape_sphere(0.05F), (vec3){0, k ? 5 : 0, 0}, 0);
        for (int i = 1; i <= 2; i++) {
            const vec3 at = {(float)i - (k ? 0.5F : 0), 0, 0};
            add(rig, k ? shape_box((vec3){1, 0.05F, 0.1F}) : shape_sphere(0.05F), at, 1);
            if (k)
                joint(rig, kinds[k], i - 1, i, (vec3){(float)i - 1, 0, 0});
            else
                tie(rig, RIGID_ROD, i - 1, i);
        }
        rig->bodies[2].velocity.y = kinds[k] == RIGID_BALL ? 1 : 0;
        run(rig, 1);
        assert_near(worst_energy_change(rig, 1500), 0, 0.002 * 2 * G);
        rig_free(rig);
    }
}

TEST(a_light_chain_holds_a_heavy_weight) {
    for (int rope = 0; rope < 2; rope++) {
        struct rig *rig = open_rig();
        for (int i = 0; i <= 10; i++) {
            add(rig, shape_sphere(0.01F), (vec3){0.1F * (float)i, 0, 0}, i == 10 ? 1000 : i > 0);
            if (i > 0)
                tie(rig, rope ? RIGID_ROPE : RIGID_ROD, i - 1, i);
        }
        for (int step = 0; step < 100; step++) {
            run(rig, 1);
            assert_between(vec3_length(rig->bodies[10].transform.origin), 0.95, 1.001);
        }
        assert_near(energy(rig), 0, 0.001 * 1000 * G);
        rig_free(rig);
    }
}

TEST(a_rope_is_slack_until_it_is_taut) {
    struct rig *rig = open_rig();
    add(rig, shape_sphere(0.01F), (vec3){0, 0, 0}, 0);
    const struct body *ball = add(rig, shape_sphere(0.01F), (vec3){0, 0, -0.2F}, 2);
    *tie(rig, RIGID_ROPE, 0, 1) =
        (struct rigid_link){RIGID_ROPE, {0, 1}, .has_length = true, .length = 1};
    run(rig, 30);
    assert_near(ball->velocity.z, -G * 0.3, 1e-4);
    assert_near(rigid_link_force(rig->engine, 0), 0, 0);
    run(rig, 50);
    assert_near(ball->transform.origin.z, -1, 1e-5);
    assert_near(rigid_link_force(rig->engine, 0), 2 * G, 0.02);
    rig_free(rig);
}

TEST(a_spring_rings_and_decays_as_the_damped_oscillator) {
    static const float stiffnesses[] = {100, 1e4F, 1e8F};
    for (size_t i = 0; i < COUNT_OF(stiffnesses); i++) {
        struct rig *rig = open_rig();
        add(rig, shape_sphere(0.01F), (vec3){0, 0, 0.1F}, 0);
        const struct body *ball = add(rig, shape_sphere(0.01F), (vec3){0, 0, 0}, 1);
        struct rigid_link *spring = tie(rig, RIGID_SPRING, 0, 1);
        spring->stiffness = stiffnesses[i];
        spring->damping = 2;
        run(rig, 100);
        const double w = sqrtf(stiffnesses[i] - 1), sag = G / stiffnesses[i];
        if (i < 2)
            assert_near(ball->transform.origin.z, sag * (exp(-1) * (cos(w) + sin(w) / w) - 1),
                        0.01 * sag);
        else
            assert_near(rigid_link_force(rig->engine, 0), G, 0.01 * G);
        rig_free(rig);
    }
}

TEST(a_motor_keeps_its_speed_or_gives_its_torque) {
    for (int limited = 0; limited < 2; limited++) {
        struct rig *rig = open_rig();
        add(rig, shape_sphere(0.01F), (vec3){0, 0, 0}, 0);
        const struct body *wheel = add(rig, cube(1), (vec3){0, 0, 0}, 6);
        struct rigid_link *hinge = joint(rig, RIGID_HINGE, 0, 1, (vec3){0, 0, 0});
        hinge->motor = true;
        hinge->speed = 5;
        hinge->torque = limited ? 2 : 0;
        run(rig, 100);
        assert_near(wheel->spin.y, limited ? 2 : 5, 1e-3);
        assert_near(rigid_link_force(rig->engine, 0), 6 * G, 0.05);
        rig_free(rig);
    }
}

TEST(a_cart_rolls_smoothly_on_wheels_much_lighter_than_itself) {
    struct rig *rig = rig_make((vec3){30, 6, 6}, 1);
    const struct body *cart = add(rig, shape_box((vec3){2.4F, 1.6F, 1}), (vec3){3, 3, 1.2F}, 3000);
    for (int i = 0; i < 4; i++) {
        const vec3 axle = {i % 2 ? 4.6F : 2.4F, i / 2 ? 4 : 2, 0.4F};
        add(rig, shape_sphere(0.4F), axle, 100);
        struct rigid_link *hinge = joint(rig, RIGID_HINGE, 0, 1 + i, axle);
        hinge->motor = true;
        hinge->speed = 10;
        hinge->torque = 400;
    }
    run(rig, 50);
    for (int i = 0; i < 100; i++) {
        run(rig, 1);
        assert_near(cart->velocity.z, 0, 1e-3);
    }
    assert_near(cart->velocity.x, 1.5 * 4 * 400 / 0.4 / (3000 + 4 * 140), 0.01);
    rig_free(rig);
}

/* Three bars of one section meet at a load: the middle takes 1 / (1 + 2 cos^3) of it. */
TEST(redundant_rods_share_a_load_as_elastic_bars_do) {
    struct rig *rig = open_rig();
    add(rig, shape_sphere(0.01F), (vec3){7, 3, 5}, 10);
    for (int i = 1; i <= 3; i++) {
        add(rig, shape_sphere(0.01F), (vec3){5 + (float)i, 3, 6}, 0);
        tie(rig, RIGID_ROD, 0, i);
    }
    run(rig, 100);
    assert_near(rigid_link_force(rig->engine, 1), 10 * G / (1 + sqrt(0.5)), 0.1);
    rig_free(rig);
}

TEST(a_net_too_large_to_factor_still_hangs) {
    enum { SIDE = 10 };
    struct rig *rig = open_rig();
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        const int x = i % SIDE, y = i / SIDE % SIDE, z = i / SIDE / SIDE;
        add(rig, shape_sphere(0.01F), vec3_scale((vec3){(float)x, (float)y, (float)-z}, 0.1F),
            z > 0);
        for (int stride = 1; z > 0 && stride <= SIDE * SIDE; stride *= SIDE)
            if (i / stride % SIDE > 0)
                tie(rig, RIGID_ROD, i - stride, i);
    }
    run(rig, 40);
    assert_near(rig->bodies[SIDE * SIDE * SIDE - 1].transform.origin.z, -0.9, 0.002);
    assert_near(rigid_link_force(rig->engine, 0), 9 * G, 0.2 * G);
    rig_free(rig);
}

static struct rig *jumble(int threads) {
    struct rig *rig = rig_make((vec3){1.7F, 1.7F, 2}, threads);
    struct random random = {1};
    for (int i = 0; i < 300; i++) {
        const int x = i % 10, y = i / 10 % 10, z = i / 100;
        struct body *body =
            add(rig, any_shape(random_below(&random, 4), 0.06F),
                vec3_scale((vec3){(float)x + 0.7F, (float)y + 0.7F, (float)z + 0.5F}, 0.16F), 1);
        body->transform =
            transform_from_euler(body->transform.origin, random_in_cube(&random, 180));
        body->restitution = i % 5 ? 0 : 0.5F;
        if (i % 4 == 1)
            tie(rig, i % 8 == 1 ? RIGID_ROPE : RIGID_ROD, i - 1, i);
    }
    return rig;
}

struct copier {
    struct state_visitor visitor;
    void *sources[32];
    size_t count;
    bool writing;
};

static void copy_field(struct state_visitor *visitor, struct state_field field) {
    struct copier *copier = (struct copier *)visitor;
    require(copier->count < COUNT_OF(copier->sources));
    if (copier->writing)
        memcpy(field.data, copier->sources[copier->count],
               field.count * state_type_size(field.type));
    copier->sources[copier->count++] = field.data;
}

TEST(a_jumble_resumes_exactly_on_other_threads_and_gains_no_energy) {
    struct rig *first = jumble(1), *second = jumble(3);
    const double start = energy(first);
    run(first, 30);
    run(second, 1);
    struct copier copier = {{copy_field}};
    rigid_visit(first->engine, &copier.visitor);
    copier.count = 0;
    copier.writing = true;
    rigid_visit(second->engine, &copier.visitor);
    memcpy(second->bodies, first->bodies, sizeof first->bodies);
    run(first, 10);
    run(second, 10);
    for (size_t i = 0; i < first->definition.bodies.count; i++)
        assert_memory_equal(&first->bodies[i].transform, &second->bodies[i].transform,
                            sizeof(struct transform));
    assert_between(energy(first), 0, start);
    rig_free(first);
    rig_free(second);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(free_fall_is_exact_for_steps_of_any_length),
        cmocka_unit_test(a_bounce_keeps_the_square_of_the_restitution),
        cmocka_unit_test(elastic_balls_pass_on_a_blow_and_part_at_right_angles),
        cmocka_unit_test(a_block_sticks_or_slides_by_coulombs_law),
        cmocka_unit_test(every_shape_rests_on_a_box_or_cylinder_and_sleeps),
        cmocka_unit_test(a_stack_sleeps_and_wakes_when_pushed_or_undermined),
        cmocka_unit_test(a_light_box_bears_one_a_thousand_times_heavier),
        cmocka_unit_test(the_hardest_throw_passes_through_nothing),
        cmocka_unit_test(bodies_that_start_in_each_other_and_a_wall_part_gently),
        cmocka_unit_test(a_moving_floor_carries_what_sleeps_on_it),
        cmocka_unit_test(a_grab_lifts_a_body_by_its_corner),
        cmocka_unit_test(chains_of_rods_and_joints_keep_their_energy),
        cmocka_unit_test(a_light_chain_holds_a_heavy_weight),
        cmocka_unit_test(a_rope_is_slack_until_it_is_taut),
        cmocka_unit_test(a_spring_rings_and_decays_as_the_damped_oscillator),
        cmocka_unit_test(a_motor_keeps_its_speed_or_gives_its_torque),
        cmocka_unit_test(a_cart_rolls_smoothly_on_wheels_much_lighter_than_itself),
        cmocka_unit_test(redundant_rods_share_a_load_as_elastic_bars_do),
        cmocka_unit_test(a_net_too_large_to_factor_still_hangs),
        cmocka_unit_test(a_jumble_resumes_exactly_on_other_threads_and_gains_no_energy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
