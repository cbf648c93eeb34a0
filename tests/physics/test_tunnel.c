/* Air round bodies, from the shipped worlds, against published results and closed forms. */
#include "support/air.h"
#include "support/check.h"
#include "support/grids.h"
#include "support/program.h"
#include "support/trial.h"

#define WORLDS "src/scenes/worlds/"

static const char SCHAEFER[] = "Schaefer and Turek 1996";

static struct run *start(const char *name, const char *settings) {
    return trial_start((struct trial){name, settings});
}

static struct run *start_text(const char *text, const char *settings) {
    return start(temporary_text("air.yaml", text), settings);
}

struct steady_cylinder {
    double drag, pressure;
};

static struct steady_cylinder steady_cylinder(const char *settings) {
    struct run *run =
        start(WORLDS "validation/cylinder-in-channel.yaml", formatted("wind=0.2 %s", settings));
    trial_until(run, 6);
    const struct steady_cylinder result = {20 * trial_metric(run, "cylinder_fx") / (0.2 * 0.2),
                                           trial_metric(run, "front_pressure") -
                                               trial_metric(run, "back_pressure")};
    trial_end(run);
    return result;
}

/* Only multiples of 220 cells give the channel its exact height. */
TEST(a_cylinder_in_a_channel_has_its_steady_drag) {
    static const double DRAG = 5.57953523384, PRESSURE = 0.11752016697;
    if (sanitized())
        skip();
    const struct steady_cylinder middle = steady_cylinder("cells=220");
    assert_near(middle.drag, DRAG, 0.02 * DRAG);
    if (!validating())
        return;
    const struct steady_cylinder fine = steady_cylinder("cells=440");
    check_published(
        (struct published){
            "Cylinder in a channel at Re 20 (2D-1), 20 cells across: drag coefficient", SCHAEFER,
            DRAG, .within_fraction = 0.02},
        fine.drag);
    check_published((struct published){"The same: pressure difference", SCHAEFER, PRESSURE,
                                       .within_fraction = 0.02},
                    fine.pressure);
    check_published((struct published){"The same: error in drag at 20 cells over that at 10",
                                       "Second order", 0, 1.0 / 3},
                    fabs((fine.drag - DRAG) / (middle.drag - DRAG)));
}

TEST(a_cylinder_in_a_channel_sheds_vortices) {
    if (!validating())
        skip();
    struct run *run = start(WORLDS "validation/cylinder-in-channel.yaml", NULL);
    trial_until(run, 6);
    double drag = 0, lift = 0, first = 0, last = 0;
    int periods = -1;
    for (double before = trial_metric(run, "cylinder_fz"); run->context.time < 7.1;) {
        const double time = run->context.time;
        trial_steps(run, 1);
        const double after = trial_metric(run, "cylinder_fz");
        drag = fmax(20 * trial_metric(run, "cylinder_fx"), drag);
        lift = fmax(20 * after, lift);
        if (before < 0 && after >= 0) {
            last = time + (run->context.time - time) * before / (before - after);
            first = ++periods == 0 ? last : first;
        }
        before = after;
    }
    check_published(
        (struct published){
            "Cylinder in a channel at Re 100 (2D-2), 20 cells across: Strouhal number", SCHAEFER,
            0.3, .within_fraction = 0.03},
        0.1 * periods / (last - first));
    check_published((struct published){"The same: peak drag coefficient", SCHAEFER, 3.23,
                                       .within_fraction = 0.05},
                    drag);
    check_published(
        (struct published){"The same: peak lift coefficient", SCHAEFER, 1, .within_fraction = 0.1},
        lift);
    trial_end(run);
}

static double sphere_drag(const char *settings, double time) {
    struct run *run = start(WORLDS "validation/sphere.yaml", settings);
    trial_until(run, time);
    const double drag = 8 * trial_metric(run, "ball_fx") / PI;
    trial_end(run);
    return drag;
}

TEST(a_sphere_has_its_drag_as_a_shape_and_as_a_mesh) {
    const char *size = validating() ? "" : "cells=40";
    const double time = validating() ? 12 : 0.5;
    const double exact = sphere_drag(size, time);
    const double meshed = sphere_drag(formatted("meshed=on %s", size), time);
    if (validating())
        check_published((struct published){"Sphere at Re 100, 12 cells across: drag coefficient",
                                           "Johnson and Patel 1999", 1.087,
                                           .within_fraction = 0.08},
                        exact);
    check_published((struct published){"The same as a mesh of 1,280 triangles", "The exact sphere",
                                       exact, .within_fraction = 0.02},
                    meshed);
}

TEST(a_loaded_sphere_comes_near_its_drag_in_open_air) {
    if (!validating())
        skip();
    const struct outcome run =
        shell_run("kinetty smoke:tunnel --load src/scenes/worlds/validation/ball.obj -s "
                  "reynolds=100 --until 8 --stats");
    check_published((struct published){"That mesh through `--load`, in the default tunnel",
                                       "Johnson and Patel 1999", 1.087, .within_fraction = 0.12},
                    last_field(run.out, "cd"));
}

TEST(the_lid_driven_cube_has_its_extremes) {
    static const char *const NAMES[] = {"u_min", "w_max", "w_min"};
    static const double EXTREMES[] = {-0.2803833, 0.2466511, -0.4350186};
    if (!validating())
        skip();
    struct run *run = start("smoke:cavity", "reynolds=1000 nx=63 ny=63 dt=0.02 tracers=0");
    trial_until(run, 35);
    for (size_t n = 0; n < COUNT_OF(NAMES); n++)
        check_published(
            (struct published){formatted("Cubic cavity at Re 1000, 63 cells: %s", NAMES[n]),
                               "Albensoeder and Kuhlmann 2005", EXTREMES[n],
                               .within_fraction = 0.05},
            trial_metric(run, NAMES[n]));
    trial_end(run);
}

static double early_cavity(double dt) {
    struct run *run = start("smoke:cavity", formatted("nx=48 reynolds=1000 tracers=0 dt=%g", dt));
    trial_until(run, 2);
    const double w_min = trial_metric(run, "w_min");
    trial_end(run);
    return w_min;
}

TEST(the_error_falls_as_the_square_of_the_step) {
    const double middle = early_cavity(0.01);
    check_published(
        (struct published){"Cavity starting up: change in w_min from halving dt, over the next",
                           "Second order", 4, .within_fraction = 0.1},
        (early_cavity(0.02) - middle) / (middle - early_cavity(0.005)));
}

/* Between plates the pressure falls by 12 rho nu U / H^2 a metre, and the middle moves at 1.5 U. */
TEST(poiseuille_flow_is_right_at_any_step) {
    static const char WORLD[] =
        "params: {viscosity: 0.01}\nroom: [3, 1, 1]\n"
        "air: {cells: 48, flat: true, wind: 1, walls: no-slip, viscosity: $viscosity, density: 2}\n"
        "probes: [{name: a, at: [1.7, 0.5, 0.5]}, {name: b, at: [2.2, 0.5, 0.5]}]\n";
    static const struct {
        double viscosity, dt, time;
    } CASES[] = {{0.1, 0.005, 3}, {0.1, 1, 4}, {20, 0.5, 1}};
    for (size_t n = 0; n < COUNT_OF(CASES); n++) {
        struct run *run =
            start_text(WORLD, formatted("viscosity=%g dt=%g", CASES[n].viscosity, CASES[n].dt));
        trial_until(run, CASES[n].time);
        const double fall = trial_metric(run, "a_pressure") - trial_metric(run, "b_pressure");
        assert_near(fall / (12 * CASES[n].viscosity), 1, 0.02);
        assert_near(trial_metric(run, "b_speed"), 1.5, 0.025);
        trial_end(run);
    }
}

/* It carries half the air that it displaces. Air without a density lifts nothing. */
TEST(a_balloon_starts_with_its_added_mass) {
    static const char WORLD[] =
        "dt: 0.002\nroom: [1, 1, 1]\nair: {cells: 40, %s}\n"
        "bodies: [{name: b, sphere: 0.125, at: [0.5, 0.5, 0.5], density: 0.3}]\n";
    struct run *run = start_text(formatted(WORLD, "density: 1.2"), NULL);
    trial_steps(run, 3);
    assert_near(trial_metric(run, "b_vz") / run->context.time, 9.81 * 0.75 / 0.75, 1.2);
    trial_end(run);
    run = start_text(formatted(WORLD, "tracers: 0"), NULL);
    trial_steps(run, 3);
    assert_near(trial_metric(run, "b_vz") / run->context.time, -9.81 * 0.25 / 0.75, 0.4);
    trial_end(run);
}

TEST(the_wind_carries_a_light_ball_away) {
    struct run *run = start_text(
        "gravity: [0, 0, 0]\nroom: [4, 1, 1]\nair: {cells: 48, wind: 1, viscosity: 0.01}\n"
        "bodies: [{name: b, sphere: 0.2, at: [0.5, 0.5, 0.5], density: 1.2}]\n",
        "dt=0.05");
    trial_until(run, 2.5);
    assert_between(trial_metric(run, "b_vx"), 0.7, 1.05);
    assert_near(trial_metric(run, "b_z"), 0.5, 0.02);
    trial_end(run);
}

TEST(smoke_goes_round_a_mesh) {
    const char *path = WORLDS "examples/smoke-round-mesh.yaml";
    assert_true(count_lines(read_whole_file(path, NULL)) < 25);
    struct run *run = start(path, "dt=0.06");
    trial_until(run, sanitized() ? 0.1 : 1.8);
    const struct air *air = air_of(run);
    const struct grid *grid = &air->gas.setup.grid;
    double behind = 0;
    for (struct grid_entry cell = GRID_BEFORE_FIRST; grid_next_entry(grid, GRID_CENTER, &cell);) {
        const vec3 point = grid_to_world(grid, cell.point);
        const float smoke = air->gas.content[GAS_SMOKE][cell.at];
        require(smoke == 0 || body_distance(air->world->bodies.items, point) > -grid->spacing);
        behind += point.x > 1.3F ? smoke : 0;
    }
    assert_true(trial_metric(run, "pawn_fx") > 0);
    assert_true(sanitized() || (behind > 10 && trial_metric(run, "wake_speed") < 0.5));
    trial_end(run);
}

/* In an open stream they are 0.165 and 1.35. The walls raise both, and so do coarse cells. */
TEST(the_cylinder_preset_times_its_street) {
    if (sanitized())
        skip();
    struct run *run =
        start("smoke:cylinder", validating() ? "reynolds=100" : "reynolds=100 nx=127 dt=0.1");
    trial_until(run, 70);
    assert_between(trial_metric(run, "strouhal"), 0.16, 0.185);
    assert_between(trial_metric(run, "cd"), 1.33, validating() ? 1.6 : 1.75);
    assert_near(trial_metric(run, "reynolds"), 100, 1e-3);
    assert_near(trial_metric(run, "blockage"), 1.0 / 11, 0.002);
    trial_end(run);
}

TEST(the_wing_lifts_with_its_live_angle) {
    struct run *run = start("smoke:tunnel", "nx=63 ny=1 angle=-10 reynolds=300 dt=0.05");
    trial_until(run, 3);
    assert_between(trial_metric(run, "cl"), -0.8, -0.15);
    assert_near(trial_metric(run, "strouhal"), 0, 0);
    trial_set(run, "angle", 12);
    trial_until(run, 7);
    assert_between(trial_metric(run, "cl"), 0.4, 1);
    trial_end(run);
}

static struct outcome load(const char *name, const char *text, const char *options) {
    return shell_run("kinetty smoke:tunnel --load %s -s nx=47 --steps 10 --stats -j 1 %s",
                     temporary_text(name, text), options);
}

/* A wedge with its ridge on top. `up` names its upright axis; its base may have a hole. */
static const char *wedge(double scale, char up, bool closed) {
    static const double CORNERS[][3] = {{0, -1, 0}, {4, -1, 0},  {4, -1, 1.5}, {0, 1, 0},
                                        {4, 1, 0},  {4, 1, 1.5}, {3.6, 0, 0}};
    const char *text = "";
    for (size_t n = 0; n < COUNT_OF(CORNERS); n++) {
        const double *v = CORNERS[n];
        text = formatted("%sv %g %g %g\n", text, scale * (v[0] + 7),
                         scale * (up == 'y' ? v[2] : v[1]), scale * (up == 'y' ? -v[1] : v[2]));
    }
    return formatted("%sf 1 2 3\nf 4 6 5\nf 1 3 6 4\nf 2 5 6 3\nf 1 4 7\nf 4 5 7\nf 2 1 7\n%s",
                     text, closed ? "f 5 2 7\n" : "");
}

TEST(a_loaded_mesh_may_be_in_any_units_with_y_up_or_with_holes) {
    const struct outcome plain = load("a.obj", wedge(1, 'z', true), "");
    const double cd = last_field(plain.out, "cd"), cl = last_field(plain.out, "cl");
    assert_string_equal(plain.err, "");
    assert_between(cd, 0.5, 3);
    assert_near(last_field(load("b.obj", wedge(1000, 'z', true), "").out, "cd"), cd, 1e-3);
    const struct outcome turned = load("c.obj", wedge(0.001, 'y', true), "");
    assert_contains(turned.err, "y as up");
    assert_near(last_field(turned.out, "cd"), cd, 1e-3);
    assert_near(last_field(turned.out, "cl"), cl, 1e-3);
    assert_near(last_field(load("d.obj", wedge(1, 'z', false), "").out, "cd"), cd, 0.05 * cd);
}

TEST(a_sheet_thinner_than_a_cell_stops_the_wind) {
    const struct outcome plate =
        load("plate.obj", "v 0 0 0\nv 0 1 0\nv 0 1 1\nv 0 0 1\nf 1 2 3 4\n", "");
    assert_between(last_field(plate.out, "cd"), 1.2, 4);
}

TEST(a_drawing_is_a_body_and_an_empty_file_is_refused) {
    assert_between(last_field(load("car.txt", "   ###\n########\n", "").out, "cd"), 0.5, 4);
    const struct outcome empty = load("empty.txt", "\n\n", ""),
                         broken = load("broken.stl", "solid\n", "");
    assert_contains(load("line.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n", "").err,
                    "line.obj: the mesh has no area");
    assert_int_not_equal(empty.status, 0);
    assert_contains(empty.err, "empty");
    assert_int_not_equal(broken.status, 0);
    assert_contains(broken.err, "broken.stl");
}

/* Sohankar and others 1999 have 0.165 at half this blockage. The length of a bar does not count. */
TEST(a_loaded_square_bar_sheds_a_street) {
    if (sanitized())
        skip();
    const char *bar = temporary_text("bar.obj", "v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\nv 0 99 0\n"
                                                "v 1 99 0\nv 1 99 1\nv 0 99 1\nf 1 2 6 5\n"
                                                "f 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n");
    const struct outcome run = shell_run("kinetty smoke:cylinder --load %s -s nx=127 -s dt=0.1 "
                                         "-s reynolds=150 --until 40 --stats -j 1",
                                         bar);
    assert_near(last_field(run.out, "blockage"), 0.095, 0.005);
    assert_between(last_field(run.out, "strouhal"), 0.14, 0.19);
}

static struct outcome run_tunnel_with(const char *body) {
    return shell_run(
        "kinetty %s --steps 40 --stats",
        temporary_text("tunnel.yaml", formatted("room: [2, 1, 1]\nair: {cells: 16, wind: 1, "
                                                "viscosity: 0.1}\nbodies: [{fixed: true, %s}]\n",
                                                body)));
}

TEST(a_run_that_cannot_be_trusted_says_so) {
    assert_contains(
        shell_run("kinetty smoke:tunnel -s nx=23 -s reynolds=1e6 --steps 1 --stats").err,
        "boundary layer is not resolved");
    assert_contains(run_tunnel_with("sphere: 0.4, at: [1, 0.5, 0.5]").err, "block 5");
    assert_contains(run_tunnel_with("sphere: 0.01, at: [1, 0.5, 0.5]").err, "not resolved");
    assert_contains(run_tunnel_with("sphere: 0.3, at: [1, 5, 0.5]").err, "meets no body");
    static const char *const SHUT[] = {"box: [0.2, 2, 2], at: [1, 0.5, 0.5]",
                                       "box: [0.2, 2, 2], at: [1, 0.5, 2.2 - 6 * $time]"};
    for (size_t n = 0; n < COUNT_OF(SHUT); n++) {
        const struct outcome shut = run_tunnel_with(SHUT[n]);
        assert_int_equal(shut.status, 1);
        assert_contains(shut.err, "the wind cannot pass");
    }
}

TEST(a_pole_is_judged_by_its_diameter_and_a_hook_not_at_all) {
    assert_string_equal(
        run_tunnel_with("box: [1, 0.9, 0.05], at: [1, 0.5, 0.5]}, {fixed: true, sphere: 0.01").err,
        "");
    static const char *const TURNS[] = {"0, 0, 0", "90, 0, 0"};
    for (size_t n = 0; n < COUNT_OF(TURNS); n++)
        assert_contains(
            run_tunnel_with(
                formatted("cylinder: [0.05, 0.9], at: [1, 0.5, 0.5], rotate: [%s]", TURNS[n]))
                .err,
            "at a Reynolds number of 1 it is 0.4 cells thick");
    assert_contains(
        run_tunnel_with("cylinder: [0.05, 0.9], at: [1, 0.5, 0.5], rotate: [0, 90, 0]").err,
        "a body is 0.8 cells across");
}

static const char *notes_of_channel(double height, int cells) {
    const char *world = formatted(
        "room: [4, 1, %g]\nair: {cells: %d, flat: true, wind: 1, walls: no-slip}\n", height, cells);
    return shell_run("kinetty %s --steps 1 --stats", temporary_text("channel.yaml", world)).err;
}

TEST(a_channel_that_the_cells_do_not_fit_says_so) {
    assert_string_equal(notes_of_channel(1, 64), "");
    assert_contains(notes_of_channel(0.04, 64), "height of 0.04 m is taken as 1 cell, or 0.0625 m");
    assert_contains(notes_of_channel(1, 16), "4 cells");
}

TEST(tracers_fill_a_windy_room_evenly) {
    struct run *run =
        start_text("dt: 0.1\nroom: [2, 1, 1]\nair: {cells: 8, wind: 1, tracers: 1000}\n", NULL);
    trial_until(run, 7);
    const struct tracers *tracers = &air_of(run)->tracers;
    int upwind = 0;
    for (int n = 0; n < tracers->count; n++) {
        assert_between(tracers->position[n].z, 0, 1);
        upwind += tracers->position[n].x < 1;
    }
    assert_between(upwind, 450, 600);
    trial_end(run);
}

TEST(a_towed_ball_has_the_drag_of_one_in_a_wind) {
    static const char WORLD[] =
        "dt: 0.5\nroom: [3, 1.5, 1.5]\nair: {cells: 48, wind: %d, viscosity: %g, tracers: 0}\n"
        "bodies: [{name: b, sphere: 0.25, at: [%g, 0.75, 0.75], velocity: [%d, 0, 0], fixed: "
        "true}]\n";
    static const double VISCOSITIES[] = {1.5e-5, 0.005};
    for (size_t n = 0; n < COUNT_OF(VISCOSITIES); n++) {
        double drag[2];
        for (int towed = 0; towed < 2; towed++) {
            struct run *run = start_text(
                formatted(WORLD, !towed, VISCOSITIES[n], 1.0 + 1.25 * towed, -towed), NULL);
            trial_until(run, 1.5);
            drag[towed] = trial_metric(run, "b_fx");
            trial_end(run);
        }
        assert_near(drag[1] / drag[0], 1, 0.15);
    }
}

TEST(a_balloon_of_next_to_no_mass_rises_at_its_terminal_speed) {
    struct run *run =
        start_text("room: [1.5, 1.5, 2.5]\nair: {cells: 32, density: 1.2, tracers: 0}\n"
                   "bodies: [{name: b, sphere: 0.25, at: [0.73, 0.76, 0.5], density: 0.01}]\n",
                   "dt=0.05");
    trial_until(run, 0.5);
    const double speed = trial_metric(run, "b_vz");
    assert_between(8 * 0.25 * 9.81 / (3 * speed * speed), 0.4, 0.8); /* its drag coefficient */
    trial_until(run, 0.9);
    assert_between(trial_metric(run, "b_z"), 2, 2.26);
    assert_near(trial_metric(run, "b_wy"), 0, 5);
    trial_end(run);
}

TEST(a_body_that_the_air_cannot_feel_is_told_of) {
    static const char *const CASES[][2] = {
        {"air: {cells: 8}\nbodies: [{sphere: 0.05, at: [0.5, 0.5, 0.5]}]", "0.8 cells across"},
        {"air: {cells: 8, flat: true}\nbodies: [{sphere: 0.2, at: [0.5, 0.2, 0.5], fixed: true}]",
         "plane y = 0.5, and misses 1 of the bodies"}};
    for (size_t n = 0; n < COUNT_OF(CASES); n++) {
        const char *path =
            temporary_text("unfelt.yaml", formatted("room: [1, 1, 1]\n%s\n", CASES[n][0]));
        assert_contains(shell_run("kinetty %s --steps 1 --stats", path).err, CASES[n][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cylinder_in_a_channel_has_its_steady_drag),
        cmocka_unit_test(a_cylinder_in_a_channel_sheds_vortices),
        cmocka_unit_test(a_sphere_has_its_drag_as_a_shape_and_as_a_mesh),
        cmocka_unit_test(a_loaded_sphere_comes_near_its_drag_in_open_air),
        cmocka_unit_test(the_lid_driven_cube_has_its_extremes),
        cmocka_unit_test(the_error_falls_as_the_square_of_the_step),
        cmocka_unit_test(poiseuille_flow_is_right_at_any_step),
        cmocka_unit_test(a_balloon_starts_with_its_added_mass),
        cmocka_unit_test(the_wind_carries_a_light_ball_away),
        cmocka_unit_test(smoke_goes_round_a_mesh),
        cmocka_unit_test(the_cylinder_preset_times_its_street),
        cmocka_unit_test(the_wing_lifts_with_its_live_angle),
        cmocka_unit_test(a_loaded_mesh_may_be_in_any_units_with_y_up_or_with_holes),
        cmocka_unit_test(a_sheet_thinner_than_a_cell_stops_the_wind),
        cmocka_unit_test(a_drawing_is_a_body_and_an_empty_file_is_refused),
        cmocka_unit_test(a_run_that_cannot_be_trusted_says_so),
        cmocka_unit_test(a_loaded_square_bar_sheds_a_street),
        cmocka_unit_test(a_pole_is_judged_by_its_diameter_and_a_hook_not_at_all),
        cmocka_unit_test(a_channel_that_the_cells_do_not_fit_says_so),
        cmocka_unit_test(tracers_fill_a_windy_room_evenly),
        cmocka_unit_test(a_towed_ball_has_the_drag_of_one_in_a_wind),
        cmocka_unit_test(a_balloon_of_next_to_no_mass_rises_at_its_terminal_speed),
        cmocka_unit_test(a_body_that_the_air_cannot_feel_is_told_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
