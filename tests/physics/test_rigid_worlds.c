/* The shipped worlds of rigid bodies, as a user runs them, against closed forms. */
#include "kinetty/world/world.h"
#include "support/check.h"
#include "support/files.h"
#include "support/trial.h"

#define WORLDS "src/scenes/worlds/"

static const double G = 9.81;

static struct run *start(const char *name, const char *settings) {
    return trial_start((struct trial){name, settings});
}

/* Steps until a metric changes sign, and gives the time at which it did. */
static double next_crossing(struct run *run, const char *metric) {
    for (double before = trial_metric(run, metric); run->context.time < 100;) {
        const double time = run->context.time;
        trial_steps(run, 1);
        const double after = trial_metric(run, metric);
        if (before * after < 0)
            return time + (run->context.time - time) * before / (before - after);
        before = after != 0 ? after : before;
    }
    return INFINITY;
}

TEST(a_racket_flips_with_the_period_of_eulers_equations) {
    struct run *run = start(WORLDS "validation/racket.yaml", NULL);
    const double first = next_crossing(run, "plate_wy");
    assert_near(first, 10.3773, 0.1);
    check_published((struct published){"Tennis racket: time between flips, s",
                                       "Jacobi's elliptic solution", 20.75461,
                                       .within_fraction = 0.01},
                    next_crossing(run, "plate_wy") - first);
    trial_end(run);
}

TEST(a_ball_and_a_cylinder_roll_down_an_incline) {
    struct run *run = start(WORLDS "validation/incline.yaml", NULL);
    trial_until(run, 1);
    check_published((struct published){"Rolling down 30 degrees: a ball's acceleration",
                                       "g sin / (1 + 2/5)", 3.5036, .within_fraction = 0.01},
                    hypot(trial_metric(run, "ball_vx"), trial_metric(run, "ball_vz")));
    check_published((struct published){"Rolling down 30 degrees: a cylinder's", "g sin / (1 + 1/2)",
                                       3.27, .within_fraction = 0.01},
                    hypot(trial_metric(run, "cylinder_vx"), trial_metric(run, "cylinder_vz")));
    trial_end(run);
}

TEST(a_stack_of_twenty_stands_for_a_minute) {
    struct run *run = start(WORLDS "validation/stack.yaml", NULL);
    const double x = trial_metric(run, "box20_x"), y = trial_metric(run, "box20_y");
    trial_until(run, 60);
    check_published((struct published){"Stack of 20 boxes: the top one's height after a minute, m",
                                       "as placed", 1.95, 0.001},
                    trial_metric(run, "box20_z"));
    assert_near(hypot(trial_metric(run, "box20_x") - x, trial_metric(run, "box20_y") - y), 0,
                0.002);
    assert_near(trial_metric(run, "kinetic"), 0, 0);
    trial_end(run);
}

TEST(a_double_pendulum_has_its_two_modes) {
    static const struct published periods[] = {{"Double pendulum: the slow mode's period, s",
                                                "linear theory", 2.62105, .within_fraction = 0.002},
                                               {"Double pendulum: the fast mode's period, s",
                                                "linear theory", 1.08568,
                                                .within_fraction = 0.002}};
    for (int fast = 0; fast < 2; fast++) {
        struct run *run = start(WORLDS "examples/double-pendulum.yaml",
                                fast ? "upper=1 lower=-1.41421" : "upper=1 lower=1.41421");
        const double first = next_crossing(run, "first_x");
        double last = first;
        for (int i = 0; i < 8; i++)
            last = next_crossing(run, "first_x");
        check_published(periods[fast], (last - first) / 4);
        trial_end(run);
    }
}

TEST(a_double_pendulum_keeps_its_energy) {
    struct run *run = start(WORLDS "examples/double-pendulum.yaml", NULL);
    double worst = trial_metric(run, "energy");
    const double exact = 1.5 * G;
    while (run->context.time < 30) {
        trial_steps(run, 1);
        const double energy = trial_metric(run, "energy");
        worst = fabs(energy - exact) > fabs(worst - exact) ? energy : worst;
    }
    check_published(
        (struct published){"Double pendulum from 120 degrees: the worst energy in 30 s, J",
                           "conservation", exact, .within_fraction = 0.005},
        worst);
    trial_end(run);
}

/* By the method of joints. The two light joints have a weight of their own. */
TEST(a_truss_has_the_forces_of_statics_and_breaks_under_more) {
    const double load = 100 * G, joint = 0.05 * G;
    struct run *run = start(WORLDS "examples/truss.yaml", NULL);
    trial_until(run, 1);
    assert_near(trial_metric(run, "top_force"), load, 0.001 * load);
    assert_near(trial_metric(run, "tie_force"), sqrt(2) * load, 0.001 * load);
    assert_near(trial_metric(run, "tip_force"), -load, 0.001 * load);
    assert_near(trial_metric(run, "post_force"), -load - joint, 0.001 * load);
    assert_near(trial_metric(run, "brace_force"), sqrt(2) * (load + 2 * joint), 0.001 * load);
    check_published((struct published){"Truss: the force in its bottom chord, N", "statics",
                                       -2 * load - 2 * joint, .within_fraction = 0.01},
                    trial_metric(run, "bottom_force"));
    trial_set(run, "load", 250);
    trial_until(run, 2);
    assert_near(trial_metric(run, "bottom_broken"), 0, 0);
    trial_set(run, "load", 260);
    trial_until(run, 2.5);
    assert_near(trial_metric(run, "bottom_broken"), 1, 0);
    assert_between(trial_metric(run, "weight_z"), -2, -0.5);
    trial_end(run);
}

static const struct body *body_of(const struct run *run, size_t index) {
    return &((const struct world *)run->state)->bodies.items[index];
}

TEST(every_domino_falls_and_the_tower_comes_down) {
    struct run *run = start("rigid:dominoes", NULL);
    trial_until(run, 8);
    for (size_t i = 0; i < 10; i++)
        assert_between(body_of(run, i)->transform.axis[2].z, -0.1, 0.6);
    trial_end(run);
    run = start("rigid:tower", "floors=8");
    trial_until(run, 1.5);
    const double standing = trial_metric(run, "energy");
    assert_near(body_of(run, 55)->transform.origin.z, 3.75, 0.005);
    trial_until(run, 4);
    assert_between(body_of(run, 55)->transform.origin.z, 0.2, 2.5);
    assert_between(trial_metric(run, "energy"), 0, standing);
    trial_end(run);
}

TEST(the_bridge_bears_a_light_lorry_and_not_a_heavy_one) {
    for (int heavy = 0; heavy < 2; heavy++) {
        struct run *run = start("rigid:bridge", heavy ? NULL : "load=3000");
        trial_until(run, 6);
        assert_int_equal(trial_metric(run, "broken") > 0, heavy);
        trial_end(run);
    }
}

TEST(a_spare_body_is_dropped_or_thrown_where_the_pointer_is) {
    struct run *run =
        start(temporary_text("spare.yaml", "room: [4, 4, 4]\nbodies:\n"
                                           "  - {name: ball, sphere: 0.1, spare: true}\n"),
              NULL);
    trial_tool(run, "drop", TOOL_PRESS, (vec3){1, 2, 3}, (vec3){0, 0, 0});
    trial_until(run, 1);
    assert_near(vec3_distance(body_of(run, 0)->transform.origin, (vec3){1, 2, 0.1F}), 0, 1e-3);
    trial_tool(run, "throw", TOOL_PRESS, (vec3){3, 3, 2}, (vec3){0, 0, 0});
    trial_steps(run, 30);
    assert_near(vec3_distance(body_of(run, 0)->transform.origin, (vec3){3, 3, 2}), 0, 1e-3);
    trial_end(run);
}

/* A box of 0.1 by 0.2 by 0.3, far from its file's origin. Without `lid` a face is missing. */
static void write_box_mesh(bool lid) {
    temporary_text("box.obj",
                   formatted("v 5 0 0\nv 5.1 0 0\nv 5.1 .2 0\nv 5 .2 0\nv 5 0 .3\nv 5.1 0 .3\nv "
                             "5.1 .2 .3\nv 5 .2 .3\n"
                             "f 4 3 2 1\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n%s\n",
                             lid ? "f 5 6 7 8" : ""));
}

TEST(a_mesh_of_a_box_tumbles_as_the_box_does_even_with_a_hole) {
    for (int lid = 0; lid < 2; lid++) {
        write_box_mesh(lid);
        struct run *run = start(
            temporary_text("tumble.yaml",
                           "gravity: [0, 0, 0]\nbodies:\n"
                           "  - {name: box, box: [0.1, 0.2, 0.3], spin: [0.2, 4, 0]}\n"
                           "  - {name: mesh, mesh: box.obj, at: [1, 0, 0], spin: [0.2, 4, 0]}\n"),
            NULL);
        trial_until(run, 2.5);
        assert_between(trial_metric(run, "box_wy"), -4, 0);
        assert_near(trial_metric(run, "mesh_wy"), trial_metric(run, "box_wy"), 0.05);
        assert_near(trial_metric(run, "mesh_wx"), trial_metric(run, "box_wx"), 0.05);
        trial_end(run);
    }
}

TEST(meshes_stack_and_the_hardest_throw_stays_in_the_room) {
    write_box_mesh(true);
    struct run *run = start(
        temporary_text("meshes.yaml",
                       "room: [2, 2, 2]\nbodies:\n"
                       "  - {repeat: 3, name: m$i, mesh: box.obj, at: [0.3, 0.3, 0.06 + 0.12 * "
                       "$i], rotate: [0, 90, 40 * $i]}\n"
                       "  - {name: shot, mesh: box.obj, at: [1, 1.5, 1], velocity: [300, 0, 0]}\n"),
        NULL);
    trial_until(run, 2);
    assert_near(trial_metric(run, "m2_z"), 0.25, 0.003);
    assert_between(trial_metric(run, "shot_x"), 0.045, 1.955);
    assert_between(trial_metric(run, "shot_z"), 0.045, 1.955);
    trial_end(run);
}

TEST(the_pawns_come_to_rest_on_the_floor) {
    struct run *run = start(WORLDS "examples/pawns.yaml", NULL);
    trial_until(run, 3);
    assert_between(trial_metric(run, "kinetic"), 0, 0.02 * trial_metric(run, "potential"));
    assert_between(trial_metric(run, "pawn0_z"), 0.03, 0.2);
    trial_end(run);
}

static struct run *start_text(const char *text) {
    return start(temporary_text("world.yaml", text), NULL);
}

TEST(what_starts_inside_a_mesh_leaves_by_the_nearest_face) {
    static const char *const SHAPES[] = {"sphere: 0.1", "box: [0.2, 0.2, 0.2]"};
    write_box_mesh(true);
    for (size_t i = 0; i < COUNT_OF(SHAPES); i++) {
        struct run *run = start_text(
            formatted("bodies:\n- {mesh: box.obj, scale: 10, rotate: [0, 90, 0], fixed: true}\n"
                      "- {name: b, %s, at: [0, 0, 0.05]}\n",
                      SHAPES[i]));
        trial_until(run, 2);
        assert_near(trial_metric(run, "b_z"), 0.6, 0.005);
        trial_end(run);
    }
}

TEST(a_rope_that_starts_too_short_does_not_throw_its_load) {
    struct run *run = start_text("bodies:\n- {name: hook, sphere: 0.1, fixed: true}\n"
                                 "- {name: load, sphere: 0.1, at: [0, 0, -1.02]}\n"
                                 "links: [{between: [hook, load], kind: rope, length: 1}]\n");
    trial_until(run, 0.05);
    assert_near(trial_metric(run, "load_z"), -1, 1e-4);
    trial_end(run);
}

TEST(slow_motion_is_lost_neither_to_sleep_nor_to_rounding) {
    struct run *run =
        start_text("room: [1000, 1, 1]\nbodies: [{name: b, sphere: 0.1, at: [900, 0.5, 0.1], "
                   "velocity: [0.002, 0, 0], friction: 0}]\n");
    trial_until(run, 5);
    assert_near(trial_metric(run, "b_x"), 900.01, 1e-4);
    trial_end(run);
}

TEST(a_light_ball_turns_back_one_of_ten_thousand_times_its_mass) {
    /* Galperin's billiard: 314 elastic impacts, against the heavy ball and the wall. */
    struct run *run =
        start_text("gravity: [0, 0, 0]\nroom: [9, 1, 1]\nbodies:\n"
                   "- {name: a, sphere: 0.1, mass: 1e4, at: [2, 0.5, 0.5], velocity: [-1, 0, 0]}\n"
                   "- {sphere: 0.05, mass: 1, at: [1, 0.5, 0.5], restitution: 1}\n");
    trial_until(run, 3);
    assert_near(trial_metric(run, "a_vx"), 1, 0.001);
    trial_end(run);
}

TEST(a_ball_in_a_trough_swings_as_a_pendulum_and_gains_nothing) {
    enum { STRIPS = 32 };
    const char *mesh = "";
    for (int i = 0; i <= STRIPS; i++) {
        const double angle = 2.0 * i / STRIPS - 1;
        mesh = formatted("%sv %g -1 %g\nv %g 1 %g\n%s", mesh, sin(angle), -cos(angle), sin(angle),
                         -cos(angle), i > 0 ? "f -4 -2 -1 -3\n" : "");
    }
    temporary_text("trough.obj", mesh);
    struct run *run = start_text(
        "bodies:\n- {mesh: trough.obj, fixed: true, at: [0, 0, -(1 + cos(57.2958)) / 2]}\n"
        "- {name: b, sphere: 0.1, mass: 1, at: [0.889 * sin(15), 0, -0.889 * cos(15)]}\n");
    const double energy = trial_metric(run, "energy"), first = next_crossing(run, "b_x");
    assert_near(next_crossing(run, "b_x") - first, PI * sqrt(1.4 * 0.89 / G), 0.02);
    trial_until(run, 10);
    assert_between(trial_metric(run, "energy"), energy - 0.3 * G * 0.889 * (1 - cos(PI / 12)),
                   energy);
    trial_end(run);
}

TEST(the_picture_takes_in_a_stretched_spring_and_a_whole_trail) {
    struct run *run = start_text("bodies:\n- {name: hook, sphere: 0.01, fixed: true}\n"
                                 "- {name: b, sphere: 0.05, mass: 1, at: [0, 0, -0.2]}\n"
                                 "links: [{between: [hook, b], kind: spring, stiffness: 10}]\n");
    trial_until(run, 1);
    assert_near(((const struct world *)run->state)->extent.low.z, -0.25 - 2 * G / 10, 0.01);
    trial_end(run);
    run = start_text("bodies: [{sphere: 0.05, velocity: [5, 0, 5], trail: true}]\n");
    trial_until(run, 1);
    assert_near(((const struct world *)run->state)->extent.low.x, 0, 0.1);
    trial_end(run);
}

TEST(a_thread_that_snaps_hardly_slows_its_load) {
    static const char *const KINDS[] = {"rope", "rod", "ball"};
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        struct run *run = start_text(
            formatted("bodies:\n- {name: hook, sphere: 0.01, fixed: true}\n"
                      "- {name: b, sphere: 0.05, mass: 1, at: [0, 0, -1], velocity: [0, 0, -4]}\n"
                      "links: [{name: l, between: [hook, b], kind: %s, strength: 15}]\n",
                      KINDS[i]));
        trial_until(run, 0.1);
        assert_near(trial_metric(run, "l_broken"), 1, 0);
        assert_near(trial_metric(run, "b_vz"), -4 - 0.1 * G + 15 * 0.01, 0.03);
        trial_end(run);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_racket_flips_with_the_period_of_eulers_equations),
        cmocka_unit_test(a_ball_and_a_cylinder_roll_down_an_incline),
        cmocka_unit_test(a_stack_of_twenty_stands_for_a_minute),
        cmocka_unit_test(a_double_pendulum_has_its_two_modes),
        cmocka_unit_test(a_double_pendulum_keeps_its_energy),
        cmocka_unit_test(a_truss_has_the_forces_of_statics_and_breaks_under_more),
        cmocka_unit_test(every_domino_falls_and_the_tower_comes_down),
        cmocka_unit_test(the_bridge_bears_a_light_lorry_and_not_a_heavy_one),
        cmocka_unit_test(a_mesh_of_a_box_tumbles_as_the_box_does_even_with_a_hole),
        cmocka_unit_test(meshes_stack_and_the_hardest_throw_stays_in_the_room),
        cmocka_unit_test(the_pawns_come_to_rest_on_the_floor),
        cmocka_unit_test(what_starts_inside_a_mesh_leaves_by_the_nearest_face),
        cmocka_unit_test(a_spare_body_is_dropped_or_thrown_where_the_pointer_is),
        cmocka_unit_test(a_rope_that_starts_too_short_does_not_throw_its_load),
        cmocka_unit_test(slow_motion_is_lost_neither_to_sleep_nor_to_rounding),
        cmocka_unit_test(a_light_ball_turns_back_one_of_ten_thousand_times_its_mass),
        cmocka_unit_test(a_ball_in_a_trough_swings_as_a_pendulum_and_gains_nothing),
        cmocka_unit_test(the_picture_takes_in_a_stretched_spring_and_a_whole_trail),
        cmocka_unit_test(a_thread_that_snaps_hardly_slows_its_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
