/* When the next step is due. The time step is fixed, so a machine that cannot keep up slows
 * simulated time, and does not catch up later. */
#ifndef KINETTY_SIM_PACE_H
#define KINETTY_SIM_PACE_H

#include "kinetty/sim/run.h"

/* The step after the one that was due at `due`; `speed` may be infinite. */
double pace_next_step(const struct run *run, double speed, double due, double now);

#endif
