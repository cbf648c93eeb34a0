/* Newtonian gravity between point masses, with Plummer softening:
 *
 *   a_i = G sum_j m_j (r_j - r_i) / (|r_j - r_i|^2 + softening^2)^(3/2)
 *
 * Any consistent units will do. Bodies at the very same place exert no force on each other. A
 * result depends on the arguments alone: not on earlier calls, nor on the number of threads. */
#ifndef KINETTY_PHYSICS_GRAVITY_H
#define KINETTY_PHYSICS_GRAVITY_H

#include "kinetty/base/memory.h"
#include "kinetty/base/pool.h"

enum { GRAVITY_MAX_BODIES = 500000000 };

/* Keeps 99% of the forces in a Plummer sphere of 100,000 bodies within 0.55%. */
#define GRAVITY_DEFAULT_THETA 0.5

enum gravity_solver { GRAVITY_AUTO, GRAVITY_DIRECT, GRAVITY_TREE };
enum gravity_precision { GRAVITY_SINGLE, GRAVITY_DOUBLE };

struct gravity_settings {
    double g, softening; /* softening may be 0 */
    enum gravity_solver solver;
    enum gravity_precision precision; /* of the direct sum; the tree's error is set by theta */
    double theta;                     /* the tree's opening angle, from 0 (exact) to 1 (rough) */
};

/* The arrays need no padding. Masses may be zero, but not negative. */
struct gravity_bodies {
    size_t count;
    const double *x, *y, *z, *mass;
};

/* Where the results go. Leave NULL what is not wanted: all three arrays, or the energy. */
struct gravity_results {
    double *ax, *ay, *az;
    double *potential_energy; /* one number, for the whole system */
};

/* Working memory for up to `capacity` bodies and any settings. It lives as long as the arena;
 * NULL if that runs out. */
struct gravity *gravity_create(struct arena *arena, struct pool *pool, size_t capacity);

/* What gravity_create takes from the arena, for memory_require. */
double gravity_bytes(size_t capacity);

/* The solver that these settings select: never GRAVITY_AUTO. */
enum gravity_solver gravity_solver_for(const struct gravity_settings *settings, size_t count);

/* Non-finite bodies give non-finite results. If the pool is cancelled it returns early, and the
 * results mean nothing. */
void gravity_evaluate(struct gravity *gravity, const struct gravity_settings *settings,
                      struct gravity_bodies bodies, struct gravity_results results);

#endif
