/* The parts of checkpointing that only this folder calls. */
#ifndef KINETTY_SIM_RUN_CHECKPOINT_H
#define KINETTY_SIM_RUN_CHECKPOINT_H

#include "kinetty/sim/step_file.h"

/* Pours the checkpoint into a freshly created run. */
bool run_restore(struct run *run, const struct checkpoint *checkpoint, struct error *error);

/* As run_checkpoint, with a mark of where each of these files stands. */
bool run_checkpoint_with_marks(struct run *run, const char *path,
                               const struct step_file *const *files, size_t count,
                               struct error *error);

#endif
