/* A run's past: snapshots of its state in memory, and a journal of what the user did to it. A run
 * is a function of the two, so any earlier moment is the snapshot before it and a replay. That
 * serves rewinding, undoing, and getting back the last whole step after one was cancelled. */
#ifndef KINETTY_SIM_TIMELINE_H
#define KINETTY_SIM_TIMELINE_H

#include "kinetty/base/array.h"
#include "kinetty/sim/advance.h"

struct edit {
    enum { EDIT_PARAM, EDIT_TOOL } kind;
    union {
        struct {
            size_t row;
            char text[PARAM_TEXT_SIZE];
        } param;
        struct tool_event tool;
    };
};

struct journal_entry {
    uint64_t step;
    struct edit edit;
};

/* It must be the last observer: it repeats the edits of a step, which came after the step's lines.
 */
struct timeline {
    struct observer observer;
    size_t budget;  /* bytes */
    bool keeps_one; /* the newest snapshot, even beyond the budget */
    size_t state_size;
    ARRAY(struct snapshot *) snapshots; /* oldest first */
    ARRAY(struct journal_entry) journal;
    size_t applied; /* the rest of the journal is the future that a rewind has left */
    double stepping_due;
};

struct timeline timeline_make(size_t budget, bool keeps_one);
void timeline_free(struct timeline *timeline);

/* Thins the snapshots out to this many bytes, for a run that is put aside. */
void timeline_trim(struct timeline *timeline, size_t bytes);

/* Checks the edit, applies it, and drops the old future. */
bool timeline_edit(struct timeline *timeline, struct run *run, const struct edit *edit,
                   struct error *error);
void timeline_drop_future(struct timeline *timeline, struct run *run);

/* If one is held now, and not just in the past that is being shown. */
void timeline_release_tool(struct timeline *timeline, struct run *run);

static inline bool timeline_can_restore(const struct timeline *timeline) {
    return timeline->snapshots.count > 0;
}

/* Whether a tool that builds has been used. */
bool timeline_has_built(const struct timeline *timeline, const struct run *run);

/* These fail with a message if there is nothing to go back to. A replay that is cancelled leaves
 * the run damaged, as a step does. */
bool timeline_rewind(struct timeline *timeline, struct run *run, uint64_t steps,
                     struct error *error);
/* To just before the last click, drag or change of a parameter, which is forgotten. */
bool timeline_undo(struct timeline *timeline, struct run *run, struct error *error);
/* To just after the last use of a tool that builds. Parameters keep their present values. */
bool timeline_return_to_built(struct timeline *timeline, struct run *run, struct error *error);
/* From a damaged run to its last whole step. */
bool timeline_recover(struct timeline *timeline, struct run *run, struct error *error);

#endif
