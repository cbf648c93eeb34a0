/* Geometric advection. In a cell with corners 0 and 1, the liquid is where m . x < alpha, for a
 * normal m that is mirrored to be positive and scaled to a sum of 1 (Scardovelli and Zaleski
 * 2000). */
#include "fraction_lanes.h"

static const float MIN_COMPONENT = 1e-5F; /* of a normal, so that nothing divides by zero */

/* The weighted sum round a cell, over its own fraction: 32 for a sheet, and at most 27 for a lone
 * drop with its images in the walls. A drop has no plane, and with one it would hang from the lid.
 */
static const float LONE_DROP = 28;

/* A normal's components in rising order. */
struct sorted_normal {
    vfloat least, middle, most;
};

struct cut {
    vfloat volume, slope; /* the slope is by alpha */
};

SIMD_INLINE struct sorted_normal sort_normal(vfloat a, vfloat b, vfloat c) {
    const vfloat low = vf_min(a, b), high = vf_max(a, b), floor = vf_splat(MIN_COMPONENT);
    return (struct sorted_normal){vf_max(vf_min(low, c), floor),
                                  vf_max(vf_clamp(c, low, high), floor), vf_max(high, c)};
}

/* (x^3 - (x - m)^3) / 6m with negative bases left out, in a form that is exact for a small m. */
SIMD_INLINE struct cut wedge(vfloat x, vfloat m, vfloat per_m) {
    x = vf_max(x, vf_splat(0));
    const vfloat tip = vf_min(x, m), square = tip * tip * per_m;
    return (struct cut){square * tip * (1.0F / 6) + 0.5F * x * (x - tip), 0.5F * square + x - tip};
}

/* For alpha up to a half. */
SIMD_INLINE struct cut cut_corner(struct sorted_normal m, vfloat alpha) {
    const vfloat per_least = 1 / m.least, scale = 1 / (m.middle * m.most);
    const struct cut whole = wedge(alpha, m.least, per_least);
    const struct cut a = wedge(alpha - m.middle, m.least, per_least);
    const struct cut b = wedge(alpha - m.most, m.least, per_least);
    const vfloat base = m.least + m.middle, per_most = scale * m.middle;
    const vint prism = alpha >= base;
    return (struct cut){vf_select(prism, (alpha - 0.5F * base) * per_most,
                                  (whole.volume - a.volume - b.volume) * scale),
                        vf_select(prism, per_most, (whole.slope - a.slope - b.slope) * scale)};
}

SIMD_INLINE vfloat volume_under(struct sorted_normal m, vfloat alpha) {
    const vfloat corner = cut_corner(m, vf_max(vf_min(alpha, 1 - alpha), vf_splat(0))).volume;
    return vf_select(alpha > 0.5F, 1 - corner, corner);
}

/* Within 4%, by dividing the exponent. */
SIMD_INLINE vfloat cube_root_estimate(vfloat value) {
    return (vfloat)(vi_from_float(vf_from_int((vint)value) * (1.0F / 3)) + 709921077);
}

/* The inverse of volume_under: the closed forms of the simple cuts, and Newton's method for the
 * rest. */
SIMD_INLINE vfloat plane_holding(struct sorted_normal m, vfloat fraction) {
    const vfloat volume = vf_max(vf_min(fraction, 1 - fraction), vf_splat(FRACTION_TOLERANCE));
    const vfloat scaled = volume * m.middle * m.most, square = m.least * m.least;
    const vfloat tetrahedron = cube_root_estimate(6 * m.least * scaled);
    const vfloat wedged = 0.5F * m.least + vf_sqrt(vf_max(2 * scaled - square / 12, vf_splat(0)));
    const vfloat base = m.least + m.middle, prism = volume * m.most + 0.5F * base;
    vfloat alpha =
        vf_select(prism >= base, prism, vf_select(6 * scaled < square, tetrahedron, wedged));
#pragma GCC unroll 2
    for (int round = 0; round < 2; round++) {
        const struct cut cut = cut_corner(m, alpha);
        alpha = vf_min(alpha + (volume - cut.volume) / cut.slope, vf_splat(0.5F));
    }
    return vf_select(fraction > 0.5F, 1 - alpha, alpha);
}

/* Youngs's: the gradient over 27 cells. It points out of the liquid, and its first component lies
 * along the first of the strides. Returns the sum of those cells, with weights that add up to 64.
 */
SIMD_INLINE vfloat find_normal(const float *at, const ptrdiff_t stride[3], vfloat normal[3]) {
    vfloat total = normal[0] = normal[1] = normal[2] = vf_splat(0);
#pragma GCC unroll 9
    for (int n = 0; n < 9; n++) {
        const int b = n % 3 - 1, c = n / 3 - 1;
        const float *line = at + b * stride[1] + c * stride[2], one = 1;
        const vfloat behind = vf_min(vf_load(line - stride[0]), vf_splat(one));
        const vfloat ahead = vf_min(vf_load(line + stride[0]), vf_splat(one));
        const vfloat sum = behind + 2 * vf_min(vf_load(line), vf_splat(one)) + ahead;
        normal[0] += (float)((2 - b * b) * (2 - c * c)) * (behind - ahead);
        normal[1] -= (float)(b * (2 - c * c)) * sum;
        normal[2] -= (float)(c * (2 - b * b)) * sum;
        total += (float)((2 - b * b) * (2 - c * c)) * sum;
    }
    return total;
}

struct cell_plane {
    vfloat along, across[2], alpha;
};

/* The liquid in a slab of this width at one end of the cell. `dry_end` marks the lanes in which the
 * normal points to that end. */
SIMD_INLINE vfloat slab_volume(struct cell_plane plane, vfloat fraction, vfloat width,
                               vint dry_end) {
    const vfloat along = plane.along * width;
    const vfloat scale = 1 / (along + plane.across[0] + plane.across[1]);
    const vfloat alpha = plane.alpha - vf_keep(dry_end, plane.along - along);
    const vfloat volume = width * volume_under(sort_normal(along * scale, plane.across[0] * scale,
                                                           plane.across[1] * scale),
                                               alpha * scale);
    return vf_clamp(volume, vf_max(width + fraction - 1, vf_splat(0)), vf_min(width, fraction));
}

/* Replaces the outflow of the mixed lanes by the liquid in the two slabs that leave. */
SIMD_INLINE void cut_slabs(const float *at, const ptrdiff_t stride[3], vint mixed,
                           const vfloat travel[2], vfloat outflow[2]) {
    vfloat normal[3];
    mixed &= find_normal(at, stride, normal) > LONE_DROP * vf_load(at);
    const vfloat a = vf_abs(normal[0]) + MIN_COMPONENT, b = vf_abs(normal[1]) + MIN_COMPONENT;
    const vfloat c = vf_abs(normal[2]) + MIN_COMPONENT, scale = 1 / (a + b + c);
    const vfloat fraction = vf_load(at);
    struct cell_plane plane = {a * scale, {b * scale, c * scale}};
    plane.alpha =
        plane_holding(sort_normal(plane.along, plane.across[0], plane.across[1]), fraction);
#pragma GCC unroll 2
    for (int end = 0; end < 2; end++) {
        const vint leaving = mixed & (travel[end] > 0);
        if (vi_bits(leaving))
            outflow[end] = vf_select(
                leaving,
                slab_volume(plane, fraction, travel[end], end ? normal[0] > 0 : normal[0] <= 0),
                outflow[end]);
    }
}

SIMD_INLINE vfloat open_at(const struct fraction_pass *pass, int axis, ptrdiff_t at) {
    return pass->solids ? vf_load(pass->solids->fluid_fraction.along[axis] + at) : vf_splat(1);
}

/* A face of a cut cell can be wider than the cell. */
SIMD_INLINE void limit_to_content(const struct fraction_pass *pass, ptrdiff_t at,
                                  vfloat outflow[2]) {
    const ptrdiff_t next = at + pass->liquid->grid->stride[pass->axis];
    const vfloat leaving =
        outflow[0] * open_at(pass, pass->axis, at) + outflow[1] * open_at(pass, pass->axis, next);
    const vfloat content =
        vf_max(vf_load(pass->from + at), vf_splat(0)) * capacity_at(pass->solids, at);
    const vfloat share = vf_select(leaving > content, content / leaving, vf_splat(1));
    outflow[0] *= share;
    outflow[1] *= share;
}

static void find_outflow(const struct fraction_pass *pass, int k) {
    const struct grid grid = *pass->liquid->grid;
    const ptrdiff_t stride[] = {grid.stride[pass->axis], grid.stride[(pass->axis + 1) % GRID_AXES],
                                grid.stride[(pass->axis + 2) % GRID_AXES]};
    const float *from = pass->from, *velocity = pass->velocity->along[pass->axis];
    float *low = pass->liquid->outflow[0], *high = pass->liquid->outflow[1];
    const float amount = pass->amount;
    for (int j = 0; j < grid.size[GRID_Y]; j++) {
        for (int i = 0; i < grid.size[GRID_X]; i += VF_LANES) {
            const ptrdiff_t at = grid_index(&grid, i, j, k);
            const vfloat fraction = vf_load(from + at);
            const vint holds = lanes_inside(i, grid.size[GRID_X]) & (fraction > FRACTION_TOLERANCE);
            const vint mixed = holds & (fraction < 1 - FRACTION_TOLERANCE);
            const vfloat travel[] = {vf_saturate(-amount * vf_load(velocity + at)),
                                     vf_saturate(amount * vf_load(velocity + at + stride[0]))};
            vfloat outflow[] = {vf_keep(holds, travel[0] * fraction),
                                vf_keep(holds, travel[1] * fraction)};
            if (vi_bits(mixed)) {
                cut_slabs(from + at, stride, mixed, travel, outflow);
                if (pass->solids)
                    limit_to_content(pass, at, outflow);
            }
            vf_store(low + at, outflow[0]);
            vf_store(high + at, outflow[1]);
        }
    }
}

/* What leaves a cell along one axis in unit time, of the fluid and of the solid. */
SIMD_INLINE vfloat fluid_dilation(const struct fraction_pass *pass, int axis, ptrdiff_t at) {
    const ptrdiff_t next = at + pass->liquid->grid->stride[axis];
    const float *velocity = pass->velocity->along[axis];
    return open_at(pass, axis, next) * vf_load(velocity + next) -
           open_at(pass, axis, at) * vf_load(velocity + at);
}

SIMD_INLINE vfloat solid_dilation(const struct fraction_pass *pass, int axis, ptrdiff_t at) {
    const ptrdiff_t next = at + pass->liquid->grid->stride[axis];
    const float *velocity = pass->solids->velocity.along[axis];
    return (1 - open_at(pass, axis, next)) * vf_load(velocity + next) -
           (1 - open_at(pass, axis, at)) * vf_load(velocity + at);
}

/* A cell that was wet at the start gets back its dilation along each axis, which keeps it full
 * between the sweeps. The last sweep takes the sum of the three away again, so volume is conserved
 * even where the flow has a divergence; and it lets a moving solid squeeze the cell. */
SIMD_INLINE vfloat advected(const struct fraction_pass *pass, ptrdiff_t at, vint inside) {
    (void)inside;
    const int axis = pass->axis;
    const ptrdiff_t step = pass->liquid->grid->stride[axis];
    const float *low = pass->liquid->outflow[0] + at, *high = pass->liquid->outflow[1] + at;
    const vfloat start = vf_load(pass->liquid->fraction + at);
    const vfloat dilation = pass->last ? -fluid_dilation(pass, (axis + 1) % GRID_AXES, at) -
                                             fluid_dilation(pass, (axis + 2) % GRID_AXES, at)
                                       : fluid_dilation(pass, axis, at);
    vfloat gain = open_at(pass, axis, at) * (vf_load(high - step) - vf_load(low)) +
                  open_at(pass, axis, at + step) * (vf_load(low + step) - vf_load(high)) +
                  vf_keep(start > 0.5F, pass->amount * dilation);
    if (pass->solids) {
        for (int along = 0; pass->last && along < GRID_AXES; along++)
            gain -= pass->amount * start * solid_dilation(pass, along, at);
        const vfloat capacity = capacity_at(pass->solids, at);
        gain = vf_keep(capacity > 0, gain / capacity);
    }
    const vfloat fraction = vf_load(pass->from + at) + gain;
    return pass->last ? vf_max(fraction, vf_splat(0)) : fraction;
}

static void apply_fluxes(const struct fraction_pass *pass, int k) {
    map_layer(pass, k, advected);
}

const struct advection_kernels SIMD_EXPORT(advection_kernels) = {find_outflow, apply_fluxes};
