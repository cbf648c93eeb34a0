/* The two parts of a world that the mass-spring engine serves: its cloths, and its balls when they
 * are moved as point masses, which is the sandbox. */
#ifndef KINETTY_WORLD_MASS_SPRING_PARTS_H
#define KINETTY_WORLD_MASS_SPRING_PARTS_H

#include "kinetty/physics/mass_spring_step.h"
#include "kinetty/world/world.h"

extern const char *const mass_spring_method_names[], *const cloth_render_names[];
extern const struct key_table cloth_keys, masses_keys;
extern const struct world_part cloths_part, masses_part;

/* Their state, which the world must have. */
struct cloth *world_cloth(const struct world *world, size_t index);
struct mass_spring *world_masses(const struct world *world);

/* Rows for the tables of tools of both the parts and the scenes. */
/* clang-format off */
#define TOOL_BLOW {"blow", "drag to blow; faster is harder", .held = true}
#define TOOL_CUT_CLOTH {"cut", "drag across the cloth to cut it", .held = true}
#define TOOL_PIN {"pin", "click to pin the cloth, or to unpin it"}
#define TOOL_PLACE {"place", "click for a ball, right-click for a fixed one", .builds = true, .on_click = true}
#define TOOL_FIX {"fix", "click to place a fixed ball", .builds = true}
#define TOOL_CHAIN {"chain", "each click ties a ball to the last; twice ends", .builds = true}
#define TOOL_CUT_SPRINGS {"cut", "drag across springs to cut them", .held = true, .builds = true}
#define TOOL_DELETE {"delete", "click a ball to delete it", .builds = true}
/* clang-format on */

#endif
