/* Worlds with bodies in the grid's water, as a user runs them: the shipped ones against theory and
 * experiment, and others on bad input. */
#include "kinetty/world/grid_water.h"
#include "support/check.h"
#include "support/program.h"
#include "support/trial.h"

#define WORLDS "src/scenes/worlds/"

static const double G = 9.81, WATER = 1000;

static struct run *start(const char *name, const char *settings, const char *quick_settings) {
    return trial_start(
        (struct trial){formatted(WORLDS "%s.yaml", name),
                       formatted("%s %s", settings, validating() ? "" : quick_settings)});
}

static struct run *start_text(const char *text) {
    return trial_start((struct trial){temporary_text("world.yaml", text)});
}

static const struct world *world_of(const struct run *run) {
    return run->state;
}

static double mean_until(struct run *run, const char *metric, double time) {
    double sum = 0;
    int count = 0;
    for (; run->context.time < time; count++) {
        trial_steps(run, 1);
        sum += trial_metric(run, metric);
    }
    return sum / count;
}

/* By counting the points of a lattice, so that it owes nothing to the voxeliser. */
static double share_below(const struct body *body, double level) {
    enum { ACROSS = 24, UP = 100 };
    const struct bounds box = body_bounds(body);
    int inside = 0, below = 0;
    for (int n = 0; n < ACROSS * ACROSS * UP; n++) {
        const int row = n / ACROSS, layer = row / ACROSS;
        const vec3 point = {lerp(box.low.x, box.high.x, ((float)(n % ACROSS) + 0.5F) / ACROSS),
                            lerp(box.low.y, box.high.y, ((float)(row % ACROSS) + 0.5F) / ACROSS),
                            lerp(box.low.z, box.high.z, ((float)layer + 0.5F) / UP)};
        if (body_distance(body, point) < 0) {
            inside++;
            below += point.z < level;
        }
    }
    return (double)below / inside;
}

/* The share that is furthest from the expected one, of the bodies' means over two seconds. */
static double worst_submerged_share(struct run *run, double expected) {
    enum { SAMPLES = 10, MAX_BODIES = 8 };
    const struct body_list bodies = world_of(run)->bodies;
    double mean[MAX_BODIES] = {0}, worst = expected;
    require(bodies.count <= MAX_BODIES);
    for (int sample = 0; sample < SAMPLES; sample++) {
        const double level = mean_until(run, "gauge_level", run->context.time + 2.0 / SAMPLES);
        for (size_t n = 0; n < bodies.count; n++)
            mean[n] += share_below(&bodies.items[n], level) / SAMPLES;
    }
    for (size_t n = 0; n < bodies.count; n++)
        worst = fabs(mean[n] - expected) > fabs(worst - expected) ? mean[n] : worst;
    return worst;
}

TEST(shapes_float_at_the_draught_of_archimedes) {
    for (int density = 100; density <= 900; density += 200) {
        if (!validating() && density != 300)
            continue;
        struct run *run =
            start("validation/archimedes", formatted("density=%d", density), "cells=32");
        trial_until(run, validating() ? 8 : 2);
        check_published(
            (struct published){
                formatted("Grid water: share under water at density %g, the worst of four shapes",
                          density / WATER),
                "Archimedes", density / WATER, .within = 0.03},
            worst_submerged_share(run, density / WATER));
        trial_end(run);
    }
}

TEST(a_mesh_floats_at_the_draught_of_archimedes) {
    struct run *run = start("examples/floating-pawn", "", "cells=28 dt=0.025");
    trial_until(run, validating() ? 6 : 2);
    check_published((struct published){"Grid water: share of a mesh of density 0.6 under water",
                                       "Archimedes", 0.6, .within = 0.03},
                    worst_submerged_share(run, 0.6));
    trial_end(run);
}

TEST(a_square_bar_floats_flat_or_with_a_corner_down) {
    static const struct { double density, tilt; } BARS[] = {{100, 0}, {500, 45}, {900, 0}};
    for (size_t n = 0; n < (validating() ? COUNT_OF(BARS) : 2); n++) {
        struct run *run =
            start("validation/square-bar", formatted("density=%g", BARS[n].density), "cells=24");
        trial_until(run, validating() ? 7 : 2);
        check_published(
            (struct published){formatted("Square bar of density %g, let go at 20 degrees: its tilt",
                                         BARS[n].density / WATER),
                               "Reid 1963", BARS[n].tilt, .within = 4},
            mean_until(run, "bar_tilt", run->context.time + 3));
        trial_end(run);
    }
}

TEST(a_nearly_massless_sphere_starts_to_rise_at_2_g) {
    struct run *run = start("validation/massless-sphere", "", "cells=32");
    trial_steps(run, 5);
    check_published((struct published){"Sphere of density 0.001: first acceleration, in g",
                                       "Potential flow", 2, .within_fraction = 0.15},
                    trial_metric(run, "ball_vz") / run->context.time / G);
    trial_until(run, 0.1);
    assert_between(trial_metric(run, "ball_vz"), G * 0.1, 2.1 * G * 0.1);
    trial_end(run);
}

/* The quick run has four cells across the sphere, and stops half-way to the top speed. */
TEST(a_sphere_settles_as_in_ten_cates_experiment) {
    static const struct {
        const char *name, *settings;
        double top_speed, until, speed_at_300_ms;
    } CASES[] = {{"E1", "", 0.035986, 2.6, 0.0302},
                 {"E4", "oil=960 viscosity=0.058", 0.12224, 1.15, 0.0990}};
    for (size_t n = 0; n < COUNT_OF(CASES); n++) {
        struct run *run = start("validation/ten-cate", CASES[n].settings, "cells=48");
        trial_until(run, 0.3);
        assert_near(-trial_metric(run, "sphere_vz") / CASES[n].speed_at_300_ms, 1, 0.1);
        double top = 0;
        while (validating() && run->context.time < CASES[n].until) {
            trial_steps(run, 1);
            top = fmax(-trial_metric(run, "sphere_vz"), top);
        }
        if (validating())
            check_published(
                (struct published){formatted("Settling sphere %s: top speed, m/s", CASES[n].name),
                                   "Ten Cate and others 2002", CASES[n].top_speed,
                                   .within_fraction = 0.06},
                top);
        trial_end(run);
    }
}

TEST(a_broken_dam_strikes_a_box_as_in_kleefsmans_experiment) {
    static const char SOURCE[] = "Kleefsman and others 2005";
    struct run *run = start("validation/kleefsman", "", "cells=80");
    double peak = 0, when = 0;
    while (run->context.time < 0.545) {
        trial_steps(run, 1);
        if (trial_metric(run, "p1_pressure") > peak) {
            peak = trial_metric(run, "p1_pressure");
            when = run->context.time;
        }
    }
    check_published(
        (struct published){"Dam against a box: first peak at P1, kPa, of means over 10 ms", SOURCE,
                           10.9, .within_fraction = 0.25},
        peak / 1000);
    check_published((struct published){"Dam against a box: the time of that peak, s", SOURCE, 0.41,
                                       .within = 0.05},
                    when);
    check_published((struct published){"Dam against a box: P1 at 0.55 s, kPa", SOURCE, 5.8,
                                       .within_fraction = 0.25},
                    trial_metric(run, "p1_pressure") / 1000);
    trial_end(run);
}

/* The rope holds it with a quarter of its height in the water. */
TEST(a_rope_bears_the_weight_of_a_crate_less_its_buoyancy) {
    struct run *run = start("examples/crate", "density=2000", "cells=32 dt=0.02");
    trial_until(run, 1);
    assert_near(mean_until(run, "rope_force", 3), 0.3 * 0.2 * G * (2000 * 0.2 - WATER * 0.051), 3);
    assert_near(mean_until(run, "gauge_pressure", 4), WATER * G * 0.351, 30);
    trial_end(run);
}

#define BASIN "room: [1, 0.5, 0.75]\ndt: 0.02\nwater: {method: grid, depth: 0.4, cells: 20"

TEST(a_body_on_the_floor_has_all_its_buoyancy) {
    struct run *run = start_text(
        BASIN "}\nbodies: [{name: a, box: [0.3, 0.2, 0.2], at: [0.5, 0.25, 0.1], density: 3000}]");
    trial_until(run, 0.5);
    assert_near(mean_until(run, "a_fz", 1) / (WATER * G * 0.012), 1, 0.05);
    trial_end(run);
}

TEST(a_viscous_liquid_does_not_hold_back_a_body_above_it) {
    struct run *run = start_text(BASIN ", viscosity: 0.01}\nbodies: [{name: a, sphere: 0.06, at: "
                                       "[0.5, 0.25, 0.68], density: 20}]");
    trial_until(run, 0.1);
    assert_near(trial_metric(run, "a_vz"), -G * 0.1, 1e-3);
    trial_end(run);
}

/* The walls can only slow it below Stokes's speed. */
TEST(a_spinning_ball_in_honey_stops_and_sinks_slowly) {
    struct run *run = start_text(
        BASIN
        ", viscosity: 1, walls: no-slip}\n"
        "bodies: [{name: a, sphere: 0.1, at: [0.5, 0.25, 0.22], density: 2000, spin: [3, 1, 0]}]");
    trial_until(run, 0.2);
    assert_near(vec3_length(world_of(run)->bodies.items[0].spin), 0, 1e-2);
    assert_between(-trial_metric(run, "a_vz") / (2 * G * 0.1 * 0.1 / 9), 0.2, 1);
    trial_end(run);
}

TEST(a_drop_does_not_hang_from_the_lid) {
    struct run *run =
        start_text("room: [1, 0.5, 0.75]\ndt: 0.005\nprobes: [{name: p, at: [0.525, 0.275, 0]}]\n"
                   "water: {method: grid, cells: 20, fill: [{box: [0.05, 0.05, 0.08], at: [0.525, "
                   "0.275, 0.75]}]}");
    assert_between(trial_metric(run, "p_level"), 0.7, 0.75);
    trial_until(run, 0.6);
    assert_between(trial_metric(run, "p_level"), 0, 0.05);
    trial_end(run);
}

TEST(pressure_does_not_spin_a_ball) {
    struct run *run = start_text(
        BASIN "}\nbodies: [{name: a, sphere: 0.1, at: [0.41, 0.23, 0.5], density: 100}]");
    trial_until(run, 0.6);
    assert_near(vec3_length(world_of(run)->bodies.items[0].spin), 0, 1e-4);
    trial_end(run);
}

/* Each has at most the energy that it was given, and that of a fall through the room. */
TEST(bad_starts_and_hard_throws_stay_finite_and_in_the_room) {
    static const char *const BODIES[] = {
        "{box: [0.2, 0.2, 0.2], at: [0.5, 0.25, 0.3], density: 1}, {sphere: 0.12, at: [0.55, 0.25, "
        "0.33], density: 1000}",
        "{box: [0.3, 0.2, 0.2], at: [0.05, 0.25, 0.05], density: 500}",
        "{box: [0.3, 0.3, 0.1], at: [0.5, 0.25, 0.4], density: 20}, {sphere: 0.1, at: [0.5, 0.25, "
        "0.6], density: 20000}",
        "{sphere: 0.1, at: [0.2, 0.25, 0.6], velocity: [60, 5, -80]}",
        "{box: [0.3, 0.1, 0.1], at: [0.5, 0.25, 0.3], spin: [0, 300, 0], density: 100}",
        "{sphere: 0.01, at: [0.5, 0.25, 0.2], density: 10}",
        "{mesh: open.obj, at: [0.5, 0.25, 0.55], mass: 1}"};
    temporary_text("open.obj",
                   "v 0 0 0\nv 0.3 0 0\nv 0 0.3 0\nv 0 0 0.3\nf 1 3 2\nf 1 2 4\nf 1 4 3\n");
    for (size_t n = 0; n < COUNT_OF(BODIES); n++) {
        struct run *run = start_text(formatted(BASIN "}\nbodies: [%s]", BODIES[n]));
        const struct world *world = world_of(run);
        double most = trial_metric(run, "kinetic") + 0.2 * WATER * G * 0.75;
        for (size_t i = 0; i < world->bodies.count; i++)
            most += world->bodies.items[i].mass * G * 0.75;
        while (run->context.time < 1.5) {
            trial_steps(run, 1);
            assert_between(trial_metric(run, "kinetic") +
                               WATER * free_surface_kinetic(grid_water_of(world)),
                           0, most);
            for (size_t i = 0; i < world->bodies.count; i++) {
                const vec3 center = body_center(&world->bodies.items[i]);
                assert_near(
                    vec3_distance(center, vec3_clamp(center, world->room.low, world->room.high)), 0,
                    0);
            }
        }
        assert_near(trial_metric(run, "volume_error"), 0, 0.01);
        trial_end(run);
    }
}

TEST(a_body_smaller_than_a_cell_is_named) {
    const char *path =
        temporary_text("small.yaml", BASIN "}\nbodies: [{sphere: 0.01, at: [0.5, 0.25, 0.2]}]");
    const struct outcome outcome = shell_run("kinetty %s --steps 1 --stats", path);
    assert_int_equal(outcome.status, 0);
    assert_contains(outcome.err, "line 4 is 0.02 m across, smaller than a cell (0.05 m)");
}

TEST(a_room_that_the_cells_do_not_fit_is_named) {
    const char *path =
        temporary_text("thin.yaml", "room: [2, 0.1, 1]\nwater: {method: grid, depth: 0.5}");
    const struct outcome outcome = shell_run("kinetty %s --steps 1 --stats", path);
    assert_int_equal(outcome.status, 0);
    assert_contains(outcome.err, "width of 0.1 m is taken as 2 cells, or 0.0833 m");
}

/* Hydrostatics gives the pressure of the lowest cell, and the fractions add up to the volume. */
TEST(the_saved_grid_holds_the_water_and_its_pressure) {
    const char *world = temporary_text("still.yaml", BASIN "}"),
               *table = temporary_path("grid.csv");
    const struct outcome outcome =
        shell_run("kinetty %s --steps 5 --save %s && awk -F, '/^#/ {next} !n++ {for (i = 1; i <= "
                  "NF; i++) c[$i] = i; next} "
                  "n == 2 {p = $c[\"pressure\"]} {v += $c[\"fraction\"]} END {print \" cells=\" v, "
                  "\"p=\" p}' %s",
                  world, table, table);
    assert_near(last_field(outcome.out, "cells"), 20 * 10 * 8, 0.1);
    assert_near(last_field(outcome.out, "p"), WATER * G * 0.375, 5);
}

TEST(a_source_without_a_velocity_runs_as_a_tap) {
    struct run *run =
        start_text("room: [0.5, 0.5, 1]\nwater: {method: grid, cells: 20}\n"
                   "sources: [{emits: water, box: [0.2, 0.2, 0.1], at: [0.25, 0.25, 0.8]}]\n");
    const struct free_surface *water = grid_water_of(world_of(run));
    trial_until(run, 0.1);
    const double before = free_surface_volume(water), flow = 0.2 * 0.2 * sqrt(G * 0.1);
    trial_until(run, 0.3);
    assert_near((free_surface_volume(water) - before) / 0.2, flow, 0.05 * flow);
    trial_end(run);
}

TEST(a_source_gives_its_area_times_its_speed_in_air_and_under_water) {
    for (int depth = 0; depth <= 1; depth++) {
        struct run *run = start_text(formatted(
            "room: [1, 0.5, 1]\nwater: {method: grid, cells: 16, depth: %g}\nsources: [{emits: "
            "water, cylinder: [0.12, 0.15], at: [0.7, 0.25, 0.4], velocity: [0, 0, -1]}]\n",
            0.6 * depth));
        const struct free_surface *water = grid_water_of(world_of(run));
        trial_until(run, 0.1);
        const double before = free_surface_volume(water);
        trial_until(run, 0.3);
        assert_near((free_surface_volume(water) - before) / (0.2 * PI * 0.12 * 0.12), 1, 0.05);
        trial_end(run);
    }
}

/* The wall's face and the fill's both cut a cell in half. */
TEST(a_wall_through_the_floor_has_the_thrust_of_its_water_and_no_uplift) {
    struct run *run = start_text(
        "room: [1, 0.5, 0.75]\nwater: {method: grid, cells: 20, fill: [{box: [0.225, 0.5, 0.6], "
        "at: [0.1125, 0.25, 0.3]}]}\n"
        "bodies: [{name: wall, box: [0.2, 1, 2], at: [0.325, 0.25, 0.5], fixed: true}]");
    assert_near(free_surface_volume(grid_water_of(world_of(run))) / (0.225 * 0.5 * 0.6), 1, 0.01);
    assert_near(mean_until(run, "wall_fx", 0.05) / (WATER * G * 0.6 * 0.6 / 2 * 0.5), 1, 0.02);
    assert_near(trial_metric(run, "wall_fz"), 0, 1);
    trial_end(run);
}

TEST(a_block_fixed_to_the_floor_bears_the_water_above_it) {
    struct run *run = start_text(
        BASIN "}\nbodies: [{name: a, box: [0.33, 0.22, 0.2], at: [0.5, 0.25, 0.1], fixed: true}]");
    assert_near(mean_until(run, "a_fz", 0.1) / (WATER * G * 0.33 * 0.22 * 0.2), -1, 0.05);
    trial_end(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_float_at_the_draught_of_archimedes),
        cmocka_unit_test(a_mesh_floats_at_the_draught_of_archimedes),
        cmocka_unit_test(a_square_bar_floats_flat_or_with_a_corner_down),
        cmocka_unit_test(a_nearly_massless_sphere_starts_to_rise_at_2_g),
        cmocka_unit_test(a_sphere_settles_as_in_ten_cates_experiment),
        cmocka_unit_test(a_broken_dam_strikes_a_box_as_in_kleefsmans_experiment),
        cmocka_unit_test(a_rope_bears_the_weight_of_a_crate_less_its_buoyancy),
        cmocka_unit_test(a_body_on_the_floor_has_all_its_buoyancy),
        cmocka_unit_test(a_viscous_liquid_does_not_hold_back_a_body_above_it),
        cmocka_unit_test(a_spinning_ball_in_honey_stops_and_sinks_slowly),
        cmocka_unit_test(a_drop_does_not_hang_from_the_lid),
        cmocka_unit_test(pressure_does_not_spin_a_ball),
        cmocka_unit_test(bad_starts_and_hard_throws_stay_finite_and_in_the_room),
        cmocka_unit_test(a_body_smaller_than_a_cell_is_named),
        cmocka_unit_test(a_room_that_the_cells_do_not_fit_is_named),
        cmocka_unit_test(the_saved_grid_holds_the_water_and_its_pressure),
        cmocka_unit_test(a_source_without_a_velocity_runs_as_a_tap),
        cmocka_unit_test(a_source_gives_its_area_times_its_speed_in_air_and_under_water),
        cmocka_unit_test(a_wall_through_the_floor_has_the_thrust_of_its_water_and_no_uplift),
        cmocka_unit_test(a_block_fixed_to_the_floor_bears_the_water_above_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
