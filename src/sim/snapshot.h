/* A copy in memory of all that a run's next step depends on. */
#ifndef KINETTY_SIM_SNAPSHOT_H
#define KINETTY_SIM_SNAPSHOT_H

#include "kinetty/sim/run.h"

struct snapshot {
    uint64_t step, epoch_step;
    double time, epoch_time;
    struct param_values params;
    struct held_tool held;
    size_t edits; /* of the journal, that it includes */
    bool pinned;  /* thinning spares it */
    size_t size;
    unsigned char bytes[];
};

/* Bytes in all. */
size_t snapshot_size(struct run *run);

/* `snapshot` has room for `size` bytes in all, as snapshot_size gives them. */
void snapshot_take(struct snapshot *snapshot, size_t size, struct run *run);
bool snapshot_restore(struct snapshot *snapshot, struct run *run, struct error *error);

#endif
