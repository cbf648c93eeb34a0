/* Poisson's equation in a region of any shape: conjugate gradients, preconditioned by a multigrid
 * V-cycle (after McAdams, Sifakis and Teran 2010). A coarse cell is eight fine ones lumped
 * together, so thin walls, odd sizes and scattered drops need no special cases.
 *
 * In each cell:  anchor * p + the sum over its faces of coupling * (p - neighbour) = right.
 * A cell with neither anchor nor coupling is not an unknown, and its p is zero. */
#ifndef KINETTY_PHYSICS_GRID_MULTIGRID_H
#define KINETTY_PHYSICS_GRID_MULTIGRID_H

#include "kinetty/physics/grid.h"

enum { MULTIGRID_MAX_LEVELS = 32 };

/* Ghosts and padding are zero in every field. */
struct multigrid_level {
    struct grid grid;
    struct grid_faces coupling;
    float *anchor;   /* ties p to zero, at a free surface or an open wall */
    float *inverse;  /* of the diagonal; zero where there is no unknown */
    bool *row_alive; /* by k, then j: whether the row has an unknown. Others are skipped. */
    float *right, *solution, *spare;
};

/* A further symmetric, positive term of the equation, which the V-cycle does not see: so it should
 * be of low rank. It adds its value for p to `image` where `unknown` is above zero, and returns its
 * dot product with p. */
struct extra_term {
    double (*add)(const void *context, const float *p, const float *unknown, float *image);
    const void *context;
};

struct multigrid {
    struct extra_term extra; /* for multigrid_solve; {0} for none */
    struct pool *pool;
    struct multigrid_level levels[MULTIGRID_MAX_LEVELS];
    int level_count;
    float *direction;
};

void multigrid_allocate(struct multigrid *multigrid, const struct grid *grid, struct pool *pool,
                        struct arena *arena);

/* Call after setting the first level's coupling and anchor. */
void multigrid_prepare(struct multigrid *multigrid);

/* Both use up the first level's right-hand side, and return the number of iterations. The first
 * improves on the p that it is given until the residual has fallen to `tolerance` times the
 * right-hand side; the second starts from zero. */
int multigrid_solve(struct multigrid *multigrid, float *p, double tolerance);
int multigrid_gauss_seidel(struct multigrid *multigrid, float *p, int sweeps);

#endif
