/* The water scene against experiment and the laws of water at rest. */
#include "scenes/water/water.h"
#include "support/check.h"
#include "support/dam_break.h"
#include "support/files.h"
#include "support/trial.h"

/* `make validate` runs the presets as they are. */
static struct run *start(const char *name, const char *settings, int particles) {
    if (sanitized())
        skip();
    return trial_start((struct trial){
        name, validating() ? settings : formatted("particles=%d %s", particles, settings)});
}

static const struct particle_fluid *fluid_of(const struct run *run) {
    return &particle_water_of(run->state)->fluid;
}

static const struct body *box_of(const struct run *run) {
    return &((const struct world *)run->state)->bodies.items[BODY_BOX];
}

static double depth_of(const struct run *run) {
    return scene_param(&run->context, WATER_FILL) * scene_param(&run->context, WATER_HEIGHT);
}

TEST(the_front_of_a_broken_dam_follows_the_experiment) {
    check_dam_break("water:dam", "Particle water");
}

/* A level pool has its centre of mass over the middle of the floor, at half its depth. Its level
 * is its volume over its floor, to the part of one layer that particles can tell. */
static void assert_at_rest(struct run *run) {
    const struct scene_context *context = &run->context;
    const struct particle_fluid *fluid = fluid_of(run);
    const double depth =
        depth_of(run) *
        particle_fluid_particle_volume((enum particle_method)scene_int(context, WATER_METHOD), 1);
    const double level = trial_metric(run, "level");
    vec3 center = {0, 0, 0};
    for (size_t i = 0; i < fluid->count; i++)
        center = vec3_add_scaled(center, fluid->position[i], 1 / (float)fluid->count);
    assert_between(trial_metric(run, "kinetic") /
                       (scene_param(context, WATER_GRAVITY) * depth_of(run)),
                   0, 5e-4);
    assert_between(trial_metric(run, "compression"), 0.001, 0.02);
    assert_near(trial_metric(run, "escaped"), 0, 0);
    assert_near(level, depth, 0.5 * fluid->spacing);
    assert_near(center.x / fluid->tank.high.x, 0.5, 0.015);
    assert_near(center.z / level, 0.5, 0.04);
}

TEST(water_comes_to_rest_when_the_paddle_stops) {
    struct run *run = start("water:splash", "", 500);
    trial_until(run, 3);
    assert_true(trial_metric(run, "kinetic") > 0.05);
    trial_set(run, "paddle", 0);
    trial_until(run, validating() ? 60 : 35);
    assert_at_rest(run);
    trial_end(run);
}

TEST(a_broken_dam_comes_to_rest) {
    struct run *run = start("water:dam", validating() ? "" : "dt=0.025", 700);
    trial_until(run, validating() ? 40 : 25);
    assert_at_rest(run);
    trial_end(run);
}

/* With springs that acted after the flight, the balls of `force` trembled for ever. */
TEST(balls_come_to_rest_by_either_method) {
    const char *const settings[] = {"method=position", "method=force"};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        struct run *run = start("water:classic", settings[i], 1600);
        trial_steps(run, 900);
        assert_at_rest(run);
        trial_end(run);
    }
}

TEST(pressure_grows_with_depth_by_gravity) {
    struct run *run = start("water:splash", "paddle=0 length=0.8 height=0.7 fill=0.9", 1000);
    trial_until(run, 2);
    const struct particle_fluid *fluid = fluid_of(run);
    double count = 0, z = 0, p = 0, zz = 0, zp = 0;
    for (size_t i = 0; i < fluid->count; i++) {
        const vec3 at = fluid->position[i];
        const vec3 room = vec3_min(at, vec3_sub(fluid->tank.high, at));
        if (fminf(room.x, fminf(room.y, room.z)) < 2 * fluid->spacing)
            continue;
        count++, z += at.z, p += fluid->pressure[i];
        zz += at.z * at.z, zp += at.z * fluid->pressure[i];
    }
    check_published((struct published){"Particle water, pressure gradient over density",
                                       "Hydrostatics", 9.81, .within_fraction = 0.06},
                    -(count * zp - z * p) / (count * zz - z * z));
    trial_end(run);
}

TEST(a_box_floats_by_archimedes_law) {
    const double densities[] = {0.25, 0.5, 0.75};
    for (size_t i = 0; i < COUNT_OF(densities); i++) {
        struct run *run = start("water:float", formatted("box_density=%g", densities[i]), 1500);
        trial_until(run, 5);
        check_published(
            (struct published){formatted("Box of density %g, share submerged", densities[i]),
                               "Archimedes", densities[i], .within = validating() ? 0.025 : 0.035},
            trial_metric(run, "submerged"));
        assert_between(vec3_length(box_of(run)->velocity), 0, 0.1);
        trial_end(run);
    }
}

TEST(a_dense_box_sinks_to_the_floor) {
    struct run *run = start("water:float", "box_density=2", 1500);
    trial_until(run, 3);
    const struct particle_fluid *fluid = fluid_of(run);
    assert_between(trial_metric(run, "submerged"), 0.99, 1);
    assert_between(body_bounds(box_of(run)).low.z, -0.005, 1.2 * fluid->spacing);
    trial_end(run);
}

TEST(balls_on_springs_carry_a_light_box) {
    struct run *run = start("water:force", "", 1200);
    enum { SAMPLES = 20 }; /* over a period of the sloshing */
    double submerged = 0;
    trial_steps(run, 300);
    for (int i = 0; i < SAMPLES; i++) {
        trial_steps(run, 13);
        const float level = (float)trial_metric(run, "level");
        submerged += water_share_below(box_of(run), level) / SAMPLES;
    }
    assert_near(submerged, 0.5, 0.25);
    trial_end(run);
}

TEST(a_tilted_tank_holds_its_surface_level) {
    struct run *run = start("water:splash", "paddle=0 tilt=10 viscosity=0.1", 600);
    enum { STEPS = 90 }; /* a period of what sloshing is left */
    trial_until(run, 6);
    const struct particle_fluid *fluid = fluid_of(run);
    double shift = 0;
    for (int step = 0; step < STEPS; step++) {
        trial_steps(run, 1);
        for (size_t i = 0; i < fluid->count; i++)
            shift +=
                (fluid->position[i].x - 0.5 * fluid->tank.high.x) / (double)(STEPS * fluid->count);
    }
    /* The centroid of a trapezium. */
    const double slope = 12 * shift * depth_of(run) / pow(fluid->tank.high.x, 2);
    assert_near(slope, tanf(radians(10)), 0.025);
    trial_end(run);
}

TEST(the_volume_below_a_height_is_that_of_a_slab_or_a_wedge) {
    struct body box =
        body_make(shape_box((vec3){2, 4, 2}), transform_at((vec3){0, 0, 5}), 1, false);
    assert_near(water_share_below(&box, 4.6F), 0.3, 1e-4);
    transform_rotate(&box.transform, (vec3){0, PI_F / 4, 0});
    assert_near(water_share_below(&box, 5 - sqrtf(0.5F)), 0.125, 0.005);
    assert_near(water_share_below(&box, 3), 0, 0);
    assert_near(water_share_below(&box, 7), 1, 0);
}

/* Its rim cannot outrun the water, which falls from the pipe to the pool. */
TEST(a_jet_turns_the_wheel) {
    struct run *run = start("water:wheel", "", 1200);
    const double particles = trial_metric(run, "particles");
    trial_until(run, 2);
    assert_between(trial_metric(run, "spin") * 0.365, 0.5, sqrt(2 * 9.81 * 0.95));
    assert_near(trial_metric(run, "particles"), particles, 0);
    trial_end(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_front_of_a_broken_dam_follows_the_experiment),
        cmocka_unit_test(water_comes_to_rest_when_the_paddle_stops),
        cmocka_unit_test(a_broken_dam_comes_to_rest),
        cmocka_unit_test(balls_come_to_rest_by_either_method),
        cmocka_unit_test(pressure_grows_with_depth_by_gravity),
        cmocka_unit_test(a_box_floats_by_archimedes_law),
        cmocka_unit_test(a_dense_box_sinks_to_the_floor),
        cmocka_unit_test(balls_on_springs_carry_a_light_box),
        cmocka_unit_test(a_tilted_tank_holds_its_surface_level),
        cmocka_unit_test(the_volume_below_a_height_is_that_of_a_slab_or_a_wedge),
        cmocka_unit_test(a_jet_turns_the_wheel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
