#include "kernels.h"
#include "kinetty/base/simd.h"

/* The caller's arrays need no padding: past their end, the last value is repeated. */
SIMD_INLINE vfloat load_before(const float *values, size_t at, size_t end) {
    if (at + VF_LANES <= end)
        return vf_load(values + at);
    vfloat loaded = {0};
    for (size_t lane = 0; lane < VF_LANES; lane++)
        loaded[lane] = values[min_size(at + lane, end - 1)];
    return loaded;
}

static void fit_axis(const float *values, size_t count, float *low, float *high) {
    vfloat least = vf_splat(INFINITY), most = vf_splat(-INFINITY);
    for (size_t i = 0; i < count; i += VF_LANES) {
        vfloat value = load_before(values, i, count);
        value += value * 0; /* an infinite value becomes NaN, which the next two pass over */
        least = vf_min(value, least);
        most = vf_max(value, most);
    }
    const bool found = isfinite(vf_largest(most));
    *low = found ? -vf_largest(-least) : 0;
    *high = found ? vf_largest(most) : 0;
}

SIMD_INLINE vint cell_on_axis(struct cell_axis axis, vfloat position) {
    const vfloat cell = (position - axis.low) * axis.cells_per_unit;
    return 1 + vi_from_float(vf_clamp(cell, vf_splat(0), vf_splat((float)(axis.cells - 3))));
}

static void find_cells(const struct neighbor_search *search, struct cell_axes axes,
                       struct pool_chunk chunk, int32_t *cells) {
    for (size_t i = chunk.begin; i < chunk.end; i += VF_LANES) {
        const vint x = cell_on_axis(axes.x, load_before(search->x, i, chunk.end));
        const vint y = cell_on_axis(axes.y, load_before(search->y, i, chunk.end));
        const vint z = cell_on_axis(axes.z, load_before(search->z, i, chunk.end));
        vi_store(cells + i, (z * axes.y.cells + y) * axes.x.cells + x);
    }
}

const struct neighbor_kernels SIMD_EXPORT(neighbor_kernels) = {fit_axis, find_cells};
