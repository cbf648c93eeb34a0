#include "coupling_work.h"
#include "project_kernels.h"

#include "kinetty/physics/grid_poisson.h"

enum { TEXTBOOK_SWEEPS = 20 };

/* A transform costs more for each cell the longer it is; beyond this multigrid is the faster. */
enum { LONGEST_TRANSFORM = 512 };

/* Under the promised thousandth, to leave room for rounding in the velocities. */
static const double TOLERANCE = 7e-4;

struct projector {
    struct grid_walls walls;
    struct pool *pool;
    struct multigrid multigrid;
    struct grid_faces gain;
    struct box_poisson *box; /* NULL for a very wide grid */
    /* What the multigrid's operator was made from, if that was solids alone. */
    const struct grid_solids *assembled;
    uint64_t revision;
    bool vented;
};

struct projector *projector_create(const struct grid *grid, const struct grid_walls *walls,
                                   struct pool *pool, struct arena *arena) {
    struct projector *projector = ARENA_NEW(arena, struct projector, 1);
    if (!projector)
        return NULL;
    projector->walls = *walls;
    projector->pool = pool;
    multigrid_allocate(&projector->multigrid, grid, pool, arena);
    projector->gain = grid_new_faces(grid, arena);
    if (max_int(grid->size[GRID_X], grid->size[GRID_Y]) <= LONGEST_TRANSFORM)
        projector->box = box_poisson_create(grid, walls, pool, arena);
    return arena->failed ? NULL : projector;
}

static void run_over_faces(const struct projector *projector, pool_task *task,
                           struct project_job *job) {
    const struct grid *grid = &job->system->grid;
    pool_for(projector->pool, (size_t)grid->size[GRID_Z] + 1, grid_layer_grain(grid), task, job);
}

static void sum_over_cells(const struct projector *projector, pool_sum_task *task,
                           struct project_job *job, double sums[RESIDUAL_SUMS]) {
    const struct grid *grid = &job->system->grid;
    pool_sum(projector->pool, (size_t)grid->size[GRID_Z], grid_layer_grain(grid), task, job, sums,
             RESIDUAL_SUMS);
}

/* Returns whether the fluid has anywhere to swell into. */
static bool assemble(struct projector *projector, struct project_job *job) {
    const struct project_kernels *kernels = SIMD_WIDE_KERNELS(project_kernels);
    double anchors[RESIDUAL_SUMS];
    const struct pressure_problem *problem = job->problem;
    const struct grid_solids *solids =
        problem->coupling && !problem->level ? problem->coupling->solids : NULL;
    job->gain = &projector->gain;
    if (solids && solids == projector->assembled && solids->revision == projector->revision)
        return projector->vented;
    run_over_faces(projector, kernels->weigh_faces, job);
    sum_over_cells(projector, kernels->anchor_cells, job, anchors);
    multigrid_prepare(&projector->multigrid);
    projector->assembled = pool_canceled(projector->pool) ? NULL : solids;
    projector->revision = solids ? solids->revision : 0;
    projector->vented = anchors[0] > 0;
    return projector->vented;
}

/* Writes the right-hand side, and returns the sum of its squares. */
static double pose(const struct projector *projector, struct project_job *job, bool vented) {
    pool_sum_task *find_divergence_residual =
        SIMD_WIDE_KERNELS(project_kernels)->find_divergence_residual;
    double sums[RESIDUAL_SUMS];
    sum_over_cells(projector, find_divergence_residual, job, sums);
    if (!vented && (job->gain || job->problem->source) && sums[RESIDUAL_CELLS] > 0) {
        job->swelling = (float)(sums[RESIDUAL_TOTAL] / sums[RESIDUAL_CELLS]);
        sum_over_cells(projector, find_divergence_residual, job, sums);
    }
    return sums[RESIDUAL_SQUARES];
}

/* Returns the number of iterations. */
static int solve(struct projector *projector, const struct project_job *job) {
    const struct pressure_problem *problem = job->problem;
    if (problem->method == PRESSURE_NONE) {
        grid_fill(&job->system->grid, problem->pressure, 0);
        return 0;
    }
    if (!job->gain) {
        box_poisson_solve(projector->box, problem->pressure);
        return 1;
    }
    projector->multigrid.extra =
        (struct extra_term){problem->coupling ? coupling_add_response : NULL, problem->coupling};
    const double tolerance = problem->tolerance > 0 ? problem->tolerance : TOLERANCE;
    const int iterations =
        problem->method == PRESSURE_AUTO
            ? multigrid_solve(&projector->multigrid, problem->pressure, tolerance)
            : multigrid_gauss_seidel(&projector->multigrid, problem->pressure, TEXTBOOK_SWEEPS);
    const struct grid_boundary zero = grid_boundary_uniform(0);
    grid_fill_ghosts(&job->system->grid, &zero, problem->pressure);
    return iterations;
}

static struct pressure_problem with_solids(struct pressure_problem problem) {
    if (problem.coupling && problem.coupling->solids->any) {
        problem.open = &problem.coupling->solids->fluid_fraction;
        problem.solid_velocity = &problem.coupling->solids->velocity;
    } else {
        problem.coupling = NULL;
    }
    return problem;
}

struct projection_result grid_project(struct projector *projector,
                                      const struct pressure_problem *posed) {
    const struct pressure_problem whole = with_solids(*posed), *problem = &whole;
    const struct project_kernels *kernels = SIMD_WIDE_KERNELS(project_kernels);
    const struct multigrid_level *system = projector->multigrid.levels;
    const bool empty_box = projector->box && !problem->open && !problem->level &&
                           problem->method != PRESSURE_GAUSS_SEIDEL;
    struct project_job job = {&projector->walls, problem, system,
                              .divergence_residual = empty_box ? problem->pressure : system->right};
    const bool vented =
        empty_box ? grid_has_open_wall(&projector->walls) : assemble(projector, &job);
    const double before = pose(projector, &job, vented);
    const int iterations = solve(projector, &job);
    if (problem->coupling)
        coupling_apply_pressure(problem->coupling, problem->pressure);
    run_over_faces(projector, kernels->subtract_gradient, &job);
    double after[RESIDUAL_SUMS];
    job.divergence_residual = NULL;
    sum_over_cells(projector, kernels->find_divergence_residual, &job, after);
    return (struct projection_result){before > 0 ? sqrt(after[RESIDUAL_SQUARES] / before) : 0,
                                      iterations};
}
