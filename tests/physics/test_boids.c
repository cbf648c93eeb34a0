/* The boids scene: the reference run, Couzin's phases, and what each preset promises. */
#include "kinetty/formats/source.h"
#include "scenes/boids/boids.h"
#include "support/check.h"
#include "support/trial.h"

static const char ORIGINAL[] = "the teaching program";

static struct run *start(const char *name, const char *settings) {
    return trial_start((struct trial){.name = name, .settings = settings});
}

static struct boid boid_at(const struct run *run, size_t slot) {
    return flock_get(&((const struct boids *)run->state)->flock.state, slot);
}

static size_t count_of(const struct run *run) {
    return ((const struct boids *)run->state)->flock.count;
}

TEST(classic_repeats_the_reference_run) {
    static const struct published metrics[] = {
        {"speed", ORIGINAL, 2.54156, 1e-4},     {"speed_variance", ORIGINAL, 0.80862, 1e-4},
        {"neighbors", ORIGINAL, 202.38, 0.02},  {"spread", ORIGINAL, 8.16746, 1e-4},
        {"alignment", ORIGINAL, 0.32589, 1e-4},
    };
    struct error error;
    struct dataset end;
    struct run *run = trial_start(
        (struct trial){.name = "boids:classic", .load = "tests/data/boids-classic-start.csv"});
    trial_steps(run, 120);
    require_done(source_load("tests/data/boids-classic-step120.csv", NULL, NULL, &end, &error),
                 &error);
    require(end.count == count_of(run));
    double worst = 0;
    for (size_t slot = 0; slot < end.count; slot++) {
        const struct boid boid = boid_at(run, slot);
        const vec3 expected = {(float)dataset_value(&end, COLUMN_X, boid.id),
                               (float)dataset_value(&end, COLUMN_Y, boid.id),
                               (float)dataset_value(&end, COLUMN_Z, boid.id)};
        worst = fmax(worst, vec3_distance(boid.position, expected));
    }
    check_published((struct published){"Classic boids, step 120: largest error of position",
                                       ORIGINAL, 0, 0.001},
                    worst);
    for (size_t i = 0; i < COUNT_OF(metrics); i++) {
        char what[PARAM_TEXT_SIZE];
        struct published published = metrics[i];
        snprintf(what, sizeof what, "Classic boids, step 120: %s", metrics[i].what);
        published.what = what;
        check_published(published, trial_metric(run, metrics[i].what));
    }
    require_done(run_measure(run, &error), &error);
    assert_int_equal(run->readings.health[METRIC_NEIGHBORS], HEALTH_BAD);
    assert_int_equal(run->readings.health[METRIC_ALIGNMENT], HEALTH_GOOD);
    assert_int_equal(run->readings.health[METRIC_MILLING], HEALTH_UNJUDGED);
    assert_near(run->readings.value[METRIC_CHECKS_PASSED], 4, 0);
    dataset_free(&end);
    trial_end(run);
}

TEST(the_mill_forms_from_disorder_with_any_seed) {
    struct error error;
    struct pool *pool = pool_create(1, &error);
    require_done(pool, &error);
    double least = 1;
    for (uint64_t seed = 1; seed <= (sanitized() ? 1U : 6U); seed++) {
        const struct run_request request = run_request_for(&boids_scene, MILL, seed);
        struct run *run = run_create(&request, pool, NULL, &error);
        require_done(run, &error);
        assert_between(trial_metric(run, "milling"), 0, 0.25);
        trial_until(run, 90);
        least = fmin(least, trial_metric(run, "milling"));
        assert_near(trial_metric(run, "checks_passed"), 5, 0);
        run_destroy(run);
    }
    assert_between(least, 0.6, 1);
    pool_destroy(pool);
}

TEST(the_zone_of_orientation_sets_the_phase) {
    struct run *swarm = start("boids:mill", "orientation_zone=0");
    struct run *parallel = start("boids:mill", "orientation_zone=12");
    trial_until(swarm, 30);
    trial_until(parallel, 30);
    assert_between(trial_metric(swarm, "milling"), 0, 0.35);
    assert_between(trial_metric(swarm, "alignment"), 0, 0.35);
    assert_between(trial_metric(parallel, "alignment"), 0.7, 1);
    trial_end(swarm);
    trial_end(parallel);
}

/* The share of the boids that are nearer than this to a point. */
static double share_within(const struct run *run, vec3 point, float distance) {
    double share = 0;
    for (size_t slot = 0; slot < count_of(run); slot++)
        share += vec3_distance(boid_at(run, slot).position, point) < distance;
    return share / (double)count_of(run);
}

TEST(the_murmuration_stays_in_view_and_keeps_changing) {
    if (sanitized())
        skip();
    struct run *run = start("boids:murmuration", NULL);
    const struct boids *boids = run->state;
    double narrowest = INFINITY, widest = 0;
    assert_true(count_of(run) >= 5000);
    for (int second = 2; second <= (validating() ? 300 : 30); second += 2) {
        trial_until(run, second);
        assert_between(share_within(run, boids->center, 0.9F * boids_size(boids)), 0.85, 1);
        assert_between(trial_metric(run, "checks_passed"), 4, 5);
        narrowest = fmin(narrowest, trial_metric(run, "spread"));
        widest = fmax(widest, trial_metric(run, "spread"));
    }
    assert_between(widest / narrowest, 1.2, 4);
    trial_end(run);
}

TEST(the_hawk_reaches_the_flock_and_opens_a_hole_in_it) {
    struct run *run = start("boids:murmuration", "boids=1500");
    const struct boids *boids = run->state;
    double close = 0, about = 0;
    for (int step = 0; step < 400; step++) {
        trial_steps(run, 1);
        const vec3 hawk = flock_get(&boids->hawk.state, 0).position;
        close += share_within(run, hawk, 0.05F * boids_size(boids));
        about += share_within(run, hawk, 0.2F * boids_size(boids));
    }
    assert_true(about > 1);
    assert_between(close / about, 0, 0.5 / 64); /* an even flock would give 1 / 64 */
    trial_end(run);
}

TEST(the_flock_passes_each_obstacle_on_both_sides_and_never_through) {
    struct run *run = start("boids:obstacles", NULL);
    const struct boids *boids = run->state;
    int passing[OBSTACLE_COUNT][2] = {{0}};
    for (int sample = 0; sample < 100; sample++) {
        trial_steps(run, 8);
        for (size_t i = 0; sample >= 50 && i < OBSTACLE_COUNT * count_of(run); i++) {
            const struct body *obstacle = &boids->obstacles[i % OBSTACLE_COUNT];
            const vec3 position = boid_at(run, i / OBSTACLE_COUNT).position;
            const vec3 center = {obstacle->transform.origin.x, obstacle->transform.origin.y, 0};
            require(body_distance(obstacle, position) > -1e-4F);
            passing[i % OBSTACLE_COUNT][vec3_dot(vec3_sub(position, center), center) > 0] +=
                body_distance(obstacle, position) < 5;
        }
    }
    for (int i = 0; i < OBSTACLE_COUNT; i++)
        assert_between((double)passing[i][0] / (passing[i][0] + passing[i][1]), 0.15, 0.85);
    assert_near(trial_metric(run, "checks_passed"), 5, 0);
    trial_end(run);
}

static double share_after(const char *name, const char *tool, vec3 point, float distance) {
    struct run *run = start(name, "boids=300 size=20");
    trial_tool(run, tool ? tool : "scare", TOOL_PRESS, point, (vec3){0, 0, 0});
    if (!tool)
        trial_tool(run, "scare", TOOL_RELEASE, point, (vec3){0, 0, 0});
    double share = 0;
    for (int sample = 0; sample < 10; sample++) {
        trial_until(run, 3 + 0.5 * sample);
        share += share_within(run, point, distance) / 10;
    }
    trial_end(run);
    return share;
}

TEST(tools_attract_and_scare_until_released) {
    for (size_t preset = 0; preset < PRESET_COUNT; preset++) {
        char name[PARAM_TEXT_SIZE];
        snprintf(name, sizeof name, "boids:%s", boids_scene.presets[preset].name);
        const vec3 aside = {0, 0, 12}, within = {preset == OBSTACLES ? 10.0F : 4.0F,
                                                 preset == OBSTACLES ? 9.0F : 0.0F, 0};
        assert_between(share_after(name, "attract", aside, 9),
                       share_after(name, NULL, aside, 9) + 0.1, 1.001);
        const double undisturbed = share_after(name, NULL, within, 3);
        assert_true(undisturbed > 0);
        assert_between(share_after(name, "scare", within, 3), 0, 0.6 * undisturbed);
    }
}

static void assert_nobody_is_lost(const struct run *run) {
    uint64_t present = 0;
    require(count_of(run) < 64);
    for (size_t slot = 0; slot < count_of(run); slot++) {
        const struct boid boid = boid_at(run, slot);
        require(boid.id < count_of(run) && isfinite(vec3_length(boid.position)));
        present |= (uint64_t)1 << boid.id;
    }
    assert_int_equal(present, ((uint64_t)1 << count_of(run)) - 1);
}

/* Among them are a radius of zero, and one that puts the whole world into one cell. */
TEST(every_parameter_runs_at_both_ends_of_its_range) {
    for (size_t i = 0; i < PRESET_COUNT * boids_scene.params.count * 2; i++) {
        const struct param *param = &boids_scene.params.rows[i / 2 / PRESET_COUNT];
        if (param == &boids_scene.params.rows[BOIDS] && i % 2)
            continue;
        const double high = param->choices ? (double)param_choice_count(param) - 1 : param->high;
        char name[PARAM_TEXT_SIZE], value[PARAM_TEXT_SIZE], settings[2 * PARAM_TEXT_SIZE];
        param_format(param, i % 2 ? high : param->low, value);
        snprintf(name, sizeof name, "boids:%s", boids_scene.presets[i / 2 % PRESET_COUNT].name);
        snprintf(settings, sizeof settings, "boids=60 %s=%s", param->name, value);
        struct run *run = start(name, settings);
        trial_steps(run, 40);
        assert_between(trial_metric(run, "alignment"), 0, 1.00001);
        assert_nobody_is_lost(run);
        trial_end(run);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(classic_repeats_the_reference_run),
        cmocka_unit_test(the_mill_forms_from_disorder_with_any_seed),
        cmocka_unit_test(the_zone_of_orientation_sets_the_phase),
        cmocka_unit_test(the_murmuration_stays_in_view_and_keeps_changing),
        cmocka_unit_test(the_hawk_reaches_the_flock_and_opens_a_hole_in_it),
        cmocka_unit_test(the_flock_passes_each_obstacle_on_both_sides_and_never_through),
        cmocka_unit_test(tools_attract_and_scare_until_released),
        cmocka_unit_test(every_parameter_runs_at_both_ends_of_its_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
