/* Whatever ends a run, no work is lost and its files end up as those of an unbroken run. */
#include "kinetty/base/clock.h"
#include "kinetty/base/random.h"
#include "support/check.h"
#include "support/program.h"

#include <signal.h>
#include <string.h>

#define RUN "galaxy:classic -j 1 "
#define OUTPUTS                                                             \
    "--steps 240 --every 7 --log log.csv --checkpoint ckpt --save-every 9 " \
    "--save all.xyz --save all.csv --save f%03d.csv"

static const int ENDINGS[] = {SIGTERM, SIGINT,  SIGHUP,  SIGQUIT,   SIGUSR1,
                              SIGUSR2, SIGALRM, SIGXCPU, SIGVTALRM, SIGKILL};

static struct outcome succeed(struct outcome outcome) {
    if (outcome.status != 0)
        fail_msg("status %d: %s%s", outcome.status, outcome.out, outcome.err);
    return outcome;
}

/* The signal comes from a subshell, as a job in the background would ignore SIGINT. */
static struct outcome signalled(const char *folder, const char *wait, int number,
                                const char *arguments) {
    return shell_run_in_folder("mkdir -p %s; cd %s; ulimit -c 0; (%s; kill -%d $$) 2>&- & "
                               "exec $KINETTY %s",
                               folder, folder, wait, number, arguments);
}

/* Paced so slowly that no part reaches the end before its signal. The moments span the start-up
 * too, however long a busy machine makes that. */
TEST(every_signal_at_random_moments_leaves_the_files_of_an_unbroken_run) {
    struct random random = {13};
    succeed(shell_run_in_folder("mkdir whole; cd whole; kinetty " RUN "%s", OUTPUTS));
    const double started = clock_now();
    succeed(shell_run_in_folder("kinetty " RUN "--steps 0 --stats"));
    const double span = clock_now() - started + 0.1;
    for (size_t i = 0; i < 3 * COUNT_OF(ENDINGS); i++) {
        const int number = i % 3 == 2 ? SIGKILL : ENDINGS[(i - i / 3) % COUNT_OF(ENDINGS)];
        const bool begun = read_whole_file(temporary_path("broken/ckpt"), NULL) != NULL;
        const char *wait = begun || i < COUNT_OF(ENDINGS)
                               ? formatted("sleep %.3f", random_between(&random, 0, span))
                               : "until [ -f ckpt ]; do sleep 0.01; done";
        const struct outcome outcome =
            signalled("broken", wait, number,
                      formatted("%s %s --speed 2", begun ? "--resume ckpt" : RUN, OUTPUTS));
        assert_true(outcome.status == 128 + number || outcome.status == 0);
    }
    succeed(shell_run_in_folder("cd broken; kinetty --resume ckpt %s", OUTPUTS));
    succeed(shell_run_in_folder("diff -r -x ckpt whole broken"));
    succeed(
        shell_run_in_folder("for run in whole broken; do kinetty --resume $run/ckpt --steps 300 "
                            "--save $run.csv; done; cmp whole.csv broken.csv"));
}

TEST(every_signal_but_kill_keeps_the_step_that_was_reached) {
    for (size_t i = 0; ENDINGS[i] != SIGKILL; i++) {
        const char *folder = formatted("reached%zu", i);
        const struct outcome outcome =
            signalled(folder, "until grep -qs 'step=2 ' log; do sleep 0.01; done", ENDINGS[i],
                      RUN "--every 1 --log log --checkpoint ckpt");
        assert_int_equal(outcome.status, 128 + ENDINGS[i]);
        succeed(shell_run_in_folder("cd %s; kinetty --resume ckpt --steps 0 --stats > line; "
                                    "tail -n 1 log | cmp - line",
                                    folder));
    }
}

/* Uncancelled, one such step would outlast the test's alarm. */
TEST(a_signal_cancels_a_long_step_and_keeps_the_last_whole_one) {
    const struct outcome outcome =
        signalled("long", "until [ -f ckpt ]; do sleep 0.01; done; sleep 0.1", SIGTERM,
                  "galaxy:plummer -j 1 -s bodies=1000 -s integrator=hermite -s softening=0 "
                  "-s dt=1e6 --steps 5 --checkpoint ckpt");
    assert_int_equal(outcome.status, 128 + SIGTERM);
    assert_contains(
        succeed(shell_run_in_folder("kinetty --resume long/ckpt --steps 0 --stats")).out,
        " step=0 ");
}

TEST(a_blocked_reader_does_not_make_it_deaf) {
    const struct outcome outcome = shell_run_in_folder(
        "mkfifo pipe; exec 3<>pipe; $KINETTY galaxy:figure8 --stats --every 1 --speed max "
        "--checkpoint blocked --log blocked.log >pipe & "
        "until grep -qs 'step=100 ' blocked.log; do sleep 0.01; done; sleep 0.2; kill $!; wait $!");
    assert_int_equal(outcome.status, 128 + SIGTERM);
    assert_true(last_field(shell_run_in_folder("kinetty --resume blocked --steps 0 --stats").out,
                           "step") >= 100);
}

TEST(a_log_holds_whole_lines_only) {
    const struct outcome full = shell_run_in_folder(
        "ulimit -f 2; kinetty galaxy:figure8 --steps 1000 --every 1 --log full.json");
    assert_int_equal(full.status, 1);
    assert_contains(full.err, "full.json");
    assert_string_equal(shell_run_in_folder("tail -c 2 full.json").out, "}\n");
    succeed(shell_run_in_folder("printf '{\"half' >> full.json; kinetty " RUN
                                "--steps 0 --log full.json; grep -qx '{\"half' full.json"));
}

TEST(a_resumed_run_leaves_the_lines_of_other_runs_alone) {
    succeed(shell_run_in_folder(
        "kinetty " RUN "--steps 4 --checkpoint one --log shared && "
        "kinetty galaxy:figure8 --steps 2 --log shared && cp shared before && "
        "kinetty --resume one --steps 8 --log shared && head -n 4 shared | cmp - before && "
        "tail -n 1 shared | grep -q 'step=8 '"));
}

TEST(a_good_file_is_never_replaced_by_a_worse_one_in_silence) {
    const struct outcome again = succeed(shell_run_in_folder(
        "kinetty " RUN "--steps 9 --checkpoint w && kinetty " RUN "--steps 0 --checkpoint w && "
        "kinetty --resume w.bak --steps 0 --stats"));
    assert_contains(again.err, "w.bak");
    assert_contains(again.out, " step=9 ");
    assert_contains(
        succeed(shell_run_in_folder("echo 1,2,3 > data.csv; kinetty " RUN
                                    "--steps 0 --checkpoint data.csv; cat data.csv.bak"))
            .out,
        "1,2,3");
    shell_run_in_folder("mkdir saved; echo old > saved/r.csv");
    assert_contains(signalled("saved", "until [ -s log ]; do sleep 0.01; done", SIGTERM,
                              RUN "--steps 1e9 --speed 1 --log log --save r.csv")
                        .err,
                    "r.csv.bak");
    assert_string_equal(shell_run_in_folder("cat saved/r.csv.bak").out, "old\n");
}

TEST(the_next_run_removes_what_a_killed_writer_left) {
    succeed(shell_run_in_folder("mkdir left; cd left; echo half > c.kinetty.tmp; kinetty " RUN
                                "--steps 0 --checkpoint c; [ \"$(ls)\" = c ]"));
}

TEST(a_run_that_has_gone_wrong_says_so_once) {
    const struct outcome outcome = succeed(shell_run_in_folder(
        "kinetty galaxy:figure8 -s integrator=forward -s dt=0.05 --steps 400 --every 1 --stats"));
    assert_contains(outcome.err, "no longer accurate");
    assert_int_equal(count_lines(outcome.err), 1);
    assert_contains(succeed(shell_run_in_folder("kinetty galaxy:figure8 -s integrator=forward "
                                                "-s dt=0.05 --steps 400 --save wrong.csv"))
                        .err,
                    "no longer accurate");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_signal_at_random_moments_leaves_the_files_of_an_unbroken_run),
        cmocka_unit_test(every_signal_but_kill_keeps_the_step_that_was_reached),
        cmocka_unit_test(a_signal_cancels_a_long_step_and_keeps_the_last_whole_one),
        cmocka_unit_test(a_blocked_reader_does_not_make_it_deaf),
        cmocka_unit_test(a_log_holds_whole_lines_only),
        cmocka_unit_test(a_resumed_run_leaves_the_lines_of_other_runs_alone),
        cmocka_unit_test(a_good_file_is_never_replaced_by_a_worse_one_in_silence),
        cmocka_unit_test(the_next_run_removes_what_a_killed_writer_left),
        cmocka_unit_test(a_run_that_has_gone_wrong_says_so_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
