/* The part of a world for `water: {method: grid}`. */
#ifndef KINETTY_WORLD_GRID_WATER_H
#define KINETTY_WORLD_GRID_WATER_H

#include "kinetty/physics/free_surface.h"
#include "kinetty/world/world.h"

enum { GRID_WATER_MAX_DROPS = 8 };

extern const struct world_part grid_water_part;

/* Of a world that has this part. */
struct free_surface *grid_water_of(const struct world *world);

#endif
