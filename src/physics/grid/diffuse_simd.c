#include "diffuse_kernels.h"
#include "lanes.h"

static void half_sweep(void *context, struct pool_chunk layers) {
    const struct diffuse_job job = *(const struct diffuse_job *)context;
    const ptrdiff_t y = job.grid->stride[GRID_Y], z = job.grid->stride[GRID_Z];
    const int width = grid_extent(job.grid, job.boundary->place, GRID_X);
    const int rows = grid_extent(job.grid, job.boundary->place, GRID_Y);
    const float gain = job.relaxation / (1 + 2 * (job.rate[0] + job.rate[1] + job.rate[2]));
    for (int k = (int)layers.begin; k < (int)layers.end; k++) {
        for (int j = 0; j < rows; j++) {
            const vint chosen = lanes_of_colour(job.colour, j, k);
            const vfloat taken = vf_keep(chosen, vf_splat(gain));
            const vfloat kept = 1 - vf_keep(chosen, vf_splat(job.relaxation));
            const ptrdiff_t row = j * y + k * z;
            for (int i = 0; i < width; i += VF_LANES) {
                const float *at = job.guess + row + i;
                const vfloat sum = vf_load(job.old + row + i) +
                                   job.rate[GRID_X] * (vf_load(at - 1) + vf_load(at + 1)) +
                                   job.rate[GRID_Y] * (vf_load(at - y) + vf_load(at + y)) +
                                   job.rate[GRID_Z] * (vf_load(at - z) + vf_load(at + z));
                vf_store(job.to + row + i,
                         vf_keep(lanes_inside(i, width), vf_load(at) * kept + sum * taken));
            }
        }
        grid_fill_layer_ghosts(job.grid, job.boundary, job.to, k);
    }
}

const struct diffuse_kernels SIMD_EXPORT(diffuse_kernels) = {half_sweep};
