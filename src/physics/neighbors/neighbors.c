#include "kernels.h"

#include <assert.h>
#include <string.h>

enum { CELLS_PER_POINT = 8, SPARE_CELLS = 512, MAX_CELLS_ON_AXIS = 1024, GRAIN = 2048 };

/* Cells are a little wider than the radius, so that rounding cannot put two neighbours two cells
 * apart. The error in a coordinate is a few parts in 10^7 of MAX_CELLS_ON_AXIS. */
static const float CELL_MARGIN = 1.001F;
static const float SMALLEST_CELL = 1e-18F, LARGEST_EXTENT = 1e18F;
static const float CELL_GROWTH = 1.125F;

struct build {
    struct neighbors *list;
    struct neighbor_search search;
    struct cell_axes grid;
};

static size_t cell_limit(size_t points) {
    return CELLS_PER_POINT * points + SPARE_CELLS;
}

double neighbors_bytes(size_t capacity) {
    const size_t per_point = 3 * sizeof(float) + sizeof(uint32_t) + 2 * sizeof(int32_t);
    return (double)capacity * (double)per_point + (double)cell_limit(capacity) * sizeof(int32_t);
}

void neighbors_init(struct neighbors *list, struct arena *arena, size_t capacity) {
    assert(capacity <= NEIGHBORS_MAX_POINTS);
    *list = (struct neighbors){.capacity = capacity};
    list->x = ARENA_NEW(arena, float, capacity + SIMD_MAX_LANES);
    list->y = ARENA_NEW(arena, float, capacity + SIMD_MAX_LANES);
    list->z = ARENA_NEW(arena, float, capacity + SIMD_MAX_LANES);
    list->order = ARENA_NEW(arena, uint32_t, capacity);
    list->cell = ARENA_NEW(arena, int32_t, capacity);
    list->unsorted_cell = ARENA_NEW(arena, int32_t, capacity);
    list->cell_start = ARENA_NEW(arena, int32_t, cell_limit(capacity));
}

void neighbors_fit_bounds(struct neighbor_search *search) {
    const struct neighbor_kernels *kernels = SIMD_KERNELS(neighbor_kernels);
    kernels->fit_axis(search->x, search->count, &search->low.x, &search->high.x);
    kernels->fit_axis(search->y, search->count, &search->low.y, &search->high.y);
    kernels->fit_axis(search->z, search->count, &search->low.z, &search->high.z);
}

static struct cell_axis divide_axis(float low, float high, float least_width) {
    const float extent = clamp_float(high - low, 0, LARGEST_EXTENT);
    const float width = max_float(least_width, extent / MAX_CELLS_ON_AXIS);
    return (struct cell_axis){low, 1 / width, max_int((int)ceilf(extent / width), 1) + 2};
}

static size_t cell_count(const struct cell_axes *grid) {
    return (size_t)grid->x.cells * (size_t)grid->y.cells * (size_t)grid->z.cells;
}

static struct cell_axes choose_grid(const struct neighbor_search *search) {
    float width = max_float(search->radius * CELL_MARGIN, SMALLEST_CELL);
    for (;;) {
        const struct cell_axes grid = {divide_axis(search->low.x, search->high.x, width),
                                       divide_axis(search->low.y, search->high.y, width),
                                       divide_axis(search->low.z, search->high.z, width)};
        if (cell_count(&grid) < cell_limit(search->count))
            return grid;
        width *= CELL_GROWTH;
    }
}

static void find_cells(void *context, struct pool_chunk chunk) {
    const struct build *build = context;
    SIMD_KERNELS(neighbor_kernels)
        ->find_cells(&build->search, build->grid, chunk, build->list->unsorted_cell);
}

/* The serial part: a few nanoseconds a point, less than sharing it out would cost. */
static void sort_by_cell(struct neighbors *list, size_t cells) {
    int32_t *start = list->cell_start;
    const int32_t *cell = list->unsorted_cell;
    memset(start, 0, (cells + 1) * sizeof *start);
    for (size_t i = 0; i < list->count; i++)
        start[cell[i]]++;
    int32_t total = 0;
    for (size_t c = 0; c <= cells; c++)
        start[c] = total += start[c];
    /* Each entry is now its cell's end. Filling from the back leaves it at the start. */
    for (size_t i = list->count; i-- > 0;)
        list->order[--start[cell[i]]] = (uint32_t)i;
}

struct permutation {
    const uint32_t *order;
    const struct neighbor_array *arrays;
    size_t array_count;
};

static void permute_chunk(void *context, struct pool_chunk chunk) {
    enum { ITEM = sizeof(uint32_t) };
    const struct permutation *permutation = context;
    const uint32_t *order = permutation->order;
    for (size_t a = 0; a < permutation->array_count; a++) {
        const char *from = permutation->arrays[a].from;
        char *to = permutation->arrays[a].to;
        for (size_t slot = chunk.begin; slot < chunk.end; slot++)
            memcpy(to + slot * ITEM, from + (size_t)order[slot] * ITEM, ITEM);
    }
}

void neighbors_permute(const struct neighbors *list, struct pool *pool,
                       const struct neighbor_array *arrays, size_t array_count) {
    struct permutation permutation = {list->order, arrays, array_count};
    pool_for(pool, list->count, GRAIN, permute_chunk, &permutation);
}

void neighbors_build(struct neighbors *list, struct pool *pool, struct neighbor_search search) {
    assert(search.count <= list->capacity && search.x != list->x);
    struct build build = {list, search, choose_grid(&search)};
    list->count = search.count;
    list->radius = max_float(search.radius, 0);
    list->grid = build.grid;
    list->row_cells = build.grid.x.cells;
    list->layer_cells = build.grid.x.cells * build.grid.y.cells;
    pool_for(pool, search.count, GRAIN, find_cells, &build);
    sort_by_cell(list, cell_count(&build.grid));
    const struct neighbor_array arrays[] = {{search.x, list->x},
                                            {search.y, list->y},
                                            {search.z, list->z},
                                            {list->unsorted_cell, list->cell}};
    neighbors_permute(list, pool, arrays, COUNT_OF(arrays));
    for (size_t slot = search.count; slot < search.count + SIMD_MAX_LANES; slot++)
        list->x[slot] = list->y[slot] = list->z[slot] = 0;
}

static int32_t cell_on_axis(struct cell_axis axis, float position) {
    return 1 + (int32_t)clamp_float((position - axis.low) * axis.cells_per_unit, 0,
                                    (float)(axis.cells - 3));
}

struct neighbor_block neighbors_block(const struct neighbors *list, vec3 low, vec3 high) {
    const struct cell_axes *grid = &list->grid;
    const int32_t x = cell_on_axis(grid->x, low.x), y = cell_on_axis(grid->y, low.y),
                  z = cell_on_axis(grid->z, low.z);
    return (struct neighbor_block){z * list->layer_cells + y * list->row_cells + x,
                                   max_int(cell_on_axis(grid->x, high.x) - x + 1, 0),
                                   max_int(cell_on_axis(grid->y, high.y) - y + 1, 0),
                                   max_int(cell_on_axis(grid->z, high.z) - z + 1, 0)};
}

static void visit_run(const struct neighbors *list, int32_t i, struct neighbor_run run,
                      neighbor_visitor *visit, void *context) {
    const vec3 here = {list->x[i], list->y[i], list->z[i]};
    const float limit = list->radius * list->radius;
    for (int32_t j = max_int(run.begin, i + 1); j < run.end; j++) {
        const vec3 apart = vec3_sub((vec3){list->x[j], list->y[j], list->z[j]}, here);
        if (vec3_dot(apart, apart) < limit) {
            const uint32_t a = list->order[i], b = list->order[j];
            visit(context, a < b ? a : b, a < b ? b : a);
        }
    }
}

void neighbors_visit_pairs(const struct neighbors *list, neighbor_visitor *visit, void *context) {
    struct neighbor_run runs[NEIGHBOR_RUNS];
    for (int32_t i = 0; i < (int32_t)list->count; i++) {
        if (i == 0 || list->cell[i] != list->cell[i - 1])
            neighbors_runs(list, list->cell[i], runs);
        /* Earlier runs hold earlier slots, which have met this one already. */
        for (int r = NEIGHBOR_RUNS / 2; r < NEIGHBOR_RUNS; r++)
            visit_run(list, i, runs[r], visit, context);
    }
}
