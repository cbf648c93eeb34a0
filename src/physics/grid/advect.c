#include "advect_kernels.h"

void grid_advect(const struct advection *advection, const struct grid_boundary *boundary,
                 const float *from, float *to) {
    const struct advect_kernels *kernels = SIMD_KERNELS(advect_kernels);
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

void grid_advect_velocity(const struct advection *advection, const struct grid_walls *walls,
                          const struct grid_faces *to) {
    for (int axis = 0; axis < GRID_AXES; axis++) {
        const struct grid_boundary boundary = grid_boundary_velocity(walls, axis);
        grid_advect(advection, &boundary, advection->velocity.along[axis], to->along[axis]);
    }
}
