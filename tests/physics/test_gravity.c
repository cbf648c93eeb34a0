/* The gravity solvers against a plain loop and closed forms, on every set of kernels. */
#include "support/check.h"

#include "kinetty/base/random.h"
#include "kinetty/base/simd_choice.h"
#include "support/gravity_sample.h"

#include <string.h>

enum { SOME = 300 }; /* bodies whose forces are compared */

struct method {
    enum gravity_solver solver;
    enum gravity_precision precision;
    double theta;
    double force_error, energy_error; /* allowed: for 99% of the bodies, and in all */
};

static const struct method METHODS[] = {
    {GRAVITY_DIRECT, GRAVITY_DOUBLE, 0, 1e-13, 1e-13},
    {GRAVITY_DIRECT, GRAVITY_SINGLE, 0, 1e-4, 1e-6},
    {GRAVITY_TREE, GRAVITY_SINGLE, 0, 1e-4, 1e-6},
    /* For small, lumpy systems, where few cells act and their errors do not cancel. */
    {GRAVITY_TREE, GRAVITY_SINGLE, GRAVITY_DEFAULT_THETA, 0.03, 2e-4},
};
static const struct method *const TREE = &METHODS[3];

static struct pool *pool;

static struct sample *sample_for(const struct method *method, size_t count, struct pool *workers) {
    struct sample *sample = sample_plummer(count, count, method->solver, workers);
    sample->settings.precision = method->precision;
    sample->settings.theta = method->theta;
    return sample;
}

static void check_and_free(struct sample *sample, const struct method *method) {
    sample_accelerate_with_energy(sample);
    assert_between(sample_force_error(sample, 0.99, SOME), 0, method->force_error);
    const double exact = sample_exact_energy(sample);
    assert_near(sample->energy, exact, fabs(exact) * method->energy_error);
    for (size_t i = 0; i < sample->count; i++)
        for (int axis = 0; axis < 3; axis++)
            require(isfinite(sample->acceleration[axis][i]));
    sample_free(sample);
}

/* Reshapes a Plummer sphere, and checks every method on it. */
static void check_shape(void (*reshape)(struct sample *), size_t count) {
    for (size_t i = 0; i < COUNT_OF(METHODS); i++) {
        struct sample *sample = sample_for(&METHODS[i], count, pool);
        reshape(sample);
        check_and_free(sample, &METHODS[i]);
    }
}

static void move_to(struct sample *sample, size_t body, double x, double y, double z) {
    sample->place[0][body] = x;
    sample->place[1][body] = y;
    sample->place[2][body] = z;
}

static void vary_masses_and_softening(struct sample *sample) {
    struct random random = {sample->count};
    for (size_t i = 0; i < sample->count; i++)
        sample->mass[i] = random_between(&random, 0.1, 3);
    sample->settings.softening = sample->count % 3 ? 0 : 0.05;
    sample->settings.g = 2.5;
}

TEST(every_size_matches_a_plain_loop) {
    static const size_t edges[] = {511, 512, 513, 2049};
    for (size_t count = 0; count <= 70; count++)
        for (size_t i = 0; i < COUNT_OF(METHODS); i++) {
            struct sample *sample = sample_for(&METHODS[i], count, pool);
            vary_masses_and_softening(sample);
            check_and_free(sample, &METHODS[i]);
        }
    for (size_t i = 0; i < COUNT_OF(edges); i++)
        check_shape(vary_masses_and_softening, edges[i]);
}

TEST(the_sun_pulls_the_earth) {
    const double sun = 1.98841e30, earth = 5.9722e24, distance = 1.495978707e11, g = 6.6743e-11;
    for (size_t i = 0; i < COUNT_OF(METHODS); i++) {
        struct sample *sample = sample_for(&METHODS[i], 2, pool);
        move_to(sample, 0, 0, 0, 0);
        move_to(sample, 1, 0, distance, 0);
        sample->mass[0] = sun;
        sample->mass[1] = earth;
        sample->settings.g = g;
        sample_accelerate_with_energy(sample);
        assert_near(sample->acceleration[1][1] / (g * sun / distance / distance), -1, 1e-6);
        assert_near(sample->acceleration[1][0] / (g * earth / distance / distance), 1, 1e-6);
        assert_near(sample->energy / (g * sun * earth / distance), -1, 1e-6);
        sample_free(sample);
    }
}

static void rescale(struct sample *sample, double length, double mass, double g) {
    const double offset = 1e6;
    for (size_t i = 0; i < sample->count; i++) {
        for (int axis = 0; axis < 3; axis++)
            sample->place[axis][i] = (sample->place[axis][i] + offset) * length;
        sample->mass[i] *= mass;
    }
    sample->settings.g = g;
}

static void into_cgs_galaxy(struct sample *sample) {
    rescale(sample, 3e22, 2e45, 6.674e-8);
}

static void into_si_atoms(struct sample *sample) {
    rescale(sample, 1e-10, 1e-24, 6.674e-11);
}

TEST(any_units_far_from_the_origin) {
    check_shape(into_cgs_galaxy, 700);
    check_shape(into_si_atoms, 700);
}

static void stack_in_fives(struct sample *sample) {
    for (size_t i = 0; i < sample->count; i++)
        for (int axis = 0; axis < 3; axis++)
            sample->place[axis][i] = sample->place[axis][i / 5 * 5];
}

static void stack_most(struct sample *sample) {
    for (size_t i = 0; i < sample->count; i++)
        if (i % 10 != 0)
            move_to(sample, i, 0.1, 0.2, 0.3);
}

static void stack_most_softened(struct sample *sample) {
    stack_most(sample);
    sample->settings.softening = 0.01;
}

TEST(bodies_may_coincide) {
    check_shape(stack_in_fives, 1000);
    check_shape(stack_most, 1000);
    check_shape(stack_most_softened, 1000);
}

/* Pair by pair, this would take a minute. */
TEST(a_crowd_at_one_point_feels_nothing) {
    const size_t count = 300000;
    struct sample *sample = sample_for(TREE, count, pool);
    for (size_t i = 0; i < count; i++)
        move_to(sample, i, 0.1, 0.2, 0.3);
    sample->settings.softening = 0.25;
    sample_accelerate_with_energy(sample);
    for (size_t i = 0; i < count; i++)
        require(sample->acceleration[i % 3][i] == 0);
    assert_near(sample->energy, -0.5 / 0.25, 1e-4);
    sample_free(sample);
}

static void add_outliers(struct sample *sample) {
    move_to(sample, 1, 1e7, 0, 0);
    move_to(sample, 2, 0, -1e20, 1e20);
    move_to(sample, sample->count / 2, 1e100, 1e100, 0);
}

static void flatten(struct sample *sample) {
    memset(sample->place[2], 0, sample->count * sizeof(double));
}

/* Every split peels off only a few, which is the worst case for the depth and the cells. */
static void spread_geometrically(struct sample *sample) {
    for (size_t i = 0; i < sample->count; i++) {
        const double scale = pow(10, 10 * (double)i / (double)sample->count);
        for (int axis = 0; axis < 3; axis++)
            sample->place[axis][i] *= i % 4 == 0 ? scale : 1;
    }
}

TEST(lopsided_systems) {
    check_shape(add_outliers, 1000);
    check_shape(flatten, 1000);
    check_shape(spread_geometrically, 1000);
}

static void make_most_massless(struct sample *sample) {
    for (size_t i = 0; i < sample->count; i++)
        sample->mass[i] = i % 50 == 0;
}

static void make_all_massless(struct sample *sample) {
    memset(sample->mass, 0, sample->count * sizeof(double));
}

static void spread_masses(struct sample *sample) {
    struct random random = {7};
    for (size_t i = 0; i < sample->count; i++)
        sample->mass[i] = pow(10, random_between(&random, -20, 0));
}

TEST(masses_may_be_zero_or_very_unequal) {
    check_shape(make_most_massless, 1000);
    check_shape(make_all_massless, 1000);
    check_shape(spread_masses, 1000);
}

/* The error of one dominant source is not averaged away, as those of many equal ones are. */
TEST(a_star_among_dust_keeps_the_accuracy) {
    struct sample *sample = sample_for(TREE, 10000, pool);
    flatten(sample);
    move_to(sample, 1, 0, 0, 0);
    sample->mass[1] = 1e6;
    sample_accelerate(sample);
    assert_between(sample_force_error(sample, 0.99, 2000), 0, 0.0055);
    sample_free(sample);
}

TEST(a_non_finite_body_shows_in_the_results) {
    const double poisons[] = {NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < COUNT_OF(METHODS); i++)
        for (size_t trial = 0; trial < 2 * COUNT_OF(poisons); trial++) {
            struct sample *sample = sample_for(&METHODS[i], 300, pool);
            (trial % 2 ? sample->mass : sample->place[0])[trial * 30] = poisons[trial / 2];
            sample_accelerate(sample);
            require(!isfinite(sample->acceleration[0][1]));
            sample_free(sample);
        }
}

static void assert_same_forces(const struct sample *a, const struct sample *b) {
    for (int axis = 0; axis < 3; axis++)
        assert_memory_equal(a->acceleration[axis], b->acceleration[axis],
                            a->count * sizeof(double));
}

TEST(threads_and_earlier_calls_change_no_bit) {
    struct error error;
    struct pool *many = pool_create(7, &error);
    require_done(many, &error);
    for (size_t i = 0; i < COUNT_OF(METHODS); i++) {
        struct sample *fresh = sample_for(&METHODS[i], 3001, pool);
        struct sample *used = sample_for(&METHODS[i], 3001, many);
        used->settings.solver = METHODS[i].solver == GRAVITY_TREE ? GRAVITY_DIRECT : GRAVITY_TREE;
        used->settings.precision = GRAVITY_DOUBLE;
        sample_accelerate(used);
        used->settings = fresh->settings;
        sample_accelerate_with_energy(fresh);
        sample_accelerate(used);
        gravity_evaluate(used->gravity, &used->settings, sample_bodies(used),
                         (struct gravity_results){.potential_energy = &used->energy});
        assert_same_forces(fresh, used);
        assert_true(fresh->energy == used->energy);
        sample_free(fresh);
        sample_free(used);
    }
    pool_destroy(many);
}

TEST(a_canceled_call_does_no_work_and_no_harm) {
    for (size_t i = 0; i < COUNT_OF(METHODS); i++) {
        struct sample *sample = sample_for(&METHODS[i], 700, pool);
        pool_set_canceled(pool, true);
        sample_accelerate(sample);
        pool_set_canceled(pool, false);
        assert_true(sample->acceleration[0][0] == 0);
        check_and_free(sample, &METHODS[i]);
    }
}

/* The first terms left out are the sources' octupoles, which fall as the cube of theta. */
TEST(the_error_falls_with_theta) {
    struct sample *sample = sample_for(TREE, 10000, pool);
    sample->settings.softening = 0.01;
    double before = 1;
    for (int halvings = 0; halvings < 4; halvings++) {
        sample->settings.theta = ldexp(1, -halvings);
        sample_accelerate(sample);
        const double error = sample_force_error(sample, 0.9, SOME);
        assert_between(error, 0, before / 6);
        before = error;
    }
    sample_free(sample);
}

TEST(the_default_theta_on_a_large_plummer_sphere) {
    struct sample *sample = sample_for(TREE, 100000, pool);
    sample_accelerate_with_energy(sample);
    assert_between(sample_force_error(sample, 0.99, sanitized() ? SOME : 2000), 0, 0.0055);
    const struct published energy = {.what = "Potential energy of a Plummer sphere, by the tree",
                                     .source = "-3 pi / 32; Plummer 1911",
                                     .value = -3 * PI / 32,
                                     .within_fraction = 0.003};
    if (simd_chosen() == SIMD_BASE)
        check_published(energy, sample->energy);
    sample_free(sample);
}

TEST(auto_takes_the_tree_for_many_bodies) {
    const struct gravity_settings automatic = {0}, direct = {.solver = GRAVITY_DIRECT};
    assert_int_equal(gravity_solver_for(&automatic, 2048), GRAVITY_DIRECT);
    assert_int_equal(gravity_solver_for(&automatic, 16000), GRAVITY_TREE);
    assert_int_equal(gravity_solver_for(&direct, 16000), GRAVITY_DIRECT);
    assert_between(gravity_bytes(50000000) / 50000000, 56, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_size_matches_a_plain_loop),
        cmocka_unit_test(the_sun_pulls_the_earth),
        cmocka_unit_test(any_units_far_from_the_origin),
        cmocka_unit_test(bodies_may_coincide),
        cmocka_unit_test(a_crowd_at_one_point_feels_nothing),
        cmocka_unit_test(lopsided_systems),
        cmocka_unit_test(masses_may_be_zero_or_very_unequal),
        cmocka_unit_test(a_star_among_dust_keeps_the_accuracy),
        cmocka_unit_test(a_non_finite_body_shows_in_the_results),
        cmocka_unit_test(threads_and_earlier_calls_change_no_bit),
        cmocka_unit_test(a_canceled_call_does_no_work_and_no_harm),
        cmocka_unit_test(the_error_falls_with_theta),
        cmocka_unit_test(the_default_theta_on_a_large_plummer_sphere),
        cmocka_unit_test(auto_takes_the_tree_for_many_bodies),
    };
    struct error error;
    pool = pool_create(1, &error);
    if (!pool)
        return 1;
    int failures = 0;
    for (enum simd_set set = SIMD_BASE; set < SIMD_SET_COUNT; set++)
        if (simd_choose(set, &error))
            failures += cmocka_run_group_tests_name(simd_set_names[set], tests, NULL, NULL);
    pool_destroy(pool);
    return failures != 0;
}
