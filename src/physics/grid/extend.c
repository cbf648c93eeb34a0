#include "extend_kernels.h"

static void spread(struct extend_pass pass) {
    const struct grid_extension *extension = pass.extension;
    pool_for(extension->pool, (size_t)grid_extent(extension->grid, extension->place, GRID_Z),
             2 * grid_layer_grain(extension->grid), SIMD_KERNELS(extend_kernels)->spread, &pass);
}

void grid_extend(const struct grid_extension *extension, float *field) {
    for (int round = 1; round <= extension->rounds; round++) {
        spread((struct extend_pass){extension, field, extension->scratch, GRID_UNKNOWN});
        spread(
            (struct extend_pass){extension, extension->scratch, field,
                                 round < extension->rounds ? GRID_UNKNOWN : extension->fallback});
    }
}
