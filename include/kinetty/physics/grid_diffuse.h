/* Implicit diffusion (Stam 1999), by red-black sweeps over
 *     new - rate * (the sum of the six new neighbours - 6 new) = old
 * where rate = diffusivity * dt / spacing^2. It is stable at any rate. */
#ifndef KINETTY_PHYSICS_GRID_DIFFUSE_H
#define KINETTY_PHYSICS_GRID_DIFFUSE_H

#include "kinetty/physics/grid_walls.h"

struct diffusion {
    const struct grid *grid;
    struct pool *pool;
    float rate;
    /* Exactly this many Gauss-Seidel sweeps; or 0 for enough over-relaxed ones to cut the error
     * a hundredfold, which holds up to a rate of about 10. */
    int sweeps;
    float *scratch; /* a field */
};

void grid_diffuse(const struct diffusion *diffusion, const struct grid_boundary *boundary,
                  const float *from, float *to);

#endif
