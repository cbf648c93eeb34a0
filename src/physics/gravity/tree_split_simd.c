/* Splits a cell across its longest side, at the mean of its bodies. No load or store strays outside
 * the cell, because other threads are at work on its neighbours. */
#include "kinetty/base/simd_shuffle.h"
#include "lanes.h"
#include "tree.h"

_Static_assert(TREE_LEAF_BODIES >= 2 * VF_LANES, "the first two stores must not overlap");

struct split_plane {
    int axis;
    float place;
};

/* The first part grows up from `low` and the second down from `high`. */
struct partition_gap {
    int32_t low, high;
};

static void prepare_orders(struct lane_orders *orders) {
    for (unsigned mask = 0; mask < 1U << VF_LANES; mask++) {
        int front = 0, back = VF_LANES;
        for (int lane = 0; lane < VF_LANES; lane++)
            orders->order[mask][mask >> lane & 1 ? front++ : --back] = lane;
        orders->count[mask] = (uint8_t)front;
    }
}

/* The last vector overlaps the one before it, which is no harm to a box or a rough mean. */
static struct split_plane choose_plane(const struct tree_bodies *bodies,
                                       const struct tree_cell *cell, struct tree_box *box) {
    const int32_t last = cell->begin + cell->count - VF_LANES;
    vfloat low[3], high[3], sum[3];
    EACH_AXIS low[axis] = high[axis] = sum[axis] = vf_load(bodies->field[axis] + last);
    int32_t summed = VF_LANES;
    for (int32_t i = cell->begin; i < last; i += VF_LANES, summed += VF_LANES) {
        EACH_AXIS {
            const vfloat place = vf_load(bodies->field[axis] + i);
            low[axis] = vf_min(low[axis], place);
            high[axis] = vf_max(high[axis], place);
            sum[axis] += place;
        }
    }
    float sides[3], totals[3];
    EACH_AXIS {
        box->low[axis] = -vf_largest(-low[axis]);
        box->high[axis] = vf_largest(high[axis]);
        sides[axis] = box->high[axis] - box->low[axis];
        totals[axis] = vf_sum(sum[axis]);
    }
    int axis = sides[1] > sides[0];
    axis = sides[2] > sides[axis] ? 2 : axis;
    const float middle = box->low[axis] + sides[axis] / 2;
    const float mean = (totals[axis] / (float)summed + middle) / 2;
    if (mean >= box->low[axis] && mean < box->high[axis])
        return (struct split_plane){axis, mean};
    return (struct split_plane){axis, middle < box->high[axis] ? middle : box->low[axis]};
}

/* Partitions the first `count` lanes at `at` to the two ends of the gap. The whole vector is stored
 * at both ends, and what does not belong there is overwritten later. */
SIMD_INLINE void partition_vector(const struct tree *tree, const struct tree_bodies *from,
                                  const struct tree_bodies *to, const float *keys, float limit,
                                  int32_t at, int count, struct partition_gap *gap) {
    const unsigned below = vi_bits(vf_load(keys + at) <= limit) & ((1U << count) - 1);
    const vint order = vi_load(tree->orders->order[below]);
    const int first_part = tree->orders->count[below];
#pragma GCC unroll 4
    for (int field = 0; field < TREE_FIELDS; field++) {
        const vfloat values = (vfloat)vi_permute((vint)vf_load(from->field[field] + at), order);
        vf_store(to->field[field] + gap->low, values);
        vf_store(to->field[field] + gap->high - VF_LANES, values);
    }
    const vint sources = vi_permute(vi_load(from->source + at), order);
    vi_store(to->source + gap->low, sources);
    vi_store(to->source + gap->high - VF_LANES, sources);
    gap->low += first_part;
    gap->high -= count - first_part;
}

static int32_t split(const struct tree *tree, int32_t index, int side) {
    const struct tree_cell *cell = &tree->cells[index];
    const struct tree_bodies from = tree->bodies[side], to = tree->bodies[!side];
    const struct split_plane plane = choose_plane(&tree->bodies[side], cell, &tree->boxes[index]);
    const float *keys = tree->bodies[side].field[plane.axis];
    const int32_t begin = cell->begin, end = begin + cell->count, odd = cell->count % VF_LANES;
    struct partition_gap gap = {begin, end};
    /* The odd bodies go first, so that the last vector fits the gap exactly. */
    partition_vector(tree, &from, &to, keys, plane.place, begin, odd, &gap);
    for (int32_t at = begin + odd; at < end; at += VF_LANES)
        partition_vector(tree, &from, &to, keys, plane.place, at, VF_LANES, &gap);
    return gap.low - begin;
}

const struct tree_split_kernels SIMD_EXPORT(tree_split_kernels) = {prepare_orders, split};
