/* Walks down the targets with a list of the sources that are still too near. At each target, a
 * source joins its series, is opened, or is left to its children. A cell never meets itself or an
 * ancestor: each child adds its sibling to the list instead. */
#include "tree_group.h"

enum {
    /* A list this long is handed down as it is, so that memory is bounded at any theta. */
    LONG_LIST = 768,
    LIST_SIZE = LONG_LIST + TREE_MAX_DEPTH + 3 * VF_LANES,
    /* Opening from the top of a stack adds at most two vectors for each level. */
    STACK_SIZE = LIST_SIZE + 2 * VF_LANES * (TREE_MAX_DEPTH + 2),
    QUEUE_SIZE = 256,
};

struct list {
    int32_t *cells;
    int count;
};

struct walk {
    struct group group;
    const struct tree *tree;
    int32_t begin, end;
    double twice_binding;
    struct list pending, far, middle, near;
    int32_t stack[STACK_SIZE], queues[3][QUEUE_SIZE + 2 * VF_LANES];
    int32_t handed_down[TREE_MAX_DEPTH][LIST_SIZE];
};

_Static_assert(sizeof(struct walk) <= TREE_THREAD_BYTES, "the walk must fit its scratch space");

/* A vector of sources, taken from the stack to be judged. */
struct candidates {
    vint cells, present, children, count;
    vfloat center[3], radius, theta;
};

SIMD_INLINE void append(const struct lane_orders *orders, struct list *list, vint cells,
                        vint chosen) {
    const unsigned mask = vi_bits(chosen);
    vi_store(list->cells + list->count, vi_permute(cells, vi_load(orders->order[mask])));
    list->count += orders->count[mask];
}

/* Spare lanes are filled from below the stack, where the empty cell lies. */
SIMD_INLINE void take(const struct tree *tree, struct list *pending, struct candidates *taken) {
    const int32_t *top = pending->cells + pending->count - VF_LANES;
    pending->count = max_int(pending->count - VF_LANES, 0);
    vfloat shape[4], links[4];
    vf_load_records(tree->cells->center, sizeof(struct cell), top, shape);
    vf_load_records(&tree->cells->theta, sizeof(struct cell), top, links);
    *taken = (struct candidates){.cells = vi_load(top),
                                 .children = (vint)links[1],
                                 .count = (vint)links[3],
                                 .center = {shape[0], shape[1], shape[2]},
                                 .radius = shape[3],
                                 .theta = links[0]};
    taken->present = taken->cells != TREE_EMPTY_CELL;
}

SIMD_INLINE void open_cells(const struct lane_orders *orders, struct list *pending,
                            const struct candidates *taken, vint chosen) {
    append(orders, pending, taken->children, chosen);
    append(orders, pending, taken->children + 1, chosen);
}

SIMD_INLINE vint fits_series(const struct candidates *taken, const struct series *series,
                             float softening_square) {
    vfloat square = vf_splat(softening_square);
    EACH_AXIS {
        const vfloat offset = taken->center[axis] - series->center[axis];
        square += offset * offset;
    }
    const vfloat reach = taken->radius * 0.6F + series->unit;
    return taken->present & (reach * reach <= taken->theta * taken->theta * square);
}

SIMD_INLINE vint fits_every_body(const struct candidates *taken, const struct box *box,
                                 float softening_square) {
    vfloat square = vf_splat(softening_square);
    EACH_AXIS {
        const vfloat center = taken->center[axis];
        const vfloat offset =
            center - vf_clamp(center, vf_splat(box->low[axis]), vf_splat(box->high[axis]));
        square += offset * offset;
    }
    const vfloat reach = taken->radius;
    return reach * reach <= taken->theta * taken->theta * square;
}

static void pad(struct list *queue) {
    vi_store(queue->cells + queue->count, vi_splat(TREE_EMPTY_CELL));
}

static void serve_far(struct walk *walk, struct series *series) {
    const float softening_square = (float)walk->tree->job->frame.softening_square;
    pad(&walk->far);
    for (int i = 0; i < walk->far.count; i += VF_LANES) {
        struct sources sources;
        sources_load(&sources, walk->tree->cells, walk->far.cells + i);
        series_add(series, &sources, softening_square);
    }
    walk->far.count = 0;
}

static void serve_middle(struct walk *walk) {
    pad(&walk->middle);
    for (int i = 0; i < walk->middle.count; i += VF_LANES) {
        struct sources sources;
        sources_load(&sources, walk->tree->cells, walk->middle.cells + i);
        group_add_cells(&walk->group, &sources);
    }
    walk->middle.count = 0;
}

static void serve_near(struct walk *walk) {
    for (int i = 0; i < walk->near.count; i++) {
        const struct cell *leaf = &walk->tree->cells[walk->near.cells[i]];
        group_add_bodies(&walk->group, leaf->begin, leaf->count);
    }
    walk->near.count = 0;
}

/* Empties the stack into the series, and into a list for the target's children. */
static void sift_for_parent(struct walk *walk, struct series *series, struct list *left) {
    const struct tree *tree = walk->tree;
    const float softening_square = (float)tree->job->frame.softening_square;
    while (walk->pending.count > 0) {
        struct candidates taken;
        take(tree, &walk->pending, &taken);
        const vint far = fits_series(&taken, series, softening_square), rest = taken.present & ~far;
        const bool has_room = left->count + walk->pending.count < LONG_LIST;
        const vint opened =
            rest & (taken.children != 0) & (taken.radius > series->unit) & -(int)has_room;
        append(tree->orders, &walk->far, taken.cells, far);
        append(tree->orders, left, taken.cells, rest & ~opened);
        open_cells(tree->orders, &walk->pending, &taken, opened);
        if (walk->far.count >= QUEUE_SIZE)
            serve_far(walk, series);
    }
    serve_far(walk, series);
}

/* Empties the stack into the series and the group. */
static void sift_for_group(struct walk *walk, struct series *series, const struct box *box) {
    const struct tree *tree = walk->tree;
    const float softening_square = (float)tree->job->frame.softening_square;
    bool more = true;
    while (more) {
        struct candidates taken;
        take(tree, &walk->pending, &taken);
        const vint far = fits_series(&taken, series, softening_square);
        const vint middle = taken.present & ~far & fits_every_body(&taken, box, softening_square);
        const vint rest = taken.present & ~far & ~middle, leaf = taken.children == 0;
        append(tree->orders, &walk->far, taken.cells, far);
        append(tree->orders, &walk->middle, taken.cells, middle);
        append(tree->orders, &walk->near, taken.cells, rest & leaf);
        open_cells(tree->orders, &walk->pending, &taken, rest & ~leaf);
        more = walk->pending.count > 0;
        if (!more || walk->far.count >= QUEUE_SIZE)
            serve_far(walk, series);
        if (!more || walk->middle.count >= QUEUE_SIZE)
            serve_middle(walk);
        if (!more || walk->near.count >= QUEUE_SIZE)
            serve_near(walk);
    }
}

/* A group belongs to the range that holds its first body. */
static bool is_ours(const struct walk *walk, const struct cell *cell) {
    const int32_t last =
        cell->count <= TREE_GROUP_BODIES ? cell->begin : cell->begin + cell->count - 1;
    return cell->begin < walk->end && last >= walk->begin;
}

/* The stack holds the sources that the parent's series lacks. */
static void visit(struct walk *walk, int32_t index, const struct series *parent, int depth) {
    const struct tree *tree = walk->tree;
    const struct cell *cell = &tree->cells[index];
    struct series series;
    series_inherit(&series, parent, &tree->boxes[index]);
    if (cell->count <= TREE_GROUP_BODIES) {
        group_start(&walk->group, tree, cell);
        sift_for_group(walk, &series, &tree->boxes[index]);
        walk->twice_binding += group_finish(&walk->group, &series);
        return;
    }
    struct list left = {walk->handed_down[depth], 0};
    sift_for_parent(walk, &series, &left);
    for (int32_t child = 0; child < 2; child++) {
        if (!is_ours(walk, &tree->cells[cell->children + child]) || pool_cancelled(tree->job->pool))
            continue;
        walk->pending.cells[0] = cell->children + !child;
        memcpy(walk->pending.cells + 1, left.cells, (size_t)left.count * sizeof *left.cells);
        walk->pending.count = left.count + 1;
        visit(walk, cell->children + child, &series, depth + 1);
    }
}

static double walk_range(const struct tree *tree, void *scratch, int32_t begin, int32_t end) {
    struct walk *walk = scratch;
    walk->tree = tree;
    walk->begin = begin;
    walk->end = end;
    walk->twice_binding = 0;
    vi_store(walk->stack, vi_splat(TREE_EMPTY_CELL));
    walk->pending = (struct list){walk->stack + VF_LANES, 0};
    walk->far = (struct list){walk->queues[0], 0};
    walk->middle = (struct list){walk->queues[1], 0};
    walk->near = (struct list){walk->queues[2], 0};
    struct series nothing = {0};
    series_place(&nothing, &tree->boxes[TREE_ROOT]);
    visit(walk, TREE_ROOT, &nothing, 0);
    return walk->twice_binding;
}

const struct tree_walk_kernels SIMD_EXPORT(tree_walk_kernels) = {walk_range};
