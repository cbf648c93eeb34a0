/* A run is never lost: not by a signal, a crash or a later release. */
#include "kinetty/base/random.h"
#include "kinetty/scenes/registry.h"
#include "support/check.h"
#include "support/program.h"
#include "support/small.h"

#include <signal.h>
#include <string.h>

/* Each NAME.ckpt was written by the first release with that format, and NAME.txt is the line that
 * it printed at the same step. They are never written again. */
static const char STORED[] = "tests/data/checkpoints/v*/*.ckpt";

static const char *output_of(struct outcome outcome) {
    if (outcome.status != 0)
        fail_msg("status %d: %s", outcome.status, outcome.err);
    return outcome.out;
}

TEST(a_resumed_run_ends_with_the_line_of_an_unbroken_one) {
    const char *path = temporary_path("half.ckpt");
    for (size_t i = 0; i < registry_simulation_count(); i++) {
        const char *scene = registry_at(i)->name;
        const char *run = formatted("kinetty %s %s -j 1", scene, small_options(scene));
        const char *whole = output_of(shell_run("%s --steps 200 --stats | tail -n 1", run));
        output_of(shell_run("%s --steps 100 --checkpoint %s", run, path));
        assert_contains(whole, " step=200 ");
        assert_string_equal(
            output_of(shell_run("kinetty --resume %s -j 2 --steps 200 --stats | tail -n 1", path)),
            whole);
    }
}

/* Metrics are summed anew, perhaps by another SIMD set, so their last digits may differ. */
static void check_fields(const char *stored, const char *line) {
    for (const char *field = strstr(stored, " step="); field; field = strchr(field + 1, ' ')) {
        const char *name = formatted("%.*s", (int)strcspn(field + 1, "="), field + 1);
        const double value = last_field(stored, name);
        assert_near(last_field(line, name), value, 1e-4 * fabs(value) + 1e-5);
    }
}

TEST(stored_checkpoints_open_whole_and_go_on) {
    for (const char *const *path = matching_paths(STORED); *path; path++) {
        const char *stored =
            read_whole_file(formatted("%.*s.txt", (int)(strrchr(*path, '.') - *path), *path), NULL);
        require(stored);
        check_fields(stored, output_of(shell_run("kinetty --resume %s --steps 0 --stats", *path)));
        const int end = (int)last_field(stored, "step") + 20;
        assert_contains(output_of(shell_run("kinetty --resume %s --steps %d --stats", *path, end)),
                        formatted(" step=%d ", end));
    }
}

TEST(a_signal_writes_the_step_that_was_reached) {
    static const int signals[] = {SIGTERM, SIGHUP, SIGINT};
    const char *path = temporary_path("signal.ckpt"), *log = temporary_path("signal.log");
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        void (*const before)(int) = signal(signals[i], SIG_IGN); /* as under `nohup make test &` */
        /* The signal comes from a subshell, as a job in the background would ignore SIGINT. */
        const struct outcome outcome =
            shell_run("rm -f %s; (until grep -qs 'step=5 ' %s; do sleep 0.02; done; kill -%d $$) & "
                      "exec $KINETTY galaxy:classic --every 1 --log %s --checkpoint %s",
                      log, log, signals[i], log, path);
        signal(signals[i], before);
        assert_int_equal(outcome.status, 128 + signals[i]);
        assert_string_equal(output_of(shell_run("kinetty --resume %s --steps 0 --stats", path)),
                            shell_run("tail -n 1 %s", log).out);
    }
}

/* These runs do little but write their checkpoint, so most kills land in the middle of one. */
TEST(kill_9_leaves_a_checkpoint_that_loads) {
    const char *path = temporary_path("killed.ckpt");
    struct random random = {9};
    output_of(shell_run("kinetty smoke --steps 0 --checkpoint %s", path));
    for (int i = 0; i < 12; i++) {
        shell_run("$KINETTY --resume %s --checkpoint %s & sleep %.3f; kill -9 $!; wait", path, path,
                  random_between(&random, 0.005, 0.05));
        assert_contains(output_of(shell_run("kinetty --resume %s --steps 0 --stats", path)),
                        "scene=smoke");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_resumed_run_ends_with_the_line_of_an_unbroken_one),
        cmocka_unit_test(stored_checkpoints_open_whole_and_go_on),
        cmocka_unit_test(a_signal_writes_the_step_that_was_reached),
        cmocka_unit_test(kill_9_leaves_a_checkpoint_that_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
