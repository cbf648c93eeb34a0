#include "kernels.h"

#include "kinetty/base/simd_shuffle.h"

/* The kernel's gradient is -SLOPE (1 - q)^3 times the offset, in spacings. */
static const float SLOPE = 20 * SMOOTHING_PEAK / (SMOOTHING_REACH * SMOOTHING_REACH);

struct lanes {
    vfloat x, y, z, tag;
};

/* Whole points are loaded and transposed, which is several times faster than four gathers. */
SIMD_INLINE struct lanes load_points(const struct tagged_point *points, const int32_t *slots) {
    vfloat fields[4];
    vf_load_records(points, sizeof *points, slots, fields);
    return (struct lanes){fields[0], fields[1], fields[2], fields[3]};
}

SIMD_INLINE vint own_slots(struct pair_group pairs, int lane) {
    return vi_lanes() + (pairs.first + lane);
}

SIMD_INLINE struct lanes load_own(const struct tagged_point *points, struct pair_group pairs,
                                  int lane) {
    int32_t slots[VF_LANES];
    vi_store(slots, own_slots(pairs, lane));
    return load_points(points, slots);
}

/* Neighbour k of each particle of the vector that begins at `lane` of the group. */
SIMD_INLINE const int32_t *neighbor_slots(struct pair_group pairs, int lane, int32_t k) {
    return pairs.slots + (ptrdiff_t)k * GROUP + lane;
}

SIMD_INLINE struct lanes difference(struct lanes a, struct lanes b) {
    return (struct lanes){a.x - b.x, a.y - b.y, a.z - b.z};
}

SIMD_INLINE vfloat dot(struct lanes a, struct lanes b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

SIMD_INLINE void add_scaled(struct lanes *sum, struct lanes a, vfloat factor) {
    sum->x += a.x * factor;
    sum->y += a.y * factor;
    sum->z += a.z * factor;
}

SIMD_INLINE vec3 in_lane(struct lanes sum, int lane, float factor) {
    return (vec3){sum.x[lane] * factor, sum.y[lane] * factor, sum.z[lane] * factor};
}

/* 1 - q, and 0 out of reach. */
SIMD_INLINE vfloat nearness(vfloat square, float per_spacing) {
    return vf_max(1 - vf_sqrt(square) * (per_spacing / SMOOTHING_REACH), vf_splat(0));
}

SIMD_INLINE vfloat cubed(vfloat value) {
    return value * value * value;
}

SIMD_INLINE vfloat wendland(vfloat near) {
    return cubed(near) * near * (5 - 4 * near);
}

SIMD_INLINE int32_t scan_runs(const struct neighbors *cells, const struct bit_table *bits,
                              const struct neighbor_run *runs, int32_t self, int32_t *found) {
    const float *x = cells->x, *y = cells->y, *z = cells->z;
    const vec3 here = {x[self], y[self], z[self]};
    const float limit = cells->radius * cells->radius;
    size_t count = 0;
    for (int r = 0; r < NEIGHBOR_RUNS; r++) {
        const ptrdiff_t end = runs[r].end;
        vint base = vi_splat(runs[r].begin);
        const vint past = runs[r].end - vi_lanes();
        for (ptrdiff_t j = runs[r].begin; j < end && count <= PAIR_LIMIT; j += VF_LANES) {
            const struct lanes apart = {here.x - vf_load(x + j), here.y - vf_load(y + j),
                                        here.z - vf_load(z + j)};
            const unsigned near = vi_bits((dot(apart, apart) < limit) & (base < past));
            vi_store(found + count, base + vi_load(bits->set[near]));
            count += bits->count[near];
            base += VF_LANES;
        }
    }
    return (int32_t)count;
}

static struct pair_group find_pairs(const struct neighbors *cells, const struct bit_table *bits,
                                    int32_t first, int32_t *slots) {
    int32_t found[GROUP][PAIR_CAPACITY + VF_LANES], counts[GROUP] = {0}, longest = 0;
    struct neighbor_run runs[NEIGHBOR_RUNS];
    for (int32_t n = 0; n < GROUP && (size_t)first + (size_t)n < cells->count; n++) {
        if (n == 0 || cells->cell[first + n] != cells->cell[first + n - 1])
            neighbors_runs(cells, cells->cell[first + n], runs);
        counts[n] = scan_runs(cells, bits, runs, first + n, found[n]);
        longest = max_int(longest, counts[n]);
    }
    for (int32_t n = 0; n < GROUP; n++)
        for (int32_t k = counts[n]; k < longest; k += VF_LANES)
            vi_store(found[n] + k, vi_splat(first + n));
    for (int32_t k = 0; k < longest; k++)
#pragma GCC unroll 8
        for (int32_t n = 0; n < GROUP; n++)
            slots[k * GROUP + n] = found[n][k];
    return (struct pair_group){slots, first, longest};
}

static void density(struct pair_points points, struct pair_group pairs,
                    struct density_sums sums[GROUP]) {
    const float scale = SLOPE * points.per_spacing;
    for (int lane = 0; lane < GROUP; lane += VF_LANES) {
        const struct lanes own = load_own(points.now, pairs, lane);
        struct lanes slope = {0};
        vfloat weight = vf_splat(1), squares = {0};
        for (int32_t k = 0; k < pairs.length; k++) {
            const int32_t *slots = neighbor_slots(pairs, lane, k);
            const struct lanes apart = difference(own, load_points(points.now, slots));
            const vfloat square = dot(apart, apart), near = nearness(square, points.per_spacing);
            weight += vf_keep(vi_load(slots) != own_slots(pairs, lane), wendland(near));
            add_scaled(&slope, apart, cubed(near));
            squares += cubed(near) * cubed(near) * square;
        }
        for (int n = 0; n < VF_LANES; n++)
            sums[lane + n] = (struct density_sums){
                SMOOTHING_PEAK * weight[n], in_lane(slope, n, -scale), scale * scale * squares[n]};
    }
}

static void push(struct pair_points points, struct pair_group pairs, vec3 sums[GROUP]) {
    for (int lane = 0; lane < GROUP; lane += VF_LANES) {
        const struct lanes own = load_own(points.now, pairs, lane);
        struct lanes sum = {0};
        for (int32_t k = 0; k < pairs.length; k++) {
            const struct lanes other = load_points(points.now, neighbor_slots(pairs, lane, k));
            const struct lanes apart = difference(own, other);
            add_scaled(&sum, apart,
                       (own.tag + other.tag) *
                           cubed(nearness(dot(apart, apart), points.per_spacing)));
        }
        for (int n = 0; n < VF_LANES; n++)
            sums[lane + n] = in_lane(sum, n, SLOPE * points.per_spacing);
    }
}

static void blend(struct pair_points points, struct pair_group pairs,
                  struct blend_sums sums[GROUP]) {
    const float per_area = points.per_spacing * points.per_spacing;
    for (int lane = 0; lane < GROUP; lane += VF_LANES) {
        const struct lanes own = load_own(points.now, pairs, lane);
        const struct lanes own_before = load_own(points.before, pairs, lane);
        struct lanes move = {0};
        vfloat approach = {0};
        for (int32_t k = 0; k < pairs.length; k++) {
            const int32_t *slots = neighbor_slots(pairs, lane, k);
            const struct lanes apart = difference(own, load_points(points.now, slots));
            const struct lanes lead =
                difference(difference(own_before, load_points(points.before, slots)), apart);
            const vfloat weight = wendland(nearness(dot(apart, apart), points.per_spacing));
            const vfloat nearer = vf_max(dot(lead, apart) * per_area, vf_splat(0));
            add_scaled(&move, lead, weight);
            approach += weight * nearer * nearer;
        }
        for (int n = 0; n < VF_LANES; n++)
            sums[lane + n] =
                (struct blend_sums){in_lane(move, n, SMOOTHING_PEAK * points.per_spacing),
                                    SMOOTHING_PEAK * approach[n]};
    }
}

static void contacts(struct pair_points points, struct pair_group pairs,
                     struct contact_sums sums[GROUP]) {
    for (int lane = 0; lane < GROUP; lane += VF_LANES) {
        const struct lanes own = load_own(points.before, pairs, lane);
        const struct lanes own_now = load_own(points.now, pairs, lane);
        struct lanes overlap = {0}, closing = {0};
        vfloat total_overlap = {0}, count = {0};
        for (int32_t k = 0; k < pairs.length; k++) {
            const int32_t *slots = neighbor_slots(pairs, lane, k);
            const struct lanes apart = difference(own, load_points(points.before, slots));
            const struct lanes lead =
                difference(apart, difference(own_now, load_points(points.now, slots)));
            const vfloat distance = vf_sqrt(dot(apart, apart));
            const vfloat depth = 1 - distance * points.per_spacing;
            const vint touching = (depth > 0) & (vi_load(slots) != own_slots(pairs, lane));
            const vfloat per_distance = vf_keep(touching & (depth < 1), 1 / distance);
            add_scaled(&overlap, apart, depth * per_distance);
            add_scaled(&closing, apart, dot(lead, apart) * per_distance * per_distance);
            total_overlap += vf_keep(touching, depth);
            count += vf_keep(touching, vf_splat(1));
        }
        for (int n = 0; n < VF_LANES; n++)
            sums[lane + n] = (struct contact_sums){in_lane(overlap, n, 1),
                                                   in_lane(closing, n, points.per_spacing),
                                                   total_overlap[n], count[n]};
    }
}

const struct particle_kernels SIMD_EXPORT(particle_kernels) = {find_pairs, density, push, blend,
                                                               contacts};
