/* The one way to advance a run. Whatever follows a run (stats, checkpoints, saved files, plots,
 * snapshots) is an observer, and both drivers only say when the next step is taken. */
#ifndef KINETTY_SIM_ADVANCE_H
#define KINETTY_SIM_ADVANCE_H

#include "kinetty/sim/run.h"

enum { MAX_OBSERVERS = 32 };

enum run_event {
    RUN_OPENED,      /* prepare files, but write nothing: a checkpoint must see them so first */
    RUN_BEGUN,       /* at its first step, or the one at which the screen comes back to it */
    RUN_STEPPED,     /* only if the observer is due */
    RUN_REWOUND,     /* to the present step */
    RUN_LEFT,        /* the screen turns to another run */
    RUN_INTERRUPTED, /* the program ends before the run has */
    RUN_ENDED,
};

/* The first member of whatever observes. */
struct observer {
    bool (*is_due)(const struct observer *observer, const struct run *run);
    bool (*observe)(struct observer *observer, struct run *run, enum run_event event,
                    struct error *error);
};

/* They are told in this order. Start from {0}. */
struct observers {
    struct observer *list[MAX_OBSERVERS];
    size_t count;
};

void observers_add(struct observers *observers, struct observer *observer);

/* One that fails does not keep the rest from their files; the first error is returned. */
bool observers_notify(const struct observers *observers, struct run *run, enum run_event event,
                      struct error *error);

/* RUN_OPENED, and then RUN_BEGUN. */
bool run_begin(struct run *run, const struct observers *observers, struct error *error);

/* One step. If it is cancelled, the run is `damaged` and the result is STEP_WAITING. */
enum step_result run_advance(struct run *run, const struct observers *observers,
                             struct error *error);

/* Measures now and then, so that a run that has gone wrong says so although nobody asked. */
struct observer *health_monitor(void);

#endif
