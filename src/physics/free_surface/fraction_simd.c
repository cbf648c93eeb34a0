/* What is derived from the fractions. */
#include "fraction_lanes.h"
#include "kinetty/physics/grid_extend.h"

/* A column of three cells holds the height of the surface. For a plane that is exact, and unlike a
 * cell's own plane it is continuous in the fractions. */
SIMD_INLINE vfloat level_at(const struct fraction_pass *pass, ptrdiff_t at, vint inside) {
    (void)inside;
    const float *cell = pass->from + at;
    const vfloat own = 0.5F - vf_saturate(vf_load(cell));
    vfloat least = vf_splat(2), most = vf_splat(0);
#pragma GCC unroll 3
    for (int axis = 0; axis < GRID_AXES; axis++) {
        const ptrdiff_t step = pass->liquid->grid->stride[axis];
        const vfloat pair = vf_saturate(vf_load(cell - step)) + vf_saturate(vf_load(cell + step));
        least = vf_min(least, pair);
        most = vf_max(most, pair);
    }
    return own + vf_select(own < 0, vf_min(1 - least, vf_splat(0)), vf_max(1 - most, vf_splat(0)));
}

struct neighborhood {
    vfloat least, most;
};

/* Of the 27 cells round a cell. */
SIMD_INLINE struct neighborhood neighborhood_of(const struct fraction_pass *pass, ptrdiff_t at) {
    const ptrdiff_t *stride = pass->liquid->grid->stride;
    struct neighborhood found = {vf_splat(1), vf_splat(0)};
#pragma GCC unroll 27
    for (int n = 0; n < 27; n++) {
        const vfloat value =
            vf_load(pass->from + at + (n % 3 - 1) + (n / 3 % 3 - 1) * stride[GRID_Y] +
                    (n / 9 - 1) * stride[GRID_Z]);
        found = (struct neighborhood){vf_min(found.least, value), vf_max(found.most, value)};
    }
    return found;
}

SIMD_INLINE vfloat source_at(const struct fraction_pass *pass, ptrdiff_t at, vint inside) {
    const vfloat excess = vf_load(pass->from + at) - 1;
    vint counts = excess > -FRACTION_TOLERANCE;
    if (vi_bits(inside & ~counts & (excess > -0.5F)))
        counts |= neighborhood_of(pass, at).least > 0.5F;
    return vf_keep(counts,
                   pass->amount * vf_min(excess, vf_splat(1)) * capacity_at(pass->solids, at));
}

SIMD_INLINE vfloat detached_at(const struct fraction_pass *pass, ptrdiff_t at, vint inside) {
    const vfloat fraction = vf_load(pass->from + at);
    vint detached = inside & (fraction > FRACTION_TOLERANCE) & (fraction <= 0.5F);
    if (vi_bits(detached))
        detached &= (neighborhood_of(pass, at).most <= 0.5F) & (capacity_at(pass->solids, at) > 0);
    return vf_keep(detached, fraction);
}

SIMD_INLINE vfloat offset_at(const struct fraction_pass *pass, ptrdiff_t at, vint inside) {
    (void)inside;
    const vfloat fill = 0.5F - vf_load(pass->liquid->level + at);
    return vf_max(vf_load(pass->from + at) + (vf_saturate(fill + pass->amount) - vf_saturate(fill)),
                  vf_splat(0));
}

SIMD_INLINE vfloat known_at(const struct fraction_pass *pass, ptrdiff_t at, vint inside) {
    (void)inside;
    return vf_select(capacity_at(pass->solids, at) > 0, vf_load(pass->from + at),
                     vf_splat(GRID_UNKNOWN));
}

static void derive_level(const struct fraction_pass *pass, int k) {
    map_layer(pass, k, level_at);
}

static void find_source(const struct fraction_pass *pass, int k) {
    map_layer(pass, k, source_at);
}

static void offset(const struct fraction_pass *pass, int k) {
    map_layer(pass, k, offset_at);
}

static void invalidate_solid_cells(const struct fraction_pass *pass, int k) {
    map_layer(pass, k, known_at);
}

static bool find_detached(const struct fraction_pass *pass, int k) {
    return map_layer(pass, k, detached_at);
}

/* The area is the rate at which the volume grows with the offset. */
static struct liquid_measure measure(const struct fraction_pass *pass, int k) {
    const struct grid *grid = pass->liquid->grid;
    vfloat volume = {0}, area = {0};
    for (int j = 0; j < grid->size[GRID_Y]; j++) {
        for (int i = 0; i < grid->size[GRID_X]; i += VF_LANES) {
            const ptrdiff_t at = grid_index(grid, i, j, k);
            const vfloat counted =
                vf_keep(lanes_inside(i, grid->size[GRID_X]),
                        pass->solids ? vf_saturate(0.5F + vf_load(pass->solids->distance + at))
                                     : vf_splat(1));
            volume += counted * vf_load(pass->from + at);
            area += counted * vf_saturate(1 - vf_abs(vf_load(pass->liquid->level + at)));
        }
    }
    return (struct liquid_measure){vf_sum(volume), vf_sum(area)};
}

const struct fraction_kernels SIMD_EXPORT(fraction_kernels) = {
    derive_level, find_source, offset, invalidate_solid_cells, find_detached, measure};
