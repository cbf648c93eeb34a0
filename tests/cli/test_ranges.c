/* Every parameter at each end of its range runs or is refused clearly. The argument "all" tries
 * every preset, and not only the default. */
#include "kinetty/scenes/registry.h"
#include "support/check.h"
#include "support/program.h"
#include "support/small.h"

#include <string.h>

static bool every_preset;

/* The memory limit turns the largest sizes into quick refusals. Sanitizers cannot run under one. */
static struct outcome run_limited(const char *command) {
    return shell_run("ulimit -t 60; %s %s", sanitized() ? "" : "ulimit -v 100000;", command);
}

/* One that runs as it is, or every refusal would pass. A preset of fixed size keeps that size. */
static const char *baseline_of(const struct scene *scene, size_t preset) {
    const char *plain = formatted("kinetty %s:%s -j 1 --steps 2 --stats --frame --size 20x6",
                                  scene->name, scene->presets[preset].name);
    const char *small = formatted("%s %s", plain, small_options(scene->name));
    if (run_limited(small).status == 0)
        return small;
    assert_int_equal(run_limited(plain).status, 0);
    return plain;
}

static bool runs_or_is_refused(const char *baseline, const struct param *param, double value) {
    char text[PARAM_TEXT_SIZE];
    param_format(param, value, text);
    const char *command = formatted("%s -s %s=%s", baseline, param->name, text);
    const struct outcome outcome = run_limited(command);
    const bool ran = outcome.status == 0 && strstr(outcome.out, " step=2 ");
    const bool refused = (outcome.status == 1 || outcome.status == 2) &&
                         count_lines(outcome.err) == 1 && strncmp(outcome.err, "kinetty: ", 9) == 0;
    const bool finite = !strstr(outcome.out, "nan") && !strstr(outcome.out, "inf");
    if (!(ran || refused) || !finite)
        print_message("%s: status %d: %s", command, outcome.status, outcome.err);
    return (ran || refused) && finite;
}

static int failures_of(const char *baseline, const struct param *param) {
    int failures = 0;
    if (param->text)
        return 0;
    for (size_t choice = 0; param->choices && param->choices[choice]; choice++)
        failures += !runs_or_is_refused(baseline, param, (double)choice);
    if (!param->choices)
        failures += !runs_or_is_refused(baseline, param, param->low);
    if (!param->choices && !(sanitized() && param->whole && !param->live))
        failures += !runs_or_is_refused(baseline, param, param->high);
    return failures;
}

TEST(each_end_of_each_range_runs_or_is_refused) {
    int failures = 0;
    for (size_t i = 0; i < registry_simulation_count(); i++) {
        const struct scene *scene = registry_at(i);
        for (size_t preset = 0; preset < (every_preset ? scene->preset_count : 1); preset++) {
            const char *baseline = baseline_of(scene, preset);
            for (size_t row = 0; row < scene->params.count; row++)
                failures += failures_of(baseline, &scene->params.rows[row]);
        }
    }
    assert_int_equal(failures, 0);
}

int main(int count, char **words) {
    every_preset = count > 1 && strcmp(words[1], "all") == 0;
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_end_of_each_range_runs_or_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
