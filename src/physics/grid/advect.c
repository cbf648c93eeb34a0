#include "advect_kernels.h"

void grid_advect(const struct advection *advection, const struct grid_boundary *boundary,
                 const float *from, float *to) {
    const struct advect_kernels *kernels = SIMD_WIDE_KERNELS(advect_kernels);
    const size_t layers = (size_t)grid_extent(advection->grid, boundary->place, GRID_Z);
    const size_t grain = grid_layer_grain(advection->grid);
    struct advect_job job = {advection, boundary, from, .to = advection->scratch};
    if (advection->scheme == ADVECTION_MACCORMACK) {
        pool_for(advection->pool, layers, grain, kernels->trace, &job);
        job.estimate = job.to;
    }
    job.to = to;
    pool_for(advection->pool, layers, grain, job.estimate ? kernels->correct : kernels->trace,
             &job);
}

/* A few layers at a time, so that the velocity is fetched from memory once for all three. */
static void trace_components(void *context, struct pool_chunk layers) {
    struct advect_job *jobs = context;
    for (int axis = 0; axis < GRID_AXES; axis++) {
        const int extent = grid_extent(jobs->advection->grid, (enum grid_place)axis, GRID_Z);
        struct pool_chunk own = layers;
        own.end = min_size(layers.end, (size_t)extent);
        SIMD_WIDE_KERNELS(advect_kernels)->trace(&jobs[axis], own);
    }
}

void grid_advect_velocity(const struct advection *advection, const struct grid_walls *walls,
                          const struct grid_faces *to) {
    struct grid_boundary boundaries[GRID_AXES];
    struct advect_job jobs[GRID_AXES];
    for (int axis = 0; axis < GRID_AXES; axis++) {
        boundaries[axis] = grid_boundary_velocity(walls, axis);
        jobs[axis] = (struct advect_job){advection, &boundaries[axis],
                                         advection->velocity.along[axis], .to = to->along[axis]};
    }
    if (advection->scheme == ADVECTION_MACCORMACK) /* they take turns with the scratch field */
        for (int axis = 0; axis < GRID_AXES; axis++)
            grid_advect(advection, &boundaries[axis], jobs[axis].from, jobs[axis].to);
    else
        pool_for(advection->pool, (size_t)advection->grid->size[GRID_Z] + 1,
                 grid_layer_grain(advection->grid), trace_components, jobs);
}
