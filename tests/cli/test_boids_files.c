/* Loading, saving and resuming a flock, as a script would. */
#include "support/check.h"
#include "support/program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char START[] = "tests/data/boids-classic-start.csv";

static struct outcome must_succeed(struct outcome outcome) {
    if (outcome.status != 0)
        fail_msg("%s", outcome.err);
    return outcome;
}

TEST(rows_are_saved_in_the_order_of_loading) {
    const char *in =
        temporary_text("in.csv", "x,y,z,vx,vy,vz\n20,0,0,0,6,0\n-20,0,0,0,0,0\n0,0,0,0,0,-6\n");
    const char *out = temporary_path("out.csv");
    must_succeed(
        shell_run("kinetty boids:classic --load %s -s dt=0.25 --steps 2 --save %s", in, out));
    assert_string_equal(read_whole_file(out, NULL),
                        "x,y,z,vx,vy,vz\n20,3,0,0,6,0\n-20,0,0,0,0,0\n0,0,-3,0,0,-6\n");
}

TEST(a_loaded_run_resumes_without_its_file) {
    const char *copy = temporary_text("copy.csv", read_whole_file(START, NULL));
    const char *checkpoint = temporary_path("run.ckpt");
    const char *whole = temporary_path("whole.csv"), *resumed = temporary_path("resumed.csv");
    must_succeed(shell_run("kinetty boids --load %s --steps 20 --save %s", copy, whole));
    must_succeed(shell_run("kinetty boids --load %s --steps 9 --stats --checkpoint %s && rm %s",
                           copy, checkpoint, copy));
    must_succeed(shell_run("kinetty --resume %s --steps 20 --save %s", checkpoint, resumed));
    assert_string_equal(read_whole_file(resumed, NULL), read_whole_file(whole, NULL));
}

TEST(with_no_preset_named_the_world_suits_the_file) {
    const char *in =
        temporary_text("far.csv", "x,y,z\n5000,0,0\n9000,0,0\n7000,2000,0\n7000,-2000,0\n");
    const char *stats =
        must_succeed(shell_run("kinetty boids --load %s --steps 300 --stats", in)).out;
    assert_between(last_field(stats, "speed"), 500, 1500);
    assert_between(last_field(stats, "spread"), 100, 5000);
}

TEST(an_outlier_does_not_set_the_scale) {
    struct outcome outcomes[2];
    for (int outlier = 0; outlier < 2; outlier++) {
        const char *path = temporary_path("cube.csv");
        FILE *out = fopen(path, "w");
        require(out);
        fputs("x,y,z\n", out);
        for (int i = 0; i < 1000; i++)
            fprintf(out, "0.%d,0.%d,0.%d\n", i % 10, i / 10 % 10, i / 100);
        fputs(outlier ? "9999,9999,9999\n" : "", out);
        require(fclose(out) == 0);
        outcomes[outlier] =
            must_succeed(shell_run("kinetty boids --load %s --steps 100 --stats", path));
    }
    assert_contains(outcomes[1].err, "boid 1001");
    assert_near(last_field(outcomes[1].out, "speed") / last_field(outcomes[0].out, "speed"), 1,
                0.1);
    assert_near(last_field(outcomes[1].out, "neighbors") / last_field(outcomes[0].out, "neighbors"),
                1, 0.25);
}

TEST(boids_in_one_spot_or_far_outside_are_not_lost) {
    const char *spot = temporary_text("spot.csv", "x,y,z\n1,1,1\n1,1,1\n1,1,1\n1,1,1\n");
    const char *far =
        temporary_text("outside.csv", "x,y,z,vx\n1e7,0,0,1e7\n0,-1e7,0,0\n0,0,0,0\n0,0,1e-30,0\n");
    static const char *const names[] = {"boids", "boids:murmuration", "boids:classic", "boids:mill",
                                        "boids:obstacles"};
    const char *checkpoint = temporary_path("odd.ckpt");
    /* Resuming refuses a state that is not finite, or in which a boid is missing. */
    for (size_t i = 0; i < 2 * COUNT_OF(names); i++) {
        const struct outcome outcome =
            must_succeed(shell_run("kinetty %s --load %s --steps 50 --stats --checkpoint %s && "
                                   "kinetty --resume %s --steps 51 --stats",
                                   names[i / 2], i % 2 ? spot : far, checkpoint, checkpoint));
        assert_near(last_field(outcome.out, "step"), 51, 0);
        assert_near(last_field(outcome.out, "boids"), 4, 0);
    }
}

TEST(numbers_too_large_for_floats_are_refused) {
    const char *in = temporary_text("huge.csv", "x,y,z\n0,0,0\n1e300,0,0\n");
    const struct outcome outcome = shell_run("kinetty boids --load %s --steps 1 --stats", in);
    assert_int_equal(outcome.status, 1);
    assert_contains(outcome.err, "boid 2");
    assert_contains(outcome.err, "use larger units");
}

TEST(a_world_s_flock_keeps_in_the_room_and_out_of_a_body_that_hides_its_goal) {
    const char *world = temporary_text(
        "flock.yaml", "room: [2, 2, 2]\nbodies: [{sphere: 0.5, at: [1, 1, 1], fixed: true}]\n"
                      "flock: {count: 150, goal: [1, 1, 1]}\n");
    const char *whole = temporary_path("whole.csv"), *resumed = temporary_path("resumed.csv");
    const char *checkpoint = temporary_path("flock.ckpt");
    must_succeed(shell_run("kinetty %s --steps 400 --save %s", world, whole));
    must_succeed(shell_run("kinetty %s --steps 170 --stats --checkpoint %s", world, checkpoint));
    must_succeed(shell_run("kinetty --resume %s --steps 400 --save %s", checkpoint, resumed));
    const char *rows = read_whole_file(whole, NULL);
    assert_string_equal(read_whole_file(resumed, NULL), rows);
    assert_int_equal(count_lines(rows), 151);
    double mean_distance = 0;
    for (const char *row = strchr(rows, '\n'); row[1]; row = strchr(row + 1, '\n')) {
        double square = 0;
        char *end = NULL;
        for (int axis = 0; axis < 3; axis++) {
            const double offset = strtod((axis ? end : row) + 1, &end) - 1;
            assert_between(offset, -1, 1);
            square += offset * offset;
        }
        assert_between(sqrt(square), 0.5, 2);
        mean_distance += sqrt(square) / 150;
    }
    assert_between(mean_distance, 0.5, 0.85); /* 1 at the start */
}

TEST(a_flock_without_space_is_refused) {
    static const char *const cases[][2] = {
        {"flock: {count: 5}\n", "needs a room"},
        {"room: [1, 1, 1]\nbodies: [{sphere: 2, fixed: true}]\nflock: {count: 5}\n", "no room"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct outcome outcome =
            shell_run("kinetty %s --steps 1 --stats", temporary_text("bad.yaml", cases[i][0]));
        assert_int_not_equal(outcome.status, 0);
        assert_contains(outcome.err, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_are_saved_in_the_order_of_loading),
        cmocka_unit_test(a_loaded_run_resumes_without_its_file),
        cmocka_unit_test(with_no_preset_named_the_world_suits_the_file),
        cmocka_unit_test(an_outlier_does_not_set_the_scale),
        cmocka_unit_test(boids_in_one_spot_or_far_outside_are_not_lost),
        cmocka_unit_test(a_world_s_flock_keeps_in_the_room_and_out_of_a_body_that_hides_its_goal),
        cmocka_unit_test(a_flock_without_space_is_refused),
        cmocka_unit_test(numbers_too_large_for_floats_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
