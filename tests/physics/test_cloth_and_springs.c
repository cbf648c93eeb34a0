/* The presets and tools of `cloth` and `springs`. */
#include "kinetty/base/random.h"
#include "kinetty/render/camera.h"
#include "kinetty/world/mass_spring_parts.h"
#include "support/check.h"
#include "support/files.h"
#include "support/trial.h"

static const char ORIGINAL[] = "the teaching program";

static struct run *start(const char *name, const char *settings) {
    return trial_start((struct trial){name, settings});
}

static struct cloth *cloth_of(const struct run *run) {
    return world_cloth(run->state, 0);
}

static struct mass_spring *balls_of(const struct run *run) {
    return world_masses(run->state);
}

static const struct world *world_of(const struct run *run) {
    return run->state;
}

static vec3 cloth_at(const struct run *run, int column, int row) {
    return mass_position(cloth_of(run)->network, cloth_mass(cloth_of(run), column, row));
}

static void click(struct run *run, const char *tool, vec3 point) {
    trial_tool(run, tool, TOOL_PRESS, point, (vec3){0});
    trial_tool(run, tool, TOOL_RELEASE, point, (vec3){0});
}

static void drag(struct run *run, const char *tool, vec3 from, vec3 to) {
    trial_tool(run, tool, TOOL_PRESS, from, (vec3){0});
    trial_tool(run, tool, TOOL_DRAG, to, vec3_sub(to, from));
}

TEST(the_classic_cloth_comes_to_the_reference_rest) {
    struct run *run = start("cloth:classic", NULL);
    trial_steps(run, 3000);
    double heights = 0;
    for (int i = 0; i < 16 * 12; i++)
        heights += cloth_at(run, i % 16, i / 16).z;
    check_published((struct published){"cloth:classic, lowest mass", ORIGINAL, 53.3071, 0.001},
                    trial_metric(run, "lowest"));
    check_published((struct published){"cloth:classic, mean height", ORIGINAL, 213.4117, 0.001},
                    heights / (16 * 12));
    assert_near(trial_metric(run, "broken"), 0, 0);
    assert_between(trial_metric(run, "kinetic"), 0, 1e-5);
    trial_end(run);
}

TEST(the_explicit_method_blows_up_with_a_message_where_xpbd_holds) {
    struct error error = {0};
    struct run *run = start("cloth:classic", "dt=1.2 strength=0");
    while (run_step(run, &error) == STEP_DONE)
        require(run->context.step < 3000);
    assert_contains(error.message, "method=xpbd");
    trial_end(run);

    run = start("cloth:classic", "dt=1.2 strength=0 method=xpbd");
    trial_steps(run, 1000);
    assert_between(trial_metric(run, "kinetic"), 0, 1);
    assert_between(trial_metric(run, "lowest"), 35, 55);
    trial_set(run, "dt", 5);
    trial_steps(run, 1000);
    assert_between(trial_metric(run, "kinetic"), 0, 1);
    trial_end(run);
}

TEST(the_bottom_of_a_dropped_slinky_waits) {
    struct run *run = start("springs:slinky", NULL);
    trial_steps(run, 600);
    const double top = trial_metric(run, "highest"), bottom = trial_metric(run, "lowest");
    check_published((struct published){"springs:slinky at rest, top", "Hooke's law", 360, 0.001},
                    top);
    check_published(
        (struct published){"springs:slinky at rest, bottom", "Hooke's law", 67.5, 0.001}, bottom);
    trial_steps(run, 20);
    assert_between(top - trial_metric(run, "highest"), 100, 300);
    assert_between(bottom - trial_metric(run, "lowest"), 0, 0.1);
    trial_end(run);
}

TEST(the_cradle_passes_its_impulse_to_the_last_ball_alone) {
    struct run *run = start("springs:cradle", NULL);
    const struct mass_spring *network = balls_of(run);
    const int32_t slots_a_ball = 3, last = slots_a_ball * 4;
    const double rest = network->masses.z[last], drop = network->masses.z[0] - rest;
    double rise = 0;
    while (network->collisions == 0 || network->masses.vx[last] > 0) {
        require(run->context.step < 200);
        trial_steps(run, 1);
        rise = fmax(rise, network->masses.z[last] - rest);
        for (int32_t ball = slots_a_ball; ball < last; ball += slots_a_ball)
            assert_between(network->masses.z[ball] - rest, -1e-3, 1e-3);
    }
    assert_between(vec3_length(mass_velocity(network, 0)), 0, 0.02);
    check_published((struct published){"Newton's cradle, last ball's rise over the first's drop",
                                       "momentum and energy", 1, 0.003},
                    rise / drop);
    trial_end(run);
}

/* Over the corners, the middles of the edges and the middle of every quad. */
static float least_height_over_body(const struct run *run, const struct body *body) {
    const struct cloth *cloth = cloth_of(run);
    float least = INFINITY;
    for (int row = 0; row < 2 * cloth->rows - 1; row++) {
        for (int column = 0; column < 2 * cloth->columns - 1; column++) {
            const vec3 point = vec3_lerp(cloth_at(run, column / 2, row / 2),
                                         cloth_at(run, (column + 1) / 2, (row + 1) / 2), 0.5F);
            least = min_float(body_distance(body, point), least);
        }
    }
    return least;
}

/* Between masses that are no neighbours in the weave, in spacings. */
static float closest_approach(const struct cloth *cloth) {
    const struct mass_spring *network = cloth->network;
    const float spacing = vec3_distance(cloth->home[0], cloth->home[cloth_mass(cloth, 1, 0)]);
    float least = INFINITY;
    for (int32_t a = 0; a < network->masses.end; a++)
        for (int32_t b = 0; b < a && mass_exists(network, a); b++)
            if (vec3_length(mass_gap(network, a, b)) < least && mass_exists(network, b) &&
                vec3_distance(cloth->home[a], cloth->home[b]) > 2 * spacing)
                least = vec3_length(mass_gap(network, a, b));
    return least / spacing;
}

TEST(the_drape_passes_through_neither_its_ball_nor_the_floor) {
    struct run *run = start("cloth:drape", NULL);
    const struct body *ball = &world_of(run)->bodies.items[0];
    while (run->context.time < (validating() ? 20 : 2.5)) {
        trial_steps(run, 1);
        assert_between(least_height_over_body(run, ball), 0, 1);
        assert_between(trial_metric(run, "lowest"), 0, 3);
    }
    assert_between(least_height_over_body(run, ball), 0, 0.05);
    assert_between(trial_metric(run, "lowest"), 0, 0.05);
    assert_near(trial_metric(run, "broken"), 0, 0);
    trial_end(run);
}

static float closest_approach_in_drape(const char *settings) {
    struct run *run = start("cloth:drape", settings);
    float least = INFINITY;
    for (int i = 0; i < 60; i++) {
        trial_steps(run, 2);
        least = min_float(closest_approach(cloth_of(run)), least);
    }
    trial_end(run);
    return least;
}

TEST(self_collision_keeps_folds_apart) {
    assert_between(closest_approach_in_drape("columns=24 rows=24 bend=0.1 shear=1"), 0.9, 1.1);
    assert_between(
        closest_approach_in_drape("columns=24 rows=24 bend=0.1 shear=1 self_collision=off"), 0,
        0.5);
}

TEST(the_flag_flies_without_tearing) {
    struct run *run = start("cloth:flag", NULL);
    const struct cloth *cloth = cloth_of(run);
    const double seconds = validating() ? 600 : sanitized() ? 2 : 10;
    double reach = 0;
    while (run->context.time < seconds) {
        trial_steps(run, 1);
        assert_between(cloth_strain(cloth).largest, 0, 0.1);
        reach += cloth_at(run, cloth->columns - 1, cloth->rows / 2).x;
    }
    assert_near(trial_metric(run, "broken"), 0, 0);
    assert_between(reach / (double)run->context.step /
                       cloth->home[cloth_mass(cloth, cloth->columns - 1, 0)].x,
                   0.7, 1);
    trial_end(run);
}

TEST(the_first_cannonball_tears_the_sail) {
    struct run *run = start("cloth:tear", NULL);
    trial_until(run, 0.3);
    assert_near(trial_metric(run, "broken"), 0, 0);
    trial_until(run, 1.2);
    assert_between(trial_metric(run, "broken"), 30, 2000);
    trial_end(run);
}

TEST(a_coarse_flag_does_not_shred) {
    struct run *run = start("cloth:flag", "columns=12 rows=8");
    trial_until(run, 10);
    assert_near(trial_metric(run, "broken"), 0, 0);
    trial_end(run);
}

TEST(a_cloth_comes_to_rest_over_a_mesh) {
    struct run *run = start("src/scenes/worlds/examples/cloth-over-mesh.yaml", NULL);
    const struct body *pawn = &world_of(run)->bodies.items[0];
    while (run->context.time < (validating() ? 10 : 1)) {
        trial_steps(run, 10);
        assert_between(least_height_over_body(run, pawn), 0, 0.1);
    }
    assert_between(cloth_at(run, 20, 20).z, 1, 1.03);
    assert_between(cloth_at(run, 0, 0).z, 0.1, 0.5);
    trial_end(run);
}

TEST(a_box_and_the_cloth_that_catches_it_share_their_momentum) {
    struct run *run =
        start(temporary_text(
                  "net.yaml",
                  "gravity: [0, 0, 0]\n"
                  "bodies: [{name: box, box: [0.3, 0.2, 0.2], at: [0.45, -0.3, 0.55],\n"
                  "          rotate: [20, 0, 30], velocity: [0, 3, 0], mass: 0.5}]\n"
                  "cloths: [{corners: [[0, 0, 0], [1, 0, 0], [0, 0, 1]], rows: 20, air: 0}]\n"),
              NULL);
    trial_until(run, 0.5);
    const double cloth = mass_spring_totals(cloth_of(run)->network, (vec3){0}).momentum;
    assert_between(cloth, 0.3, 1);
    check_published((struct published){"A box flies into a loose cloth: momentum, kg m/s",
                                       "conservation", 1.5, .within_fraction = 0.005},
                    cloth + 0.5 * trial_metric(run, "box_vy"));
    trial_end(run);
}

TEST(a_loose_cloth_is_carried_by_the_worlds_air) {
    struct run *run =
        start(temporary_text("sail.yaml",
                             "{gravity: [0, 0, 0], room: [8, 2, 2], air: {wind: 2, cells: 24},"
                             " cloths: {corners: [[1, 0.5, 0.5], [1, 1.5, 0.5], [1, 0.5, 1.5]],"
                             " rows: 8, density: 0.02}}"),
              NULL);
    trial_until(run, 1);
    assert_near(cloth_of(run)->network->masses.vx[0], 2, 0.1);
    trial_end(run);
}

TEST(the_trampoline_throws_its_ball_back_and_lets_nothing_through) {
    struct run *run = start("cloth:trampoline", NULL);
    const struct body *bodies = world_of(run)->bodies.items;
    float lowest = INFINITY, rebound = 0;
    while (run->context.time < (validating() ? 30 : 1.6)) {
        trial_steps(run, 1);
        for (int i = 0; i < 3; i++)
            assert_between(bodies[i].transform.origin.z, 0.37, 5);
        lowest = min_float(bodies[0].transform.origin.z, lowest);
        rebound = lowest < 1 ? max_float(bodies[0].transform.origin.z, rebound) : 0;
    }
    assert_between(rebound, 2, 3);
    trial_end(run);
}

TEST(blowing_follows_the_classic_rule) {
    struct run *run = start("cloth:classic", NULL);
    const vec3 pointer = vec3_add(cloth_at(run, 5, 5), (vec3){6, 0, 8});
    trial_tool(run, "blow", TOOL_DRAG, pointer, (vec3){20, 0, 0});
    for (int i = 0; i < 16 * 12; i++) {
        const int32_t mass = cloth_mass(cloth_of(run), i % 16, i / 16);
        const double distance = vec3_distance(cloth_at(run, i % 16, i / 16), pointer);
        assert_near(cloth_of(run)->network->masses.vx[mass], 0.002 * fmax(50 - distance, 0) * 20,
                    1e-4);
    }
    trial_end(run);
}

TEST(a_cut_right_across_drops_all_but_what_is_pinned) {
    struct run *run = start("cloth:classic", "shear=0.05 bend=0.05");
    const vec3 pinned = cloth_at(run, 0, 11);
    click(run, "pin", pinned);
    drag(run, "cut", (vec3){0, 0, 240}, (vec3){600, 0, 240});
    assert_near(trial_metric(run, "broken"), 16 + 2 * 15 + 2 * 16, 0);
    trial_steps(run, 600);
    assert_between(cloth_at(run, 15, 5).z, 200, 260);
    assert_between(cloth_at(run, 15, 6).z, 0, 150);
    assert_near(vec3_distance(cloth_at(run, 0, 11), pinned), 0, 0);
    click(run, "pin", pinned);
    trial_steps(run, 100);
    assert_between(cloth_at(run, 0, 11).z, 0, pinned.z - 20);
    trial_end(run);
}

TEST(a_ball_appears_under_the_pointer_from_any_camera) {
    struct random random = {7};
    struct run *run = start("springs:classic", NULL);
    const struct bounds room = world_of(run)->room;
    const struct framing framing = framing_of_box(room.low, room.high);
    for (int32_t i = 0; i < 200; i++) {
        struct camera camera = {.zoom = 1, .orthographic = i % 4 == 0};
        camera.yaw = random_float(&random, -180, 180);
        camera.pitch = random_float(&random, -89, 89);
        const struct projection view =
            projection_make(camera, framing, (struct viewport){94, 39, 2});
        struct projected pointer, ball;
        require(project(&view, vec3_add(framing.center, random_in_cube(&random, 165)), &pointer));
        pointer.depth = view.distance;
        run_use_tool(run, &(struct tool_event){0, TOOL_PRESS, .secondary = i % 2,
                                               .ray = projection_ray(&view, pointer.x, pointer.y),
                                               .point = unproject(&view, pointer)});
        require(project(&view, mass_position(balls_of(run), i), &ball));
        assert_between(hypotf(ball.x - pointer.x, ball.y - pointer.y), 0, 0.01);
        assert_int_equal(mass_is_free(balls_of(run), i), i % 2 == 0);
    }
    trial_end(run);
}

TEST(a_ball_can_be_chained_cut_loose_thrown_and_deleted) {
    struct run *run = start("springs:classic", "gravity=0");
    const struct mass_spring *network = balls_of(run);
    const vec3 hook = {300, 250, 350}, ball = {300, 250, 150};
    click(run, "fix", hook);
    click(run, "chain", hook);
    click(run, "chain", ball);
    assert_near(trial_metric(run, "masses"), 2, 0);
    assert_near(trial_metric(run, "potential"), 0.01 * 180 * 180 / 2, 1e-3);
    drag(run, "cut", (vec3){200, 250, 250}, (vec3){400, 250, 250});
    assert_near(trial_metric(run, "springs"), 0, 0);

    drag(run, "grab", ball, (vec3){100, 250, 150});
    trial_steps(run, 5);
    trial_tool(run, "grab", TOOL_RELEASE, ball, (vec3){0});
    trial_steps(run, 1);
    assert_between(network->masses.vx[1], -30, -10);

    click(run, "delete", mass_position(network, 1));
    assert_true(mass_exists(network, 0) && !mass_exists(network, 1));
    trial_end(run);
}

static void remember(void *listener, const char *text) {
    snprintf(listener, sizeof(struct error){0}.message, "%s", text);
}

static void require_in_the_room(struct run *run) {
    const struct bounds room = world_of(run)->room;
    const struct mass_spring *network = balls_of(run);
    for (int32_t i = 0; i < network->masses.end; i++) {
        assert_between(network->masses.x[i], room.low.x, room.high.x);
        assert_between(network->masses.y[i], room.low.y, room.high.y);
        assert_between(network->masses.z[i], room.low.z, room.high.z);
    }
}

/* A third of the clicks fall on one spot, and a third far outside the box. */
TEST(ten_thousand_clicks_fill_the_scene_and_it_says_so) {
    struct error note = {0};
    struct random random = {3};
    struct run *run = start("springs:sandbox", "capacity=64");
    run->context.reporter = &(const struct reporter){remember, .listener = note.message};
    for (int i = 0; i < 10000; i++) {
        const vec3 point =
            vec3_add((vec3){0, 0, 2}, random_in_cube(&random, (const float[]){0, 3, 1e4F}[i % 3]));
        trial_tool(run, i < 30 ? "place" : "chain", TOOL_PRESS, point, (vec3){0});
        trial_steps(run, i % 200 == 199);
    }
    assert_contains(note.message, "the scene is full");
    assert_near(trial_metric(run, "masses"), 64, 0);
    require_in_the_room(run);
    trial_end(run);
}

TEST(a_violent_drag_leaves_the_jelly_in_its_room) {
    struct run *run = start("springs:jelly", NULL);
    trial_tool(run, "grab", TOOL_PRESS, mass_position(balls_of(run), 0), (vec3){0});
    for (int i = 0; i < 60; i++) {
        const vec3 far = {i & 4 ? 1e6F : -1e6F, 0, i & 8 ? 1e6F : -1e6F};
        trial_tool(run, "grab", TOOL_DRAG, far, far);
        trial_steps(run, 1);
        require_in_the_room(run);
    }
    assert_between(trial_metric(run, "kinetic"), 10, 1e4);
    trial_end(run);
}

TEST(xpbd_holds_the_jelly_against_its_walls_at_the_longest_step) {
    struct run *run = start("springs:jelly", "dt=5");
    trial_steps(run, 300);
    assert_between(trial_metric(run, "kinetic"), 0, 1e4);
    trial_end(run);
}

TEST(no_balls_is_empty_and_deleting_breaks_nothing) {
    struct run *run = start("springs", "balls=0");
    assert_near(trial_metric(run, "masses"), 0, 0);
    trial_end(run);
    run = start("springs", NULL);
    click(run, "delete", mass_position(balls_of(run), 1));
    assert_near(trial_metric(run, "springs"), 3, 0);
    assert_near(trial_metric(run, "broken"), 0, 0);
    trial_end(run);
}

TEST(the_sandbox_stays_alive_unattended) {
    struct run *run = start("springs:sandbox", NULL);
    const double springs = trial_metric(run, "springs");
    double mean = 0; /* the motion is chaotic, so one instant depends on rounding */
    for (int second = 25; second < 35; second++) {
        trial_until(run, second);
        mean += trial_metric(run, "kinetic") / 10;
    }
    assert_between(mean, 10, 500);
    assert_near(trial_metric(run, "springs"), springs, 0);
    trial_end(run);
}

TEST(a_cloth_catches_a_ball_of_200_times_its_own_weight) {
    struct run *run = start(
        temporary_text("w.yaml", "bodies: [{name: b, sphere: 0.1, mass: 50, at: [0, 0, 0.15], "
                                 "velocity: [0, 0, -4]}]\n"
                                 "cloths: [{corners: [[-0.5, -0.5, 0], [0.5, -0.5, 0], [-0.5, 0.5, "
                                 "0]], pins: edges, columns: 20}]\n"),
        NULL);
    trial_until(run, 0.25);
    assert_between(trial_metric(run, "b_vz"), 2, 4.5);
    trial_end(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_classic_cloth_comes_to_the_reference_rest),
        cmocka_unit_test(the_explicit_method_blows_up_with_a_message_where_xpbd_holds),
        cmocka_unit_test(the_bottom_of_a_dropped_slinky_waits),
        cmocka_unit_test(the_cradle_passes_its_impulse_to_the_last_ball_alone),
        cmocka_unit_test(the_drape_passes_through_neither_its_ball_nor_the_floor),
        cmocka_unit_test(self_collision_keeps_folds_apart),
        cmocka_unit_test(the_flag_flies_without_tearing),
        cmocka_unit_test(the_first_cannonball_tears_the_sail),
        cmocka_unit_test(a_coarse_flag_does_not_shred),
        cmocka_unit_test(a_cloth_comes_to_rest_over_a_mesh),
        cmocka_unit_test(a_box_and_the_cloth_that_catches_it_share_their_momentum),
        cmocka_unit_test(a_loose_cloth_is_carried_by_the_worlds_air),
        cmocka_unit_test(the_trampoline_throws_its_ball_back_and_lets_nothing_through),
        cmocka_unit_test(blowing_follows_the_classic_rule),
        cmocka_unit_test(a_cut_right_across_drops_all_but_what_is_pinned),
        cmocka_unit_test(a_ball_appears_under_the_pointer_from_any_camera),
        cmocka_unit_test(a_ball_can_be_chained_cut_loose_thrown_and_deleted),
        cmocka_unit_test(ten_thousand_clicks_fill_the_scene_and_it_says_so),
        cmocka_unit_test(a_violent_drag_leaves_the_jelly_in_its_room),
        cmocka_unit_test(xpbd_holds_the_jelly_against_its_walls_at_the_longest_step),
        cmocka_unit_test(no_balls_is_empty_and_deleting_breaks_nothing),
        cmocka_unit_test(the_sandbox_stays_alive_unattended),
        cmocka_unit_test(a_cloth_catches_a_ball_of_200_times_its_own_weight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
