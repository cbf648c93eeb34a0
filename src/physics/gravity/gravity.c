#include "kinetty/physics/gravity.h"

#include <math.h>

enum { TREE_PAYS_FROM = 2500 };

struct gravity {
    struct pool *pool;
};

struct job {
    struct pool *pool;
    const struct gravity_settings *settings;
    struct gravity_bodies bodies;
    struct gravity_results results;
};

struct gravity *gravity_create(struct arena *arena, struct pool *pool, size_t capacity) {
    (void)capacity;
    struct gravity *gravity = ARENA_NEW(arena, struct gravity, 1);
    if (gravity)
        gravity->pool = pool;
    return gravity;
}

double gravity_bytes(size_t capacity) {
    return 150.0 * (double)capacity;
}

enum gravity_solver gravity_solver_for(const struct gravity_settings *settings, size_t count) {
    if (settings->solver != GRAVITY_AUTO)
        return settings->solver;
    return count < TREE_PAYS_FROM ? GRAVITY_DIRECT : GRAVITY_TREE;
}

static void sum_rows(void *context, struct pool_chunk chunk, double *energy) {
    const struct job *job = context;
    const struct gravity_bodies b = job->bodies;
    const double g = job->settings->g, softening = job->settings->softening;
    for (size_t i = chunk.begin; i < chunk.end && !pool_cancelled(job->pool); i++) {
        double ax = 0, ay = 0, az = 0, depth = 0;
        for (size_t j = 0; j < b.count; j++) {
            const double dx = b.x[j] - b.x[i], dy = b.y[j] - b.y[i], dz = b.z[j] - b.z[i];
            const double square = dx * dx + dy * dy + dz * dz + softening * softening;
            if (j == i || square == 0)
                continue;
            const double inverse = 1 / sqrt(square), pull = b.mass[j] * inverse * inverse * inverse;
            ax += pull * dx;
            ay += pull * dy;
            az += pull * dz;
            depth += b.mass[j] * inverse;
        }
        *energy -= g * b.mass[i] * depth / 2;
        if (job->results.ax) {
            job->results.ax[i] = g * ax;
            job->results.ay[i] = g * ay;
            job->results.az[i] = g * az;
        }
    }
}

void gravity_evaluate(struct gravity *gravity, const struct gravity_settings *settings,
                      struct gravity_bodies bodies, struct gravity_results results) {
    struct job job = {gravity->pool, settings, bodies, results};
    double energy = 0;
    pool_sum(gravity->pool, bodies.count, 64, sum_rows, &job, &energy, 1);
    if (results.potential_energy)
        *results.potential_energy = energy;
}
