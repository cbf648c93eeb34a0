#include "gas_kernels.h"

#include "kinetty/physics/grid_diffuse.h"
#include "wind.h"

#include <assert.h>

enum { PLAIN_FIELDS = 15, FIRE_FIELDS = 3, MIN_SLAB_LAYERS = 8 };

/* What the projection leaves acts as a stray force, which an accurate scheme would show. */
static const float ACCURATE_TOLERANCE = 3e-4F;

/* As few slabs as keep the threads busy, since each repeats some of its neighbours' work. */
static size_t slab_layers(const struct gas *gas) {
    const int layers = gas->setup.grid.size[GRID_Z], threads = pool_threads(gas->pool);
    return (size_t)max_int((layers + threads - 1) / threads, MIN_SLAB_LAYERS);
}

static float *new_curl_rings(const struct gas *gas, struct arena *arena) {
    struct grid rings = gas->setup.grid;
    const size_t slabs = ((size_t)rings.size[GRID_Z] + slab_layers(gas) - 1) / slab_layers(gas);
    rings.size[GRID_Z] = (int)slabs * CURL_RING * CURL_FIELDS;
    return grid_new_field(&rings, arena);
}

bool gas_create(struct gas *gas, struct gas_setup setup, struct pool *pool, struct arena *arena,
                struct error *error) {
    assert(setup.bodies.count == 0 || setup.bodies.items);
    const struct grid *grid = &setup.grid;
    const int fields = PLAIN_FIELDS + PROJECTOR_FIELDS + (setup.burns ? FIRE_FIELDS : 0) +
                       (setup.bodies.count > 0 ? GRID_SOLIDS_FIELDS + 1 : 0);
    if (!grid_require(grid, fields, error))
        return false;
    *gas = (struct gas){setup, pool, .pressure_dt = 1};
    gas->velocity = grid_new_faces(grid, arena);
    gas->spare_velocity = grid_new_faces(grid, arena);
    for (int content = 0; content < (setup.burns ? GAS_CONTENTS : 1); content++)
        gas->content[content] = grid_new_field(grid, arena);
    gas->pressure = grid_new_field(grid, arena);
    gas->spare = grid_new_field(grid, arena);
    gas->scratch = grid_new_field(grid, arena);
    gas->curl = new_curl_rings(gas, arena);
    gas->expansion = setup.burns ? grid_new_field(grid, arena) : NULL;
    if (!setup.collocated)
        gas->second_spare_velocity = grid_new_faces(grid, arena);
    if (setup.bodies.count > 0) {
        gas->coupling = grid_coupling_create(grid, setup.bodies, pool, arena);
        gas->last_pressure = grid_new_field(grid, arena);
    }
    if (setup.inlet != INLET_NONE)
        gas->setup.walls.inflow = gas->inflow =
            ARENA_NEW(arena, float, (size_t)grid->size[GRID_Y] * (size_t)grid->size[GRID_Z]);
    gas->projector = projector_create(grid, &gas->setup.walls, pool, arena);
    if (!arena_check(arena, error))
        return false;
    grid_fill_velocity_ghosts(grid, &gas->setup.walls, &gas->velocity);
    return true;
}

void gas_start(struct gas *gas, const struct gas_rules *rules) {
    const struct grid *grid = &gas->setup.grid;
    const struct grid_solids *solids = gas_solids(gas);
    if (!gas->inflow)
        return;
    gas_set_inflow(gas, rules);
    for (int k = 0; k < grid->size[GRID_Z]; k++)
        for (int j = 0; j < grid->size[GRID_Y]; j++)
            for (int i = 0; i <= grid->size[GRID_X]; i++)
                gas->velocity.along[GRID_X][grid_index(grid, i, j, k)] =
                    gas->inflow[k * grid->size[GRID_Y] + j];
    grid_project(gas->projector,
                 &(struct pressure_problem){gas->velocity, gas->pressure,
                                            .open = solids ? &solids->fluid_fraction : NULL,
                                            .solid_velocity = solids ? &solids->velocity : NULL,
                                            .tolerance = ACCURATE_TOLERANCE / 10});
    grid_fill(grid, gas->pressure, 0);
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
    if (!gas->setup.collocated)
        STATE_VISIT(visitor, "pressure_dt", &gas->pressure_dt, 1);
    if (gas->coupling) {
        grid_visit(grid, visitor, "last_pressure", gas->last_pressure);
        grid_coupling_visit(gas->coupling, visitor);
    }
}

void gas_restore(struct gas *gas, const struct gas_rules *rules) {
    const struct gas_totals totals = gas_total(gas, 0);
    gas->is_clear = !gas->setup.burns && totals.content[GAS_SMOKE] == 0;
    if (gas->setup.collocated || !(gas->pressure_dt > 0))
        gas->pressure_dt = rules->dt;
    if (gas->coupling)
        grid_coupling_restore(gas->coupling, gas->setup.bodies);
}

static struct momentum_step momentum_step_of(struct gas *gas, const struct gas_rules *rules) {
    struct momentum_step step = {&gas->setup.grid, gas->pool,        &gas->setup.walls,
                                 rules->dt,        rules->viscosity, &gas->spare_velocity,
                                 gas->scratch,     gas_solids(gas)};
    step.second_spare = &gas->second_spare_velocity;
    step.pressure = gas->pressure;
    if (step.solids) {
        step.bodies = gas->coupling->bodies;
        step.cell_mass = gas->coupling->cell_mass;
    }
    return step;
}

float gas_max_dt(struct gas *gas, const struct gas_rules *rules) {
    const struct momentum_step step = momentum_step_of(gas, rules);
    if (rules->advection != GAS_UPWIND)
        return INFINITY;
    /* The wind may just have been raised. */
    const float crossing = gas->setup.grid.spacing / fabsf(rules->wind[GRID_X]);
    return min_float(grid_momentum_max_dt(&step, &gas->velocity), crossing);
}

/* It steadies a body far lighter than the gas, and is too little to touch one of hydrogen. */
static const float ADVECTED_CELLS = 0.04F;

struct enclosed {
    const struct gas *gas;
    float sign;
};

/* Relative to the body, so that the noise in its voxels' volume counts for nothing. */
static float enclosed_speed(const void *context, int axis, ptrdiff_t at) {
    const struct enclosed *enclosed = context;
    const struct grid_solids *solids = enclosed->gas->coupling->solids;
    return enclosed->sign * (1 - solids->fluid_fraction.along[axis][at]) *
           (enclosed->gas->velocity.along[axis][at] - solids->velocity.along[axis][at]);
}

static void add_enclosed_momentum(struct gas *gas, float sign) {
    const struct grid_coupling *coupling = gas->coupling;
    grid_solids_add_impulses(coupling->solids, coupling->bodies, coupling->cell_mass,
                             enclosed_speed, &(struct enclosed){gas, sign});
}

/* The upwind scheme gives a body the momentum that flows into its volume. So it must also get that
 * of the gas which it covers by moving, less what it uncovers, or its own wake drives it on. */
static void move_bodies(struct gas *gas, const struct gas_rules *rules) {
    struct grid_coupling *coupling = gas->coupling;
    const bool sweeps =
        rules->advection == GAS_UPWIND && grid_coupling_top_speed(coupling, coupling->bodies) > 0;
    if (sweeps) {
        grid_solids_set_velocities(coupling->solids, coupling->bodies);
        add_enclosed_momentum(gas, -1);
    }
    grid_coupling_drift(coupling, rules->dt);
    if (sweeps)
        add_enclosed_momentum(gas, 1);
}

static void begin_step(struct gas *gas, const struct gas_rules *rules) {
    gas_set_inflow(gas, rules);
    float *const pressures[] = {gas->pressure, gas->last_pressure};
    for (size_t n = 0; n < COUNT_OF(pressures) && rules->dt != gas->pressure_dt; n++)
        if (pressures[n])
            gas_mix(gas, (struct mix_job){NULL, pressures[n], pressures[n],
                                          rules->dt / gas->pressure_dt});
    gas->pressure_dt = rules->dt;
    if (!gas->coupling)
        return;
    const float advected =
        rules->advection == GAS_UPWIND ? ADVECTED_CELLS * gas->setup.grid.spacing : 0;
    grid_coupling_begin_step(gas->coupling, gas->setup.bodies,
                             (struct coupling_step){rules->dt, rules->gravity, rules->density,
                                                    rules->viscosity, .advected = advected});
    if (gas->setup.width > 0)
        gas->coupling->cell_mass *= gas->setup.width / gas->setup.grid.spacing;
    move_bodies(gas, rules);
}

void gas_advect(struct gas *gas, const struct gas_rules *rules) {
    begin_step(gas, rules);
    const struct advection advection = {&gas->setup.grid,
                                        gas->pool,
                                        gas->velocity,
                                        .dt = rules->dt,
                                        .scheme = gas_carrying_scheme(rules),
                                        .scratch = gas->scratch};
    const struct grid_boundary carried = grid_boundary_carried(&gas->setup.walls);
    for (int content = 0; !gas->is_clear && content < GAS_CONTENTS && gas->content[content];
         content++) {
        grid_advect(&advection, &carried, gas->content[content], gas->spare);
        grid_swap(&gas->content[content], &gas->spare);
    }
    if (rules->advection == GAS_UPWIND) {
        const struct momentum_step step = momentum_step_of(gas, rules);
        grid_advance_momentum(&step, &gas->velocity);
        return;
    }
    grid_advect_velocity(&advection, &gas->setup.walls, &gas->spare_velocity);
    gas->velocity = gas->spare_velocity;
    gas->spare_velocity = advection.velocity;
}

void gas_apply_forces(struct gas *gas, const struct gas_rules *rules) {
    assert(!gas->setup.collocated);
    const struct gas_kernels *kernels = SIMD_WIDE_KERNELS(gas_kernels);
    const size_t layers = (size_t)gas->setup.grid.size[GRID_Z];
    const size_t grain = grid_layer_grain(&gas->setup.grid);
    struct gas_job job = {gas, rules, {gas_gust(gas, rules, GRID_X), gas_gust(gas, rules, GRID_Y)}};
    const bool admitted = gas_admit_air(gas, rules);
    if (!gas->is_clear)
        pool_for(gas->pool, layers, grain, kernels->react, &job);
    const bool confines = rules->confinement > 0;
    job.to = confines ? gas->spare_velocity : gas->velocity;
    if (admitted || (!gas->is_clear && rules->buoyancy != 0) || confines || job.gust[GRID_X] != 0 ||
        job.gust[GRID_Y] != 0)
        pool_for(gas->pool, layers, slab_layers(gas), SIMD_WIDE_KERNELS(gas_force_kernels)->apply,
                 &job);
    if (confines) {
        gas->spare_velocity = gas->velocity;
        gas->velocity = job.to;
    }
}

void gas_diffuse(struct gas *gas, const struct gas_rules *rules) {
    const struct grid *grid = &gas->setup.grid;
    const struct grid_boundary carried = grid_boundary_carried(&gas->setup.walls);
    const struct diffusion diffusion = {
        grid, gas->pool, rules->diffusivity * rules->dt / (grid->spacing * grid->spacing),
        .scratch = gas->scratch};
    for (int content = 0; diffusion.rate > 0 && content < GAS_CONTENTS && gas->content[content];
         content++) {
        grid_diffuse(&diffusion, &carried, gas->content[content], gas->spare);
        grid_swap(&gas->content[content], &gas->spare);
    }
    const struct momentum_step step = momentum_step_of(gas, rules);
    if (rules->advection != GAS_UPWIND)
        grid_apply_viscosity(&step, &gas->velocity);
}

struct lift {
    const struct grid_solids *solids;
    vec3 speed; /* that gravity gives in a step */
};

/* The gas has no weight in its own equations, so the bodies get the weight that they displace. */
static float displaced_weight(const void *context, int axis, ptrdiff_t at) {
    const struct lift *lift = context;
    return (lift->solids->fluid_fraction.along[axis][at] - 1) * vec3_component(lift->speed, axis);
}

/* Short steps change it smoothly, and a better guess saves the solver half of its work. */
static void extrapolate_pressure(struct gas *gas) {
    gas_mix(gas, (struct mix_job){NULL, gas->last_pressure, gas->pressure, -1, 2});
    grid_swap(&gas->pressure, &gas->last_pressure);
}

void gas_project(struct gas *gas, const struct gas_rules *rules) {
    assert(!gas->setup.collocated);
    struct grid_coupling *coupling = gas->coupling;
    if (coupling && rules->lifts_bodies)
        grid_solids_add_impulses(
            coupling->solids, coupling->bodies, coupling->cell_mass, displaced_weight,
            &(struct lift){coupling->solids, vec3_scale(rules->gravity, rules->dt)});
    if (coupling)
        grid_coupling_accelerate(coupling, rules->dt);
    if (gas_solids(gas) && rules->advection == GAS_UPWIND)
        extrapolate_pressure(gas);
    const struct pressure_problem problem = {
        gas->velocity,        gas->pressure,
        rules->pressure,      .source = gas->expansion,
        .coupling = coupling, .tolerance = rules->advection == GAS_UPWIND ? ACCURATE_TOLERANCE : 0};
    gas->divergence = grid_project(gas->projector, &problem).divergence;
    const struct grid_boundary boundary = grid_boundary_pressure(&gas->setup.walls);
    if (gas_solids(gas))
        grid_fill_ghosts(&gas->setup.grid, &boundary, gas->pressure);
    if (coupling)
        grid_coupling_end_step(coupling, gas->setup.bodies);
}
