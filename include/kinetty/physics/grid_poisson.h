/* Poisson's equation in an empty box, solved exactly: cosine (or, at an open wall, sine)
 * transforms along x and y leave a tridiagonal system along z for each pair of modes. The
 * transforms are small matrix products, so no size is slow for want of small prime factors. */
#ifndef KINETTY_PHYSICS_GRID_POISSON_H
#define KINETTY_PHYSICS_GRID_POISSON_H

#include "kinetty/physics/grid_walls.h"

struct box_poisson;

/* NULL if the arena fails. */
struct box_poisson *box_poisson_create(const struct grid *grid, const struct grid_walls *walls,
                                       struct pool *pool, struct arena *arena);

/* Replaces a right-hand side by the p whose sum of (p - neighbour) over each cell's six neighbours
 * equals it, with the ghosts of grid_boundary_pressure. If no wall is open, the right-hand side
 * must sum to zero, and p is one of many that differ by a constant. */
void box_poisson_solve(const struct box_poisson *poisson, float *field);

#endif
