/* The air of a run of smoke, fire or a user's world. */
#ifndef KINETTY_TESTS_AIR_H
#define KINETTY_TESTS_AIR_H

#include "kinetty/sim/run.h"
#include "scenes/smoke/smoke.h"

#include <string.h>

static inline const struct air *air_of(const struct run *run) {
    return strcmp(run->scene->name, "smoke") == 0 ? ((const struct smoke *)run->state)->air
                                                  : world_part_state(run->state, &air_part);
}

#endif
