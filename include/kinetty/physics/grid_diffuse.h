/* Implicit diffusion (Stam 1999), by red-black sweeps over
 *     new - rate * (the sum of the six new neighbours - 6 new) + sink = old
 * where rate = diffusivity * dt / spacing^2. It is stable at any rate. The sink is zero, or
 * no_slip_rate * no_slip * (new - solid_velocity), with the fields of grid_solids.h. */
#ifndef KINETTY_PHYSICS_GRID_DIFFUSE_H
#define KINETTY_PHYSICS_GRID_DIFFUSE_H

#include "kinetty/physics/grid_walls.h"

struct diffusion {
    const struct grid *grid;
    struct pool *pool;
    float rate;
    /* Exactly this many Gauss-Seidel sweeps; or 0 for enough over-relaxed ones to cut the error
     * of the guess a hundredfold. Their number grows as the root of the rate. */
    int sweeps;
    float *scratch; /* a field */

    /* The rest may be NULL. */
    const float *no_slip, *solid_velocity;
    float no_slip_rate;
    const float *guess; /* in place of `from`, whose ghosts are then not read; it may be `to` */
};

void grid_diffuse(const struct diffusion *diffusion, const struct grid_boundary *boundary,
                  const float *from, float *to);

#endif
