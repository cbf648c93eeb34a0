/* galaxy --load: parameters and a look that suit the file, and what is refused. */
#include "kinetty/physics/plummer.h"
#include "scenes/galaxy/galaxy.h"
#include "support/check.h"
#include "support/program.h"
#include "support/trial.h"

#include <string.h>

static struct arena arena;

static const char *file_of(const struct bodies *bodies) {
    const char *path = temporary_path("bodies.csv");
    FILE *out = fopen(path, "w");
    require(out);
    fputs("x,y,z,vx,vy,vz,mass\n", out);
    for (size_t i = 0; i < bodies->count; i++) {
        const struct body body = bodies_get(bodies, i);
        fprintf(out, "%.9g,%.9g,%.9g,%.9g,%.9g,%.9g,%.9g\n", body.position.x, body.position.y,
                body.position.z, body.velocity.x, body.velocity.y, body.velocity.z, body.mass);
    }
    require(fclose(out) == 0);
    return path;
}

static struct bodies cluster(size_t count) {
    const struct bodies bodies = bodies_create(&arena, count);
    plummer_fill(&bodies, 1);
    return bodies;
}

static struct run *load(const struct bodies *bodies) {
    return trial_start((struct trial){"galaxy", .load = file_of(bodies)});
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
    } systems[] = {
        {1, 1, 1},        {6.6743e-11, 3e16, 2e35}, {6.6743e-8, 3e18, 2e38}, {4.30091e-3, 3, 1e5},
        {43007.1, 5, 10}, {700, 1e-3, 1e-2}};
    for (size_t i = 0; i < COUNT_OF(systems); i++) {
        const double speed = sqrt(systems[i].g * systems[i].mass / systems[i].length);
        const struct bodies bodies = cluster(400);
        bodies_scale(&bodies, systems[i].length, speed, systems[i].mass);
        bodies_shift(&bodies, (dvec){0}, (dvec){3 * speed, 0, 0}); /* which is no heat */
        struct run *run = load(&bodies);
        assert_near(scene_param(&run->context, G) / systems[i].g, 1, 1e-12);
        assert_between(scene_param(&run->context, SOFTENING) / systems[i].length, 0.05, 0.2);
        assert_between(run->context.pace * speed / systems[i].length, 0.5, 2);
        assert_near(worst_energy_error(run, 100), 0, 1e-4);
        assert_near(trial_metric(run, "half_mass_radius") / systems[i].length, 0.77, 0.15);
        trial_end(run);
    }
}

TEST(a_cold_cloud_collapses_with_its_energy) {
    const struct bodies bodies = cluster(400);
    bodies_scale(&bodies, 1, 0, 1);
    struct run *run = load(&bodies);
    assert_near(scene_param(&run->context, G), 1, 0);
    assert_near(worst_energy_error(run, 150), 0, 0.01);
    assert_between(trial_metric(run, "half_mass_radius"), 0, 0.6);
    trial_end(run);
}

TEST(the_step_resolves_orbits_next_to_a_heavy_body) {
    const struct bodies bodies = cluster(500);
    bodies_scale(&bodies, 1, 1, 1e-4);
    bodies_set(&bodies, 0, (struct body){.mass = 1});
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

TEST(a_planet_in_metres_keeps_its_orbit) {
    const struct outcome outcome =
        shell_run("kinetty --load %s --until 3.2e7 --stats", earth_and_sun());
    assert_int_equal(outcome.status, 0);
    assert_contains(outcome.err, "g=6.6743e-11 softening=0 dt=");
    assert_contains(outcome.err, "integrator=hermite");
    assert_near(last_field(outcome.out, "virial"), 1, 0.002);
    assert_near(last_field(outcome.out, "energy_error"), 0, 1e-8);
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
    assert_refused(formatted("--load %s", head_on), 1, "softening");
    assert_refused("galaxy:figure8 -s bodies=4", 2, "exactly 3");
    assert_refused("galaxy:collision -s bodies=1", 2, "at least 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_cluster_runs_alike_in_any_units),
        cmocka_unit_test(a_cold_cloud_collapses_with_its_energy),
        cmocka_unit_test(the_step_resolves_orbits_next_to_a_heavy_body),
        cmocka_unit_test(a_planet_in_metres_keeps_its_orbit),
        cmocka_unit_test(settings_and_a_named_preset_are_kept),
        cmocka_unit_test(a_saved_model_shows_two_families_and_hides_its_halos),
        cmocka_unit_test(degenerate_files_run),
        cmocka_unit_test(zero_energy_is_measured_against_the_kinetic),
        cmocka_unit_test(columns_that_may_be_misnamed_get_a_note),
        cmocka_unit_test(what_cannot_run_is_named),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failures;
}
