#include "kinetty/physics/gravity.h"

#include "direct.h"
#include "tree.h"

#include <assert.h>
#include <math.h>

/* Below this the direct sum takes a millisecond or two, and is exact. */
enum { TREE_CROSSOVER = 2500 };

struct gravity {
    struct pool *pool;
    size_t capacity;
    void *memory; /* laid out anew by the solver of each call */
    void *thread_memory;
};

static size_t shared_bytes(size_t capacity) {
    return max_size(direct_bytes(capacity), tree_bytes(capacity));
}

struct gravity *gravity_create(struct arena *arena, struct pool *pool, size_t capacity) {
    assert(capacity <= GRAVITY_MAX_BODIES);
    struct gravity *gravity = ARENA_NEW(arena, struct gravity, 1);
    void *memory = arena_allocate(arena, shared_bytes(capacity), 1);
    void *thread_memory = arena_allocate(arena, (size_t)pool_threads(pool), TREE_THREAD_BYTES);
    if (!gravity || !memory || !thread_memory)
        return NULL;
    *gravity = (struct gravity){pool, capacity, memory, thread_memory};
    return gravity;
}

double gravity_bytes(size_t capacity) {
    return (double)shared_bytes(capacity);
}

enum gravity_solver gravity_solver_for(const struct gravity_settings *settings, size_t count) {
    if (settings->solver != GRAVITY_AUTO)
        return settings->solver;
    return count < TREE_CROSSOVER ? GRAVITY_DIRECT : GRAVITY_TREE;
}

static void fill(struct gravity_results results, size_t count, double value) {
    for (size_t i = 0; results.ax && i < count; i++)
        results.ax[i] = results.ay[i] = results.az[i] = value;
    if (results.potential_energy)
        *results.potential_energy = value;
}

void gravity_evaluate(struct gravity *gravity, const struct gravity_settings *settings,
                      struct gravity_bodies bodies, struct gravity_results results) {
    assert(bodies.count <= gravity->capacity);
    struct gravity_job job = {gravity->pool, bodies, results, frame_unscaled(settings)};
    const bool direct = gravity_solver_for(settings, bodies.count) == GRAVITY_DIRECT;
    const bool single = !direct || settings->precision == GRAVITY_SINGLE;
    if (bodies.count == 0)
        fill(results, 0, 0);
    else if (single && !frame_fit(&job.frame, job.pool, settings, bodies))
        fill(results, bodies.count, NAN);
    else if (direct)
        direct_evaluate(&job, settings->precision, gravity->memory);
    else
        tree_evaluate(&job, settings->theta, gravity->memory, gravity->thread_memory);
}
