/* The part of a world that tilts and shakes its room. */
#ifndef KINETTY_WORLD_TANK_H
#define KINETTY_WORLD_TANK_H

#include "kinetty/world/world.h"

extern const struct world_part tank_part;

#define TANK_SHAKE_TOOL \
    { "shake", "hold to shake the tank; drag to swing it", .held = true }

/* An event of the picture, as it is in the room's own frame. */
struct tool_event tank_event_in_room(const struct world *world, struct tool_event event);

#endif
