/* A file that grows by one record for some steps of a run: a log, or a series of frames. It holds
 * whole records only, and can be cut back to a step, when the run is resumed or rewound. */
#ifndef KINETTY_SIM_STEP_FILE_H
#define KINETTY_SIM_STEP_FILE_H

#include "kinetty/base/array.h"
#include "kinetty/sim/run.h"

/* How a run came from a checkpoint. */
struct resumption {
    const struct checkpoint *checkpoint; /* NULL if it did not */
    bool in_place;                       /* it keeps the same file up to date */
    bool changed;                        /* with other parameters, so it will not repeat itself */
};

/* What a checkpoint keeps of the file, to know it again. */
struct step_mark {
    uint64_t size, checksum; /* the checksum is of the last bytes */
    uint64_t holds_step;     /* the checkpoint's own step has its record */
};

struct step_offset {
    uint64_t step, offset;
};

struct step_file {
    int descriptor;
    const char *name; /* its path, and for errors */
    char record[32];  /* the name of its mark in a checkpoint */
    bool is_regular;
    bool closed;           /* by its reader, which is no error */
    int (*must_end)(void); /* if it gives non-zero, a blocked reader is not waited for */
    bool has_step;         /* the run has a record here, and `step` is its newest */
    uint64_t step;
    ARRAY(struct step_offset) starts; /* of the newest records of a run that can be rewound */
    uint64_t end;                     /* of the last of these */
};

/* Not open yet. `role` tells it from the run's other files. */
struct step_file step_file_make(const char *role, int (*must_end)(void));

/* For appending. NULL is standard output, which is never cut. */
bool step_file_open(struct step_file *file, const char *path, struct error *error);
void step_file_close(struct step_file *file);

/* What is there belongs to another run from now on. */
void step_file_begin_run(struct step_file *file);

bool step_file_holds(const struct step_file *file, const struct run *run);
uint64_t step_file_size(const struct step_file *file);

/* The record of the run's present step. */
bool step_file_append(struct step_file *file, const struct run *run, const char *bytes, size_t size,
                      struct error *error);

/* Drops the records after the run's present step, unless others have written to the file too. */
void step_file_rewind(struct step_file *file, const struct run *run);

/* Flushes the file to the disk, and shows its mark to a checkpoint's writer. */
void step_file_visit_mark(const struct step_file *file, const struct run *run,
                          struct state_visitor *visitor);

/* False unless the checkpoint has a mark of this very file. */
bool step_file_find_mark(const struct step_file *file, const struct checkpoint *checkpoint,
                         struct step_mark *mark);

/* Cuts the file back to the mark. With `keep_copy` it is first kept as FILE.bak. */
bool step_file_resume(struct step_file *file, const struct run *run, struct step_mark mark,
                      bool keep_copy, struct error *error);

#endif
