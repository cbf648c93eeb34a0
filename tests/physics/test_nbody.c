/* The integrators, against closed forms, a textbook loop and published orbits, on each SIMD set. */
#include "kinetty/base/random.h"
#include "kinetty/base/simd_choice.h"
#include "kinetty/physics/kepler.h"
#include "kinetty/physics/plummer.h"
#include "scenes/galaxy/galaxy.h"
#include "support/check.h"
#include "support/files.h"
#include "support/trial.h"

static const double DAYS_PER_YEAR = 365.25, DAYS_PER_SOLAR_TIME = 1 / 0.01720209895;

/* Every set is held to each result, but only the first prints its row. */
static void check_result(struct published published, double ours) {
    if (simd_chosen() == SIMD_BASE)
        check_published(published, ours);
    assert_near(ours, published.value,
                published.within + published.within_fraction * fabs(published.value));
}

static const struct point_masses *bodies_of(const struct run *run) {
    return &((const struct galaxy *)run->state)->bodies;
}

static struct point_mass relative(const struct run *run, size_t i, size_t to) {
    const struct point_mass a = point_masses_get(bodies_of(run), i),
                            b = point_masses_get(bodies_of(run), to);
    return (struct point_mass){dvec_sub(a.position, b.position), dvec_sub(a.velocity, b.velocity),
                               a.mass + b.mass};
}

static struct kepler_orbit orbit_about(const struct run *run, size_t i, size_t other) {
    const struct point_mass pair = relative(run, i, other);
    return kepler_orbit_of(pair.mass, pair.position, pair.velocity);
}

static double largest_difference(const struct point_masses *a, const struct point_masses *b) {
    double largest = 0;
    require(a->count == b->count);
    for (size_t i = 0; i < a->count; i++) {
        const struct point_mass one = point_masses_get(a, i), other = point_masses_get(b, i);
        const double gap = dvec_length(dvec_sub(one.position, other.position)) +
                           dvec_length(dvec_sub(one.velocity, other.velocity));
        require(isfinite(gap));
        largest = fmax(largest, gap);
    }
    return largest;
}

static struct run *start_classic(const char *settings, const char *moment) {
    return trial_start((struct trial){"galaxy:classic", settings,
                                      formatted("tests/data/galaxy-classic-%s.csv", moment)});
}

TEST(classic_follows_the_original_program) {
    static const char source[] = "the teaching program";
    struct run *run = start_classic(NULL, "start"), *end = start_classic(NULL, "step1000");
    assert_near(trial_metric(run, "kinetic"), 97.7569705179, 1e-9);
    assert_near(trial_metric(run, "potential"), -84.1377073966, 1e-9);
    trial_steps(run, 1000);
    assert_near(trial_metric(run, "kinetic"), 187.2797997549, 1e-8);
    assert_near(trial_metric(run, "momentum"), 5.5445860669, 1e-9);
    check_result(
        (struct published){"Classic galaxies, step 1000: energy", source, 13.5267978986, 1e-8},
        trial_metric(run, "energy"));
    check_result(
        (struct published){"Classic galaxies, step 1000: worst body's error", source, 0, 1e-8},
        largest_difference(bodies_of(run), bodies_of(end)));
    trial_end(run);
    trial_end(end);
}

/* At every tenth step from the first, which gives the reference figures. */
static double worst_classic_energy_error(const char *settings) {
    struct run *run = start_classic(settings, "start");
    double worst = 0;
    for (int step = 0; step < 4000; step += 10) {
        trial_steps(run, step ? 10 : 1);
        worst = fmax(worst, fabs(trial_metric(run, "energy_error")));
    }
    trial_end(run);
    return worst;
}

TEST(leapfrog_mends_the_classic_energy_error) {
    assert_near(worst_classic_energy_error("integrator=euler"), 2.6e-2, 0.05e-2);
    assert_near(worst_classic_energy_error("integrator=leapfrog"), 6.8e-4, 0.05e-4);
}

TEST(the_figure_eight_closes) {
    static const char source[] = "Chenciner and Montgomery 2000";
    struct run *run = trial_start((struct trial){"galaxy:figure8"});
    check_result((struct published){"Figure eight: energy", source, -1.28714199, 1e-8},
                 trial_metric(run, "energy"));
    /* The third star starts at the origin, where its path is straight. */
    trial_until(run, 6.325);
    const struct point_mass star = point_masses_get(bodies_of(run), 2);
    const double overshoot =
        dvec_dot(star.position, star.velocity) / dvec_dot(star.velocity, star.velocity);
    assert_near(dvec_length(dvec_add_scaled(star.position, star.velocity, -overshoot)), 0, 1e-6);
    check_result((struct published){"Figure eight: period", source, 6.32591398, 1e-6},
                 run->context.time - overshoot);
    trial_end(run);
}

static double pair_energy(struct point_mass pair) {
    return dvec_dot(pair.velocity, pair.velocity) / 2 - pair.mass / dvec_length(pair.position);
}

TEST(the_pythagorean_problem_throws_out_its_lightest_star) {
    static const char source[] = "Szebehely and Peters 1967";
    struct run *run = trial_start((struct trial){"galaxy:pythagorean"});
    double nearest = INFINITY, pass = 0, pass_time = 0, last_visit = 0;
    while (run->context.time < 70) {
        trial_steps(run, 1);
        const double gap = dvec_length(relative(run, 1, 2).position);
        /* The pass lies within a step, but so near it the third star does not matter. */
        if (fabs(run->context.time - 16) < 2 && gap < nearest) {
            nearest = gap;
            pass = orbit_about(run, 1, 2).pericenter;
            pass_time = run->context.time;
        }
        if (dvec_length(dvec_array_get(bodies_of(run)->position, 0)) < 1)
            last_visit = run->context.time;
    }
    check_result((struct published){"Pythagorean: closest pass", source, 4.1e-4, 5e-6}, pass);
    check_result((struct published){"Pythagorean: time of that pass", source, 15.83, 0.01},
                 pass_time);
    check_result((struct published){"Pythagorean: time when mass 3 leaves", source, 60, 1},
                 last_visit);
    check_result(
        (struct published){"Pythagorean: energy at time 70", "Burrau 1913", -769.0 / 60, 1e-7},
        trial_metric(run, "energy"));
    assert_true(pair_energy(relative(run, 1, 2)) < 0);
    struct point_mass escaper = point_masses_get(bodies_of(run), 0);
    escaper = (struct point_mass){dvec_scale(escaper.position, 12.0 / 9),
                                  dvec_scale(escaper.velocity, 12.0 / 9), 12};
    assert_true(pair_energy(escaper) > 0);
    trial_end(run);
}

static double turn_between(dvec from, dvec to, dvec axis) {
    return atan2(dvec_dot(dvec_cross(from, to), axis), dvec_dot(from, to));
}

/* The slope of a straight line through samples, by least squares. */
struct fit {
    double n, x, y, xx, xy;
};

static void fit_add(struct fit *fit, double x, double y) {
    *fit = (struct fit){fit->n + 1, fit->x + x, fit->y + y, fit->xx + x * x, fit->xy + x * y};
}

static double fit_slope(const struct fit *fit) {
    return (fit->n * fit->xy - fit->x * fit->y) / (fit->n * fit->xx - fit->x * fit->x);
}

TEST(the_planets_keep_their_years_and_turn_the_orbit_of_mercury) {
    enum { MERCURY = 1, EARTH = 3 };
    if (sanitized())
        skip();
    struct run *run = trial_start((struct trial){"galaxy:solar", "dt=0.2"});
    const struct kepler_orbit first = orbit_about(run, MERCURY, 0);
    const dvec pole = dvec_cross(first.to_pericenter, first.ahead);
    struct fit longitude[EARTH + 1] = {0}, perihelion = {0};
    double angle[EARTH + 1] = {0};
    for (double days = 0; days < 200 * DAYS_PER_YEAR;) {
        trial_steps(run, 1);
        days = run->context.time * DAYS_PER_SOLAR_TIME;
        for (size_t planet = MERCURY; planet <= EARTH; planet++) {
            const dvec place = relative(run, planet, 0).position;
            angle[planet] += remainder(atan2(place.y, place.x) - angle[planet], 2 * PI);
            fit_add(&longitude[planet], days, angle[planet]);
        }
        fit_add(
            &perihelion, days,
            turn_between(first.to_pericenter, orbit_about(run, MERCURY, 0).to_pericenter, pole));
    }
    check_result(
        (struct published){"Earth's sidereal year, days", "NASA fact sheet", 365.256, 0.002},
        2 * PI / fit_slope(&longitude[EARTH]));
    check_result(
        (struct published){"Mercury's sidereal year, days", "NASA fact sheet", 87.969, 0.001},
        2 * PI / fit_slope(&longitude[MERCURY]));
    check_result((struct published){"Mercury's perihelion advance by the planets, arcsec a century",
                                    "Park and others 2017", 532.3, .within_fraction = 0.005},
                 fit_slope(&perihelion) * 100 * DAYS_PER_YEAR * 180 * 3600 / PI);
    assert_near(trial_metric(run, "energy_error"), 0, 1e-9);
    trial_end(run);
}

static void advance(const struct point_masses *bodies, enum nbody_integrator integrator,
                    struct nbody_settings settings, int steps) {
    struct error error;
    struct arena arena = {0};
    struct pool *pool = pool_create(1, &error);
    struct nbody *nbody = nbody_create(&arena, pool, *bodies, integrator);
    require(pool && nbody);
    for (int step = 0; step < steps; step++)
        require_done(nbody_step(nbody, &settings, &error), &error);
    arena_free(&arena);
    pool_destroy(pool);
}

static struct nbody_settings settings_of(double softening, double dt, double accuracy) {
    return (struct nbody_settings){{1, softening, GRAVITY_DIRECT, GRAVITY_DOUBLE}, dt, accuracy};
}

/* Kepler's equation gives the time of an eccentric anomaly, and so the place at that time. */
static double ellipse_error(enum nbody_integrator integrator, int steps) {
    const double e = 0.3, anomaly = 2, time = anomaly - e * sin(anomaly);
    struct arena arena = {0};
    const struct point_masses pair = point_masses_create(&arena, 2);
    point_masses_set(&pair, 0, (struct point_mass){.mass = 0.75});
    point_masses_set(&pair, 1,
                     (struct point_mass){{1 - e, 0, 0}, {0, sqrt((1 + e) / (1 - e)), 0}, 0.25});
    advance(&pair, integrator, settings_of(0, time / steps, 0.5), steps);
    const dvec gap = dvec_sub(dvec_array_get(pair.position, 1), dvec_array_get(pair.position, 0));
    arena_free(&arena);
    return dvec_length(dvec_sub(gap, (dvec){cos(anomaly) - e, sqrt(1 - e * e) * sin(anomaly), 0}));
}

TEST(each_integrator_has_its_order) {
    static const struct published orders[] = {
        [NBODY_FORWARD] = {"Order of forward Euler", "Kepler's equation", 1, 0.05},
        [NBODY_EULER] = {"Order of symplectic Euler", "Kepler's equation", 1, 0.05},
        [NBODY_LEAPFROG] = {"Order of leapfrog", "Kepler's equation", 2, 0.05},
        [NBODY_HERMITE] = {"Order of Hermite", "Kepler's equation", 4, 0.1},
        [NBODY_RK4] = {"Order of Runge-Kutta", "Kepler's equation", 4, 0.1},
    };
    for (enum nbody_integrator i = NBODY_FORWARD; i <= NBODY_RK4; i++)
        check_result(orders[i], log2(ellipse_error(i, 200) / ellipse_error(i, 400)));
}

TEST(forward_euler_spirals_out_and_the_symplectic_one_does_not) {
    struct run *forward = trial_start((struct trial){"galaxy:solar", "integrator=forward"});
    struct run *euler = trial_start((struct trial){"galaxy:solar", "integrator=euler"});
    trial_until(forward, 20 * PI);
    trial_until(euler, 20 * PI);
    assert_between(dvec_length(relative(forward, 3, 0).position), 1.5, 3);
    assert_near(dvec_length(relative(euler, 3, 0).position), 1, 0.04);
    trial_end(forward);
    trial_end(euler);
}

static void textbook_kick(const struct point_masses *bodies, double softening, double dt) {
    for (size_t i = 0; i < bodies->count; i++) {
        struct point_mass body = point_masses_get(bodies, i);
        for (size_t j = 0; j < bodies->count; j++) {
            const dvec gap = dvec_sub(dvec_array_get(bodies->position, j), body.position);
            const double square = dvec_dot(gap, gap) + softening * softening;
            body.velocity =
                dvec_add_scaled(body.velocity, gap, dt * bodies->mass[j] / (square * sqrt(square)));
        }
        point_masses_set(bodies, i, body);
    }
}

static void textbook_leapfrog(const struct point_masses *bodies, double softening, double dt,
                              int steps) {
    for (int step = 0; step < steps; step++) {
        textbook_kick(bodies, softening, dt / 2);
        for (size_t i = 0; i < bodies->count; i++) {
            const struct point_mass body = point_masses_get(bodies, i);
            dvec_array_set(bodies->position, i, dvec_add_scaled(body.position, body.velocity, dt));
        }
        textbook_kick(bodies, softening, dt / 2);
    }
}

static struct point_masses cluster(struct arena *arena, size_t count, size_t with_mass) {
    const struct point_masses bodies = point_masses_create(arena, count);
    plummer_fill(&bodies, count);
    for (size_t i = 0; i < count; i++)
        bodies.mass[i] = i < with_mass ? bodies.mass[i] * (double)(1 + i % 3) : 0;
    return bodies;
}

/* The sizes take shared and block sub-steps, part-filled vectors, and both ways with tracers. */
TEST(clusters_follow_a_textbook_loop) {
    static const size_t sizes[][2] = {{3, 3}, {14, 5}, {19, 19}, {25, 18}};
    const double softening = 0.03;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct arena arena = {0};
        const struct point_masses textbook = cluster(&arena, sizes[i][0], sizes[i][1]);
        const struct point_masses leapfrog = cluster(&arena, sizes[i][0], sizes[i][1]);
        const struct point_masses hermite = cluster(&arena, sizes[i][0], sizes[i][1]);
        textbook_leapfrog(&textbook, softening, 1e-4, 5000);
        advance(&leapfrog, NBODY_LEAPFROG, settings_of(softening, 1e-4, 0), 5000);
        advance(&hermite, NBODY_HERMITE, settings_of(softening, 0.25, 0.02), 2);
        assert_near(largest_difference(&leapfrog, &textbook), 0, 1e-10);
        assert_near(largest_difference(&hermite, &textbook), 0, 1e-5);
        arena_free(&arena);
    }
}

TEST(a_conic_returns_the_state_that_it_was_made_from) {
    struct random random = {1};
    for (int i = 0; i < 200; i++) {
        const dvec position = dvec_scale(dvec_from_vec3(random_direction(&random)), 2);
        const dvec velocity =
            dvec_scale(dvec_from_vec3(random_direction(&random)), random_between(&random, 0.3, 3));
        const struct kepler_orbit orbit = kepler_orbit_of(3, position, velocity);
        const double anomaly = kepler_anomaly_of(&orbit, position);
        assert_near(dvec_length(dvec_sub(kepler_position(&orbit, anomaly), position)), 0, 1e-9);
        assert_near(dvec_length(dvec_sub(kepler_velocity(&orbit, anomaly), velocity)), 0, 1e-9);
        assert_near(kepler_anomaly_inbound(&orbit, 2), -fabs(anomaly), 1e-4);
    }
}

TEST(the_half_mass_radius_is_a_weighted_median) {
    for (size_t count = 1; count < 300; count += 1 + count / 3) {
        struct arena arena = {0};
        const struct point_masses bodies = cluster(&arena, count, count - count / 4);
        const struct point_masses_totals totals = point_masses_totals(&bodies);
        const double radius = point_masses_half_mass_radius(&bodies, totals.center);
        double inside = 0, up_to = 0;
        for (size_t i = 0; i < count; i++) {
            const double distance =
                dvec_length(dvec_sub(dvec_array_get(bodies.position, i), totals.center));
            inside += distance < radius * (1 - 1e-12) ? bodies.mass[i] : 0;
            up_to += distance <= radius * (1 + 1e-12) ? bodies.mass[i] : 0;
        }
        assert_between(totals.mass / 2, inside - 1e-12, up_to + 1e-12);
        arena_free(&arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(classic_follows_the_original_program),
        cmocka_unit_test(leapfrog_mends_the_classic_energy_error),
        cmocka_unit_test(the_figure_eight_closes),
        cmocka_unit_test(the_pythagorean_problem_throws_out_its_lightest_star),
        cmocka_unit_test(the_planets_keep_their_years_and_turn_the_orbit_of_mercury),
        cmocka_unit_test(each_integrator_has_its_order),
        cmocka_unit_test(forward_euler_spirals_out_and_the_symplectic_one_does_not),
        cmocka_unit_test(clusters_follow_a_textbook_loop),
        cmocka_unit_test(a_conic_returns_the_state_that_it_was_made_from),
        cmocka_unit_test(the_half_mass_radius_is_a_weighted_median),
    };
    struct error error;
    int failures = 0;
    for (enum simd_set set = SIMD_BASE; set < SIMD_SET_COUNT; set++)
        if (simd_choose(set, &error))
            failures += cmocka_run_group_tests_name(simd_set_names[set], tests, NULL, NULL);
    return failures != 0;
}
