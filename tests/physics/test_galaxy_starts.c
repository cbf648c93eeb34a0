/* galaxy --load with no options, on seeded starts of every kind: what it chooses holds for the run.
 */
#include "kinetty/base/random.h"
#include "scenes/galaxy/galaxy.h"
#include "support/bodies_file.h"
#include "support/check.h"
#include "support/files.h"
#include "support/trial.h"

enum start {
    COLD,
    HOT,
    CLUMPED,
    OFFSET,
    TRACERS_FIRST,
    TRACERS_OF_A_PAIR,
    TRACERS_OF_A_SUN,
    START_COUNT
};

static dvec in_ball(struct random *random) {
    return dvec_scale(dvec_from_vec3(random_direction(random)), cbrt(random_unit(random)));
}

/* All within a radius of about 1, with a mass of about 1, for G = 1. */
static struct point_mass body_of(enum start start, size_t i, size_t count, struct random *random) {
    const double mass = 1 / (double)count;
    const dvec position = in_ball(random), velocity = in_ball(random);
    switch (start) {
    case HOT:
        return (struct point_mass){position, dvec_scale(velocity, 4), mass};
    case CLUMPED:
        return (struct point_mass){
            dvec_add_scaled(dvec_polar(0.8, (double)(i % 3) * 2), position, i % 3 ? 0.3 : 0.1),
            dvec_scale(velocity, 0.2), mass * random_between(random, 0.2, 1.8)};
    case TRACERS_FIRST:
        return (struct point_mass){position, dvec_scale(velocity, 0.1),
                                   i < count / 2 ? 0 : 2 * mass};
    case TRACERS_OF_A_PAIR:
        return i < 2 ? (struct point_mass){{i ? 0.5 : -0.5, 0, 0}, {0, i ? 0.1 : -0.1, 0}, 0.5}
                     : (struct point_mass){position, velocity, 0};
    case TRACERS_OF_A_SUN:
        return i == 0 ? (struct point_mass){.mass = 1}
                      : (struct point_mass){position, {0}, i == 1 ? 1e-3 : 0};
    default:
        return (struct point_mass){position, dvec_scale(velocity, 1e-3), mass};
    }
}

/* In time units of sqrt(R^3 / G M), free fall takes 1.1. */
static double worst_error(enum start start, uint64_t seed, size_t count) {
    struct arena arena = {0};
    struct random random = random_stream(seed, start, 0);
    const struct point_masses bodies = point_masses_create(&arena, count);
    for (size_t i = 0; i < count; i++)
        point_masses_set(&bodies, i, body_of(start, i, count, &random));
    const double length = pow(10, random_between(&random, -2, 3));
    const double mass = pow(10, random_between(&random, -2, 4)), speed = sqrt(mass / length);
    point_masses_scale(&bodies, length, speed, mass);
    if (start == OFFSET) {
        bodies.position.x[random_below(&random, (uint32_t)count)] = 1e7 * length;
        point_masses_shift(&bodies, (dvec){-1e5 * length, 3e4 * length, 0}, (dvec){0});
    }
    struct run *run = trial_start((struct trial){"galaxy", .load = bodies_file(&bodies)});
    assert_near(scene_param(&run->context, G), 1, 0);
    double worst = 0;
    while (run->context.time < 2.3 * length / speed) {
        require(run->context.step < 5000);
        trial_steps(run, 1 + run->context.step / 100);
        worst = fmax(worst, fabs(trial_metric(run, "energy_error")));
    }
    trial_end(run);
    arena_free(&arena);
    return worst;
}

TEST(every_start_keeps_its_energy_for_two_free_fall_times) {
    static const char *const names[START_COUNT] = {"cold",
                                                   "hot",
                                                   "clumped",
                                                   "offset, with an outlier",
                                                   "half tracers",
                                                   "a pair among tracers",
                                                   "a sun among tracers"};
    for (enum start start = COLD; start < START_COUNT; start++) {
        double worst = validating() ? worst_error(start, 0, 5000) : 0;
        for (uint64_t seed = 1; seed <= (sanitized() ? 1U : 3U); seed++)
            worst = fmax(worst, worst_error(start, seed, 150 * seed));
        check_published(
            (struct published){
                formatted("Loaded with no options, %s: worst energy error", names[start]),
                "conservation", 0, 0.01},
            worst);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_start_keeps_its_energy_for_two_free_fall_times)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
