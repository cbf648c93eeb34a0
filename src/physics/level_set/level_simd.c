#include "kinetty/base/simd_shuffle.h"
#include "level_kernels.h"

enum { REACH = 3, WIDTH = 2 * REACH + 1 };

/* The rows that lie up to REACH cells either way from one row, mirrored in the walls. The grid has
 * only one layer of ghosts, so the row itself is copied with more. */
struct stencil {
    const float *row[GRID_AXES][WIDTH];
    float copy[LEVEL_SET_MAX_ROW + 3 * SIMD_MAX_LANES];
};

SIMD_INLINE int mirrored(int at, int count) {
    return clamp_int(at < 0 ? -1 - at : min_int(at, 2 * count - 1 - at), 0, count - 1);
}

SIMD_INLINE void stencil_place(struct stencil *stencil, const struct level_pass *pass, int j,
                               int k) {
    const struct grid *grid = pass->grid;
    const int nx = grid->size[GRID_X];
    const float *row = pass->from + grid_index(grid, 0, j, k);
    float *copy = stencil->copy + SIMD_MAX_LANES;
    for (int i = 0; i < nx + REACH + VF_LANES - 1; i += VF_LANES)
        vf_store(copy + i, vf_load(row + i));
    for (int n = 0; n < REACH; n++) {
        copy[-1 - n] = row[mirrored(-1 - n, nx)];
        copy[nx + n] = row[mirrored(nx + n, nx)];
    }
    for (int n = -REACH; n <= REACH; n++) {
        stencil->row[GRID_X][REACH + n] = copy + n;
        stencil->row[GRID_Y][REACH + n] =
            pass->from + grid_index(grid, 0, mirrored(j + n, grid->size[GRID_Y]), k);
        stencil->row[GRID_Z][REACH + n] =
            pass->from + grid_index(grid, 0, j, mirrored(k + n, grid->size[GRID_Z]));
    }
}

/* Between the cells n and n + 1 along the axis from cell i. */
SIMD_INLINE vfloat difference(const struct stencil *stencil, int axis, int i, int n) {
    const float *const *row = &stencil->row[axis][REACH + n];
    return vf_load(row[1] + i) - vf_load(row[0] + i);
}

SIMD_INLINE vfloat cut_to_band(vfloat distance) {
    return vf_clamp(distance, vf_splat(-LEVEL_BAND), vf_splat(LEVEL_BAND));
}

SIMD_INLINE vint within_row(const struct grid *grid, int i) {
    return vi_lanes() < grid->size[GRID_X] - i;
}

SIMD_INLINE bool is_flat(const struct grid *grid, const float *at, int i) {
    const vfloat here = vf_load(at);
    vint differs = {0};
    for (int axis = 0; axis < GRID_AXES; axis++)
        differs |=
            (vf_load(at - grid->stride[axis]) != here) | (vf_load(at + grid->stride[axis]) != here);
    return !vi_bits(differs & within_row(grid, i));
}

typedef vfloat update(const struct level_pass *pass, const struct stencil *stencil, int i,
                      ptrdiff_t at);

/* Neither advection nor redistancing changes a flat field, and beyond the band it is flat. */
SIMD_INLINE void sweep_band(const struct level_pass *pass, int k, update *updated) {
    const struct grid *grid = pass->grid;
    struct stencil stencil;
    for (int j = 0; j < grid->size[GRID_Y]; j++) {
        bool placed = false;
        for (int i = 0; i < grid->size[GRID_X]; i += VF_LANES) {
            const ptrdiff_t at = grid_index(grid, i, j, k);
            vfloat value = vf_load(pass->from + at);
            if (!is_flat(grid, pass->from + at, i)) {
                if (!placed)
                    stencil_place(&stencil, pass, j, k);
                placed = true;
                value = updated(pass, &stencil, i, at);
            }
            value += pass->kept * (vf_load(pass->start + at) - value);
            vf_store(pass->to + at, vf_keep(within_row(grid, i), cut_to_band(value)));
        }
    }
}

SIMD_INLINE vfloat roughness(vfloat curve, vfloat slope) {
    return 13.0F / 3 * curve * curve + slope * slope + 1e-6F;
}

/* From five differences, the furthest upwind first. */
SIMD_INLINE vfloat weno(vfloat a, vfloat b, vfloat c, vfloat d, vfloat e) {
    const vfloat rough0 = roughness(a - 2 * b + c, a - 4 * b + 3 * c);
    const vfloat rough1 = roughness(b - 2 * c + d, b - d);
    const vfloat rough2 = roughness(c - 2 * d + e, 3 * c - 4 * d + e);
    const vfloat contrast = vf_abs(rough0 - rough2);
    const vfloat weight0 = (rough0 + contrast) * rough1 * rough2;
    const vfloat weight1 = 6 * (rough1 + contrast) * rough0 * rough2;
    const vfloat weight2 = 3 * (rough2 + contrast) * rough0 * rough1;
    return (weight0 * (2 * a - 7 * b + 11 * c) + weight1 * (5 * c - b + 2 * d) +
            weight2 * (2 * c + 5 * d - e)) /
           (6 * (weight0 + weight1 + weight2));
}

SIMD_INLINE vfloat advected(const struct level_pass *pass, const struct stencil *stencil, int i,
                            ptrdiff_t at) {
    vfloat value = vf_load(pass->from + at);
#pragma GCC unroll 3
    for (int axis = 0; axis < GRID_AXES; axis++) {
        const float *face = pass->velocity->along[axis] + at;
        const vfloat travel =
            0.5F * pass->amount * (vf_load(face) + vf_load(face + pass->grid->stride[axis]));
        const vint forwards = travel > 0;
        vfloat upwind[5];
#pragma GCC unroll 5
        for (int n = 0; n < 5; n++)
            upwind[n] = vf_select(forwards, difference(stencil, axis, i, n - 3),
                                  difference(stencil, axis, i, 2 - n));
        value -= travel * weno(upwind[0], upwind[1], upwind[2], upwind[3], upwind[4]);
    }
    return value;
}

SIMD_INLINE vfloat minmod(vfloat a, vfloat b) {
    return vf_clamp(vf_splat(0), vf_min(a, b), vf_max(a, b));
}

SIMD_INLINE vfloat redistanced(const struct level_pass *pass, const struct stencil *stencil, int i,
                               ptrdiff_t at) {
    const vfloat value = vf_load(pass->from + at), zero = {0};
    const vfloat sign = vf_select(value < 0, vf_splat(-1), vf_splat(1));
    vfloat upwind = zero, central = zero, steepest = vf_splat(0.1F);
    vint beside_surface = {0};
#pragma GCC unroll 3
    for (int axis = 0; axis < GRID_AXES; axis++) {
        const vfloat behind = difference(stencil, axis, i, -1);
        const vfloat ahead = difference(stencil, axis, i, 0), curve = ahead - behind;
        const vfloat back =
            behind + 0.5F * minmod(curve, behind - difference(stencil, axis, i, -2));
        const vfloat forth = ahead - 0.5F * minmod(curve, difference(stencil, axis, i, 1) - ahead);
        const vfloat slope = vf_max(vf_max(sign * back, -sign * forth), zero); /* Godunov's */
        upwind += slope * slope;
        central += 0.25F * (behind + ahead) * (behind + ahead);
        /* In a thin sheet the central difference cancels, and these do not. */
        steepest = vf_max(steepest, vf_max(vf_abs(behind), vf_abs(ahead)));
        beside_surface |=
            ((value - behind < 0) ^ (value < 0)) | ((value + ahead < 0) ^ (value < 0));
    }
    const vfloat slope = vf_sqrt(vf_select(beside_surface, central, upwind));
    const vfloat rescaled = value + pass->amount * (value / vf_max(slope, steepest) - value);
    const vfloat marched = value - pass->amount * sign * (slope - 1);
    /* No cell may change sides. */
    return vf_select(beside_surface, rescaled, sign * vf_max(sign * marched, 0.5F * sign * value));
}

static void advect(const struct level_pass *pass, int k) {
    sweep_band(pass, k, advected);
}

static void redistance(const struct level_pass *pass, int k) {
    sweep_band(pass, k, redistanced);
}

static void swell(const struct level_pass *pass, int k) {
    const struct grid *grid = pass->grid;
    for (int j = 0; j < grid->size[GRID_Y]; j++) {
        for (int i = 0; i < grid->size[GRID_X]; i += VF_LANES) {
            const ptrdiff_t at = grid_index(grid, i, j, k);
            const vfloat value = vf_load(pass->from + at);
            const vfloat inside_band = vf_min(LEVEL_BAND - vf_abs(value), vf_splat(1));
            vf_store(pass->to + at, value - pass->amount * inside_band);
        }
    }
}

/* The area is the rate at which the volume grows when the surface swells. */
static struct level_measure measure(const struct level_set *level, const float *room, int k) {
    const struct grid *grid = level->grid;
    const vfloat one = vf_splat(1), zero = {0};
    vfloat volume = zero, area = zero;
    for (int j = 0; j < grid->size[GRID_Y]; j++) {
        for (int i = 0; i < grid->size[GRID_X]; i += VF_LANES) {
            const ptrdiff_t at = grid_index(grid, i, j, k);
            const vfloat value = vf_load(level->distance + at);
            const vfloat counted = vf_keep(within_row(grid, i), room ? vf_load(room + at) : one);
            volume += counted * vf_clamp(0.5F - value, zero, one);
            area += counted * vf_max(1 - vf_abs(value), zero);
        }
    }
    return (struct level_measure){vf_sum(volume), vf_sum(area)};
}

const struct level_kernels SIMD_EXPORT(level_kernels) = {advect, redistance, swell, measure};
