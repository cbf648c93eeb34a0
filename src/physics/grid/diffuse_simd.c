#include "diffuse_kernels.h"
#include "lanes.h"

/* A ghost follows the entry beside it, so that entry is coupled to itself by this much. */
SIMD_INLINE float coupling_to_ghosts(const struct diffuse_job *job, int axis, int index) {
    const float *factor = &job->boundary->factor[2 * axis];
    const int last = grid_extent(job->grid, job->boundary->place, axis) - 1;
    return job->rate[axis] * ((index == 0 ? factor[0] : 0) + (index == last ? factor[1] : 0));
}

static void sweep_layer(const struct diffuse_job *shared, int k) {
    const struct diffuse_job job = *shared;
    const ptrdiff_t y = job.grid->stride[GRID_Y], z = job.grid->stride[GRID_Z];
    const int width = grid_extent(job.grid, job.boundary->place, GRID_X);
    const int rows = grid_extent(job.grid, job.boundary->place, GRID_Y);
    const float centre = 1 + 2 * (job.rate[0] + job.rate[1] + job.rate[2]);
    const float layer_diagonal = centre - coupling_to_ghosts(&job, GRID_Z, k);
    const float left = coupling_to_ghosts(&job, GRID_X, 0);
    const float right = width > 1 ? coupling_to_ghosts(&job, GRID_X, width - 1) : 0;
    for (int j = 0; j < rows; j++) {
        const float diagonal = layer_diagonal - coupling_to_ghosts(&job, GRID_Y, j);
        const vfloat taken =
            vf_keep(lanes_of_colour(job.colour, j, k), vf_splat(job.relaxation / diagonal));
        const float *old = job.old + j * y + k * z, *guess = job.guess + j * y + k * z;
        float *to = job.to + j * y + k * z;
        for (int i = 0; i < width; i += VF_LANES) {
            const float *at = guess + i;
            const vfloat here = vf_load(at);
            const vfloat residual = vf_load(old + i) - centre * here +
                                    job.rate[GRID_X] * (vf_load(at - 1) + vf_load(at + 1)) +
                                    job.rate[GRID_Y] * (vf_load(at - y) + vf_load(at + y)) +
                                    job.rate[GRID_Z] * (vf_load(at - z) + vf_load(at + z));
            vf_store(to + i, vf_keep(lanes_inside(i, width), here + residual * taken));
        }
        if (left != 0)
            to[0] = lerp(guess[0], to[0], diagonal / (diagonal - left));
        if (right != 0)
            to[width - 1] = lerp(guess[width - 1], to[width - 1], diagonal / (diagonal - right));
    }
    grid_fill_layer_ghosts(job.grid, job.boundary, job.to, k);
}

static void half_sweep(void *job, struct pool_chunk layers) {
    for (int k = (int)layers.begin; k < (int)layers.end; k++)
        sweep_layer(job, k);
}

const struct diffuse_kernels SIMD_EXPORT(diffuse_kernels) = {half_sweep};
