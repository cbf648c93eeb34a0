#ifndef KINETTY_PHYSICS_GRID_PROJECT_KERNELS_H
#define KINETTY_PHYSICS_GRID_PROJECT_KERNELS_H

#include "kinetty/base/simd_choice.h"
#include "kinetty/physics/grid_project.h"
#include "multigrid.h"

struct project_job {
    const struct grid_walls *walls;
    const struct pressure_problem *problem;
    const struct multigrid_level *system;
    /* What a face's velocity loses for each unit of pressure across it: 1 within the fluid, more
     * where p = 0 lies nearer than the next cell, and 0 if it is shut or in the air.
     * NULL in an empty box, where the pressure's ghosts do that work. */
    const struct grid_faces *gain;
    float swelling;             /* the mean residual, which a sealed box cannot make up */
    float *divergence_residual; /* NULL if only the sums are wanted */
};

enum residual_sum { RESIDUAL_TOTAL, RESIDUAL_SQUARES, RESIDUAL_CELLS, RESIDUAL_SUMS };

/* Tasks over the layers of cells, or over those and one more for faces. */
struct project_kernels {
    pool_task *weigh_faces;                  /* faces: sets gain and coupling */
    pool_sum_task *anchor_cells;             /* sums the anchors */
    pool_sum_task *find_divergence_residual; /* the outflow wanted of each cell, less what it has */
    pool_task *subtract_gradient;            /* faces */
};

SIMD_DECLARE_WIDE(struct project_kernels, project_kernels);

#endif
