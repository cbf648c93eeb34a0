#include "multigrid_kernels.h"

enum { MAX_ITERATIONS = 60 };

/* Two Jacobi sweeps with Chebyshev's weights for the eigenvalues 0.4 to 2 smooth about as well as
 * a red-black sweep, and use every lane of a vector. */
static const float LOW_WEIGHT = 0.566F, HIGH_WEIGHT = 1.577F;
/* A residual that grows this much has no solution: something squeezes a sealed pocket. */
static const double DIVERGENT_GROWTH = 1e3;

static void allocate_level(struct multigrid_level *level, const struct grid *grid,
                           struct arena *arena) {
    level->grid = *grid;
    level->coupling = grid_new_faces(grid, arena);
    float **fields[] = {&level->anchor, &level->inverse, &level->right, &level->solution,
                        &level->spare};
    for (size_t n = 0; n < COUNT_OF(fields); n++)
        *fields[n] = grid_new_field(grid, arena);
    level->row_alive = ARENA_NEW(arena, bool, grid_cells(grid) / (size_t)grid->size[GRID_X]);
}

void multigrid_allocate(struct multigrid *multigrid, const struct grid *grid, struct pool *pool,
                        struct arena *arena) {
    *multigrid = (struct multigrid){.pool = pool, .direction = grid_new_field(grid, arena)};
    for (struct grid next = *grid;;) {
        allocate_level(&multigrid->levels[multigrid->level_count++], &next, arena);
        if (grid_cells(&next) == 1)
            return;
        next = grid_make((next.size[GRID_X] + 1) / 2, (next.size[GRID_Y] + 1) / 2,
                         (next.size[GRID_Z] + 1) / 2, 2 * next.spacing, next.low);
    }
}

static void run_over(const struct multigrid *multigrid, const struct multigrid_level *level,
                     pool_task *task, struct multigrid_job job) {
    pool_for(multigrid->pool, (size_t)level->grid.size[GRID_Z], grid_layer_grain(&level->grid),
             task, &job);
}

static void run(const struct multigrid *multigrid, pool_task *task, struct multigrid_job job) {
    run_over(multigrid, job.level, task, job);
}

struct sums {
    double value[3];
};

static struct sums sum(const struct multigrid *multigrid, pool_sum_task *task,
                       struct multigrid_job job) {
    const struct grid *grid = &job.level->grid;
    struct sums sums;
    pool_sum(multigrid->pool, (size_t)grid->size[GRID_Z], grid_layer_grain(grid), task, &job,
             sums.value, COUNT_OF(sums.value));
    return sums;
}

void multigrid_prepare(struct multigrid *multigrid) {
    const struct multigrid_kernels *kernels = SIMD_KERNELS(multigrid_kernels);
    for (int depth = 0; depth < multigrid->level_count; depth++) {
        const struct multigrid_job job = {&multigrid->levels[depth]};
        run(multigrid, kernels->invert_diagonal, job);
        if (depth + 1 < multigrid->level_count)
            run_over(multigrid, job.level + 1, kernels->coarsen_operator, job);
    }
}

/* Leaves an estimate in the level's solution, and returns its dot product with the right side. */
static double v_cycle(const struct multigrid *multigrid, int depth) {
    const struct multigrid_kernels *kernels = SIMD_KERNELS(multigrid_kernels);
    const struct multigrid_level *level = &multigrid->levels[depth];
    struct multigrid_job out = {level, level->solution, level->spare, LOW_WEIGHT, BOTH_COLORS};
    struct multigrid_job back = {level, level->spare, level->solution, HIGH_WEIGHT, BOTH_COLORS};
    run(multigrid, kernels->begin_smoothing, out);
    sum(multigrid, kernels->smooth, back);
    if (depth + 1 < multigrid->level_count) {
        run_over(multigrid, level + 1, kernels->restrict_residual, out);
        v_cycle(multigrid, depth + 1);
        run(multigrid, kernels->prolong, back);
    }
    sum(multigrid, kernels->smooth, out);
    return sum(multigrid, kernels->smooth, back).value[0];
}

struct descent {
    double before, after; /* the residual's square */
};

/* Moves p along a direction as far as helps most. */
static struct descent descend(const struct multigrid *multigrid, const float *direction, float *p) {
    const struct multigrid_kernels *kernels = SIMD_KERNELS(multigrid_kernels);
    struct multigrid_job job = {multigrid->levels, direction};
    job.to = p;
    const struct sums dots = sum(multigrid, kernels->apply, job);
    const double slope = dots.value[1], before = dots.value[2];
    double curvature = dots.value[0];
    if (multigrid->extra.add)
        curvature += multigrid->extra.add(multigrid->extra.context, direction, job.level->inverse,
                                          job.level->spare);
    job.weight = curvature > 0 ? (float)(slope / curvature) : 0;
    if (job.weight == 0 || !isfinite(job.weight))
        return (struct descent){before, before};
    return (struct descent){before, sum(multigrid, kernels->advance, job).value[0]};
}

/* Leaves p zero, and what it held in the first level's solution. */
static void take_guess(const struct multigrid *multigrid, float *p) {
    struct multigrid_job job = {multigrid->levels};
    job.to = p;
    run(multigrid, SIMD_KERNELS(multigrid_kernels)->take_guess, job);
}

int multigrid_solve(struct multigrid *multigrid, float *p, double tolerance) {
    struct multigrid_level *top = multigrid->levels;
    /* The guess is only a direction, so one that is stale or of the wrong size does no harm. */
    take_guess(multigrid, p);
    const struct descent first = descend(multigrid, top->solution, p);
    const double goal = first.before * tolerance * tolerance;
    double residual = first.after, least = residual, last_energy = 0;
    int iterations = 0;
    for (; residual > goal && residual < least * DIVERGENT_GROWTH && iterations < MAX_ITERATIONS &&
           !pool_canceled(multigrid->pool);
         iterations++) {
        const double energy = v_cycle(multigrid, 0);
        if (!(energy > 0))
            break;
        if (iterations == 0)
            grid_swap(&multigrid->direction, &top->solution);
        else
            run(multigrid, SIMD_KERNELS(multigrid_kernels)->turn,
                (struct multigrid_job){top, top->solution, multigrid->direction,
                                       (float)(energy / last_energy)});
        last_energy = energy;
        residual = descend(multigrid, multigrid->direction, p).after;
        least = fmin(least, residual);
    }
    return iterations;
}

int multigrid_gauss_seidel(struct multigrid *multigrid, float *p, int sweeps) {
    pool_sum_task *smooth = SIMD_KERNELS(multigrid_kernels)->smooth;
    const struct multigrid_level *top = multigrid->levels;
    take_guess(multigrid, p);
    for (int sweep = 0; sweep < sweeps; sweep++) {
        sum(multigrid, smooth, (struct multigrid_job){top, p, top->spare, 1, 0});
        sum(multigrid, smooth, (struct multigrid_job){top, top->spare, p, 1, 1});
    }
    return sweeps;
}
