/* Plummer's star cluster, drawn as by Aarseth, Henon and Wielen 1974. */
#ifndef KINETTY_PHYSICS_PLUMMER_H
#define KINETTY_PHYSICS_PLUMMER_H

#include "kinetty/base/pool.h"
#include "kinetty/physics/point_masses.h"

/* Equal masses in equilibrium about the origin, with G = 1, M = 1 and, but for the noise of a
 * finite sample, E = -1/4. */
void plummer_fill(const struct point_masses *bodies, uint64_t seed);

/* Takes that noise out: scales the bodies to W = -1/2 and K = 1/4, the
 * standard units of Heggie and Mathieu 1986. */
bool plummer_standardize(const struct point_masses *bodies, struct pool *pool, struct error *error);

#endif
