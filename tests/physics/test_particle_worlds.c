/* Particle water in world files: with bodies, sources and probes. */
#include "kinetty/world/particle_water.h"
#include "support/check.h"
#include "support/program.h"
#include "support/trial.h"

#define WORLDS "src/scenes/worlds/"

static const double G = 9.81;

static struct run *start(const char *path, const char *settings) {
    if (sanitized())
        skip();
    return trial_start((struct trial){path, settings});
}

static struct run *start_text(const char *text) {
    return start(temporary_text("world.yaml", text), NULL);
}

static double mean_over(struct run *run, const char *metric, int steps) {
    double sum = 0;
    for (int i = 0; i < steps; i++) {
        trial_steps(run, 1);
        sum += trial_metric(run, metric);
    }
    return sum / steps;
}

static double share_below(const struct body *body, double level) {
    enum { SIDE = 40 };
    const struct bounds bounds = body_bounds(body);
    const vec3 cell = vec3_scale(vec3_sub(bounds.high, bounds.low), 1.0F / SIDE);
    double all = 0, below = 0;
    for (int n = 0; n < SIDE * SIDE * SIDE; n++) {
        const int i = n % SIDE, j = n / SIDE % SIDE, k = n / (SIDE * SIDE);
        const vec3 at = vec3_add(
            bounds.low,
            vec3_multiply((vec3){(float)i + 0.5F, (float)j + 0.5F, (float)k + 0.5F}, cell));
        const bool inside = body_distance(body, at) < 0;
        all += inside;
        below += inside ? saturate(0.5F + ((float)level - at.z) / cell.z) : 0;
    }
    return below / all;
}

static void check_draughts(double density) {
    enum { BODIES = 4, GAUGES = 4, SAMPLES = 8 };
    struct run *run =
        start(WORLDS "validation/archimedes-particles.yaml",
              formatted("density=%g %s", 1000 * density, validating() ? "" : "particles=5000"));
    const struct world *world = run->state;
    double shares[BODIES] = {0};
    trial_until(run, validating() ? 3 : 1.2);
    for (int sample = 0; sample < SAMPLES; sample++) {
        double level = 0;
        trial_steps(run, 5);
        for (int i = 0; i < GAUGES; i++)
            level += trial_metric(run, formatted("gauge%d%d_level", i / 2, i % 2)) / GAUGES;
        for (int i = 0; i < BODIES; i++)
            shares[i] += share_below(&world->bodies.items[i], level) / SAMPLES;
    }
    for (int i = 0; i < BODIES; i++)
        check_published(
            (struct published){formatted("Particle water, %s of density %g, share submerged",
                                         world->definition->bodies.items[i].name, density),
                               "Archimedes", density, .within = validating() ? 0.03 : 0.06},
            shares[i]);
    trial_end(run);
}

TEST(shapes_float_at_archimedes_draught) {
    for (int tenths = validating() ? 1 : 9; tenths <= 9; tenths += 2)
        check_draughts(tenths / 10.0);
}

#define POOL \
    "dt: 0.02\nroom: [0.6, 0.6, 0.9]\nwater: {depth: 0.5, particles: 1700, viscosity: 0.01}\n"

TEST(still_water_has_the_pressure_and_the_lift_of_hydrostatics) {
    struct run *run = start_text(
        POOL "bodies: [{name: b, sphere: 0.15, at: [0.3, 0.3, 0.24], fixed: true}]\n"
             "probes: [{name: p, at: [0.1, 0.3, 0.1]}, {name: dry, at: [0.1, 0.1, 0.7]}]");
    trial_until(run, 1);
    assert_near(trial_metric(run, "p_level"), 0.5, 0.015);
    assert_near(mean_over(run, "b_fz", 15) / (1000 * G * 4 / 3 * PI * pow(0.15, 3)), 1, 0.08);
    assert_near(mean_over(run, "p_pressure", 15) / (1000 * G * 0.4), 1, 0.08);
    assert_near(trial_metric(run, "dry_pressure"), 0, 0);
    trial_end(run);
}

TEST(a_rope_holds_down_a_ball_a_thousand_times_lighter_than_water) {
    struct run *run =
        start_text(POOL "bodies: [{name: b, sphere: 0.13, at: [0.3, 0.3, 0.25], density: 1},\n"
                        "  {name: peg, sphere: 0.05, at: [0.3, 0.3, -0.06], fixed: true}]\n"
                        "links: [{name: rope, between: [peg, b], kind: rope}]");
    trial_until(run, 0.3);
    assert_near(mean_over(run, "rope_force", 10) / (1000 * G * 4 / 3 * PI * pow(0.13, 3)), 1, 0.15);
    assert_between(trial_metric(run, "volume_error"), -0.02, 0);
    trial_end(run);
}

TEST(a_source_gives_its_area_times_its_speed) {
    struct run *run = start_text("dt: 0.02\nroom: [0.6, 0.6, 0.6]\nwater: {particles: 1500}\n"
                                 "sources: [{emits: water, cylinder: [0.1, 0.05], at: [0.3, 0.3, "
                                 "0.5], velocity: [0, 0, -1], until: 1}]");
    trial_until(run, 1.1);
    const struct particle_fluid *fluid = &particle_water_of(run->state)->fluid;
    assert_near((double)fluid->count * pow(fluid->spacing, 3) / (PI * 0.1 * 0.1), 1, 0.04);
    trial_end(run);
}

TEST(a_dam_breaks_round_its_obstacle_and_carries_the_crate) {
    struct run *run = start(WORLDS "examples/dam.yaml", NULL);
    trial_until(run, 0.15);
    assert_near(trial_metric(run, "pier_fx"), 0, 0);
    trial_until(run, 0.35);
    /* Less than the whole of Ritter's front, at 2 sqrt(g h), would give if the pier stopped it. */
    assert_between(mean_over(run, "pier_fx", 10), 20, 1000 * 4 * G * 0.7 * 0.2 * 0.3);
    trial_until(run, 0.7);
    assert_between(trial_metric(run, "crate_x"), 1.7, 2);
    assert_int_equal(particle_water_count_escaped(particle_water_of(run->state)), 0);
    trial_end(run);
}

TEST(bodies_in_each_other_of_any_mass_and_speed_stay_in_the_room) {
    struct run *run =
        start_text("dt: 0.02\nroom: [0.6, 0.6, 0.9]\nwater: {depth: 0.4, particles: 500}\nbodies:\n"
                   "- {box: [0.2, 0.2, 0.2], at: [0.3, 0.3, 0.2], density: 1e6}\n"
                   "- {sphere: 0.12, at: [0.3, 0.3, 0.2], density: 50}\n"
                   "- {capsule: [0.06, 0.2], at: [0.02, 0.3, 0.25]}\n"
                   "- {sphere: 0.08, at: [0.3, 0.3, 0.8], velocity: [5, 3, -40]}\n");
    const struct world *world = run->state;
    trial_until(run, 0.5);
    for (size_t i = 0; i < world->bodies.count; i++)
        assert_true(bounds_contain(world->room, body_center(&world->bodies.items[i])));
    assert_between(trial_metric(run, "volume_error"), -0.05, 0);
    assert_int_equal(particle_water_count_escaped(particle_water_of(world)), 0);
    trial_end(run);
}

static void assert_says(const char *text, int status, const char *words) {
    const struct outcome outcome =
        shell_run("kinetty %s --steps 1 --stats",
                  temporary_text("bad.yaml", formatted("room: [1, 1, 1]\n%s", text)));
    assert_int_equal(outcome.status, status);
    assert_contains(outcome.err, words);
}

TEST(water_that_cannot_be_right_says_why) {
    assert_says("water: {depth: 0.3}\nbodies: [{sphere: 0.01, at: [0.5, 0.5, 0.5]}]", 0,
                "smaller than a particle");
    assert_says("water: {depth: 0.3, particles: 100}\ndt: 100", 0, "dt=100 is too long");
    assert_says("water: {depth: 0.01, particles: 1000}", 0, "under two particles deep");
    assert_says("water: {particles: 100}", 1, "bad.yaml:2: there is no water");
    assert_says("water: {fill: [{sphere: 0.2, at: [2, 0, 0]}]}", 1, "outside the room");
    assert_says("water: {depth: 0.3}\nbodies: [{box: [3, 3, 3], fixed: true}]", 1,
                "bodies take its place");
    assert_says("water: {depth: 0.3, paddle: {body: p, stroke: 1}}", 1,
                "no fixed body has the name 'p'");
}

TEST(still_water_does_not_leap_when_the_step_is_short) {
    struct run *run =
        start_text("dt: 0.0003\nroom: [1, 1, 1]\nwater: {depth: 0.5, particles: 500}\n"
                   "bodies: [{name: b, sphere: 0.2, density: 500, at: [0.5, 0.5, 0.5]}]");
    trial_until(run, 0.06);
    assert_near(trial_metric(run, "b_z"), 0.5, 0.025);
    trial_end(run);
}

TEST(a_probe_on_any_solid_reads_the_depth) {
    struct run *run = start_text(
        "room: [0.4, 0.3, 0.5]\nwater: {depth: 0.3, particles: 600}\n"
        "bodies: [{box: [0.2, 1, 2], at: [0.4, 0.15, 0], fixed: true}]\n"
        "probes: [{name: floor, at: [0.15, 0.15, 0]}, {name: wall, at: [0, 0.15, 0.1]},\n"
        "  {name: corner, at: [0, 0, 0]}, {name: face, at: [0.3, 0.15, 0.1]}]\n");
    trial_until(run, 0.4);
    assert_near(mean_over(run, "floor_pressure", 20) / (1000 * G), 0.3, 0.02);
    assert_near(mean_over(run, "wall_pressure", 20) / (1000 * G), 0.2, 0.015);
    assert_near(mean_over(run, "corner_pressure", 20) / (1000 * G), 0.3, 0.02);
    assert_near(mean_over(run, "face_pressure", 20) / (1000 * G), 0.2, 0.015);
    trial_end(run);
}

TEST(a_fill_between_bodies_holds_its_volume) {
    struct run *run =
        start_text("room: [1, 0.125, 0.8]\n"
                   "water: {particles: 1000, depth: 0.4, fill: [{box: [0.2, 0.125, 0.5], at: [0.1, "
                   "0.0625, 0.25]}]}\n"
                   "bodies: [{box: [0.6, 0.5, 1], fixed: true, at: [0.5, 0.06, 0.7]}]\n");
    const struct particle_water *water = particle_water_of(run->state);
    assert_near((double)water->fluid.count * pow(water->fluid.spacing, 3) / (0.3 * 0.125), 1, 0.02);
    assert_int_equal(particle_water_count_escaped(water), 0);
    trial_end(run);
}

TEST(thick_water_falls_between_plates_as_poiseuille_says) {
    struct run *run = start_text("room: [0.5, 0.2, 0.8]\n"
                                 "water: {particles: 500, viscosity: 0.5, walls: no-slip, fill: "
                                 "[{box: [0.5, 0.2, 0.3], at: [0.25, 0.1, 0.55]}]}\n"
                                 "probes: [{name: p, at: [0.25, 0.1, 0.55]}]\n");
    trial_until(run, 0.1);
    const double fastest = G * 0.2 * 0.2 / (8 * 0.5);
    assert_near(trial_metric(run, "p_speed"), fastest, 0.3 * fastest);
    trial_end(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_float_at_archimedes_draught),
        cmocka_unit_test(still_water_has_the_pressure_and_the_lift_of_hydrostatics),
        cmocka_unit_test(a_rope_holds_down_a_ball_a_thousand_times_lighter_than_water),
        cmocka_unit_test(a_source_gives_its_area_times_its_speed),
        cmocka_unit_test(a_dam_breaks_round_its_obstacle_and_carries_the_crate),
        cmocka_unit_test(bodies_in_each_other_of_any_mass_and_speed_stay_in_the_room),
        cmocka_unit_test(water_that_cannot_be_right_says_why),
        cmocka_unit_test(still_water_does_not_leap_when_the_step_is_short),
        cmocka_unit_test(a_probe_on_any_solid_reads_the_depth),
        cmocka_unit_test(a_fill_between_bodies_holds_its_volume),
        cmocka_unit_test(thick_water_falls_between_plates_as_poiseuille_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
