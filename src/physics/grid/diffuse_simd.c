#include "diffuse_kernels.h"
#include "kinetty/physics/grid_lanes.h"

/* A ghost follows the entry beside it, so that entry is coupled to itself by this much. */
SIMD_INLINE float coupling_to_ghosts(const struct diffuse_job *job, int axis, int index) {
    const float *factor = &job->boundary->factor[2 * axis];
    const int last = grid_extent(job->grid, job->boundary->place, axis) - 1;
    return job->rate[axis] * ((index == 0 ? factor[0] : 0) + (index == last ? factor[1] : 0));
}

struct stencil {
    ptrdiff_t y, z;
    float centre;
};

/* Moves the entries by `weight` times their residual over their diagonal. */
SIMD_INLINE vfloat relaxed(const struct diffuse_job *job, const struct stencil *stencil,
                           ptrdiff_t index, vfloat weight, float diagonal, bool solid) {
    const ptrdiff_t y = stencil->y, z = stencil->z;
    const float *at = job->guess + index;
    const vfloat here = vf_load(at);
    const vfloat residual = vf_load(job->old + index) - stencil->centre * here +
                            job->rate[GRID_X] * (vf_load(at - 1) + vf_load(at + 1)) +
                            job->rate[GRID_Y] * (vf_load(at - y) + vf_load(at + y)) +
                            job->rate[GRID_Z] * (vf_load(at - z) + vf_load(at + z));
    if (!solid)
        return here + residual * (weight / diagonal);
    const vfloat sink = job->no_slip_rate * vf_load(job->no_slip + index);
    return here + (residual - sink * (here - vf_load(job->solid_velocity + index))) * weight /
                      (diagonal + sink);
}

/* For the entry at the end of a row, whose diagonal is less by its coupling to the ghost. */
SIMD_INLINE void correct_end(const struct diffuse_job *job, ptrdiff_t at, float diagonal,
                             float coupling) {
    if (coupling == 0)
        return;
    diagonal += job->no_slip ? job->no_slip_rate * job->no_slip[at] : 0;
    job->to[at] = lerp(job->guess[at], job->to[at], diagonal / (diagonal - coupling));
}

SIMD_INLINE void sweep_rows(const struct diffuse_job *shared, int k, bool solid) {
    const struct diffuse_job job = *shared;
    const ptrdiff_t y = job.grid->stride[GRID_Y], z = job.grid->stride[GRID_Z];
    const int width = grid_extent(job.grid, job.boundary->place, GRID_X);
    const int rows = grid_extent(job.grid, job.boundary->place, GRID_Y);
    const float centre = 1 + 2 * (job.rate[0] + job.rate[1] + job.rate[2]);
    const struct stencil stencil = {y, z, centre};
    const float layer_diagonal = centre - coupling_to_ghosts(&job, GRID_Z, k);
    const float left = coupling_to_ghosts(&job, GRID_X, 0);
    const float right = width > 1 ? coupling_to_ghosts(&job, GRID_X, width - 1) : 0;
    /* In a grid that is part of another, rows begin inside a vector. Aligned loads are faster. */
    const int lead = (int)((uintptr_t)job.guess / sizeof(float) % VF_LANES);
    const int last = (lead + width - 1) / VF_LANES * VF_LANES - lead;
    const vint from_start = vi_lanes() >= lead, up_to_end = lanes_inside(last, width);
    for (int j = 0; j < rows; j++) {
        const float diagonal = layer_diagonal - coupling_to_ghosts(&job, GRID_Y, j);
        const vfloat weight =
            vf_keep(lanes_of_colour(job.colour, j + lead, k), vf_splat(job.relaxation));
        const ptrdiff_t row = j * y + k * z;
        vint inside = from_start;
        for (ptrdiff_t at = row - lead; at < row + last; at += VF_LANES, inside = vi_splat(-1))
            vf_store(job.to + at,
                     vf_keep(inside, relaxed(&job, &stencil, at, weight, diagonal, solid)));
        vf_store(job.to + row + last,
                 vf_keep(inside & up_to_end,
                         relaxed(&job, &stencil, row + last, weight, diagonal, solid)));
        correct_end(&job, row, diagonal, left);
        correct_end(&job, row + width - 1, diagonal, right);
    }
}

static void sweep_layer(const struct diffuse_job *job, int k) {
    if (job->no_slip)
        sweep_rows(job, k, true);
    else
        sweep_rows(job, k, false);
    grid_fill_layer_ghosts(job->grid, job->boundary, job->to, k);
}

/* Black follows one layer behind red, while those layers are still in the cache. */
static void sweep_slab(void *context, struct pool_chunk slab) {
    const struct diffuse_job *halves = context;
    for (int k = (int)slab.begin; k < (int)slab.end; k++) {
        sweep_layer(&halves[DIFFUSE_RED], k);
        if (k - 1 > (int)slab.begin)
            sweep_layer(&halves[DIFFUSE_BLACK], k - 1);
    }
}

static void sweep_seams(void *context, struct pool_chunk slab) {
    const struct diffuse_job *halves = context;
    sweep_layer(&halves[DIFFUSE_BLACK], (int)slab.begin);
    if (slab.end - 1 > slab.begin)
        sweep_layer(&halves[DIFFUSE_BLACK], (int)slab.end - 1);
}

const struct diffuse_kernels SIMD_EXPORT(diffuse_kernels) = {sweep_slab, sweep_seams};
