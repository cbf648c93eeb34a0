/* The half of resuming that run_create calls. */
#ifndef KINETTY_SIM_RUN_CHECKPOINT_H
#define KINETTY_SIM_RUN_CHECKPOINT_H

#include "kinetty/sim/run.h"

/* Pours the checkpoint into a freshly created run. */
bool run_restore(struct run *run, const struct checkpoint *checkpoint, struct error *error);

#endif
