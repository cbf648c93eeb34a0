#include "internal.h"

#include "kinetty/world/flock.h"
#include "kinetty/world/grid_water.h"
#include "kinetty/world/rigid.h"
#include "kinetty/world/tank.h"

/* What turns gravity comes first, then the fluids, then the cloths, and last what moves bodies. */
const struct world_part *const world_parts[] = {
    &tank_part, &grid_water_part, &flock_part, &spares_part, &rigid_part, NULL,
};
