/* The direct sum in double precision. REBOUND's tree has monopoles only, so it is no peer of ours.
 */
#include "adapters.h"
#include "kinetty/base/simd_choice.h"
#include "race.h"
#include "support/gravity_sample.h"

#include <stdio.h>

enum { BODIES = 4096, CHECKED_BODIES = 2000 };

static void accelerate(void *sample) {
    sample_accelerate(sample);
}

static bool race_direct(struct pool *pool, const char *work) {
    struct sample *sample = sample_plummer(BODIES, 1, GRAVITY_DIRECT, pool);
    sample->settings.precision = GRAVITY_DOUBLE;
    struct race race = {work, .error_name = "worst force", .bound = 1e-13};
    snprintf(race.peer, sizeof race.peer, "REBOUND %s, double", rebound_version());
    race.ours.seconds = race_time(accelerate, sample);
    race.ours.error = sample_force_error(sample, 1, CHECKED_BODIES);

    struct rebound *rebound = rebound_create(sample->count, sample->place, sample->mass);
    race.theirs.seconds = race_time(rebound_accelerate, rebound);
    rebound_read(rebound, sample->acceleration);
    race.theirs.error = sample_force_error(sample, 1, CHECKED_BODIES);
    sample_free(sample);
    return race_report(&race);
}

bool race_gravity(struct pool *pool) {
    const bool accurate = race_direct(pool, "Direct gravity, 4096 bodies, double");
    /* REBOUND's package is built for the baseline instruction set. */
    struct error error;
    return simd_choose(SIMD_BASE, &error) &&
           race_direct(pool, "Direct gravity, double, ours held to the baseline") &&
           simd_choose(SIMD_AUTO, &error) && accurate;
}
