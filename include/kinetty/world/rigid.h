/* The parts of a world that move its free bodies, and that put its spare ones in. */
#ifndef KINETTY_WORLD_RIGID_H
#define KINETTY_WORLD_RIGID_H

#include "kinetty/world/world.h"

extern const struct world_part rigid_part, spares_part;

#define THROW_TOOL \
    { "throw", "click to throw something at that spot" }
#define DROP_TOOL \
    { "drop", "click to drop a shape there" }

/* How many free bodies are there and not asleep. */
size_t rigid_part_awake(const struct world *world);

#endif
