#include "gas_kernels.h"

#include "kinetty/physics/grid_diffuse.h"
#include "wind.h"

enum { PLAIN_FIELDS = 10, FIRE_FIELDS = 3, BALL_FIELDS = 4 };

static bool is_solid(const struct gas_setup *setup, int i, int j, int k) {
    const vec3 world = grid_to_world(&setup->grid, grid_point(GRID_CENTRE, i, j, k));
    return vec3_distance(world, setup->ball_center) < setup->ball_radius;
}

static void carve_ball(struct gas *gas) {
    const struct grid *grid = &gas->setup.grid;
    grid_fill(grid, gas->room, 1);
    for (int axis = 0; axis < GRID_AXES; axis++)
        grid_fill(grid, gas->open.along[axis], 1);
    for (int k = 0; k < grid->size[GRID_Z]; k++) {
        for (int j = 0; j < grid->size[GRID_Y]; j++) {
            for (int i = 0; i < grid->size[GRID_X]; i++) {
                if (!is_solid(&gas->setup, i, j, k))
                    continue;
                const ptrdiff_t at = grid_index(grid, i, j, k);
                gas->room[at] = 0;
                for (int axis = 0; axis < GRID_AXES; axis++)
                    gas->open.along[axis][at] = gas->open.along[axis][at + grid->stride[axis]] = 0;
            }
        }
    }
}

bool gas_create(struct gas *gas, struct gas_setup setup, struct pool *pool, struct arena *arena,
                struct error *error) {
    const struct grid *grid = &setup.grid;
    const bool has_ball = setup.ball_radius > 0;
    const int fields = PLAIN_FIELDS + PROJECTOR_FIELDS + (setup.burns ? FIRE_FIELDS : 0) +
                       (has_ball ? BALL_FIELDS : 0);
    if (!grid_require(grid, fields, error))
        return false;
    *gas = (struct gas){setup, pool};
    gas->velocity = grid_new_faces(grid, arena);
    gas->spare_velocity = grid_new_faces(grid, arena);
    for (int content = 0; content < (setup.burns ? GAS_CONTENTS : 1); content++)
        gas->content[content] = grid_new_field(grid, arena);
    gas->pressure = grid_new_field(grid, arena);
    gas->spare = grid_new_field(grid, arena);
    gas->scratch = grid_new_field(grid, arena);
    gas->expansion = setup.burns ? grid_new_field(grid, arena) : NULL;
    if (has_ball) {
        gas->open = grid_new_faces(grid, arena);
        gas->room = grid_new_field(grid, arena);
    }
    gas->projector = projector_create(grid, &setup.walls, pool, arena);
    if (!arena_check(arena, error))
        return false;
    if (has_ball)
        carve_ball(gas);
    grid_fill_velocity_ghosts(grid, &setup.walls, &gas->velocity);
    return true;
}

void gas_visit(struct gas *gas, struct state_visitor *visitor) {
    static const char *const components[GRID_AXES] = {"velocity_x", "velocity_y", "velocity_z"};
    static const char *const contents[GAS_CONTENTS] = {"smoke", "heat", "fuel"};
    const struct grid *grid = &gas->setup.grid;
    for (int axis = 0; axis < GRID_AXES; axis++)
        grid_visit(grid, visitor, components[axis], gas->velocity.along[axis]);
    for (int content = 0; content < GAS_CONTENTS && gas->content[content]; content++)
        grid_visit(grid, visitor, contents[content], gas->content[content]);
    grid_visit(grid, visitor, "pressure", gas->pressure);
    STATE_VISIT(visitor, "divergence", &gas->divergence, 1);
}

void gas_transport(struct gas *gas, const struct gas_rules *rules) {
    const struct advection advection = {&gas->setup.grid,
                                        gas->pool,
                                        gas->velocity,
                                        .dt = rules->dt,
                                        .scheme = rules->advection,
                                        .scratch = gas->scratch};
    const struct grid_boundary carried = grid_boundary_carried(&gas->setup.walls);
    for (int content = 0; content < GAS_CONTENTS && gas->content[content]; content++) {
        grid_advect(&advection, &carried, gas->content[content], gas->spare);
        grid_swap(&gas->content[content], &gas->spare);
    }
    grid_advect_velocity(&advection, &gas->setup.walls, &gas->spare_velocity);
    gas->velocity = gas->spare_velocity;
    gas->spare_velocity = advection.velocity;
}

static void add_forces(const struct gas *gas, const struct gas_rules *rules) {
    const struct gas_kernels *kernels = SIMD_KERNELS(gas_kernels);
    const size_t layers = (size_t)gas->setup.grid.size[GRID_Z];
    const size_t grain = grid_layer_grain(&gas->setup.grid);
    struct gas_job job = {gas, rules, {gas_gust(gas, rules, GRID_X), gas_gust(gas, rules, GRID_Y)}};
    gas_admit_air(gas, rules);
    pool_for(gas->pool, layers, grain, kernels->react, &job);
    if (rules->confinement > 0) {
        pool_for(gas->pool, layers, grain, kernels->find_curl, &job);
        pool_for(gas->pool, layers, grain, kernels->confine, &job);
    }
    pool_for(gas->pool, layers + 1, grain, kernels->accelerate, &job);
}

static void diffuse(struct gas *gas, float diffusivity, float dt,
                    const struct grid_boundary *boundary, float **field, float **spare) {
    const struct grid *grid = &gas->setup.grid;
    const struct diffusion diffusion = {grid, gas->pool,
                                        diffusivity * dt / (grid->spacing * grid->spacing),
                                        .scratch = gas->scratch};
    if (diffusivity == 0 || pool_cancelled(gas->pool))
        return;
    grid_diffuse(&diffusion, boundary, *field, *spare);
    grid_swap(field, spare);
}

void gas_respond(struct gas *gas, const struct gas_rules *rules) {
    const struct grid_boundary carried = grid_boundary_carried(&gas->setup.walls);
    for (int content = 0; content < GAS_CONTENTS && gas->content[content]; content++)
        diffuse(gas, rules->diffusivity, rules->dt, &carried, &gas->content[content], &gas->spare);
    add_forces(gas, rules);
    for (int axis = 0; axis < GRID_AXES; axis++) {
        const struct grid_boundary boundary = grid_boundary_velocity(&gas->setup.walls, axis);
        diffuse(gas, rules->viscosity, rules->dt, &boundary, &gas->velocity.along[axis],
                &gas->spare_velocity.along[axis]);
    }
    const struct pressure_problem problem = {gas->velocity, gas->pressure, rules->pressure,
                                             .open = gas->room ? &gas->open : NULL,
                                             .source = gas->expansion};
    gas->divergence = grid_project(gas->projector, &problem).divergence;
}
