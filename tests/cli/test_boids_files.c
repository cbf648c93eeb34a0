/* Loading, saving and resuming a flock, as a script would. */
#include "support/check.h"
#include "support/program.h"

#include <stdio.h>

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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_are_saved_in_the_order_of_loading),
        cmocka_unit_test(a_loaded_run_resumes_without_its_file),
        cmocka_unit_test(with_no_preset_named_the_world_suits_the_file),
        cmocka_unit_test(an_outlier_does_not_set_the_scale),
        cmocka_unit_test(boids_in_one_spot_or_far_outside_are_not_lost),
        cmocka_unit_test(numbers_too_large_for_floats_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
