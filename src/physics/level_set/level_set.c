#include "kinetty/physics/grid_walls.h"
#include "level_kernels.h"

#include <assert.h>

static const float LONGEST_REACH = 0.5F; /* beyond it, redistancing is unstable */

static float *new_empty_field(const struct grid *grid, struct arena *arena) {
    float *field = grid_new_field(grid, arena);
    if (field)
        grid_fill(grid, field, LEVEL_BAND);
    return field;
}

struct level_set level_set_make(const struct grid *grid, struct pool *pool, struct arena *arena) {
    assert(grid->size[GRID_X] <= LEVEL_SET_MAX_ROW);
    struct level_set level = {grid, pool, new_empty_field(grid, arena)};
    for (size_t n = 0; n < COUNT_OF(level.spare); n++)
        level.spare[n] = new_empty_field(grid, arena);
    return level;
}

void level_set_fill_ghosts(struct level_set *level) {
    const struct grid_boundary mirror = grid_boundary_uniform(1);
    grid_fill_ghosts(level->grid, &mirror, level->distance);
}

void level_set_unite(struct level_set *level, level_shape *distance_to, const void *shape) {
    const struct grid *grid = level->grid;
    for (int k = 0; k < grid->size[GRID_Z]; k++) {
        for (int j = 0; j < grid->size[GRID_Y]; j++) {
            float *row = level->distance + grid_index(grid, 0, j, k);
            for (int i = 0; i < grid->size[GRID_X]; i++)
                row[i] = clamp_float(distance_to(shape, grid_point(GRID_CENTRE, i, j, k)),
                                     -LEVEL_BAND, row[i]);
        }
    }
    level_set_fill_ghosts(level);
}

struct sweep {
    level_kernel *kernel;
    struct level_pass pass;
};

static void sweep_layers(void *context, struct pool_chunk chunk) {
    const struct sweep *sweep = context;
    const struct grid_boundary mirror = grid_boundary_uniform(1);
    for (int k = (int)chunk.begin; k < (int)chunk.end; k++) {
        sweep->kernel(&sweep->pass, k);
        grid_fill_layer_ghosts(sweep->pass.grid, &mirror, sweep->pass.to, k);
    }
}

static void run(const struct level_set *level, level_kernel *kernel, struct level_pass pass) {
    pass.grid = level->grid;
    pass.start = level->distance;
    pool_for(level->pool, (size_t)pass.grid->size[GRID_Z], grid_layer_grain(pass.grid),
             sweep_layers, &(struct sweep){kernel, pass});
}

void level_set_advect(struct level_set *level, const struct grid_faces *velocity, float dt) {
    static const float KEPT[] = {0, 3.0F / 4, 1.0F / 3};
    float *const stages[] = {level->distance, level->spare[0], level->spare[1], level->distance};
    for (size_t n = 0; n < COUNT_OF(KEPT); n++)
        run(level, SIMD_KERNELS(level_kernels)->advect,
            (struct level_pass){.from = stages[n],
                                .to = stages[n + 1],
                                .amount = dt / level->grid->spacing,
                                .velocity = velocity,
                                .kept = KEPT[n]});
}

void level_set_redistance(struct level_set *level, float reach) {
    run(level, SIMD_KERNELS(level_kernels)->redistance,
        (struct level_pass){.from = level->distance,
                            .to = level->spare[0],
                            .amount = min_float(reach, LONGEST_REACH)});
    grid_swap(&level->distance, &level->spare[0]);
}

void level_set_swell(struct level_set *level, float by) {
    run(level, SIMD_KERNELS(level_kernels)->swell,
        (struct level_pass){.from = level->distance, .to = level->distance, .amount = by});
}

struct survey {
    const struct level_set *level;
    const float *room;
};

static void survey_layers(void *context, struct pool_chunk chunk, double *sums) {
    const struct survey *survey = context;
    for (int k = (int)chunk.begin; k < (int)chunk.end; k++) {
        const struct level_measure layer =
            SIMD_KERNELS(level_kernels)->measure(survey->level, survey->room, k);
        sums[0] += layer.volume;
        sums[1] += layer.area;
    }
}

struct level_measure level_set_measure(const struct level_set *level, const float *room) {
    double totals[2];
    pool_sum(level->pool, (size_t)level->grid->size[GRID_Z], 4 * grid_layer_grain(level->grid),
             survey_layers, &(struct survey){level, room}, totals, COUNT_OF(totals));
    return (struct level_measure){totals[0], totals[1]};
}

float level_set_crossing(const struct level_set *level, const int cell[GRID_AXES], int axis) {
    const struct grid *grid = level->grid;
    const float *at = level->distance + grid_index(grid, cell[0], cell[1], cell[2]);
    if (!(*at < 0))
        return (float)cell[axis] - 0.5F;
    for (int n = cell[axis]; n + 1 < grid->size[axis]; n++, at += grid->stride[axis]) {
        const float next = at[grid->stride[axis]];
        if (next >= 0)
            return (float)n + *at / (*at - next);
    }
    return (float)grid->size[axis] - 0.5F;
}
