/* How the air outside acts on a gas through its open walls. */
#ifndef KINETTY_PHYSICS_GAS_WIND_H
#define KINETTY_PHYSICS_GAS_WIND_H

#include "kinetty/physics/gas.h"

/* What to add to the whole flow along x or y in this step. One push for the whole gas, unlike a
 * drag, leaves its eddies alone. */
float gas_gust(const struct gas *gas, const struct gas_rules *rules, int axis);

/* Air that enters brings the wind's velocity. If it brought that of the gas beside the wall, as
 * the ghosts say, any inflow would feed itself without limit. Leaves the ghosts as they were,
 * and returns whether any entered. */
bool gas_admit_air(const struct gas *gas, const struct gas_rules *rules);

/* Sets the inlet's speeds, whose mean is the wind along x. */
void gas_set_inflow(const struct gas *gas, const struct gas_rules *rules);

#endif
