/* Tree gravity, as a fast multipole method on a k-d tree. Cells act on cells where they can (Dehnen
 * 2002), through lists that are handed down the tree (Stadel 2001), so the cost is linear in the
 * number of bodies. Sources have a mass and second moments; the field in a target cell is a Taylor
 * series of fourth order. All is in single precision, in the units of frame.h. */
#ifndef KINETTY_PHYSICS_GRAVITY_TREE_H
#define KINETTY_PHYSICS_GRAVITY_TREE_H

#include "frame.h"
#include "kinetty/base/simd_choice.h"

enum {
    TREE_LEAF_BODIES = 16,  /* a larger cell is split */
    TREE_GROUP_BODIES = 48, /* the bodies of a cell this small share one list of sources */
    TREE_MAX_DEPTH = 96,
    TREE_EMPTY_CELL = 0, /* massless, to fill spare lanes */
    TREE_ROOT = 1,
};

enum { MOMENT_XX, MOMENT_YY, MOMENT_ZZ, MOMENT_XY, MOMENT_XZ, MOMENT_YZ, MOMENT_COUNT };

/* One cache line, which the walk reads in rows of four. */
struct tree_cell {
    float center[3], radius; /* of its mass */
    /* As a source: the angle that it and a target may fill together, and the target alone. */
    float theta, target_theta;
    int32_t children;                  /* the first of two; 0 in a leaf */
    int32_t count;                     /* of its bodies */
    float mass, moments[MOMENT_COUNT]; /* the second, about the centre and for unit mass */
    int32_t begin;                     /* its first body */
};

/* Around all bodies of a cell, massless ones too. */
struct tree_box {
    float low[3], high[3];
};

enum { TREE_MASS = 3, TREE_FIELDS = 4 };

struct tree_bodies {
    float *field[TREE_FIELDS]; /* x, y, z and mass */
    int32_t *source;           /* the index that the caller knows */
};

/* For each mask of lanes: the order that brings the set lanes to the front, and leaves the others
 * behind them in reverse; and how many are set. */
struct lane_orders {
    int32_t order[1 << SIMD_MAX_LANES][SIMD_MAX_LANES];
    uint8_t count[1 << SIMD_MAX_LANES];
};

struct tree {
    const struct gravity_job *job;
    float theta;
    struct tree_cell *cells;
    struct tree_box *boxes;
    struct tree_bodies bodies[2]; /* each split moves them across; they end up in the first */
    struct lane_orders *orders;
};

size_t tree_bytes(size_t capacity);

/* Each thread needs this much beside it. */
enum { TREE_THREAD_BYTES = 1 << 19 };

void tree_evaluate(const struct gravity_job *job, double theta, void *memory, void *thread_memory);

/* tree_build.c */
size_t tree_max_cells(size_t bodies);
bool tree_build(const struct tree *tree); /* false if cancelled */

/* tree_moments.c: each fills in a cell as a source. */
void tree_leaf_moments(const struct tree *tree, int32_t index);
void tree_parent_moments(const struct tree *tree, int32_t index);

struct tree_split_kernels {
    void (*prepare_orders)(struct lane_orders *orders);
    /* Bounds the cell, whose bodies are on this side, and moves them to the other side in two
     * parts. Returns the size of the first, which is all of them if they coincide. */
    int32_t (*split)(const struct tree *tree, int32_t index, int side);
};

struct tree_walk_kernels {
    /* Serves the groups that begin in this range of bodies, and returns their sum of mass times
     * depth of potential, if the job asks for the energy. */
    double (*walk)(const struct tree *tree, void *scratch, int32_t begin, int32_t end);
};

SIMD_DECLARE(struct tree_split_kernels, tree_split_kernels);
SIMD_DECLARE_WIDE(struct tree_walk_kernels, tree_walk_kernels);

#endif
