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
    float center;
};

/* Moves the entries by `weight` times their residual. With solids each has a diagonal of its own,
 * which divides that; else the weight allows for it. */
SIMD_INLINE vfloat relaxed(const struct diffuse_job *job, const struct stencil *stencil,
                           ptrdiff_t index, vfloat weight, float diagonal, bool solid) {
    const ptrdiff_t y = stencil->y, z = stencil->z;
    const float *at = job->guess + index;
    const vfloat here = vf_load(at);
    const vfloat residual = vf_load(job->old + index) - stencil->center * here +
                            job->rate[GRID_X] * (vf_load(at - 1) + vf_load(at + 1)) +
                            job->rate[GRID_Y] * (vf_load(at - y) + vf_load(at + y)) +
                            job->rate[GRID_Z] * (vf_load(at - z) + vf_load(at + z));
    if (!solid)
        return here + residual * weight;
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

/* Rows of one diagonal: the first, the last, or all between them. */
SIMD_INLINE void sweep_rows(const struct diffuse_job *shared, int first_row, int end_row, int k,
                            bool solid) {
    const struct diffuse_job job = *shared;
    const ptrdiff_t y = job.grid->stride[GRID_Y], z = job.grid->stride[GRID_Z];
    const int width = grid_extent(job.grid, job.boundary->place, GRID_X);
    const float center = 1 + 2 * (job.rate[0] + job.rate[1] + job.rate[2]);
    const struct stencil stencil = {y, z, center};
    const float diagonal =
        center - coupling_to_ghosts(&job, GRID_Z, k) - coupling_to_ghosts(&job, GRID_Y, first_row);
    /* In a grid that is part of another, rows begin inside a vector. Aligned loads are faster. */
    const int lead =
        (int)((uintptr_t)job.guess / sizeof(float) % min_size(VF_LANES, SIMD_MAX_LANES));
    const int last = (lead + width - 1) / VF_LANES * VF_LANES - lead;
    const vint from_start = vi_lanes() >= lead, up_to_end = lanes_inside(last, width);
    const vfloat weight = vf_splat(solid ? job.relaxation : job.relaxation / diagonal);
    vint color = lanes_of_color(job.color, first_row + lead, k);
    for (ptrdiff_t row = first_row * y + k * z; row < end_row * y + k * z;
         row += y, color = ~color) {
        const vfloat own = vf_keep(color, weight);
        vint inside = from_start;
        for (ptrdiff_t at = row - lead; at < row + last; at += VF_LANES, inside = vi_splat(-1))
            vf_store(job.to + at,
                     vf_keep(inside, relaxed(&job, &stencil, at, own, diagonal, solid)));
        vf_store_padded(
            job.to + row + last,
            vf_keep(inside & up_to_end, relaxed(&job, &stencil, row + last, own, diagonal, solid)),
            width - last);
    }
    const float left = coupling_to_ghosts(&job, GRID_X, 0);
    const float right = width > 1 ? coupling_to_ghosts(&job, GRID_X, width - 1) : 0;
    for (int j = first_row; (left != 0 || right != 0) && j < end_row; j++) {
        correct_end(&job, j * y + k * z, diagonal, left);
        correct_end(&job, j * y + k * z + width - 1, diagonal, right);
    }
}

static void sweep_layer(const struct diffuse_job *job, int k) {
    const int rows = grid_extent(job->grid, job->boundary->place, GRID_Y);
    for (int first = 0, end = 1; first < rows; first = end, end = max_int(rows - 1, end + 1)) {
        if (job->no_slip)
            sweep_rows(job, first, end, k, true);
        else
            sweep_rows(job, first, end, k, false);
    }
    grid_fill_layer_ghosts(job->grid, job->boundary, job->to, k);
}

static void sweep_half(const struct diffuse_pass *pass, int half, int k) {
    if (k >= 0 && k < pass->layers)
        sweep_layer(half == 0 ? &pass->first_red : half % 2 ? &pass->black : &pass->red, k);
}

/* Each half follows one layer behind the last, while those layers are still in the cache. */
static void sweep_slab(void *context, struct pool_chunk slab) {
    const struct diffuse_pass *pass = context;
    const int begin = (int)slab.begin, end = (int)slab.end;
    for (int front = begin; front < end + pass->halves; front++)
        for (int half = 0; half < pass->halves; half++)
            if ((begin == 0 || front - half >= begin + half) &&
                (end == pass->layers || front < end))
                sweep_half(pass, half, front - half);
}

static void sweep_seam(void *context, struct pool_chunk slab) {
    const struct diffuse_pass *pass = context;
    const int seam = (int)slab.begin;
    for (int half = 1; seam > 0 && half < pass->halves; half++)
        for (int k = seam - half; k < seam + half; k++)
            sweep_half(pass, half, k);
}

const struct diffuse_kernels SIMD_EXPORT(diffuse_kernels) = {sweep_slab, sweep_seam};
