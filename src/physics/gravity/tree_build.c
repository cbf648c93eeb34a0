/* The top of the tree is split level by level, the cells of a level at once. Below it, each
 * subtree is one task, which is built in a range of cells that its range of bodies decides. */
#include "tree.h"

#include <string.h>

enum {
    TOP_CELLS = 512,
    SUBTREES = 32, /* roughly */
    MIN_SUBTREE_BODIES = 512,
    /* Memory and depth are bounded for any input: a cell is simply halved, whatever its shape, once
     * it is this deep or its subtree has had its share of tiny cells. */
    FREE_DEPTH = TREE_MAX_DEPTH - 32,
    TINY_BODIES = 4,
    BODIES_PER_TINY_CELL = 12,
    BODIES_PER_SPLIT = 3, /* 1/3 = 1/4 + 1/12 */
};

struct top_levels {
    const struct tree *tree;
    int32_t cells, level_begin; /* the cells of the newest level come last */
    int depth;
    int32_t first_part[TOP_CELLS]; /* 0 in a cell that is left to a subtree */
    uint8_t depths[TOP_CELLS];
};

struct subtree {
    const struct tree *tree;
    int32_t next_cell, tiny_cells_left;
};

size_t tree_max_cells(size_t bodies) {
    return TOP_CELLS + 2 * (bodies / BODIES_PER_SPLIT);
}

static int32_t split(const struct tree *tree, int32_t index, int depth) {
    const int32_t count = tree->cells[index].count;
    const int32_t first_part = SIMD_KERNELS(tree_split_kernels)->split(tree, index, depth % 2);
    return first_part == count || depth >= FREE_DEPTH ? count / 2 : first_part;
}

static void add_children(const struct tree *tree, int32_t index, int32_t children,
                         int32_t first_part) {
    struct tree_cell *cell = &tree->cells[index];
    cell->children = children;
    tree->cells[children] = (struct tree_cell){.begin = cell->begin, .count = first_part};
    tree->cells[children + 1] =
        (struct tree_cell){.begin = cell->begin + first_part, .count = cell->count - first_part};
}

static void copy_to_first_side(const struct tree *tree, const struct tree_cell *leaf) {
    const struct tree_bodies *from = &tree->bodies[1], *to = &tree->bodies[0];
    for (int32_t i = leaf->begin; i < leaf->begin + leaf->count; i++) {
        for (int field = 0; field < TREE_FIELDS; field++)
            to->field[field][i] = from->field[field][i];
        to->source[i] = from->source[i];
    }
}

static void build_subtree(struct subtree *subtree, int32_t index, int depth) {
    const struct tree *tree = subtree->tree;
    const int32_t count = tree->cells[index].count, children = subtree->next_cell;
    if (count <= TREE_LEAF_BODIES) {
        if (depth % 2)
            copy_to_first_side(tree, &tree->cells[index]);
        tree_leaf_moments(tree, index);
        return;
    }
    if (pool_canceled(tree->job->pool))
        return;
    int32_t first_part = split(tree, index, depth);
    if (min_int(first_part, count - first_part) < TINY_BODIES && --subtree->tiny_cells_left < 0)
        first_part = count / 2;
    subtree->next_cell += 2;
    add_children(tree, index, children, first_part);
    build_subtree(subtree, children, depth + 1);
    build_subtree(subtree, children + 1, depth + 1);
    tree_parent_moments(tree, index);
}

static void build_subtrees(void *context, struct pool_chunk chunk) {
    const struct top_levels *top = context;
    for (size_t index = TREE_ROOT + chunk.begin; index < TREE_ROOT + chunk.end; index++) {
        const struct tree_cell *cell = &top->tree->cells[index];
        struct subtree subtree = {top->tree, (int32_t)tree_max_cells((size_t)cell->begin),
                                  cell->count / BODIES_PER_TINY_CELL};
        if (top->first_part[index] == 0)
            build_subtree(&subtree, (int32_t)index, top->depths[index]);
    }
}

static void split_level(void *context, struct pool_chunk chunk) {
    struct top_levels *top = context;
    const struct tree *tree = top->tree;
    const int32_t limit = max_int(tree->cells[TREE_ROOT].count / SUBTREES, MIN_SUBTREE_BODIES);
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        const int32_t index = top->level_begin + (int32_t)i;
        if (tree->cells[index].count > limit && !pool_canceled(tree->job->pool))
            top->first_part[index] = split(tree, index, top->depth);
    }
}

/* False when there is nothing left to split, or no room. */
static bool add_level(struct top_levels *top) {
    const int32_t level_end = top->cells, width = level_end - top->level_begin;
    if (width == 0 || level_end + 2 * width > TOP_CELLS)
        return false;
    pool_for(top->tree->job->pool, (size_t)width, 1, split_level, top);
    top->depth++;
    for (int32_t index = top->level_begin; index < level_end; index++) {
        if (top->first_part[index] == 0)
            continue;
        add_children(top->tree, index, top->cells, top->first_part[index]);
        memset(&top->depths[top->cells], top->depth, 2);
        top->cells += 2;
    }
    top->level_begin = level_end;
    return true;
}

bool tree_build(const struct tree *tree) {
    SIMD_KERNELS(tree_split_kernels)->prepare_orders(tree->orders);
    tree->cells[TREE_EMPTY_CELL] = (struct tree_cell){0};
    tree->cells[TREE_ROOT] = (struct tree_cell){.count = (int32_t)tree->job->bodies.count};
    struct top_levels top = {.tree = tree, .cells = TREE_ROOT + 1, .level_begin = TREE_ROOT};
    while (add_level(&top))
        continue;
    pool_for(tree->job->pool, (size_t)(top.cells - TREE_ROOT), 1, build_subtrees, &top);
    if (pool_canceled(tree->job->pool))
        return false;
    for (int32_t index = top.cells - 1; index >= TREE_ROOT; index--)
        if (top.first_part[index] != 0)
            tree_parent_moments(tree, index);
    return true;
}
