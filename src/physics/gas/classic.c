#include "kinetty/physics/gas_classic.h"

#include "gas_kernels.h"
#include "kinetty/physics/grid_diffuse.h"

#include <string.h>

enum { SWEEPS = 4 };

static const float LONGEST_STEP = 0.05F;
static const float ADVECTION_GAIN = 10;
static const float SMOKE_KEPT = 0.995F;

/* The inner cells as a grid of their own, whose ghosts are the outer shell. */
struct interior {
    struct grid grid;
    ptrdiff_t first;
};

static struct interior interior_of(const struct grid *grid) {
    struct interior interior = {*grid, grid_index(grid, 1, 1, 1)};
    for (int axis = 0; axis < GRID_AXES; axis++)
        interior.grid.size[axis] -= 2;
    return interior;
}

/* The source lies partly in the lowest layer, which the sweeps read and leave alone. */
static void diffuse(struct gas *gas, float rate, float **field) {
    const struct grid *grid = &gas->setup.grid;
    const struct interior inner = interior_of(grid);
    const float side =
        (float)(grid->size[GRID_X] + grid->size[GRID_Y] + grid->size[GRID_Z]) / 3 - 2;
    const size_t floor_bytes = (size_t)grid_index(grid, 0, grid->size[GRID_Y], 0) * sizeof(float);
    struct grid_boundary shell = grid_boundary_uniform(0);
    shell.given[SIDE_FLOOR] = true;
    memcpy(gas->spare, *field, floor_bytes);
    memcpy(gas->scratch, *field, floor_bytes);
    grid_diffuse(&(struct diffusion){&inner.grid, gas->pool, rate * side * side, SWEEPS,
                                     gas->scratch + inner.first},
                 &shell, *field + inner.first, gas->spare + inner.first);
    grid_swap(field, &gas->spare);
}

static void advect(struct gas *gas, const struct gas_rules *rules, float dt, float **field) {
    const struct interior inner = interior_of(&gas->setup.grid);
    const struct grid_boundary shell = grid_boundary_uniform(0);
    struct advection advection = {&inner.grid,
                                  gas->pool,
                                  .collocated = true,
                                  .dt = ADVECTION_GAIN * dt,
                                  .scheme = gas_carrying_scheme(rules),
                                  .scratch = gas->scratch + inner.first};
    for (int axis = 0; axis < GRID_AXES; axis++)
        advection.velocity.along[axis] = gas->velocity.along[axis] + inner.first;
    grid_advect(&advection, &shell, *field + inner.first, gas->spare + inner.first);
    grid_swap(field, &gas->spare);
}

/* Sets each entry to the mean of two neighbours: those at its own index and `step` from it. */
static void average(const struct grid *grid, const float *from, ptrdiff_t step, float *to) {
    for (int k = 0; k < grid->size[GRID_Z]; k++)
        for (int j = 0; j < grid->size[GRID_Y]; j++)
            for (ptrdiff_t at = grid_index(grid, 0, j, k), end = at + grid->size[GRID_X]; at < end;
                 at++)
                to[at] = (from[at] + from[at + step]) / 2;
}

/* The solver sees only a staggered velocity, so the flow is averaged onto the faces and back. */
static void project(struct gas *gas, enum pressure_method method) {
    const struct grid *grid = &gas->setup.grid;
    const struct pressure_problem problem = {gas->spare_velocity, gas->pressure, method};
    for (int axis = 0; axis < GRID_AXES; axis++) {
        grid_fill(grid, problem.velocity.along[axis], 0);
        average(grid, gas->velocity.along[axis], -grid->stride[axis], problem.velocity.along[axis]);
    }
    grid_fill_velocity_ghosts(grid, &gas->setup.walls, &problem.velocity);
    gas->divergence = grid_project(gas->projector, &problem).divergence;
    for (int axis = 0; axis < GRID_AXES; axis++)
        average(grid, problem.velocity.along[axis], grid->stride[axis], gas->velocity.along[axis]);
}

void gas_classic_step(struct gas *gas, const struct gas_rules *rules) {
    const float dt = min_float(rules->dt, LONGEST_STEP);
    const float push[GRID_AXES] = {rules->wind[GRID_X], rules->wind[GRID_Y], rules->buoyancy};
    gas->pressure_dt = rules->dt;
    gas->is_clear = false;
    float **velocity = gas->velocity.along, **smoke = &gas->content[GAS_SMOKE];
    for (int axis = 0; axis < GRID_AXES; axis++) {
        if (push[axis] != 0)
            gas_mix(gas, (struct mix_job){NULL, velocity[axis], *smoke, 1, push[axis] * dt});
        diffuse(gas, dt * rules->viscosity, &velocity[axis]);
    }
    for (int axis = 0; axis < GRID_AXES; axis++)
        advect(gas, rules, dt, &velocity[axis]);
    if (rules->pressure == PRESSURE_NONE)
        gas->divergence = 1; /* after over before, with nothing done between them */
    else
        project(gas, rules->pressure);
    diffuse(gas, dt * rules->diffusivity, smoke);
    advect(gas, rules, dt, smoke);
    gas_mix(gas, (struct mix_job){NULL, *smoke, *smoke, SMOKE_KEPT, 0});
}
