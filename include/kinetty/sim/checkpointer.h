/* The observer that keeps a restart file: at the start, every minute and at the end. */
#ifndef KINETTY_SIM_CHECKPOINTER_H
#define KINETTY_SIM_CHECKPOINTER_H

#include "kinetty/sim/advance.h"
#include "kinetty/sim/step_file.h"

struct checkpointer {
    struct observer observer;
    const char *path;
    const struct step_file *files[MAX_OBSERVERS]; /* that a resumed run will go on with */
    size_t file_count;
    double due;
    bool owns_file;            /* it was resumed from, or written by us */
    bool kept_foreign;         /* FILE.bak is what was there before us */
    uint64_t run_number, step; /* of what the file holds */
    uint64_t kept_step;        /* of the longest of our runs that has a backup */
};

struct checkpointer checkpointer_make(const char *path, bool is_resumed_file);
void checkpointer_follow(struct checkpointer *checkpointer, const struct step_file *file);

#endif
