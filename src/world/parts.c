#include "internal.h"

#include "kinetty/world/air.h"
#include "kinetty/world/flock.h"
#include "kinetty/world/flow.h"
#include "kinetty/world/grid_water.h"
#include "kinetty/world/mass_spring_parts.h"
#include "kinetty/world/particle_water.h"
#include "kinetty/world/rigid.h"
#include "kinetty/world/tank.h"

/* clang-format off */
const struct world_part *const world_parts[] = {
    &tank_part, /* first, as it turns gravity */
    &flow_part, /* early, so that it is drawn late */
    &air_part,
    &particle_water_part,
    &grid_water_part,
    &flock_part,
    &cloths_part,
    &masses_part,
    &spares_part,
    &rigid_part, /* last, as it moves the bodies that the others have pushed */
    NULL,
};
/* clang-format on */
