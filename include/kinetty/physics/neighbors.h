/* The cell list: finds the points near each point, for flocks, water and collisions.
 *
 * A build sorts the points by cell with a stable counting sort. A point's place in that order is
 * its slot. Cells are at least one radius wide and x varies fastest, so the 27 cells round a point
 * are 9 runs of consecutive slots, which a vector loop reads without gathers:
 *
 *   struct neighbor_run runs[NEIGHBOR_RUNS];
 *   neighbors_runs(list, list->cell[i], runs);
 *   for (int r = 0; r < NEIGHBOR_RUNS; r++)
 *       for (int32_t j = runs[r].begin; j < runs[r].end; j += VF_LANES) {
 *           const vint in_run = vi_lanes() + j < runs[r].end;
 *           ... vf_load(list->x + j) ...
 *
 * Runs hold candidates, the point itself among them: the caller tests the distance. The result
 * depends on the search alone, and not on the capacity or the number of threads. */
#ifndef KINETTY_PHYSICS_NEIGHBORS_H
#define KINETTY_PHYSICS_NEIGHBORS_H

#include "kinetty/base/memory.h"
#include "kinetty/base/pool.h"
#include "kinetty/base/vec.h"

enum { NEIGHBOR_RUNS = 9, NEIGHBORS_MAX_POINTS = 1 << 27 };

/* Any values are safe. The bounds only decide the speed: a point outside them joins the nearest
 * cell, and still finds its neighbours. Cells grow when the bounds would need too many. */
struct neighbor_search {
    const float *x, *y, *z; /* not the list's own sorted copies */
    size_t count;           /* at most the capacity */
    float radius;
    vec3 low, high;
};

struct neighbor_run {
    int32_t begin, end; /* slots */
};

struct cell_axis {
    float low, cells_per_unit;
    int32_t cells; /* with the two of the border */
};

struct cell_axes {
    struct cell_axis x, y, z;
};

/* Read-only outside this module. Its memory belongs to the arena. */
struct neighbors {
    size_t capacity, count;
    float radius;
    float *x, *y, *z; /* by slot, and followed by SIMD_MAX_LANES zeros */
    uint32_t *order;  /* by slot: the point's index in the search */
    int32_t *cell;    /* by slot */

    int32_t *cell_start; /* by cell: its first slot. A border of empty cells surrounds the rest */
    int32_t row_cells, layer_cells;
    struct cell_axes grid;
    int32_t *unsorted_cell;
};

/* What neighbors_init takes from the arena, for memory_require. */
double neighbors_bytes(size_t capacity);

/* The caller checks the arena. */
void neighbors_init(struct neighbors *list, struct arena *arena, size_t capacity);

/* Sets the bounds to the box round the finite coordinates, for a world without walls. */
void neighbors_fit_bounds(struct neighbor_search *search);

void neighbors_build(struct neighbors *list, struct pool *pool, struct neighbor_search search);

/* An array of 4-byte items (float, int32_t or uint32_t), and a different one to receive it. */
struct neighbor_array {
    const void *from;
    void *to;
};

/* Puts other arrays into the sorted order: to[slot] = from[order[slot]]. */
void neighbors_permute(const struct neighbors *list, struct pool *pool,
                       const struct neighbor_array *arrays, size_t array_count);

/* The runs round a cell: disjoint, in rising order, and perhaps empty. The middle one holds the
 * cell itself. Consecutive slots often share a cell, and so their runs. */
static inline void neighbors_runs(const struct neighbors *list, int32_t cell,
                                  struct neighbor_run runs[NEIGHBOR_RUNS]) {
    for (int32_t layer = -1; layer <= 1; layer++)
        for (int32_t row = -1; row <= 1; row++) {
            const int32_t middle = cell + layer * list->layer_cells + row * list->row_cells;
            *runs++ =
                (struct neighbor_run){list->cell_start[middle - 1], list->cell_start[middle + 2]};
        }
}

/* The cells that hold every point of a box. Each of its rows * layers runs is one row of them. */
struct neighbor_block {
    int32_t first, columns, rows, layers;
};

struct neighbor_block neighbors_block(const struct neighbors *list, vec3 low, vec3 high);

static inline struct neighbor_run neighbors_block_run(const struct neighbors *list,
                                                      struct neighbor_block block, int32_t run) {
    const int32_t first =
        block.first + run / block.rows * list->layer_cells + run % block.rows * list->row_cells;
    return (struct neighbor_run){list->cell_start[first], list->cell_start[first + block.columns]};
}

/* The slot after the cell's last one. */
static inline int32_t neighbors_cell_end(const struct neighbors *list, int32_t cell) {
    return list->cell_start[cell + 1];
}

/* `a` < `b` are indices in the search, not slots. */
typedef void neighbor_visitor(void *context, uint32_t a, uint32_t b);

/* Visits once, on the calling thread and in a fixed order, each pair that was nearer than the
 * radius at the build. The visitor may move the points. N points in one spot are N^2/2 pairs. */
void neighbors_visit_pairs(const struct neighbors *list, neighbor_visitor *visit, void *context);

#endif
