/* The classic teaching solver, number for number: all values at cell centres, four sweeps of
 * diffusion, an outer shell of cells that advection zeroes, and no pressure step. */
#ifndef KINETTY_PHYSICS_GAS_CLASSIC_H
#define KINETTY_PHYSICS_GAS_CLASSIC_H

#include "kinetty/physics/gas.h"

enum { GAS_CLASSIC_MIN_SIDE = 3 };

/* For a collocated gas; all of a step but its source. Viscosity and diffusivity are that solver's
 * rates, for a box of unit size. Wind pushes the smoke as buoyancy does. A pressure method other
 * than none adds the projection that it lacks. */
void gas_classic_step(struct gas *gas, const struct gas_rules *rules);

#endif
