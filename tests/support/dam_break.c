#include "dam_break.h"

#include "check.h"
#include "files.h"
#include "trial.h"

struct front {
    double time, place;
};

/* Martin and Moyce 1952, Phil. Trans. R. Soc. A 244, 312, Table 2. */
static const struct front MEASURED[] = {{1.19, 1.44}, {1.43, 1.67}, {1.63, 1.89}, {1.83, 2.11},
                                        {1.98, 2.33}, {2.20, 2.56}, {2.32, 2.78}, {2.51, 3.00},
                                        {2.65, 3.22}, {2.83, 3.44}, {2.98, 3.67}, {3.11, 3.89}};

/* Their gate took time to open and ours vanishes at once, so our front runs ahead. A delay added to
 * our time allows for that. It is not from the paper, so both comparisons are published. */
static const struct comparison {
    const char *note;
    double delay, allowed;
} COMPARISONS[] = {{"", 0, 0.16}, {", our time plus 0.175", 0.175, 0.05}};

enum { MAX_STEPS = 2000 };

static double place_at(const struct front *history, double time) {
    while (history[1].time < time)
        history++;
    const double part = (time - history[0].time) / (history[1].time - history[0].time);
    return history[0].place + part * (history[1].place - history[0].place);
}

void check_dam_break(const char *preset, const char *water) {
    struct run *run = trial_start((struct trial){.name = preset});
    struct front history[MAX_STEPS] = {{0, 1}};
    for (size_t step = 1; history[step - 1].time < MEASURED[COUNT_OF(MEASURED) - 1].time; step++) {
        require(step < MAX_STEPS);
        trial_steps(run, 1);
        history[step] = (struct front){trial_metric(run, "dam_time"), trial_metric(run, "front")};
    }
    trial_end(run);
    for (size_t n = 0; n < COUNT_OF(COMPARISONS); n++) {
        const struct comparison comparison = COMPARISONS[n];
        for (size_t i = 0; i < COUNT_OF(MEASURED); i++) {
            const double ours = place_at(history, MEASURED[i].time - comparison.delay);
            assert_near(ours / MEASURED[i].place, 1, comparison.allowed);
            if (i % 3 == 1)
                check_published((struct published){formatted("%s, dam front at T = %g%s", water,
                                                             MEASURED[i].time, comparison.note),
                                                   "Martin and Moyce 1952", MEASURED[i].place,
                                                   .within_fraction = comparison.allowed},
                                ours);
        }
    }
}
