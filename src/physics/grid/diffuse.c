#include "diffuse_kernels.h"

#include <float.h>

enum { SLABS = 8 };

static const double ERROR_LEFT = 0.003; /* of the slowest mode; others linger at first */

/* Nothing diffuses along an axis of one entry between walls that pass nothing. */
static bool is_flat(const struct grid *grid, const struct grid_boundary *boundary, int axis) {
    const float *factor = &boundary->factor[2 * axis];
    return grid_extent(grid, boundary->place, axis) == 1 && factor[0] == 1 && factor[1] == 1;
}

/* The most that a plain half sweep leaves of the error. */
static float jacobi_factor(const struct diffuse_job *job) {
    const float coupling = 2 * (job->rate[GRID_X] + job->rate[GRID_Y] + job->rate[GRID_Z]);
    return coupling / (1 + coupling);
}

/* Leaves out plain sweeps that would change nothing but the rounding. */
static int useful_sweeps(const struct diffuse_job *job, int wanted) {
    const float halves = logf(FLT_EPSILON) / logf(clamp_float(jacobi_factor(job), 1e-6F, 0.999F));
    return min_int((int)ceilf((halves - 1) / 2), wanted);
}

/* By Young's theory of successive over-relaxation. Returns the number of sweeps. */
static int plan_sweeps(struct diffuse_job *job) {
    const int *size = job->grid->size;
    const double longest = max_int(size[GRID_X], max_int(size[GRID_Y], size[GRID_Z]));
    /* However large the rate, no mode but the constant is slower than a quarter wave across the
     * grid. */
    const double jacobi = fmin(jacobi_factor(job), 1 - 1 / (3 * longest * longest));
    const double omega = 2 / (1 + sqrt(1 - jacobi * jacobi));
    job->relaxation = (float)omega;
    return (int)ceil(log(ERROR_LEFT) / log(fmax(omega - 1, 1e-12)) + 0.5);
}

void grid_diffuse(const struct diffusion *diffusion, const struct grid_boundary *boundary,
                  const float *from, float *to) {
    const struct grid *grid = diffusion->grid;
    struct diffuse_job job = {grid,
                              boundary,
                              .relaxation = 1,
                              .old = from,
                              .guess = diffusion->guess ? diffusion->guess : from,
                              .no_slip = diffusion->no_slip,
                              .solid_velocity = diffusion->solid_velocity,
                              .no_slip_rate = diffusion->no_slip_rate};
    for (int axis = 0; axis < GRID_AXES; axis++)
        job.rate[axis] = is_flat(grid, boundary, axis) ? 0 : diffusion->rate;
    const int sweeps =
        diffusion->sweeps ? useful_sweeps(&job, diffusion->sweeps) : plan_sweeps(&job);
    struct diffuse_job halves[] = {job, job};
    halves[DIFFUSE_RED].to = diffusion->scratch;
    halves[DIFFUSE_BLACK].colour = DIFFUSE_BLACK;
    halves[DIFFUSE_BLACK].guess = diffusion->scratch;
    halves[DIFFUSE_BLACK].to = to;
    const struct diffuse_kernels *kernels = SIMD_KERNELS(diffuse_kernels);
    const size_t layers = (size_t)grid_extent(grid, boundary->place, GRID_Z);
    const size_t slab = max_size(grid_layer_grain(grid), (layers + SLABS - 1) / SLABS);
    for (int sweep = 0; sweep < sweeps && !pool_cancelled(diffusion->pool); sweep++) {
        pool_for(diffusion->pool, layers, slab, kernels->sweep_slab, halves);
        pool_for(diffusion->pool, layers, slab, kernels->sweep_seams, halves);
        halves[DIFFUSE_RED].guess = to;
    }
}
