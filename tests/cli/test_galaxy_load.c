/* galaxy --load: parameters and a look that suit the file, and what is refused. */
#include "kinetty/physics/plummer.h"
#include "scenes/galaxy/galaxy.h"
#include "support/bodies_file.h"
#include "support/check.h"
#include "support/program.h"
#include "support/trial.h"

#include <string.h>

static struct arena arena;

static struct point_masses cluster(size_t count) {
    const struct point_masses bodies = point_masses_create(&arena, count);
    plummer_fill(&bodies, 1);
    return bodies;
}

static struct run *load(const struct point_masses *bodies) {
    return trial_start((struct trial){"galaxy", .load = bodies_file(bodies)});
}

static double worst_energy_error(struct run *run, int steps) {
    double worst = 0;
    for (int step = 0; step < steps; step += 5) {
        trial_steps(run, 5);
        worst = fmax(worst, fabs(trial_metric(run, "energy_error")));
    }
    return worst;
}

TEST(one_cluster_runs_alike_in_any_units) {
    static const struct {
        double g, length, mass;
    } systems[] = {{1, 1, 1},
                   {6.6743e-11, 3e16, 2e35},
                   {6.6743e-8, 3e18, 2e38},
                   {4.30091e-3, 3, 1e5},
                   {43007.1, 5, 10}};
    for (size_t i = 0; i < COUNT_OF(systems); i++) {
        const double speed = sqrt(systems[i].g * systems[i].mass / systems[i].length);
        const struct point_masses bodies = cluster(400);
        point_masses_scale(&bodies, systems[i].length, speed, systems[i].mass);
        point_masses_shift(&bodies, (dvec){0}, (dvec){3 * speed, 0, 0}); /* which is no heat */
        struct run *run = load(&bodies);
        assert_near(scene_param(&run->context, G) / systems[i].g, 1, 1e-12);
        assert_between(scene_param(&run->context, SOFTENING) / systems[i].length, 0.05, 0.2);
        assert_between(run->context.pace * speed / systems[i].length, 0.5, 2);
        assert_near(worst_energy_error(run, 100), 0, 1e-4);
        assert_near(trial_metric(run, "half_mass_radius") / systems[i].length, 0.77, 0.15);
        trial_end(run);
    }
}

TEST(a_start_far_from_equilibrium_keeps_g_1_and_says_so) {
    const struct point_masses bodies = cluster(400);
    point_masses_scale(&bodies, 1, sqrt(0.02), 1);
    const char *said = shell_run("kinetty --load %s --steps 0 --stats", bodies_file(&bodies)).err;
    assert_contains(said, "chose g=1 ");
    assert_contains(said, "very cold; equilibrium would need g=0.0");
}

TEST(an_outlier_changes_no_choice) {
    const struct point_masses bodies = cluster(400);
    point_masses_scale(&bodies, 1, 2 * PI, 1);
    struct run *plain = load(&bodies);
    point_masses_set(&bodies, 7, (struct point_mass){{1e12, 0, 0}, {1e5, 0, 0}, bodies.mass[7]});
    struct run *run = load(&bodies);
    const struct galaxy *galaxy = run->state;
    assert_near(scene_param(&run->context, G), 4 * PI * PI, 1e-9);
    assert_near(scene_param(&run->context, DT) / scene_param(&plain->context, DT), 1, 0.1);
    assert_between(galaxy->units.length, 0.5, 1);
    assert_between(dvec_length(galaxy->units.origin), 0, 0.2);
    trial_end(run);
    trial_end(plain);
}

TEST(a_large_file_gets_the_default_theta) {
    const struct point_masses bodies = cluster(13000);
    struct run *run = load(&bodies);
    assert_near(scene_param(&run->context, THETA), GRAVITY_DEFAULT_THETA, 0);
    assert_true(run->context.params.unused[PERICENTER] && !run->context.params.unused[THETA]);
    trial_end(run);
}

TEST(saved_tracers_run_again) {
    static const char *const cases[][2] = {{"antennae -s bodies=3000", "integrator=leapfrog"},
                                           {"solar -s bodies=300", "integrator=hermite"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *path = temporary_path("tracers.csv");
        const struct outcome outcome = shell_run(
            "kinetty galaxy:%s --steps 0 --save %s && kinetty --load %s --steps 30 --stats",
            cases[i][0], path, path);
        assert_int_equal(outcome.status, 0);
        assert_contains(outcome.err, cases[i][1]);
        assert_near(last_field(outcome.out, "energy_error"), 0, 1e-4);
    }
}

TEST(a_run_that_loses_its_energy_says_so_once) {
    const char *said =
        shell_run("kinetty galaxy:figure8 -s integrator=forward --steps 900 --stats").err;
    const char *remedy = strstr(said, "try a smaller dt");
    require(remedy);
    assert_null(strstr(remedy + 1, "try a smaller dt"));
}

static size_t count_of(const char *text, const char *characters) {
    size_t count = 0;
    for (; *text; text++)
        count += strchr(characters, *text) != NULL;
    return count;
}

TEST(an_orbit_that_is_not_kept_is_drawn_as_it_was) {
    const char *path = temporary_text("kepler.csv", "x,y,vx,vy,mass\n0,0,0,0,1\n1,0,0,1,1e-6\n");
    static const struct {
        const char *settings, *same_as;
    } cases[] = {{"-s integrator=forward --steps 700", "trails"},
                 {"-s integrator=rk4 -s dt=0.5 --steps 150", "trails"},
                 {"-s integrator=verlet --steps 80", "ellipses"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *run = formatted("kinetty --load %s %s --frame", path, cases[i].settings);
        const char *automatic = formatted("%s", shell_run("%s", run).out);
        for (int ellipses = 0; ellipses < 2; ellipses++) {
            const char *choice = ellipses ? "ellipses" : "trails";
            assert_int_equal(strcmp(shell_run("%s -s orbits=%s", run, choice).out, automatic) == 0,
                             strcmp(choice, cases[i].same_as) == 0);
        }
    }
}

TEST(radii_from_a_file_are_drawn) {
    size_t covered[2];
    for (int large = 0; large < 2; large++) {
        const char *path = temporary_text(
            "radii.csv", formatted("x,y,mass,radius\n-1,0,1,0.1\n1,0,1,%g\n", large ? 0.3 : 0.1));
        covered[large] =
            count_of(shell_run("kinetty --load %s --steps 0 --frame --size 160x60", path).out, "@");
    }
    assert_near((double)covered[1] / (double)covered[0], 5, 1.5);
}

TEST(a_cold_cloud_collapses_with_its_energy) {
    const struct point_masses bodies = cluster(400);
    point_masses_scale(&bodies, 1, 0, 1);
    struct run *run = load(&bodies);
    assert_near(scene_param(&run->context, G), 1, 0);
    assert_near(worst_energy_error(run, 150), 0, 0.01);
    assert_between(trial_metric(run, "half_mass_radius"), 0, 0.6);
    trial_end(run);
}

TEST(the_step_resolves_orbits_next_to_a_heavy_body) {
    const struct point_masses bodies = cluster(500);
    point_masses_scale(&bodies, 1, 1, 1e-4);
    point_masses_set(&bodies, 0, (struct point_mass){.mass = 1});
    struct run *run = load(&bodies);
    const double softening = scene_param(&run->context, SOFTENING);
    const double radian = sqrt(softening * softening * softening / scene_param(&run->context, G));
    assert_between(scene_param(&run->context, DT) / radian, 0.05, 0.2);
    assert_near(worst_energy_error(run, 200), 0, 0.01);
    trial_end(run);
}

static const char *earth_and_sun(void) {
    return temporary_text("earth.csv", "x,y,vx,vy,mass\n0,0,0,0,1.989e30\n"
                                       "1.496e11,0,0,29780,5.97e24\n");
}

TEST(a_planet_in_meters_keeps_its_orbit) {
    const struct outcome outcome =
        shell_run("kinetty --load %s --until 3.2e7 --stats", earth_and_sun());
    assert_int_equal(outcome.status, 0);
    assert_contains(outcome.err, "g=6.6743e-11 softening=0 dt=");
    assert_contains(outcome.err, "integrator=hermite");
    assert_near(last_field(outcome.out, "virial"), 1, 0.002);
    assert_near(last_field(outcome.out, "energy_error"), 0, 1e-8);
}

TEST(a_chosen_dt_lands_on_the_end) {
    static const double ends[] = {1e3, 1234567.8, 3.2e7};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        const char *stats =
            shell_run("kinetty --load %s --until %.17g --stats", earth_and_sun(), ends[i]).out;
        assert_near(last_field(stats, "time") / ends[i], 1, 1e-11);
    }
}

TEST(a_choice_may_be_written_in_capitals) {
    assert_int_equal(
        shell_run("kinetty galaxy:figure8 -s integrator=RK4 --palette AMBER --steps 1 --stats")
            .status,
        0);
}

TEST(settings_and_a_named_preset_are_kept) {
    const struct outcome set =
        shell_run("kinetty --load %s -s dt=5 -s g=0 --steps 2 --stats", earth_and_sun());
    assert_near(last_field(set.out, "time"), 10, 0);
    assert_near(last_field(set.out, "potential"), 0, 0);
    assert_null(strstr(set.err, " dt="));
    const struct outcome named =
        shell_run("kinetty galaxy:classic --load %s --steps 2 --stats", earth_and_sun());
    assert_near(last_field(named.out, "time"), 0.02, 1e-15);
    assert_string_equal(named.err, "");
}

TEST(a_saved_model_shows_two_families_and_hides_its_halos) {
    struct run *made = trial_start((struct trial){"galaxy", "bodies=6000"});
    const struct galaxy *original = made->state;
    /* As in most models, every star has one mass. */
    for (size_t i = 0; i < original->bodies.count; i++)
        if (rgb_largest(original->light[i]) > 0)
            original->bodies.mass[i] = 4e-4;
    struct run *run = load(&original->bodies);
    const struct galaxy *loaded = run->state;
    rgb sums[2] = {0};
    for (size_t i = 0; i < loaded->bodies.count; i++) {
        assert_int_equal(rgb_largest(loaded->light[i]) > 0, rgb_largest(original->light[i]) > 0);
        sums[i / 3000] = rgb_add(sums[i / 3000], loaded->light[i]);
    }
    assert_true(sums[0].b > 2 * sums[0].r && sums[1].r > 2 * sums[1].b);
    trial_end(run);
    trial_end(made);
}

TEST(degenerate_files_run) {
    static const char *const rows[] = {
        "1,2,3,0,0,0,1\n",                  /* alone */
        "1,2,3,0,0,0,1\n1,2,3,0,0,0,1\n",   /* at one place */
        "0,0,0,1,0,0,0\n1,0,0,0,1,0,0\n",   /* no mass */
        "-1,0,0,0,1,0,4\n1,0,0,0,-1,0,4\n", /* bound */
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *path = temporary_text("few.csv", formatted("x,y,z,vx,vy,vz,mass\n%s", rows[i]));
        const struct outcome outcome = shell_run("kinetty --load %s --steps 20 --frame", path);
        assert_int_equal(outcome.status, 0);
        assert_true(strpbrk(outcome.out, "@O") != NULL);
    }
}

TEST(zero_energy_is_measured_against_the_kinetic) {
    const char *path = temporary_text("parabola.csv", "x,y,vx,vy,mass\n-1,0,0,1,4\n1,0,0,-1,4\n");
    const struct outcome outcome = shell_run(
        "kinetty --load %s -s g=0.5 -s integrator=forward -s dt=0.1 --steps 9 --stats", path);
    const double energy = last_field(outcome.out, "energy");
    assert_between(energy, 0.01, 1);
    assert_near(last_field(outcome.out, "energy_error"), energy / 4, 1e-9);
}

static void assert_refused(const char *arguments, int status, const char *cause) {
    const struct outcome outcome = shell_run("kinetty %s --steps 300 --stats", arguments);
    assert_int_equal(outcome.status, status);
    assert_contains(outcome.err, cause);
    assert_null(strstr(outcome.out, "nan"));
}

TEST(columns_that_may_be_misnamed_get_a_note) {
    const char *path = temporary_text("misnamed.csv", "x,y,u,v\n0,0,0,1\n1,0,0,-1\n");
    assert_contains(shell_run("kinetty galaxy --load %s --steps 0 --stats", path).err,
                    "no column is named vx, vy or vz; these are not used: u v");
}

TEST(what_cannot_run_is_named) {
    assert_refused(
        formatted("--load %s", temporary_text("huge.csv", "x,y,m\n0,0,1e308\n9,0,1e308\n")), 1,
        "too large to add up");
    const char *negative = temporary_text("negative.csv", "x,y,mass\n0,0,1\n1,0,-1\n");
    const char *head_on = temporary_text("head-on.csv", "x,y,mass\n0,0,1\n1,0,1\n");
    assert_refused(formatted("--load %s", negative), 1, "negative");
    assert_refused(formatted("--load %s -s softening=0", head_on), 1, "softening");
    assert_refused("galaxy:figure8 -s bodies=4", 2, "exactly 3");
    assert_refused("galaxy:collision -s bodies=1", 2, "at least 2");
}

TEST(units_in_the_header_give_g) {
    static const struct {
        const char *header;
        double g;
    } cases[] = {{"x_au,y_au,vx_au_day,vy_au_day,mass_msun", 0.01720209895 * 0.01720209895},
                 {"x [km],y [km],vx [km/s],vy [km/s],m [kg]", 6.6743e-20},
                 {"x (pc),y (pc),vx (km s^-1),vy (km s^-1),mass (M_sun)", 4.30091e-3},
                 {"x/kpc,y/kpc,vx_kms,vy_kms,mass [10^10 Msun]", 43009.1},
                 {"x_au,y_km,vx_au_day,vy_au_day,mass_msun", 1},
                 {"x [Mpc/h],y [Mpc/h],vx [km/s],vy [km/s],mass [Msun]", 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct run *run = trial_start((struct trial){
            "galaxy", .load = temporary_text("units.csv", formatted("%s\n0,0,0,0,1\n1,0,0,0.5,1\n",
                                                                    cases[i].header))});
        assert_near(scene_param(&run->context, G) / cases[i].g, 1, 1e-5);
        trial_end(run);
    }
}

TEST(a_belt_keeps_keplers_period_with_or_without_mass) {
    for (int massive = 0; massive < 2; massive++) {
        const struct point_masses bodies = point_masses_create(&arena, 100);
        point_masses_set(&bodies, 0, (struct point_mass){.mass = 1});
        for (size_t i = 1; i < bodies.count; i++) {
            const double angle = (double)(i - 1), radius = 1 + angle / 30,
                         speed = 2 * PI / sqrt(radius);
            point_masses_set(&bodies, i,
                             (struct point_mass){{radius * cos(angle), radius * sin(angle), 0},
                                                 {-speed * sin(angle), speed * cos(angle), 0},
                                                 massive * 1e-12});
        }
        const char *row =
            shell_run("kinetty --load %s --until 1 --save - | sed -n 3p", bodies_file(&bodies)).out;
        assert_near(strtod(row, NULL), 1, 1e-5);
        assert_near(strtod(strchr(row, ',') + 1, NULL), 0, 1e-5);
    }
}

TEST(a_few_bodies_that_fall_head_on_are_softened) {
    static const char *const rows[] = {"0,0\n1,0\n", "0,0\n1,0\n0,1\n1,1\n",
                                       "0,0\n0,0\n1,3\n2,1\n"};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const struct outcome outcome =
            shell_run("kinetty --load %s --until 4 --stats",
                      temporary_text("rest.csv", formatted("x,y\n%s", rows[i])));
        assert_int_equal(outcome.status, 0);
        assert_near(last_field(outcome.out, "energy_error"), 0, 1e-4);
    }
    static const char *const unsoftened[] = {"pythagorean", "figure8"};
    for (size_t i = 0; i < COUNT_OF(unsoftened); i++)
        assert_contains(
            shell_run("kinetty galaxy:%s --steps 0 --save - | kinetty --load - --steps 0 --stats",
                      unsoftened[i])
                .err,
            "softening=0 ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_cluster_runs_alike_in_any_units),
        cmocka_unit_test(a_start_far_from_equilibrium_keeps_g_1_and_says_so),
        cmocka_unit_test(an_outlier_changes_no_choice),
        cmocka_unit_test(a_large_file_gets_the_default_theta),
        cmocka_unit_test(saved_tracers_run_again),
        cmocka_unit_test(a_run_that_loses_its_energy_says_so_once),
        cmocka_unit_test(an_orbit_that_is_not_kept_is_drawn_as_it_was),
        cmocka_unit_test(radii_from_a_file_are_drawn),
        cmocka_unit_test(a_cold_cloud_collapses_with_its_energy),
        cmocka_unit_test(the_step_resolves_orbits_next_to_a_heavy_body),
        cmocka_unit_test(a_planet_in_meters_keeps_its_orbit),
        cmocka_unit_test(a_chosen_dt_lands_on_the_end),
        cmocka_unit_test(a_choice_may_be_written_in_capitals),
        cmocka_unit_test(settings_and_a_named_preset_are_kept),
        cmocka_unit_test(a_saved_model_shows_two_families_and_hides_its_halos),
        cmocka_unit_test(degenerate_files_run),
        cmocka_unit_test(zero_energy_is_measured_against_the_kinetic),
        cmocka_unit_test(columns_that_may_be_misnamed_get_a_note),
        cmocka_unit_test(what_cannot_run_is_named),
        cmocka_unit_test(units_in_the_header_give_g),
        cmocka_unit_test(a_belt_keeps_keplers_period_with_or_without_mass),
        cmocka_unit_test(a_few_bodies_that_fall_head_on_are_softened),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failures;
}
