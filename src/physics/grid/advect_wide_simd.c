/* Neighbouring entries of a smooth flow mostly land the same whole number of cells away, so their
 * eight corners are eight plain vector loads. A vector repeats that once for each different shift
 * among its lanes, which is far cheaper than gathering. */
#include "advect_kernels.h"
#include "kinetty/physics/grid_lanes.h"

/* A run's landings are all found before any is read, so that the branch on whether their shifts
 * differ does not wait for that arithmetic. */
enum { RUN_VECTORS = 16, RUN_LENGTH = RUN_VECTORS * VF_LANES };

/* Where each lane lands: floats from its own entry to the low corner, and the fractions beyond. */
struct landing {
    vint shift;
    vfloat part[GRID_AXES];
};

/* Consecutive entries of one row. */
struct row_run {
    int i, j, k, length;
    ptrdiff_t at;
};

struct corners {
    vfloat value, least, most;
};

SIMD_INLINE vfloat component_at(const float *along, int axis, enum grid_place place,
                                const ptrdiff_t *stride) {
    if ((int)place == axis)
        return vf_load(along);
    const vfloat pair = vf_load(along) + vf_load(along + stride[axis]);
    if (place == GRID_CENTER)
        return pair * 0.5F;
    const float *behind = along - stride[place];
    return (pair + vf_load(behind) + vf_load(behind + stride[axis])) * 0.25F;
}

SIMD_INLINE void backtrace_run(const struct advection *advection, enum grid_place place,
                               bool collocated, struct row_run run, float dt,
                               struct landing *landings) {
    const struct grid grid = *advection->grid;
    const struct grid_faces velocity = advection->velocity;
    const float to_cells = dt / grid.spacing;
    const vec3 from_wall =
        vec3_add(grid_point(place, run.i, run.j, run.k), (vec3){0.5F, 0.5F, 0.5F});
    vfloat low[GRID_AXES] = {-from_wall.x - vf_from_int(vi_lanes()), vf_splat(-from_wall.y),
                             vf_splat(-from_wall.z)};
    for (int n = 0; n < run.length; n += VF_LANES, landings++, low[GRID_X] -= (float)VF_LANES) {
        vint shift = {0};
#pragma GCC unroll 3
        for (int axis = 0; axis < GRID_AXES; axis++) {
            const float *along = velocity.along[axis] + run.at + n;
            const vfloat speed =
                collocated ? vf_load(along) : component_at(along, axis, place, grid.stride);
            const vfloat move =
                vf_clamp(speed * to_cells, low[axis], low[axis] + (float)grid.size[axis]);
            const vfloat whole = vf_floor(move);
            landings->part[axis] = move - whole;
            shift += vi_from_float(whole) * (axis == GRID_X ? 1 : (int32_t)grid.stride[axis]);
        }
        landings->shift = shift;
    }
}

/* Each case is compiled with its place as a constant. */
static void land(const struct advect_job *job, struct row_run run, float dt,
                 struct landing *landings) {
    const enum grid_place place = job->boundary->place;
    if (job->advection->collocated)
        backtrace_run(job->advection, GRID_CENTER, true, run, dt, landings);
    else if (place == GRID_X)
        backtrace_run(job->advection, GRID_X, false, run, dt, landings);
    else if (place == GRID_Y)
        backtrace_run(job->advection, GRID_Y, false, run, dt, landings);
    else if (place == GRID_Z)
        backtrace_run(job->advection, GRID_Z, false, run, dt, landings);
    else
        backtrace_run(job->advection, GRID_CENTER, false, run, dt, landings);
}

SIMD_INLINE struct corners corners_along_x(const float *at, vfloat part) {
    const vfloat low = vf_load(at), high = vf_load(at + 1);
    return (struct corners){vf_lerp(low, high, part), vf_min(low, high), vf_max(low, high)};
}

SIMD_INLINE struct corners corners_between(struct corners a, struct corners b, vfloat part) {
    return (struct corners){vf_lerp(a.value, b.value, part), vf_min(a.least, b.least),
                            vf_max(a.most, b.most)};
}

SIMD_INLINE struct corners corners_at(const float *at, ptrdiff_t y, ptrdiff_t z,
                                      const vfloat *part) {
    const struct corners below =
        corners_between(corners_along_x(at, part[0]), corners_along_x(at + y, part[0]), part[1]);
    const struct corners above = corners_between(corners_along_x(at + z, part[0]),
                                                 corners_along_x(at + y + z, part[0]), part[1]);
    return corners_between(below, above, part[2]);
}

/* What a caller leaves unused of the result is never computed. */
SIMD_INLINE struct corners look_up(const float *at, ptrdiff_t y, ptrdiff_t z,
                                   const struct landing *landing, vint inside) {
    int32_t shift = landing->shift[0];
    struct corners found = corners_at(at + shift, y, z, landing->part);
    unsigned waiting = vi_bits(inside & (landing->shift != shift));
    while (waiting) {
        shift = landing->shift[__builtin_ctz(waiting)];
        const vint served = landing->shift == shift;
        const struct corners more = corners_at(at + shift, y, z, landing->part);
        found = (struct corners){vf_select(served, more.value, found.value),
                                 vf_select(served, more.least, found.least),
                                 vf_select(served, more.most, found.most)};
        waiting &= ~vi_bits(served);
    }
    return found;
}

static void trace_run(const struct advect_job *job, struct row_run run) {
    const ptrdiff_t *stride = job->advection->grid->stride, y = stride[GRID_Y], z = stride[GRID_Z];
    const float *from = job->from + run.at;
    float *to = job->to + run.at;
    struct landing upstream[RUN_VECTORS];
    land(job, run, -job->advection->dt, upstream);
    const struct landing *landing = upstream;
    for (int n = 0; n < run.length; n += VF_LANES, landing++) {
        const vint inside = lanes_inside(n, run.length);
        lanes_prefetch(from + n, z, 3);
        lanes_prefetch(to + n, z, 1);
        lanes_store_inside(to + n, look_up(from + n, y, z, landing, inside).value, n, run.length);
    }
}

/* Carrying the estimate back again should restore the field: half of the miss is its error. */
static void correct_run(const struct advect_job *job, struct row_run run) {
    const ptrdiff_t *stride = job->advection->grid->stride, y = stride[GRID_Y], z = stride[GRID_Z];
    const float *from = job->from + run.at, *estimate = job->estimate + run.at;
    float *to = job->to + run.at;
    struct landing upstream[RUN_VECTORS], downstream[RUN_VECTORS];
    land(job, run, -job->advection->dt, upstream);
    land(job, run, job->advection->dt, downstream);
    for (int n = 0, vector = 0; n < run.length; n += VF_LANES, vector++) {
        const vint inside = lanes_inside(n, run.length);
        lanes_prefetch(from + n, z, 3);
        lanes_prefetch(estimate + n, z, 3);
        lanes_prefetch(to + n, z, 1);
        const vfloat restored = look_up(estimate + n, y, z, &downstream[vector], inside).value;
        const struct corners limits = look_up(from + n, y, z, &upstream[vector], inside);
        const vfloat corrected = vf_load(estimate + n) + (vf_load(from + n) - restored) * 0.5F;
        lanes_store_inside(to + n, vf_clamp(corrected, limits.least, limits.most), n, run.length);
    }
}

SIMD_INLINE void for_each_run(const struct advect_job *job, struct pool_chunk layers,
                              void (*work)(const struct advect_job *job, struct row_run run)) {
    const struct grid *grid = job->advection->grid;
    const int width = grid_extent(grid, job->boundary->place, GRID_X);
    const int rows = grid_extent(grid, job->boundary->place, GRID_Y);
    for (int k = (int)layers.begin; k < (int)layers.end; k++) {
        for (int j = 0; j < rows; j++)
            for (int i = 0; i < width; i += RUN_LENGTH)
                work(job, (struct row_run){i, j, k, min_int(width - i, RUN_LENGTH),
                                           grid_index(grid, i, j, k)});
        grid_fill_layer_ghosts(grid, job->boundary, job->to, k);
    }
}

static void trace(void *job, struct pool_chunk layers) {
    for_each_run(job, layers, trace_run);
}

static void correct(void *job, struct pool_chunk layers) {
    for_each_run(job, layers, correct_run);
}

const struct advect_kernels SIMD_EXPORT(advect_kernels) = {trace, correct};
