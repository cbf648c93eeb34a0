/* The flock's kernels against plain loops and closed forms, with each set of instructions. */
#include "kinetty/base/random.h"
#include "kinetty/base/simd_choice.h"
#include "support/check.h"
#include "support/textbook_flock.h"

enum { COUNT = 301 };

static struct arena arena;
static struct pool *pool;
static struct flock flock;

static const struct flock_world EMPTY_WORLD = {.size = 1};

static struct flock_rule rule_of(enum flock_model model) {
    return (struct flock_rule){model,
                               .dt = 0.1F,
                               .radius = 0.5F,
                               .speed = 0.9F,
                               .separation = 1.3F,
                               .alignment = 0.7F,
                               .cohesion = 1.1F,
                               .force = 0.8F,
                               .zones = {0.12F, 0.3F, radians(270), 9}};
}

static void new_flock(size_t count, uint64_t seed) {
    arena_free(&arena);
    flock_init(&flock, &arena, count);
    require(!arena.failed);
    scatter_boids(&flock, seed, 1);
}

static void new_loner(vec3 position, vec3 velocity) {
    new_flock(1, 0);
    flock_put(&flock.state, 0, (struct boid){position, velocity});
}

TEST(sums_match_a_double_loop) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        struct flock_rule rule = rule_of(seed % 2 ? FLOCK_COUZIN : FLOCK_REYNOLDS);
        rule.radius = 0.1F * (float)seed;
        new_flock(1 + 37 * seed, seed);
        assert_between(flock_kernel_error(&flock, pool, &rule, 1), 0, 1e-4);
    }
}

TEST(a_crowd_in_one_cell_takes_several_batches) {
    struct flock_rule rule = rule_of(FLOCK_REYNOLDS);
    rule.radius = 100;
    new_flock(1500, 1);
    assert_between(flock_kernel_error(&flock, pool, &rule, 61), 0, 1e-4);
    assert_near(flock_mean_neighbors(&flock, pool, &rule), 1499, 0);
}

static vec3 limited(vec3 vector, float limit) {
    return vec3_length(vector) > limit ? vec3_scale(vec3_normalize(vector), limit) : vector;
}

static vec3 plain_reynolds(vec3 velocity, struct percept seen, const struct flock_rule *rule) {
    const vec3 directions[] = {seen.away, seen.along, seen.toward};
    const float weights[] = {rule->separation, rule->alignment, rule->cohesion};
    vec3 result = velocity;
    for (int i = 0; i < 3 && seen.count > 0; i++) {
        const vec3 wanted = vec3_scale(vec3_normalize(directions[i]), rule->speed);
        result = vec3_add_scaled(result, limited(vec3_sub(wanted, velocity), rule->force),
                                 weights[i] * rule->dt);
    }
    return limited(result, rule->speed);
}

static vec3 plain_couzin(vec3 velocity, struct percept seen, const struct flock_rule *rule) {
    const vec3 heading = vec3_normalize(velocity);
    vec3 wanted = vec3_scale(vec3_normalize(seen.toward), rule->cohesion);
    if (vec3_length(seen.along) > 0)
        wanted = vec3_add_scaled(wanted, vec3_normalize(vec3_add(seen.along, velocity)),
                                 rule->alignment);
    wanted = vec3_normalize(vec3_length(seen.away) > 0 ? seen.away
                            : seen.count > 0           ? wanted
                                                       : heading);
    const float angle = acosf(vec3_dot(heading, wanted)), most = rule->zones.turn_rate * rule->dt;
    if (angle > most) /* along the great circle */
        wanted = vec3_add_scaled(vec3_scale(heading, sinf(angle - most)), wanted, sinf(most));
    return vec3_scale(vec3_normalize(wanted), rule->speed);
}

static vec3 plain_starling(vec3 velocity, struct percept seen, const struct flock_rule *rule) {
    const float rate = rule->speed / rule->radius;
    vec3 force = {seen.away.x, seen.away.y, seen.away.z / 4};
    force = vec3_scale(force, 0.024F * rule->separation * rule->speed * rule->speed);
    if (seen.count > 0) {
        const vec3 slip = vec3_sub(vec3_scale(seen.along, 1 / seen.count), velocity);
        force = vec3_add_scaled(force, slip, 1.8F * rule->alignment * rate);
        force =
            vec3_add_scaled(force, seen.toward, 0.8F * rule->cohesion * rate * rate / seen.count);
    }
    velocity = vec3_add_scaled(velocity, limited(force, rule->force), rule->dt);
    const float speed = lerp(vec3_length(velocity), rule->speed, rate * rule->dt / 2);
    return vec3_scale(vec3_normalize(velocity),
                      clamp_float(speed, 0.6F * rule->speed, 1.4F * rule->speed));
}

static void check_step(enum flock_model model,
                       vec3 (*plain)(vec3, struct percept, const struct flock_rule *)) {
    const struct flock_rule rule = rule_of(model);
    struct boid expected[COUNT];
    new_flock(COUNT, 3);
    for (size_t id = 0; id < COUNT; id++) {
        struct boid *boid = &expected[id];
        *boid = flock_get(&flock.state, id);
        boid->velocity = plain(boid->velocity, textbook_percept(&flock, *boid, &rule), &rule);
        boid->position = vec3_add_scaled(boid->position, boid->velocity, rule.dt);
    }
    flock_step(&flock, pool, &rule, &EMPTY_WORLD);
    for (size_t slot = 0; slot < COUNT; slot++) {
        const struct boid found = flock_get(&flock.state, slot);
        assert_between(vec3_distance(found.velocity, expected[found.id].velocity), 0, 1e-4);
        assert_between(vec3_distance(found.position, expected[found.id].position), 0, 1e-5);
    }
}

TEST(each_model_steps_as_its_plain_loop_does) {
    check_step(FLOCK_REYNOLDS, plain_reynolds);
    check_step(FLOCK_COUZIN, plain_couzin);
    check_step(FLOCK_STARLING, plain_starling);
}

/* From rest, one step of Reynolds's model in these units turns the steering into the velocity. */
static vec3 steering_at(struct flock_world world, vec3 position) {
    const struct flock_rule rule = {FLOCK_REYNOLDS, .dt = 0.01F, .speed = 10, .force = 1};
    world.size = 1;
    new_loner(position, (vec3){0, 0, 0});
    flock_step(&flock, pool, &rule, &world);
    return flock_get(&flock.state, 0).velocity;
}

TEST(urges_follow_their_formulas) {
    const struct flock_world windy = {.gusts = {{{3, 0, 9}, {0, 1, 0}, 0.5F}}, .gust_count = 1};
    const struct flock_world homely = {.home = {0.5F, 0.5F, 0.5F}, .homing = 2};
    const struct flock_world scary = {.attractors = {{{0, 0, 0}, {0, 1, 0}, 0.8F, -3}},
                                      .attractor_count = 1};
    struct random random = {1};
    for (int i = 0; i < 100; i++) {
        const vec3 at = random_in_cube(&random, 1), across = {at.x, 0, at.z};
        assert_near(steering_at(windy, at).y, sinf(3 * at.x + 9 * at.z + 0.5F), 0.002);
        const vec3 home = vec3_scale(vec3_normalize(at), -2 * saturate(2 * vec3_length(at) - 1));
        assert_between(vec3_distance(steering_at(homely, at), home), 0, 1e-5);
        const float fear = 3 * saturate(1 - vec3_dot(across, across) / 0.64F);
        assert_between(
            vec3_distance(steering_at(scary, at), vec3_scale(vec3_normalize(across), fear)), 0,
            1e-5);
    }
}

TEST(a_boid_on_its_course_circles_and_banks_left) {
    const struct flock_world world = {.size = 1, .course_radius = 0.7F, .course_pull = 5};
    const struct flock_rule rule = {FLOCK_STARLING, .dt = 0.005F, .speed = 1, .force = 10};
    new_loner((vec3){0.3F, 0, 0.2F}, (vec3){0, -1, 0});
    for (int step = 0; step < 2000; step++)
        flock_step(&flock, pool, &rule, &world);
    const struct boid boid = flock_get(&flock.state, 0);
    assert_near(vec3_length(boid.position), 0.7, 0.005);
    assert_near(vec3_cross(boid.position, boid.velocity).z, 0.7, 0.005);
    assert_true(boid.lean > 0.1F);
}

TEST(the_world_wraps_and_obstacles_are_solid) {
    struct body ball = body_make(shape_sphere(0.5F), transform_at((vec3){0, 0, 0}), 1, true);
    const struct flock_world world = {.size = 2, .wraps = true, .obstacles = {&ball, 1}};
    const struct flock_rule rule = {FLOCK_REYNOLDS, .dt = 0.1F, .speed = 1, .force = 1};
    new_loner((vec3){1.95F, -10.5F, 0}, (vec3){1, 0, 0});
    flock_step(&flock, pool, &rule, &world);
    assert_between(vec3_distance(flock_get(&flock.state, 0).position, (vec3){-1.95F, 1.5F, 0}), 0,
                   1e-5);
    new_flock(COUNT, 4);
    flock_put(&flock.state, 0, (struct boid){ball.transform.origin});
    flock_step(&flock, pool, &rule, &world);
    for (size_t slot = 0; slot < COUNT; slot++)
        assert_between(vec3_length(flock_get(&flock.state, slot).position), 0.49999, 2);
}

TEST(no_boid_passes_a_thin_wall_or_leaves_the_room) {
    struct body wall =
        body_make(shape_box((vec3){0.001F, 9, 9}), transform_at((vec3){0, 0, 0}), 1, true);
    const struct bounds room = {{-3, -3, -3}, {3, 3, 3}};
    const struct flock_world world = {.size = 3, .obstacles = {&wall, 1}, .room = &room};
    for (enum flock_model model = FLOCK_REYNOLDS; model <= FLOCK_STARLING; model++) {
        const struct flock_rule rule = {model,      .dt = 0.1F,    .radius = 0.5F,
                                        .speed = 5, .force = 0.1F, .noise = 1};
        bool on_the_right[COUNT];
        new_flock(COUNT, 6);
        for (int step = 0; step < 40; step++) {
            flock_step(&flock, pool, &rule, &world);
            for (size_t slot = 0; slot < COUNT; slot++) {
                const struct boid boid = flock_get(&flock.state, slot);
                require(step == 0 || on_the_right[boid.id] == (boid.position.x > 0));
                require(fabsf(boid.position.y) <= 3.0001F && fabsf(boid.position.z) <= 3.0001F);
                on_the_right[boid.id] = boid.position.x > 0;
            }
        }
    }
}

TEST(noise_has_its_stated_size) {
    const struct flock_rule rule = {FLOCK_COUZIN, .dt = 0.01F, .speed = 1, .force = 1,
                                    .noise = 0.5F};
    new_flock(4000, 5);
    for (size_t slot = 0; slot < flock.count; slot++)
        flock_put(&flock.state, slot, (struct boid){{(float)slot}, {1, 0, 0}, 0, (uint32_t)slot});
    flock_step(&flock, pool, &rule, &EMPTY_WORLD);
    double mean = 0, variance = 0;
    for (size_t slot = 0; slot < flock.count; slot++) {
        mean += flock.state.vy[slot] / 4000;
        variance += flock.state.vz[slot] * flock.state.vz[slot] / 4000;
    }
    assert_near(mean, 0, 0.003);
    assert_near(sqrt(variance), 0.5 * sqrt(0.01), 0.002);
}

TEST(a_ring_mills_and_does_not_align) {
    new_flock(100, 0);
    for (uint32_t i = 0; i < 100; i++) {
        const float angle = 2 * PI_F * (float)i / 100, speed = i % 2 ? 1.0F : 3.0F;
        flock_put(&flock.state, i,
                  (struct boid){{7 + 5 * cosf(angle), 0, 5 * sinf(angle)},
                                {-speed * sinf(angle), 0, speed * cosf(angle)},
                                0,
                                i});
    }
    const struct flock_statistics found = flock_measure(&flock, pool);
    assert_near(found.centroid.x, 7, 1e-5);
    assert_near(found.spread, 5, 1e-5);
    assert_near(found.speed, 2, 1e-5);
    assert_near(found.speed_variance, 1, 1e-5);
    assert_near(found.alignment, 0, 1e-5);
    assert_near(found.milling, 1, 1e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sums_match_a_double_loop),
        cmocka_unit_test(a_crowd_in_one_cell_takes_several_batches),
        cmocka_unit_test(each_model_steps_as_its_plain_loop_does),
        cmocka_unit_test(urges_follow_their_formulas),
        cmocka_unit_test(a_boid_on_its_course_circles_and_banks_left),
        cmocka_unit_test(the_world_wraps_and_obstacles_are_solid),
        cmocka_unit_test(no_boid_passes_a_thin_wall_or_leaves_the_room),
        cmocka_unit_test(noise_has_its_stated_size),
        cmocka_unit_test(a_ring_mills_and_does_not_align),
    };
    struct error error;
    pool = pool_create(1, &error);
    int failures = !pool;
    for (enum simd_set set = SIMD_BASE; pool && set <= SIMD_AVX2; set++)
        if (simd_choose(set, &error))
            failures += cmocka_run_group_tests_name(simd_set_names[set], tests, NULL, NULL);
    pool_destroy(pool);
    arena_free(&arena);
    return failures;
}
