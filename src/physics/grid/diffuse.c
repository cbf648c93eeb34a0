#include "diffuse_kernels.h"

enum { MOST_SWEEPS = 48 };

static const float ERROR_LEFT = 0.003F; /* of the slowest mode; others linger at first */
/* With more, a field overshoots if the sweeps run out. */
static const float MOST_RELAXATION = 1.5F;

/* Nothing diffuses along an axis of one entry between walls that pass nothing. */
static bool is_flat(const struct grid *grid, const struct grid_boundary *boundary, int axis) {
    const float *factor = &boundary->factor[2 * axis];
    return grid_extent(grid, boundary->place, axis) == 1 && factor[0] == 1 && factor[1] == 1;
}

/* By Young's theory of successive over-relaxation. Returns the number of sweeps. */
static int plan_sweeps(struct diffuse_job *job) {
    const float coupling = 2 * (job->rate[GRID_X] + job->rate[GRID_Y] + job->rate[GRID_Z]);
    const float jacobi = coupling / (1 + coupling);
    const float omega = min_float(2 / (1 + sqrtf(1 - jacobi * jacobi)), MOST_RELAXATION);
    const float spread = sqrtf(max_float(omega * omega * jacobi * jacobi - 4 * (omega - 1), 0));
    const float half_sweep_factor = clamp_float((omega * jacobi + spread) / 2, 1e-6F, 0.999F);
    job->relaxation = omega;
    return min_int((int)ceilf(logf(ERROR_LEFT) / logf(half_sweep_factor) / 2 + 0.5F), MOST_SWEEPS);
}

void grid_diffuse(const struct diffusion *diffusion, const struct grid_boundary *boundary,
                  const float *from, float *to) {
    const struct grid *grid = diffusion->grid;
    struct diffuse_job job = {grid, boundary, .relaxation = 1, .old = from, .guess = from};
    for (int axis = 0; axis < GRID_AXES; axis++)
        job.rate[axis] = is_flat(grid, boundary, axis) ? 0 : diffusion->rate;
    const int sweeps = diffusion->sweeps ? diffusion->sweeps : plan_sweeps(&job);
    for (int half = 0; half < 2 * sweeps; half++) {
        job.colour = half % 2;
        job.to = job.colour ? to : diffusion->scratch;
        pool_for(diffusion->pool, (size_t)grid_extent(grid, boundary->place, GRID_Z),
                 grid_layer_grain(grid), SIMD_KERNELS(diffuse_kernels)->half_sweep, &job);
        job.guess = job.to;
    }
}
