#include "adapters.h"
#include "kinetty/base/simd_choice.h"
#include "race.h"
#include "support/gravity_sample.h"

#include <stdio.h>

enum { DIRECT_BODIES = 4096, TREE_BODIES = 100000, CHECKED_BODIES = 2000, BISECTIONS = 5 };

static const double TREE_FRACTION = 0.99, TREE_BOUND = 0.0055;

static void accelerate(void *sample) {
    sample_accelerate(sample);
}

static struct lap our_lap(struct sample *sample, double fraction) {
    const double seconds = race_time(accelerate, sample);
    return (struct lap){seconds, sample_force_error(sample, fraction, CHECKED_BODIES)};
}

static double error_of(const struct rebound *rebound, struct sample *sample, double fraction) {
    rebound_read(rebound, sample->acceleration);
    return sample_force_error(sample, fraction, CHECKED_BODIES);
}

static struct lap their_lap(struct rebound *rebound, struct sample *sample, double fraction) {
    const double seconds = race_time(rebound_accelerate, rebound);
    return (struct lap){seconds, error_of(rebound, sample, fraction)};
}

static bool race_direct(struct pool *pool, const char *work, enum gravity_precision precision,
                        double bound) {
    struct sample *sample = sample_plummer(DIRECT_BODIES, 1, GRAVITY_DIRECT, pool);
    sample->settings.precision = precision;
    struct race race = {work, .error_name = "worst force", .bound = bound};
    snprintf(race.peer, sizeof race.peer, "REBOUND %s, double", rebound_version());
    race.ours = our_lap(sample, 1);
    race.theirs = their_lap(rebound_create(sample->count, sample->place, sample->mass), sample, 1);
    sample_free(sample);
    return race_report(&race);
}

/* An angle means something else in each code, so the peer gets its widest that keeps the bound. */
static double widest_angle(struct rebound *rebound, struct sample *sample) {
    double good = 0.3, bad = 0.94;
    for (int i = 0; i < BISECTIONS; i++) {
        const double angle = (good + bad) / 2;
        rebound_use_tree(rebound, angle);
        rebound_accelerate(rebound);
        if (error_of(rebound, sample, TREE_FRACTION) <= TREE_BOUND)
            good = angle;
        else
            bad = angle;
    }
    return good;
}

static bool race_tree(struct pool *pool) {
    struct sample *sample = sample_plummer(TREE_BODIES, 1, GRAVITY_TREE, pool);
    struct race race = {"Tree gravity with its build, 100,000 bodies, single",
                        .error_name = "99% of forces", .bound = TREE_BOUND};
    struct rebound *rebound = rebound_create(sample->count, sample->place, sample->mass);
    const double angle = widest_angle(rebound, sample);
    rebound_use_tree(rebound, angle);
    snprintf(race.peer, sizeof race.peer, "REBOUND %s, double, angle %.2f", rebound_version(),
             angle);
    race.ours = our_lap(sample, TREE_FRACTION);
    race.theirs = their_lap(rebound, sample, TREE_FRACTION);
    sample_free(sample);
    return race_report(&race);
}

bool race_gravity(struct pool *pool) {
    bool accurate = race_direct(pool, "Direct gravity, 4096 bodies, double", GRAVITY_DOUBLE, 1e-13);
    accurate &= race_direct(pool, "Direct gravity, 4096 bodies, single", GRAVITY_SINGLE, 1e-4);
    /* REBOUND's package is built for the baseline instruction set. */
    struct error error;
    accurate &= simd_choose(SIMD_BASE, &error) &&
                race_direct(pool, "Direct gravity, double, ours held to the baseline",
                            GRAVITY_DOUBLE, 1e-13) &&
                simd_choose(SIMD_AUTO, &error);
    accurate &= race_tree(pool);
    return accurate;
}
