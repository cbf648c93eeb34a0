/* Runs a scene inside the test program. Any error fails the test. */
#ifndef KINETTY_TESTS_TRIAL_H
#define KINETTY_TESTS_TRIAL_H

#include "kinetty/sim/run.h"

struct trial {
    const char *name;     /* "scene:preset" */
    const char *settings; /* "a=1 b=2", or NULL */
    const char *load;     /* a file, or NULL */
    int threads;          /* 0 for one */
};

struct run *trial_start(struct trial trial);
void trial_end(struct run *run);

void trial_steps(struct run *run, uint64_t count);
void trial_until(struct run *run, double time);
double trial_metric(struct run *run, const char *name);
void trial_set(struct run *run, const char *name, double value);

/* As a camera on the -y side would give it, with the pointer on this point. */
struct tool_event trial_tool_event(struct run *run, size_t tool, enum tool_phase phase, vec3 point,
                                   vec3 motion);
void trial_tool(struct run *run, const char *name, enum tool_phase phase, vec3 point, vec3 motion);

/* Changes if any byte of the visited state does. */
uint64_t trial_fingerprint(struct run *run);

#endif
