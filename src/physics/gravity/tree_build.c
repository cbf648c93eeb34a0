/* The crown of the tree is split level by level, the cells of a level at once. Below it, each
 * branch is one task, which grows in a range of cells that its range of bodies decides. */
#include "tree.h"

#include <string.h>

enum {
    CROWN_CELLS = 512,
    BRANCHES = 32, /* roughly */
    MIN_BRANCH_BODIES = 512,
    /* Memory and depth are bounded for any input: a cell is simply halved, whatever its shape, once
     * it is this deep or its branch has had its share of tiny cells. */
    FREE_DEPTH = TREE_MAX_DEPTH - 32,
    TINY_BODIES = 4,
    BODIES_PER_TINY_CELL = 12,
    BODIES_PER_SPLIT = 3, /* 1/3 = 1/4 + 1/12 */
};

struct crown {
    const struct tree *tree;
    int32_t cells, level_begin; /* the cells of the newest level come last */
    int depth;
    int32_t first_part[CROWN_CELLS]; /* 0 in a cell that is left to a branch */
    uint8_t depths[CROWN_CELLS];
};

struct branch {
    const struct tree *tree;
    int32_t next_cell, tiny_cells_left;
};

size_t tree_max_cells(size_t bodies) {
    return CROWN_CELLS + 2 * (bodies / BODIES_PER_SPLIT);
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

static void bring_home(const struct tree *tree, const struct tree_cell *leaf) {
    const struct tree_bodies *from = &tree->bodies[1], *to = &tree->bodies[0];
    for (int32_t i = leaf->begin; i < leaf->begin + leaf->count; i++) {
        for (int field = 0; field < TREE_FIELDS; field++)
            to->field[field][i] = from->field[field][i];
        to->source[i] = from->source[i];
    }
}

static void grow(struct branch *branch, int32_t index, int depth) {
    const struct tree *tree = branch->tree;
    const int32_t count = tree->cells[index].count, children = branch->next_cell;
    if (count <= TREE_LEAF_BODIES) {
        if (depth % 2)
            bring_home(tree, &tree->cells[index]);
        tree_weigh_leaf(tree, index);
        return;
    }
    if (pool_cancelled(tree->job->pool))
        return;
    int32_t first_part = split(tree, index, depth);
    if (min_int(first_part, count - first_part) < TINY_BODIES && --branch->tiny_cells_left < 0)
        first_part = count / 2;
    branch->next_cell += 2;
    add_children(tree, index, children, first_part);
    grow(branch, children, depth + 1);
    grow(branch, children + 1, depth + 1);
    tree_weigh_parent(tree, index);
}

static void grow_branches(void *context, struct pool_chunk chunk) {
    const struct crown *crown = context;
    for (size_t index = TREE_ROOT + chunk.begin; index < TREE_ROOT + chunk.end; index++) {
        const struct tree_cell *cell = &crown->tree->cells[index];
        struct branch branch = {crown->tree, (int32_t)tree_max_cells((size_t)cell->begin),
                                cell->count / BODIES_PER_TINY_CELL};
        if (crown->first_part[index] == 0)
            grow(&branch, (int32_t)index, crown->depths[index]);
    }
}

static void split_level(void *context, struct pool_chunk chunk) {
    struct crown *crown = context;
    const struct tree *tree = crown->tree;
    const int32_t limit = max_int(tree->cells[TREE_ROOT].count / BRANCHES, MIN_BRANCH_BODIES);
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        const int32_t index = crown->level_begin + (int32_t)i;
        if (tree->cells[index].count > limit && !pool_cancelled(tree->job->pool))
            crown->first_part[index] = split(tree, index, crown->depth);
    }
}

/* False when there is nothing left to split, or no room. */
static bool add_level(struct crown *crown) {
    const int32_t level_end = crown->cells, width = level_end - crown->level_begin;
    if (width == 0 || level_end + 2 * width > CROWN_CELLS)
        return false;
    pool_for(crown->tree->job->pool, (size_t)width, 1, split_level, crown);
    crown->depth++;
    for (int32_t index = crown->level_begin; index < level_end; index++) {
        if (crown->first_part[index] == 0)
            continue;
        add_children(crown->tree, index, crown->cells, crown->first_part[index]);
        memset(&crown->depths[crown->cells], crown->depth, 2);
        crown->cells += 2;
    }
    crown->level_begin = level_end;
    return true;
}

bool tree_build(const struct tree *tree) {
    SIMD_KERNELS(tree_split_kernels)->prepare_orders(tree->orders);
    tree->cells[TREE_EMPTY_CELL] = (struct tree_cell){0};
    tree->cells[TREE_ROOT] = (struct tree_cell){.count = (int32_t)tree->job->bodies.count};
    struct crown crown = {.tree = tree, .cells = TREE_ROOT + 1, .level_begin = TREE_ROOT};
    while (add_level(&crown))
        continue;
    pool_for(tree->job->pool, (size_t)(crown.cells - TREE_ROOT), 1, grow_branches, &crown);
    if (pool_cancelled(tree->job->pool))
        return false;
    for (int32_t index = crown.cells - 1; index >= TREE_ROOT; index--)
        if (crown.first_part[index] != 0)
            tree_weigh_parent(tree, index);
    return true;
}
