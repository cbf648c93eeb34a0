#include "internal.h"

#include "kinetty/world/rigid.h"

/* What turns gravity comes first, then the fluids, then the cloths, and last what moves bodies. */
const struct world_part *const world_parts[] = {
    &spares_part,
    &rigid_part,
    NULL,
};
