/* The ways to see a flow, against flows and surfaces that are known. */
#include "kinetty/render/isosurface.h"
#include "support/air.h"
#include "support/check.h"
#include "support/files.h"
#include "support/portrait.h"
#include "support/program.h"
#include "support/trial.h"
#include "world/flow/internal.h"

#include <string.h>

static const char *const SMALL[][2] = {{"smoke:plume", "nx=12 ny=12 nz=14"},
                                       {"smoke:tunnel", "nx=31"},
                                       {"smoke:cavity", "nx=15"},
                                       {"fire:campfire", "nx=12 ny=12 nz=14"},
                                       {"waves:dam", "cells=16"}};

enum { SIDE = 24 };

/* One minus the distance from the middle, in radii of 9 spacings. */
static struct lattice ball(int depth) {
    static float values[SIDE * SIDE * SIDE];
    const struct lattice lattice = {
        {SIDE, depth, SIDE}, {-11.3F, depth > 1 ? -11.6F : 0, -11.5F}, 1, values};
    float *next = values;
    for (int k = 0; k < SIDE; k++)
        for (int j = 0; j < depth; j++)
            for (int i = 0; i < SIDE; i++)
                *next++ =
                    1 -
                    vec3_length(vec3_add(lattice.first, (vec3){(float)i, (float)j, (float)k})) / 9;
    return lattice;
}

TEST(the_level_of_a_ball_is_a_closed_sphere_or_a_circle) {
    struct display_list list = {0};
    const struct lattice volume = ball(SIDE);
    const struct mesh *mesh = isosurface_add(&list, &volume, 0);
    require(mesh);
    assert_int_equal(mesh->vertex_count - mesh->triangle_count / 2, 2); /* Euler's formula */
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        assert_near(vec3_length(mesh->vertices[v].position), 9, 0.1);
        assert_between(vec3_dot(mesh->vertices[v].normal, mesh->vertices[v].position), 8.7, 9.1);
    }
    assert_null(isosurface_add(&list, &volume, 2));
    const struct lattice plane = ball(1);
    const struct lines *lines = contour_add(&list, &plane, 0);
    require(lines);
    double length = 0;
    for (size_t i = 0; i < lines->count; i++)
        length += vec3_distance(lines->items[i].from, lines->items[i].to);
    assert_near(length, 2 * PI * 9, 0.2);
    display_list_free(&list);
}

static struct run *start_world(const char *text) {
    return trial_start((struct trial){temporary_text("flow.yaml", text)});
}

TEST(smoke_lines_ride_a_uniform_wind) {
    struct run *run = start_world("room: [4, 1, 1]\nair: {cells: 16, wind: 2}\n"
                                  "flow: {show: rake, rake: [[1, 0.5, 0.2], [1, 0.5, 0.8]]}\n");
    struct rake *rake = calloc(1, sizeof *rake);
    require(rake);
    for (int step = 0; step <= 100; step++)
        rake_advance(rake, run->state, 0.01F);
    assert_near(vec3_distance(rake->points[0][rake->count - 1], (vec3){3, 0.5F, 0.2F}), 0, 1e-3);
    free(rake);
    trial_end(run);
}

/* Its batches of lines, which it has alone in the list. */
static void check_along_flow(const struct flow_view *view, const struct display_list *list) {
    double along = 0, length = 0;
    for (size_t b = 0; b < list->batches.count; b++) {
        const struct lines *lines = list->batches.items[b].data;
        for (size_t i = 0; list->batches.items[b].pass == PASS_MARKS && i < lines->count; i++) {
            const struct line line = lines->items[i];
            const vec3 velocity = flow_velocity(&view->flow, vec3_lerp(line.from, line.to, 0.5F));
            along += fabsf(vec3_dot(vec3_sub(line.to, line.from), vec3_normalize(velocity)));
            length += vec3_distance(line.from, line.to);
        }
    }
    assert_between(length, 3, 1000);
    assert_between(along / length, 0.99, 1.0001);
}

TEST(streamlines_follow_the_flow_of_a_square_and_a_cubic_cavity) {
    for (int cube = 0; cube < 2; cube++) {
        struct run *run = trial_start(
            (struct trial){"smoke:cavity", cube ? "nx=15 ny=15 nz=15 dt=0.05" : "nx=31 dt=0.05"});
        trial_until(run, 2);
        struct display_list list = {0};
        struct flow_view view;
        require(flow_view_make(air_of(run)->world, (struct slab){0}, &view));
        flow_draw_streamlines(&view, &list);
        check_along_flow(&view, &list);
        display_list_free(&list);
        trial_end(run);
    }
}

TEST(the_front_of_a_body_has_the_stagnation_pressure) {
    const char *path = temporary_text(
        "front.yaml",
        "room: [8, 1, 8]\nair: {cells: 128, flat: true, wind: 10, density: 1, viscosity: 0.01}\n"
        "gravity: [0, 0, 0]\nflow: pressure\ncamera: {yaw: 0, pitch: 0}\n"
        "bodies: [{cylinder: [0.5, 2], at: [4, 0.5, 4], rotate: [90, 0, 0], fixed: true}]\n");
    const char *label = strstr(shell_run("kinetty %s --steps 5 --frame --size 160x50 --ascii "
                                         "--color none | grep -o '+[0-9]* Pa'",
                                         path)
                                   .out,
                               "+");
    require(label);
    assert_near(strtod(label, NULL), 0.5 * 10 * 10, 12);
}

static const char *frame_of(size_t scene, const char *show, const char *options) {
    char sets[128] = "", words[64];
    snprintf(words, sizeof words, "%s", SMALL[scene][1]);
    for (char *rest = words, *word; (word = strtok_r(rest, " ", &rest));)
        text_append(sets, sizeof sets, " -s %s", word);
    const struct outcome outcome = shell_run(
        "kinetty %s%s -s show=%s %s -j 1 --steps 30 --frame --size 60x20 --ascii --color none",
        SMALL[scene][0], sets, show, options);
    assert_int_equal(outcome.status, 0);
    return outcome.out;
}

TEST(each_way_changes_the_ascii_picture_of_each_scene) {
    for (size_t scene = 1; scene < COUNT_OF(SMALL); scene++) {
        const char *plain = frame_of(scene, "none", "");
        for (int show = SHOW_RAKE; show <= SHOW_VORTICES; show++)
            assert_string_not_equal(frame_of(scene, flow_show_names[show], ""), plain);
    }
}

TEST(any_slab_can_be_drawn_in_any_way) {
    static const struct slab slabs[] = {{0, 0, 1e-9}, {1, 0, 1e-9}, {2, 0.2, 0.1},
                                        {1, 0, 1e30}, {0, 1e30, 1}, {2, -50, 1}};
    for (size_t scene = 0; scene < COUNT_OF(SMALL); scene++) {
        struct run *run = trial_start((struct trial){SMALL[scene][0], SMALL[scene][1]});
        struct portrait *portrait = portrait_create(run);
        portrait->columns = 20;
        portrait->rows = 8;
        for (int show = 0; flow_show_names[show]; show++) {
            trial_set(run, "show", show);
            trial_steps(run, 3);
            const uint64_t state = trial_fingerprint(run);
            for (size_t i = 0; i < COUNT_OF(slabs); i++) {
                run->context.slab = slabs[i];
                portrait_paint(portrait);
            }
            assert_true(trial_fingerprint(run) == state);
        }
        portrait_destroy(portrait);
        trial_end(run);
    }
}

TEST(the_projection_takes_the_divergence_away_and_looking_changes_nothing) {
    for (size_t scene = 0; scene < COUNT_OF(SMALL); scene++) {
        struct run *run = trial_start((struct trial){SMALL[scene][0], SMALL[scene][1]});
        struct run *twin = trial_start((struct trial){SMALL[scene][0], SMALL[scene][1]});
        struct display_list list = {0};
        struct stage_view stages = {0, &list};
        trial_steps(run, 10);
        assert_true(run_draw_stage(run, 2, &list));
        run->context.stage_view = &stages;
        trial_steps(run, 1);
        trial_steps(twin, 11);
        assert_true(trial_fingerprint(run) == trial_fingerprint(twin));
        assert_string_equal(stages.names[3], "projection");
        assert_between(stages.divergence[3] / stages.divergence[2], 0, 0.05);
        display_list_free(&list);
        trial_end(run);
        trial_end(twin);
    }
}

TEST(a_world_without_a_grid_has_no_flow_to_show) {
    const struct outcome outcome =
        shell_run("kinetty %s --steps 0 --stats",
                  temporary_text("dry.yaml", "bodies: [{sphere: 1}]\nflow: arrows\n"));
    assert_int_not_equal(outcome.status, 0);
    assert_contains(outcome.err, "dry.yaml:2: there is no flow to show");
}

TEST(render_takes_three_of_the_ways_too) {
    for (int show = SHOW_STREAMLINES; show <= SHOW_VORTICES; show++) {
        const char *name = flow_show_names[show];
        assert_string_equal(frame_of(0, "rake", formatted("-s render=%s", name)),
                            frame_of(0, name, ""));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_level_of_a_ball_is_a_closed_sphere_or_a_circle),
        cmocka_unit_test(smoke_lines_ride_a_uniform_wind),
        cmocka_unit_test(streamlines_follow_the_flow_of_a_square_and_a_cubic_cavity),
        cmocka_unit_test(the_front_of_a_body_has_the_stagnation_pressure),
        cmocka_unit_test(each_way_changes_the_ascii_picture_of_each_scene),
        cmocka_unit_test(any_slab_can_be_drawn_in_any_way),
        cmocka_unit_test(the_projection_takes_the_divergence_away_and_looking_changes_nothing),
        cmocka_unit_test(a_world_without_a_grid_has_no_flow_to_show),
        cmocka_unit_test(render_takes_three_of_the_ways_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
