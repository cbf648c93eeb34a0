#include "diffuse_kernels.h"

#include <float.h>

enum { MAX_SWEEPS_PER_PASS = 4, LAYERS_PER_SWEEP = 4 /* that a slab needs */ };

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
    const int layers = grid_extent(grid, boundary->place, GRID_Z);
    struct diffuse_pass pass = {job, job, job, .layers = layers};
    pass.first_red.to = pass.red.to = diffusion->scratch;
    pass.black.color = DIFFUSE_BLACK;
    pass.black.guess = diffusion->scratch;
    pass.red.guess = pass.black.to = to;
    const struct diffuse_kernels *kernels = SIMD_WIDE_KERNELS(diffuse_kernels);
    const int threads = pool_threads(diffusion->pool), slabs = threads == 1 ? 1 : 2 * threads;
    const int slab = max_int(max_int((layers + slabs - 1) / slabs, (int)grid_layer_grain(grid)),
                             LAYERS_PER_SWEEP);
    const int per_pass = min_int(slab / LAYERS_PER_SWEEP, MAX_SWEEPS_PER_PASS);
    for (int done = 0; done < sweeps && !pool_canceled(diffusion->pool); done += per_pass) {
        pass.halves = 2 * min_int(per_pass, sweeps - done);
        pool_for(diffusion->pool, (size_t)layers, (size_t)slab, kernels->sweep_slab, &pass);
        pool_for(diffusion->pool, (size_t)layers, (size_t)slab, kernels->sweep_seam, &pass);
        pass.first_red = pass.red;
    }
}
