#include "kernels.h"

#include "kinetty/base/simd.h"

/* The kernel's gradient is -SLOPE (1 - q)^3 times the offset, in spacings. */
static const float SLOPE = 20 * SMOOTHING_PEAK / (SMOOTHING_REACH * SMOOTHING_REACH);

typedef int32_t four_slots __attribute__((vector_size(16), aligned(4)));

/* For each pattern of four bits, the numbers of those that are set, and how many they are. */
static const four_slots SET_BITS[16] = {{0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
                                        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
static const uint8_t BIT_COUNT[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};

struct lanes {
    vfloat x, y, z, tag;
};

/* Whole points are loaded and transposed, which is several times faster than four gathers. */
SIMD_INLINE struct lanes load_points(const struct tagged_point *points, const int32_t *slots) {
#ifdef SIMD_X86
#if defined(__AVX2__)
#define LOAD_ROW(i) _mm256_loadu2_m128(&points[slots[(i) + 4]].at.x, &points[slots[i]].at.x)
#else
#define LOAD_ROW(i) _mm_loadu_ps(&points[slots[i]].at.x)
#endif
    const vfloat a = LOAD_ROW(0), b = LOAD_ROW(1), c = LOAD_ROW(2), d = LOAD_ROW(3);
    const vfloat xy_ab = SIMD_X86(unpacklo_ps)(a, b), xy_cd = SIMD_X86(unpacklo_ps)(c, d);
    const vfloat zt_ab = SIMD_X86(unpackhi_ps)(a, b), zt_cd = SIMD_X86(unpackhi_ps)(c, d);
    enum { LOW_PAIRS = 0x44, HIGH_PAIRS = 0xee };
    return (struct lanes){SIMD_X86(shuffle_ps)(xy_ab, xy_cd, LOW_PAIRS),
                          SIMD_X86(shuffle_ps)(xy_ab, xy_cd, HIGH_PAIRS),
                          SIMD_X86(shuffle_ps)(zt_ab, zt_cd, LOW_PAIRS),
                          SIMD_X86(shuffle_ps)(zt_ab, zt_cd, HIGH_PAIRS)};
#else
    const struct tagged_point a = points[slots[0]], b = points[slots[1]];
    const struct tagged_point c = points[slots[2]], d = points[slots[3]];
    return (struct lanes){{a.at.x, b.at.x, c.at.x, d.at.x},
                          {a.at.y, b.at.y, c.at.y, d.at.y},
                          {a.at.z, b.at.z, c.at.z, d.at.z},
                          {a.tag, b.tag, c.tag, d.tag}};
#endif
}

/* From a vector of neighbours to the particle itself, in world units, with the sums of the tags. */
SIMD_INLINE struct lanes offsets(const struct tagged_point *points, struct pair_list pairs,
                                 int32_t first) {
    const struct tagged_point self = points[pairs.self];
    const struct lanes other = load_points(points, pairs.slots + first);
    return (struct lanes){self.at.x - other.x, self.at.y - other.y, self.at.z - other.z,
                          self.tag + other.tag};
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

SIMD_INLINE vec3 total(struct lanes sum, float factor) {
    return (vec3){vf_sum(sum.x) * factor, vf_sum(sum.y) * factor, vf_sum(sum.z) * factor};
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

SIMD_INLINE int32_t append_set_bits(int32_t *slots, int32_t count, unsigned bits, int32_t first) {
#pragma GCC unroll 2
    for (int lane = 0; lane < VF_LANES; lane += 4) {
        const unsigned four = bits >> lane & 15;
        *(four_slots *)(slots + count) = SET_BITS[four] + (first + lane);
        count += BIT_COUNT[four];
    }
    return count;
}

static struct pair_list find_pairs(const struct neighbors *cells, const struct neighbor_run *runs,
                                   int32_t self, int32_t *slots) {
    const float *x = cells->x, *y = cells->y, *z = cells->z;
    const vec3 here = {x[self], y[self], z[self]};
    const float limit = cells->radius * cells->radius;
    int32_t count = 0;
    for (int r = 0; r < NEIGHBOR_RUNS; r++) {
        const int32_t end = runs[r].end;
        for (int32_t j = runs[r].begin; j < end && count < PAIR_LIMIT; j += VF_LANES) {
            const struct lanes apart = {here.x - vf_load(x + j), here.y - vf_load(y + j),
                                        here.z - vf_load(z + j)};
            const vint near = (dot(apart, apart) < limit) & (vi_lanes() < end - j);
            count = append_set_bits(slots, count, vi_bits(near), j);
        }
    }
    vi_store(slots + count, vi_splat(self));
    return (struct pair_list){slots, count, self};
}

static struct density_sums density(const struct tagged_point *now, struct pair_list pairs,
                                   float per_spacing) {
    struct lanes slope = {0};
    vfloat weight = {0}, squares = {0};
    int32_t first = 0;
    for (; first < pairs.count; first += VF_LANES) {
        const struct lanes apart = offsets(now, pairs, first);
        const vfloat square = dot(apart, apart), near = nearness(square, per_spacing);
        weight += wendland(near);
        add_scaled(&slope, apart, cubed(near));
        squares += cubed(near) * cubed(near) * square;
    }
    const float padding = (float)(first - pairs.count), scale = SLOPE * per_spacing;
    return (struct density_sums){SMOOTHING_PEAK * (vf_sum(weight) - padding), total(slope, -scale),
                                 scale * scale * vf_sum(squares)};
}

static vec3 push(const struct tagged_point *now, struct pair_list pairs, float per_spacing) {
    struct lanes sum = {0};
    for (int32_t first = 0; first < pairs.count; first += VF_LANES) {
        const struct lanes apart = offsets(now, pairs, first);
        add_scaled(&sum, apart, apart.tag * cubed(nearness(dot(apart, apart), per_spacing)));
    }
    return total(sum, SLOPE * per_spacing);
}

static struct blend_sums blend(const struct tagged_point *now, const struct tagged_point *before,
                               struct pair_list pairs, float per_spacing) {
    struct lanes move = {0};
    vfloat approach = {0};
    for (int32_t first = 0; first < pairs.count; first += VF_LANES) {
        const struct lanes apart = offsets(now, pairs, first);
        const struct lanes lead = difference(offsets(before, pairs, first), apart);
        const vfloat weight = wendland(nearness(dot(apart, apart), per_spacing));
        const vfloat nearer = vf_max(dot(lead, apart) * (per_spacing * per_spacing), vf_splat(0));
        add_scaled(&move, lead, weight);
        approach += weight * nearer * nearer;
    }
    return (struct blend_sums){total(move, SMOOTHING_PEAK * per_spacing),
                               SMOOTHING_PEAK * vf_sum(approach)};
}

static struct contact_sums contacts(const struct tagged_point *now,
                                    const struct tagged_point *before, struct pair_list pairs,
                                    float per_spacing) {
    struct lanes overlap = {0}, closing = {0};
    vfloat total_overlap = {0}, count = {0};
    for (int32_t first = 0; first < pairs.count; first += VF_LANES) {
        const struct lanes apart = offsets(now, pairs, first);
        const struct lanes lead = difference(offsets(before, pairs, first), apart);
        const vfloat distance = vf_sqrt(dot(apart, apart)), depth = 1 - distance * per_spacing;
        const vint touching = (depth > 0) & (vi_load(pairs.slots + first) != pairs.self);
        const vfloat per_distance = vf_keep(touching & (depth < 1), 1 / distance);
        add_scaled(&overlap, apart, depth * per_distance);
        add_scaled(&closing, apart, dot(lead, apart) * per_distance * per_distance);
        total_overlap += vf_keep(touching, depth);
        count += vf_keep(touching, vf_splat(1));
    }
    return (struct contact_sums){total(overlap, 1), total(closing, per_spacing),
                                 vf_sum(total_overlap), vf_sum(count)};
}

const struct pfluid_kernels SIMD_EXPORT(pfluid_kernels) = {find_pairs, density, push, blend,
                                                           contacts};
