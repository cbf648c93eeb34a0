/* Weightless specks that ride on a gas and show its motion. Positions are in world space. */
#ifndef KINETTY_PHYSICS_TRACERS_H
#define KINETTY_PHYSICS_TRACERS_H

#include "kinetty/physics/gas.h"

struct tracers {
    vec3 *position;
    int32_t *steps_left;
    int32_t count, capacity;
};

/* The names of the three records in a checkpoint. */
struct tracer_names {
    const char *position, *steps_left, *count;
};

struct tracers tracers_create(int capacity, struct arena *arena);
void tracers_visit(struct tracers *tracers, struct state_visitor *visitor,
                   struct tracer_names names);
bool tracers_check(const struct tracers *tracers, struct error *error);

/* Does nothing when there is no room. */
void tracers_add(struct tracers *tracers, vec3 position, int steps);

/* Moves them for this long; those that leave the gas or run out of steps are removed. In a
 * collocated gas each takes its cell's velocity, as in the classic program. */
void tracers_move(struct tracers *tracers, const struct gas *gas, float dt);

#endif
