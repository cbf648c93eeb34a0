/* The part of a world for `water: {method: grid}`. */
#ifndef KINETTY_WORLD_GRID_WATER_H
#define KINETTY_WORLD_GRID_WATER_H

#include "kinetty/physics/free_surface.h"
#include "kinetty/world/world.h"

enum { GRID_WATER_MAX_DROPS = 8 };

extern const struct world_part grid_water_part;

/* Of a world that has this part. */
struct free_surface *grid_water_of(const struct world *world);

/* clang-format off */
#define GRID_WATER_DROP_TOOL {"drop", "click to let a drop of water fall there"}
#define GRID_WATER_BALL_TOOL {"ball", "drag a ball through the water", .held = true}
/* clang-format on */

#endif
