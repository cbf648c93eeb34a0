/* The presets of many stars do what their descriptions say. `make validate` runs them whole. */
#include "kinetty/base/sort.h"
#include "kinetty/physics/disc_galaxy.h"
#include "scenes/galaxy/galaxy.h"
#include "support/check.h"
#include "support/files.h"
#include "support/trial.h"

enum { MAX_STARS = 60000 };

/* The bodies from `first` to before `end` that shine. */
struct stars {
    const struct galaxy *galaxy;
    size_t first, end;
};

static struct stars all_stars(const struct run *run) {
    const struct galaxy *galaxy = run->state;
    return (struct stars){galaxy, 0, galaxy->bodies.count};
}

/* One of two equal galaxies. */
static struct stars half_of(const struct run *run, size_t which) {
    const struct stars all = all_stars(run);
    return (struct stars){all.galaxy, which * all.end / 2, (which + 1) * all.end / 2};
}

static bool shines(struct stars stars, size_t i) {
    return rgb_largest(stars.galaxy->light[i]) > 0;
}

static dvec place_of(struct stars stars, size_t i) {
    return dvec_array_get(stars.galaxy->bodies.position, i);
}

typedef double measure(dvec offset, dvec axis);

static double distance(dvec offset, dvec axis) {
    (void)axis;
    return dvec_length(offset);
}

static double height(dvec offset, dvec axis) {
    return fabs(dvec_dot(offset, axis));
}

static double quantile(struct stars stars, measure *of, dvec origin, dvec axis, double share) {
    static float values[MAX_STARS];
    size_t count = 0;
    require(stars.end - stars.first <= MAX_STARS);
    for (size_t i = stars.first; i < stars.end; i++)
        if (shines(stars, i))
            values[count++] = (float)of(dvec_sub(place_of(stars, i), origin), axis);
    return sort_select(values, count, (size_t)(share * (double)(count - 1)));
}

/* A shrinking sphere, which tails do not lead astray. */
static dvec core_of(struct stars stars) {
    dvec core = {0};
    for (int round = 0; round < 12; round++) {
        const double radius = quantile(stars, distance, core, core, pow(0.85, round));
        dvec sum = {0};
        double count = 0;
        for (size_t i = stars.first; i < stars.end; i++) {
            if (shines(stars, i) && dvec_length(dvec_sub(place_of(stars, i), core)) < radius) {
                sum = dvec_add(sum, place_of(stars, i));
                count++;
            }
        }
        core = dvec_scale(sum, 1 / count);
    }
    return core;
}

static double radius_holding(struct stars stars, double share) {
    return quantile(stars, distance, core_of(stars), (dvec){0}, share);
}

static double thickness_of(struct stars stars) {
    return quantile(stars, height, core_of(stars), (dvec){0, 0, 1}, 0.5);
}

/* The stars' m = 2 Fourier amplitude in a ring: 0 if it is even, 1 if all lie on a line. */
static double twofold_amplitude(struct stars stars, double inner, double outer) {
    const dvec core = core_of(stars);
    dvec sum = {0};
    double count = 0;
    for (size_t i = stars.first; i < stars.end; i++) {
        const dvec offset = dvec_sub(place_of(stars, i), core);
        const double radius = hypot(offset.x, offset.y);
        if (shines(stars, i) && radius > inner && radius < outer) {
            sum = dvec_add(sum, dvec_polar(1, 2 * atan2(offset.y, offset.x)));
            count++;
        }
    }
    return dvec_length(sum) / count;
}

/* The whole preset under `make validate`, and else one with fewer bodies. */
static struct run *start(const char *name, int quick_bodies, const char *settings) {
    if (sanitized())
        skip();
    return trial_start((struct trial){
        name, validating() ? settings : formatted("bodies=%d %s", quick_bodies, settings)});
}

TEST(a_plummer_sphere_stays_as_it_is) {
    static const char source[] = "Plummer 1911, in standard units";
    struct run *run = start("galaxy:plummer", 4096, "softening=0.01");
    assert_near(trial_metric(run, "mass"), 1, 1e-12);
    assert_near(trial_metric(run, "momentum"), 0, 1e-12);
    /* M(r) = r^3 / (r^2 + a^2)^1.5 */
    for (int tenths = 1; tenths < 10; tenths += 2) {
        const double share = tenths / 10.0, exact = 3 * PI / 16 / sqrt(pow(share, -2.0 / 3) - 1);
        assert_near(radius_holding(all_stars(run), share) / exact, 1, 0.03);
    }
    trial_until(run, 2 * sqrt(2));
    check_published((struct published){"Plummer sphere after a crossing time: half-mass radius",
                                       source, 0.769, .within_fraction = 0.015},
                    trial_metric(run, "half_mass_radius"));
    check_published((struct published){"Plummer sphere after a crossing time: virial ratio", source,
                                       1, .within_fraction = 0.01},
                    trial_metric(run, "virial"));
    check_published((struct published){"Plummer sphere after a crossing time: energy", source,
                                       -0.25, .within_fraction = 0.002},
                    trial_metric(run, "energy"));
    trial_end(run);
}

/* For as long as the pair takes to meet and throw out its tails. */
TEST(a_galaxy_of_the_collision_is_stable_alone) {
    struct run *run = start("galaxy:disk", 9000, "halo_mass=6 toomre_q=0.6 arms=0.7 softening=0.2");
    const struct stars stars = all_stars(run);
    const double half = radius_holding(stars, 0.5), rim = radius_holding(stars, 0.95);
    const double spin = trial_metric(run, "angular_momentum");
    assert_near(trial_metric(run, "virial"), 1, 0.06);
    trial_until(run, 27);
    check_published((struct published){"Lone disc galaxy: radius of half its stars, end over start",
                                       "equilibrium", 1, .within_fraction = 0.08},
                    radius_holding(stars, 0.5) / half);
    assert_near(radius_holding(stars, 0.95) / rim, 1, 0.15);
    assert_between(thickness_of(stars) / half, 0, 0.1);
    assert_near(trial_metric(run, "angular_momentum") / spin, 1, 0.01);
    assert_near(trial_metric(run, "energy_error"), 0, 0.003);
    trial_end(run);
}

TEST(the_disk_grows_a_bar_and_arms) {
    struct run *run = start("galaxy:disk", 8000, "");
    double bar = 0, arms = 0;
    assert_between(twofold_amplitude(all_stars(run), 0.3, 1.3), 0, 0.12);
    assert_between(twofold_amplitude(all_stars(run), 2.5, 3.5), 0, 0.12);
    for (int time = 16; time <= 40; time += 2) {
        trial_until(run, time);
        bar = fmax(bar, twofold_amplitude(all_stars(run), 0.3, 1.3));
        arms = fmax(arms, twofold_amplitude(all_stars(run), 2.5, 3.5));
    }
    assert_between(bar, 0.4, 1);
    assert_between(arms, 0.25, 1);
    trial_end(run);
}

static double separation(const struct run *run) {
    return dvec_length(dvec_sub(core_of(half_of(run, 0)), core_of(half_of(run, 1))));
}

TEST(the_collision_throws_out_tails_within_20_seconds_and_merges) {
    struct run *run = start("galaxy:collision", 3000, "");
    const double rim = DISC_GALAXY_RADIUS;
    assert_between(radius_holding(half_of(run, 0), 0.95), 0, rim);
    assert_between(separation(run), 2 * rim, INFINITY);
    trial_until(run, 20 * run->context.pace);
    assert_between(separation(run), rim, INFINITY);
    for (size_t i = 0; i < 2; i++)
        assert_between(radius_holding(half_of(run, i), 0.9), 2 * rim, INFINITY);
    for (int time = 70; time <= 80; time += 5) {
        trial_until(run, time);
        assert_between(separation(run), 0, rim / 10);
    }
    check_published((struct published){"Galaxy collision, through the merger: energy error",
                                       "conservation", 0, validating() ? 0.002 : 0.005},
                    trial_metric(run, "energy_error"));
    trial_end(run);
}

static double tail_length(const struct run *run, size_t which) {
    return radius_holding(half_of(run, which), 0.98);
}

/* Seen as Toomre and Toomre drew them, each tail ends beyond the other galaxy. */
TEST(the_antennae_cross_their_tails) {
    struct run *run = start("galaxy:antennae", 4000, "");
    const double rim = radius_holding(half_of(run, 0), 0.99);
    const dvec right = dvec_polar(1, run->scene->presets[ANTENNAE].view.yaw * PI / 180);
    trial_until(run, 100);
    for (size_t i = 0; i < 2; i++) {
        const struct stars stars = half_of(run, i);
        const dvec outward = dvec_scale(right, dvec_dot(core_of(stars), right) > 0 ? 1 : -1);
        assert_between(quantile(stars, dvec_dot, (dvec){0}, outward, 0.02), -INFINITY, -6 * rim);
        assert_between(quantile(stars, dvec_dot, (dvec){0}, outward, 0.98), 0, 4 * rim);
    }
    trial_end(run);
}

TEST(a_retrograde_disc_grows_no_tail) {
    struct run *run = start("galaxy:antennae", 4000, "inclination1=180");
    trial_until(run, 100);
    assert_between(tail_length(run, 0), 0, tail_length(run, 1) / 4);
    trial_end(run);
}

TEST(the_encounter_follows_its_parameters) {
    struct run *run = trial_start(
        (struct trial){"galaxy:antennae",
                       "bodies=2 softening=0 pericentre=4 eccentricity=1 mass_ratio=0.25 dt=0.01"});
    const struct stars pair = all_stars(run);
    assert_near(pair.galaxy->bodies.mass[1] / pair.galaxy->bodies.mass[0], 0.25, 1e-12);
    assert_near(trial_metric(run, "virial"), 2, 1e-12); /* a parabola */
    assert_near(trial_metric(run, "momentum"), 0, 1e-12);
    double nearest = INFINITY;
    for (int step = 0; step < 2000; step++) {
        trial_steps(run, 1);
        nearest = fmin(nearest, dvec_length(dvec_sub(place_of(pair, 0), place_of(pair, 1))));
    }
    assert_near(nearest, 4, 1e-4);
    trial_end(run);
}

TEST(a_change_of_the_law_is_no_energy_error) {
    struct run *run = trial_start((struct trial){"galaxy:plummer", "bodies=200 softening=0.1"});
    trial_steps(run, 10);
    trial_set(run, "g", 1.5);
    trial_set(run, "softening", 0.2);
    assert_between(trial_metric(run, "energy"), -1, -0.35);
    assert_near(trial_metric(run, "energy_error"), 0, 1e-4);
    trial_steps(run, 50);
    assert_near(trial_metric(run, "energy_error"), 0, 1e-3);
    trial_end(run);
}

TEST(the_tool_pulls_while_it_is_held) {
    struct run *run = trial_start((struct trial){"galaxy:plummer", "bodies=200"});
    const struct point_masses *bodies = &all_stars(run).galaxy->bodies;
    trial_tool(run, "pull", TOOL_PRESS, (vec3){0, 0, 3}, (vec3){0});
    trial_steps(run, 20);
    trial_tool(run, "pull", TOOL_RELEASE, (vec3){0, 0, 3}, (vec3){0});
    const dvec gained = point_masses_totals(bodies).momentum;
    assert_between(gained.z, 0.01, 0.03);
    trial_steps(run, 20);
    assert_near(dvec_length(dvec_sub(point_masses_totals(bodies).momentum, gained)), 0, 1e-12);
    assert_near(trial_metric(run, "energy_error"), 0, 5e-4);
    trial_end(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plummer_sphere_stays_as_it_is),
        cmocka_unit_test(a_galaxy_of_the_collision_is_stable_alone),
        cmocka_unit_test(the_disk_grows_a_bar_and_arms),
        cmocka_unit_test(the_collision_throws_out_tails_within_20_seconds_and_merges),
        cmocka_unit_test(the_antennae_cross_their_tails),
        cmocka_unit_test(a_retrograde_disc_grows_no_tail),
        cmocka_unit_test(the_encounter_follows_its_parameters),
        cmocka_unit_test(a_change_of_the_law_is_no_energy_error),
        cmocka_unit_test(the_tool_pulls_while_it_is_held),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
