#include "kinetty/sim/advance.h"

#include <assert.h>

static const double MONITOR_SHARE = 0.02; /* of the time, at most */
static const double MONITOR_SECONDS = 0.25;

void observers_add(struct observers *observers, struct observer *observer) {
    assert(observers->count < MAX_OBSERVERS);
    observers->list[observers->count++] = observer;
}

bool observers_notify(const struct observers *observers, struct run *run, enum run_event event,
                      struct error *error) {
    bool done = true;
    for (size_t i = 0; i < observers->count; i++) {
        struct observer *observer = observers->list[i];
        struct error later;
        if (event != RUN_STEPPED || observer->is_due(observer, run))
            done = observer->observe(observer, run, event, done ? error : &later) && done;
    }
    return done;
}

bool run_begin(struct run *run, const struct observers *observers, struct error *error) {
    return observers_notify(observers, run, RUN_OPENED, error) &&
           observers_notify(observers, run, RUN_BEGUN, error);
}

enum step_result run_advance(struct run *run, const struct observers *observers,
                             struct error *error) {
    const enum step_result result = run_step(run, error);
    if (result != STEP_DONE)
        return result;
    return observers_notify(observers, run, RUN_STEPPED, error) ? STEP_DONE : STEP_FAILED;
}

static bool check_is_due(const struct observer *observer, const struct run *run) {
    (void)observer;
    return run->stepping_seconds - run->measured.stepping_seconds >
           fmax(MONITOR_SECONDS, run->measured.seconds / MONITOR_SHARE);
}

static bool check_health(struct observer *observer, struct run *run, enum run_event event,
                         struct error *error) {
    (void)observer;
    const bool wanted = event == RUN_STEPPED || (event == RUN_ENDED && run->steps_taken > 0);
    for (size_t i = 0; wanted && !*run->warning && i < run->scene->metric_count; i++)
        if (run->scene->metrics[i].remedy)
            return run_update_readings(run, error);
    run->measured.stepping_seconds = run->stepping_seconds;
    return true;
}

struct observer *health_monitor(void) {
    static struct observer monitor = {check_is_due, check_health};
    return &monitor;
}
