#include "kinetty/physics/grid_lanes.h"
#include "project_kernels.h"

/* A wet centre is taken to lie at least this deep, in cells. All of its faces must agree on that,
 * or a flat surface through a layer of centres would stir. */
static const float NEAREST_SURFACE = 1e-4F;

SIMD_INLINE vfloat load_or(const float *field, ptrdiff_t at, float otherwise) {
    return field ? vf_load(field + at) : vf_splat(otherwise);
}

SIMD_INLINE vfloat load_face_or(const struct grid_faces *faces, int axis, ptrdiff_t at,
                                float otherwise) {
    return faces ? vf_load(faces->along[axis] + at) : vf_splat(otherwise);
}

/* `position` counts the faces along their own axis. An open wall is a free surface that lies
 * midway between the cell and its ghost. */
SIMD_INLINE void weigh_vector(const struct project_job *job, int axis, ptrdiff_t at, vint position,
                              int left) {
    const vint inside = lanes_inside(0, left);
    const struct grid *grid = &job->system->grid;
    const enum wall_kind *ends = &job->walls->kind[2 * axis];
    const vint at_low = position == 0, at_high = position == grid->size[axis];
    const vfloat behind = load_or(job->problem->level, at - grid->stride[axis], -1);
    const vfloat ahead = load_or(job->problem->level, at, -1);
    const vfloat a = vf_select(at_low, vf_abs(ahead), behind);
    const vfloat b = vf_select(at_high, vf_abs(behind), ahead);
    const vfloat wetter = vf_min(a, b), drier = vf_max(a, b);
    const vfloat open = load_face_or(job->problem->open, axis, at, 1);
    const vint walled = (at_low & -(ends[0] != WALL_OPEN)) | (at_high & -(ends[1] != WALL_OPEN));
    const vint flowing = inside & ~walled & (open > 0) & (wetter < 0);
    const vfloat gain = vf_max(1 + drier / vf_max(-wetter, vf_splat(NEAREST_SURFACE)), vf_splat(1));
    vf_store_padded(job->gain->along[axis] + at, vf_keep(flowing, gain), left);
    vf_store_padded(job->system->coupling.along[axis] + at, vf_keep(flowing & (drier < 0), open),
                    left);
}

static void weigh_faces(void *context, struct pool_chunk layers) {
    const struct project_job *job = context;
    const struct grid *grid = &job->system->grid;
    for (int axis = 0; axis < GRID_AXES; axis++) {
        const enum grid_place place = (enum grid_place)axis;
        const int width = grid_extent(grid, place, GRID_X);
        const int end = min_int((int)layers.end, grid_extent(grid, place, GRID_Z));
        for (int k = (int)layers.begin; k < end; k++)
            for (int j = 0; j < grid_extent(grid, place, GRID_Y); j++)
                for (int i = 0; i < width; i += VF_LANES)
                    weigh_vector(job, axis, grid_index(grid, i, j, k),
                                 axis == GRID_X ? vi_lanes() + i : vi_splat(axis == GRID_Y ? j : k),
                                 width - i);
    }
}

SIMD_INLINE vfloat anchor_of_face(const struct project_job *job, int axis, ptrdiff_t at) {
    return vf_keep(vf_load(job->system->coupling.along[axis] + at) == 0,
                   vf_load(job->gain->along[axis] + at) *
                       load_face_or(job->problem->open, axis, at, 1));
}

static void anchor_cells(void *context, struct pool_chunk layers, double *sums) {
    const struct project_job *job = context;
    const struct grid grid = job->system->grid;
    vfloat total = {0};
    for (int k = (int)layers.begin; k < (int)layers.end; k++) {
        for (int j = 0; j < grid.size[GRID_Y]; j++) {
            for (int i = 0; i < grid.size[GRID_X]; i += VF_LANES) {
                const ptrdiff_t at = grid_index(&grid, i, j, k);
                const vint wet =
                    lanes_inside(i, grid.size[GRID_X]) & (load_or(job->problem->level, at, -1) < 0);
                vfloat anchor = {0};
#pragma GCC unroll 3
                for (int axis = 0; axis < GRID_AXES; axis++)
                    anchor += anchor_of_face(job, axis, at) +
                              anchor_of_face(job, axis, at + grid.stride[axis]);
                vf_store_padded(job->system->anchor + at, vf_keep(wet, anchor),
                                grid.size[GRID_X] - i);
                total += vf_keep(wet, anchor);
            }
        }
    }
    sums[0] += vf_sum(total);
}

SIMD_INLINE vfloat flux_at(const struct pressure_problem *problem, int axis, ptrdiff_t at,
                           bool shaped) {
    const vfloat fluid = vf_load(problem->velocity.along[axis] + at);
    if (!shaped || !problem->open)
        return fluid;
    const vfloat open = vf_load(problem->open->along[axis] + at);
    return open * fluid + (1 - open) * load_face_or(problem->solid_velocity, axis, at, 0);
}

SIMD_INLINE void residual_of_layer(const struct project_job *context, int k, bool shaped,
                                   double *sums) {
    const struct project_job job = *context;
    const struct pressure_problem problem = *job.problem;
    const struct grid grid = job.system->grid;
    vfloat total = {0}, squares = {0};
    vint cells = {0};
    for (int j = 0; j < grid.size[GRID_Y]; j++) {
        for (int i = 0; i < grid.size[GRID_X]; i += VF_LANES) {
            const ptrdiff_t at = grid_index(&grid, i, j, k);
            const vint inside = lanes_inside(i, grid.size[GRID_X]);
            const vint fluid = shaped ? inside & (vf_load(job.system->inverse + at) > 0) : inside;
            vfloat divergence_residual =
                load_or(problem.source, at, 0) * grid.spacing - job.swelling;
#pragma GCC unroll 3
            for (int axis = 0; axis < GRID_AXES; axis++) {
                lanes_prefetch(problem.velocity.along[axis] + at, grid.stride[GRID_Z], 2);
                divergence_residual += flux_at(&problem, axis, at, shaped) -
                                       flux_at(&problem, axis, at + grid.stride[axis], shaped);
            }
            divergence_residual = vf_keep(fluid, divergence_residual);
            if (job.divergence_residual)
                vf_store_padded(job.divergence_residual + at, divergence_residual,
                                grid.size[GRID_X] - i);
            total += divergence_residual;
            squares += divergence_residual * divergence_residual;
            cells -= fluid;
        }
    }
    sums[RESIDUAL_TOTAL] += vf_sum(total);
    sums[RESIDUAL_SQUARES] += vf_sum(squares);
    sums[RESIDUAL_CELLS] += vf_sum(vf_from_int(cells));
}

static void find_divergence_residual(void *context, struct pool_chunk layers, double *sums) {
    const struct project_job *job = context;
    for (int k = (int)layers.begin; k < (int)layers.end; k++) {
        if (job->gain)
            residual_of_layer(job, k, true, sums);
        else
            residual_of_layer(job, k, false, sums);
    }
}

SIMD_INLINE void subtract_in_layer(const struct project_job *job, int axis, int k, bool shaped) {
    const struct pressure_problem problem = *job->problem;
    const struct grid grid = job->system->grid;
    const int width = grid_extent(&grid, (enum grid_place)axis, GRID_X);
    const int rows = grid_extent(&grid, (enum grid_place)axis, GRID_Y);
    const float *ahead = problem.pressure, *behind = ahead - grid.stride[axis];
    float *velocity = problem.velocity.along[axis];
    for (int j = 0; j < rows; j++) {
        for (int i = 0; i < width; i += VF_LANES) {
            const ptrdiff_t at = grid_index(&grid, i, j, k);
            lanes_prefetch(velocity + at, grid.stride[GRID_Z], 1);
            lanes_prefetch(ahead + at, grid.stride[GRID_Z], 2);
            const vfloat rise = vf_load(ahead + at) - vf_load(behind + at);
            vfloat result = vf_load(velocity + at) -
                            (shaped ? rise * vf_load(job->gain->along[axis] + at) : rise);
            if (shaped && problem.open)
                result = vf_select(vf_load(problem.open->along[axis] + at) > 0, result,
                                   load_face_or(problem.solid_velocity, axis, at, 0));
            lanes_store_inside(velocity + at, result, i, width);
        }
    }
}

static void subtract_gradient(void *context, struct pool_chunk layers) {
    const struct project_job *job = context;
    const struct grid *grid = &job->system->grid;
    for (int axis = 0; axis < GRID_AXES; axis++) {
        const struct grid_boundary boundary = grid_boundary_velocity(job->walls, axis);
        const int end = min_int((int)layers.end, grid_extent(grid, boundary.place, GRID_Z));
        for (int k = (int)layers.begin; k < end; k++) {
            if (job->gain)
                subtract_in_layer(job, axis, k, true);
            else
                subtract_in_layer(job, axis, k, false);
            grid_fill_layer_ghosts(grid, &boundary, job->problem->velocity.along[axis], k);
        }
    }
}

const struct project_kernels SIMD_EXPORT(project_kernels) = {
    weigh_faces, anchor_cells, find_divergence_residual, subtract_gradient};
