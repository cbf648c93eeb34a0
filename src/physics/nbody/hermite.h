/* The fourth-order Hermite scheme with block time steps (Makino and Aarseth 1992). Each body cuts
 * dt by a power of two of its own, so that one close pair does not slow a whole cluster. */
#ifndef KINETTY_PHYSICS_HERMITE_H
#define KINETTY_PHYSICS_HERMITE_H

#include "kinetty/physics/nbody.h"

struct hermite *hermite_create(struct arena *arena, struct pool *pool, struct point_masses bodies);
double hermite_bytes(size_t count);

/* All bodies begin and end at the same time, and nothing is carried over to the next step. */
bool hermite_step(struct hermite *hermite, const struct nbody_settings *settings,
                  struct error *error);

#endif
