#include "kinetty/sim/pace.h"

/* Lateness up to this is jitter in the scheduler, and is made up. */
static const double MAX_LAG_SECONDS = 0.05;

double pace_next_step(const struct run *run, double speed, double due, double now) {
    return fmax(due + run_step_seconds(run) / speed, now - MAX_LAG_SECONDS);
}
