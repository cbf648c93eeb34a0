/* Every preset gives the same bytes with any number of threads. An argument keeps one scene. */
#include "kinetty/scenes/registry.h"
#include "support/check.h"
#include "support/files.h"
#include "support/trial.h"

#include <string.h>

static const char *only_scene;

struct result {
    uint64_t fingerprint;
    double readings[256];
};

static struct result run_with(const char *name, int threads) {
    struct run *run = trial_start((struct trial){.name = name, .threads = threads});
    struct result result = {0};
    struct error error;
    for (int step = 0; step < 3; step++) {
        trial_steps(run, 1);
        if (threads == 2 || step == 2) /* sampling more often must change nothing either */
            require_done(run_measure(run, &error), &error);
    }
    for (size_t i = 0; i < min_size(run->scene->metric_count, COUNT_OF(result.readings)); i++)
        result.readings[i] = run->readings.value[i];
    result.fingerprint = trial_fingerprint(run);
    trial_end(run);
    return result;
}

static void check_preset(const char *name) {
    const struct result alone = run_with(name, 1);
    for (int threads = 2; threads <= 7; threads += 5) {
        const struct result shared = run_with(name, threads);
        if (shared.fingerprint != alone.fingerprint)
            fail_msg("%s differs with %d threads", name, threads);
        assert_memory_equal(shared.readings, alone.readings, sizeof alone.readings);
    }
}

TEST(one_two_and_seven_threads_agree) {
    for (size_t i = 0; i < registry_simulation_count(); i++) {
        const struct scene *scene = registry_at(i);
        for (size_t preset = 0; preset < scene->preset_count; preset++)
            if (!only_scene || strcmp(only_scene, scene->name) == 0)
                check_preset(formatted("%s:%s", scene->name, scene->presets[preset].name));
    }
}

int main(int count, char **words) {
    only_scene = count > 1 ? words[1] : NULL;
    const struct CMUnitTest tests[] = {cmocka_unit_test(one_two_and_seven_threads_agree)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
