#include "dam_break.h"

#include "check.h"
#include "files.h"
#include "trial.h"

struct front {
    double time, place;
};

/* Martin and Moyce 1952, Phil. Trans. R. Soc. A 244, 312, Table 2. Their gate took time to open,
 * which simulations make up for by a head start. */
static const struct front MEASURED[] = {{1.19, 1.44}, {1.43, 1.67}, {1.63, 1.89}, {1.83, 2.11},
                                        {1.98, 2.33}, {2.20, 2.56}, {2.32, 2.78}, {2.51, 3.00},
                                        {2.65, 3.22}, {2.83, 3.44}, {2.98, 3.67}, {3.11, 3.89}};
static const double GATE_DELAY = 0.175, ALLOWED = 0.15;

void check_dam_break(const char *preset, const char *water) {
    struct run *run = trial_start((struct trial){.name = preset});
    struct front before = {0, 1}, now = {GATE_DELAY, 1};
    for (size_t i = 0; i < COUNT_OF(MEASURED); i++) {
        while (now.time < MEASURED[i].time) {
            before = now;
            trial_steps(run, 1);
            now = (struct front){trial_metric(run, "dam_time") + GATE_DELAY,
                                 trial_metric(run, "front")};
        }
        const double part = (MEASURED[i].time - before.time) / (now.time - before.time);
        const double ours = before.place + part * (now.place - before.place);
        assert_near(ours / MEASURED[i].place, 1, ALLOWED);
        if (i % 3 == 1)
            check_published(
                (struct published){formatted("%s, dam front at T = %g", water, MEASURED[i].time),
                                   "Martin and Moyce 1952", MEASURED[i].place,
                                   .within_fraction = ALLOWED},
                ours);
    }
    trial_end(run);
}
