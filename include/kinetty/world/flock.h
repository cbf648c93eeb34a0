/* A world's `flock`: boids in its room, to which every body is an obstacle. */
#ifndef KINETTY_WORLD_FLOCK_H
#define KINETTY_WORLD_FLOCK_H

#include "kinetty/physics/flock.h"
#include "kinetty/world/world.h"

extern const struct world_part flock_part;

/* In the order of their ids. */
bool flock_to_dataset(const struct flock *flock, struct dataset *data, struct error *error);

#endif
