/* Walks down the targets with a list of the sources that are still too near. At each target, a
 * source joins its series, is opened, or is left to its children. A cell never meets itself or an
 * ancestor: each child adds its sibling to the list instead. */
#include "kinetty/base/simd_shuffle.h"
#include "tree_group.h"

enum {
    /* Sources are judged several vectors at a time, so that none waits for the one before. */
    BATCH = 64,
    /* A list this long is handed down as it is, so that memory is bounded at any theta. */
    LONG_LIST = 768,
    LIST_SIZE = LONG_LIST + 2 * BATCH + TREE_MAX_DEPTH + VF_LANES,
    /* Opening from the top of a stack adds at most two batches for each level of the tree. */
    STACK_SIZE = LIST_SIZE + 2 * BATCH * (TREE_MAX_DEPTH + 1),
    LONG_QUEUE = 256,
    QUEUE_SIZE = LONG_QUEUE + BATCH + VF_LANES,
};

/* Beside a target's radius, a source's counts for less. The source's outermost bodies are a small
 * part of its mass, whereas the target's feel the whole error of the series. */
static const float SOURCE_RADIUS_WEIGHT = 0.6F;

struct cell_list {
    int32_t *cells;
    int count;
};

struct tree_walk {
    struct tree_group group;
    const struct tree *tree;
    int32_t begin, end;
    double twice_binding;
    float softening_square;
    struct cell_list pending; /* a stack of sources that are yet to be judged */
    /* Queues of sources that will act on the series, on each body as a cell, and body on body. */
    struct cell_list far, middle, near;
    int32_t stack[STACK_SIZE], queues[3][QUEUE_SIZE];
    int32_t handed_down[TREE_MAX_DEPTH][LIST_SIZE];
};

_Static_assert(sizeof(struct tree_walk) <= TREE_THREAD_BYTES,
               "the walk must fit its scratch space");

/* A vector of sources, taken from the stack to be judged. */
struct source_candidates {
    vint cells, present, children;
    vfloat center[3], radius, theta, target_theta;
};

SIMD_INLINE void append(const struct lane_orders *orders, struct cell_list *list, vint cells,
                        vint chosen) {
#ifdef SIMD_WIDE
    (void)orders;
    const __mmask16 mask = (__mmask16)vi_bits(chosen);
    vi_store(list->cells + list->count, (vint)_mm512_maskz_compress_epi32(mask, (__m512i)cells));
    list->count += __builtin_popcount(mask);
#else
    const unsigned mask = vi_bits(chosen);
    vi_store(list->cells + list->count, vi_permute(cells, vi_load(orders->order[mask])));
    list->count += orders->count[mask];
#endif
}

SIMD_INLINE void pad(struct cell_list *list) {
    vi_store(list->cells + list->count, vi_splat(TREE_EMPTY_CELL));
}

/* Returns how many it took. */
SIMD_INLINE int take_batch(struct cell_list *pending, int32_t batch[BATCH]) {
    const int count = min_int(pending->count, BATCH);
    pad(pending);
    pending->count -= count;
    UNROLLED for (int i = 0; i < BATCH; i += VF_LANES)
        vi_store(batch + i, vi_load(pending->cells + pending->count + i));
    return count;
}

SIMD_INLINE struct source_candidates candidates_at(const struct tree_cell *cells,
                                                   const int32_t *indices) {
    vfloat shape[4], links[4];
    vf_load_records(cells->center, sizeof *cells, indices, shape);
    vf_load_records(&cells->theta, sizeof *cells, indices, links);
    return (struct source_candidates){.cells = vi_load(indices),
                                      .present = vi_load(indices) != TREE_EMPTY_CELL,
                                      .children = (vint)links[2],
                                      .center = {shape[0], shape[1], shape[2]},
                                      .radius = shape[3],
                                      .theta = links[0],
                                      .target_theta = links[1]};
}

SIMD_INLINE void open_cells(const struct lane_orders *orders, struct cell_list *pending,
                            const struct source_candidates *taken, vint chosen) {
    append(orders, pending, taken->children, chosen);
    append(orders, pending, taken->children + 1, chosen);
}

SIMD_INLINE vint subtends_at_most(vfloat size, vfloat distance_square, vfloat angle) {
    return size * size <= angle * angle * distance_square;
}

/* Distances are softened: that moves the poles of the potential away just as distance does. */
SIMD_INLINE vint fits_series(const struct source_candidates *taken,
                             const struct taylor_series *series, float softening_square) {
    vfloat square = vf_splat(softening_square);
    EACH_AXIS {
        const vfloat offset = taken->center[axis] - series->center[axis];
        square += offset * offset;
    }
    const vfloat reach = vf_max(taken->radius * SOURCE_RADIUS_WEIGHT + series->unit, taken->radius);
    return taken->present & subtends_at_most(reach, square, taken->theta) &
           subtends_at_most(vf_splat(series->unit), square, taken->target_theta);
}

SIMD_INLINE vint fits_every_body(const struct source_candidates *taken, const struct tree_box *box,
                                 float softening_square) {
    vfloat square = vf_splat(softening_square);
    EACH_AXIS {
        const vfloat center = taken->center[axis];
        const vfloat offset =
            center - vf_clamp(center, vf_splat(box->low[axis]), vf_splat(box->high[axis]));
        square += offset * offset;
    }
    return subtends_at_most(taken->radius, square, taken->theta);
}

static void apply_far(struct tree_walk *walk, struct taylor_series *series) {
    pad(&walk->far);
    for (int i = 0; i < walk->far.count; i += VF_LANES) {
        struct sources sources;
        sources_load(&sources, walk->tree->cells, walk->far.cells + i);
        series_add(series, &sources, walk->softening_square);
    }
    walk->far.count = 0;
}

static void apply_middle(struct tree_walk *walk) {
    pad(&walk->middle);
    for (int i = 0; i < walk->middle.count; i += VF_LANES) {
        struct sources sources;
        sources_load(&sources, walk->tree->cells, walk->middle.cells + i);
        group_add_cells(&walk->group, &sources);
    }
    walk->middle.count = 0;
}

static void apply_near(struct tree_walk *walk) {
    for (int i = 0; i < walk->near.count; i++) {
        const struct tree_cell *leaf = &walk->tree->cells[walk->near.cells[i]];
        group_add_bodies(&walk->group, leaf->begin, leaf->count);
    }
    walk->near.count = 0;
}

/* Empties the stack into the series, and into a list for the target's children. Of a source and a
 * target that are too near, the larger is opened. */
static void classify_for_parent(struct tree_walk *walk, struct taylor_series *series,
                                struct cell_list *left) {
    const struct lane_orders *orders = walk->tree->orders;
    while (walk->pending.count > 0) {
        const vint has_room = vi_splat(left->count + walk->pending.count) < LONG_LIST;
        int32_t batch[BATCH];
        for (int i = 0, count = take_batch(&walk->pending, batch); i < count; i += VF_LANES) {
            const struct source_candidates taken = candidates_at(walk->tree->cells, batch + i);
            const vint far = fits_series(&taken, series, walk->softening_square);
            const vint rest = taken.present & ~far;
            const vint opened =
                rest & has_room & (taken.children != 0) & (taken.radius > series->unit);
            append(orders, &walk->far, taken.cells, far);
            append(orders, left, taken.cells, rest & ~opened);
            open_cells(orders, &walk->pending, &taken, opened);
        }
        if (walk->pending.count == 0 || walk->far.count >= LONG_QUEUE)
            apply_far(walk, series);
    }
}

/* Empties the stack into the series and the group. */
static void classify_for_group(struct tree_walk *walk, struct taylor_series *series,
                               const struct tree_box *box) {
    const struct lane_orders *orders = walk->tree->orders;
    while (walk->pending.count > 0) {
        int32_t batch[BATCH];
        for (int i = 0, count = take_batch(&walk->pending, batch); i < count; i += VF_LANES) {
            const struct source_candidates taken = candidates_at(walk->tree->cells, batch + i);
            const vint far = fits_series(&taken, series, walk->softening_square);
            const vint middle =
                taken.present & ~far & fits_every_body(&taken, box, walk->softening_square);
            const vint rest = taken.present & ~far & ~middle, leaf = taken.children == 0;
            append(orders, &walk->far, taken.cells, far);
            append(orders, &walk->middle, taken.cells, middle);
            append(orders, &walk->near, taken.cells, rest & leaf);
            open_cells(orders, &walk->pending, &taken, rest & ~leaf);
        }
        const int enough = walk->pending.count > 0 ? LONG_QUEUE : 0;
        if (walk->far.count >= enough)
            apply_far(walk, series);
        if (walk->middle.count >= enough)
            apply_middle(walk);
        if (walk->near.count >= enough)
            apply_near(walk);
    }
}

/* A group belongs to the range that holds its first body. */
static bool is_ours(const struct tree_walk *walk, const struct tree_cell *cell) {
    const int32_t last =
        cell->count <= TREE_GROUP_BODIES ? cell->begin : cell->begin + cell->count - 1;
    return cell->begin < walk->end && last >= walk->begin;
}

/* The stack holds the sources that the parent's series lacks. */
static void visit(struct tree_walk *walk, int32_t index, const struct taylor_series *parent,
                  int depth) {
    const struct tree *tree = walk->tree;
    const struct tree_cell *cell = &tree->cells[index];
    struct taylor_series series;
    series_inherit(&series, parent, &tree->boxes[index]);
    if (cell->count <= TREE_GROUP_BODIES) {
        group_start(&walk->group, tree, cell);
        classify_for_group(walk, &series, &tree->boxes[index]);
        walk->twice_binding += group_finish(&walk->group, &series);
        return;
    }
    struct cell_list left = {walk->handed_down[depth], 0};
    classify_for_parent(walk, &series, &left);
    for (int32_t child = 0; child < 2; child++) {
        if (!is_ours(walk, &tree->cells[cell->children + child]) || pool_canceled(tree->job->pool))
            continue;
        walk->pending.cells[0] = cell->children + !child;
        memcpy(walk->pending.cells + 1, left.cells, (size_t)left.count * sizeof *left.cells);
        walk->pending.count = left.count + 1;
        visit(walk, cell->children + child, &series, depth + 1);
    }
}

static double walk_range(const struct tree *tree, void *scratch, int32_t begin, int32_t end) {
    struct tree_walk *walk = scratch;
    walk->tree = tree;
    walk->begin = begin;
    walk->end = end;
    walk->twice_binding = 0;
    walk->softening_square = (float)tree->job->frame.softening_square;
    walk->pending = (struct cell_list){walk->stack, 0};
    walk->far = (struct cell_list){walk->queues[0], 0};
    walk->middle = (struct cell_list){walk->queues[1], 0};
    walk->near = (struct cell_list){walk->queues[2], 0};
    struct taylor_series nothing = {0};
    series_place(&nothing, &tree->boxes[TREE_ROOT]);
    visit(walk, TREE_ROOT, &nothing, 0);
    return walk->twice_binding;
}

const struct tree_walk_kernels SIMD_EXPORT(tree_walk_kernels) = {walk_range};
