#include "kinetty/physics/grid_extend.h"
#include "kinetty/physics/grid_momentum.h"
#include "work.h"

#include <assert.h>

/* The surface takes up to this many advections to one sub-step of the flow. */
enum { ADVECTIONS = 3 };
static const float COURANT = ADVECTIONS * VOLUME_FRACTION_COURANT;

/* The shortest waves have omega = sqrt(pi g / spacing), and omega dt must stay below 2. */
static const float WAVE_COURANT = 0.6F;

/* Viscosity is stable at any rate, but the projection that follows it lets the water slip along
 * solids, by an amount that grows with viscosity * dt / spacing^2. */
static const float MAX_VISCOUS_RATE = 1;

/* The share of an overfull cell's excess, or of a void, that the longest sub-step removes. */
static const float RELAXATION = 0.25F;

enum { ROUNDS_INTO_AIR = 2 };

static float wave_substep(const struct free_surface *water, float gravity) {
    return gravity > 0 ? WAVE_COURANT * sqrtf(water->grid.spacing / gravity) : INFINITY;
}

float free_surface_longest_step(const struct free_surface *water, float gravity) {
    return wave_substep(water, gravity) * FREE_SURFACE_MAX_SUBSTEPS / 4;
}

static float max_flow_speed(const struct free_surface *water) {
    return (float)pool_max(water->work->pool, (size_t)water->grid.size[GRID_Z],
                           4 * grid_layer_grain(&water->grid),
                           SIMD_KERNELS(surface_kernels)->max_speed, &(struct surface_pass){water});
}

void free_surface_begin_step(struct free_surface *water, float dt, float gravity) {
    water->divergence = 0;
    water->substeps = 0;
    water->work->elapsed = 0;
    water->work->shortest_substep =
        min_float(dt, free_surface_longest_step(water, gravity)) / FREE_SURFACE_MAX_SUBSTEPS;
}

static float longest_substep(const struct free_surface *water, float gravity, float speed) {
    return max_float(min_float(COURANT * water->grid.spacing / speed, wave_substep(water, gravity)),
                     water->work->shortest_substep);
}

float free_surface_longest_substep(const struct free_surface *water, struct body_list bodies,
                                   float gravity, float viscosity) {
    const float speed =
        max_float(grid_coupling_top_speed(water->coupling, bodies), max_flow_speed(water));
    const float viscous = MAX_VISCOUS_RATE * water->grid.spacing * water->grid.spacing / viscosity;
    return min_float(longest_substep(water, gravity, speed),
                     max_float(viscous, water->work->shortest_substep));
}

static void move_water(const struct surface_pass *pass, struct free_surface *water, float speed) {
    const float travel = speed * pass->dt / water->grid.spacing;
    const float count = clamp_float(ceilf(travel / VOLUME_FRACTION_COURANT), 1, 2 * ADVECTIONS);
    for (int n = 0; n < (int)count; n++)
        volume_fraction_advect(&water->liquid, &water->velocity, pass->dt / count);
    spray_move(&water->spray, &water->liquid, pass->step->gravity, pass->dt);
    spray_exchange(&water->spray, &water->liquid, &water->velocity);
}

static void advect_velocity(struct free_surface *water, enum advection_scheme scheme, float dt) {
    struct free_surface_work *work = water->work;
    const struct advection advection = {&water->grid, work->pool, water->velocity,
                                        .dt = dt,     scheme,     work->scratch};
    grid_advect_velocity(&advection, &water->walls, &work->advected);
    for (int axis = 0; axis < GRID_AXES; axis++)
        grid_swap(&water->velocity.along[axis], &work->advected.along[axis]);
}

/* The velocity that was extended into the air lets the surface slip. */
static void apply_viscosity(struct free_surface *water, float viscosity, float dt) {
    const struct grid_coupling *coupling = water->coupling;
    struct free_surface_work *work = water->work;
    grid_apply_viscosity(&(struct momentum_step){&water->grid, work->pool, &water->walls, dt,
                                                 viscosity, &work->advected, work->scratch,
                                                 coupling->solids->any ? coupling->solids : NULL,
                                                 coupling->bodies, coupling->cell_mass,
                                                 water->liquid.level},
                         &water->velocity);
}

static void accelerate(struct surface_pass *pass) {
    const struct free_surface *water = pass->water;
    pool_for(water->work->pool, (size_t)water->grid.size[GRID_Z],
             2 * grid_layer_grain(&water->grid), SIMD_KERNELS(surface_kernels)->accelerate, pass);
    grid_fill_velocity_ghosts(&water->grid, &water->walls, &water->velocity);
    grid_coupling_accelerate(water->coupling, pass->dt);
}

static void project(struct surface_pass *pass, struct free_surface *water, float relaxation) {
    volume_fraction_find_source(&water->liquid, relaxation, water->work->scratch);
    struct pressure_problem problem = {water->velocity,
                                       water->pressure,
                                       PRESSURE_AUTO,
                                       .source = water->work->scratch,
                                       .level = water->liquid.level,
                                       .coupling = water->coupling,
                                       .tolerance = pass->step->tolerance};
    const double left = grid_project(water->work->projector, &problem).divergence;
    grid_coupling_seal_walls(water->coupling, water->pressure);
    water->divergence = max_float(water->divergence, (float)left);
    water->work->elapsed += pass->dt;
    pool_for(water->work->pool, (size_t)water->grid.size[GRID_Z],
             8 * grid_layer_grain(&water->grid), SIMD_KERNELS(surface_kernels)->average_pressure,
             pass);
}

static void extend_velocity(struct surface_pass *pass) {
    const struct free_surface *water = pass->water;
    const struct free_surface_work *work = water->work;
    pool_for(work->pool, (size_t)water->grid.size[GRID_Z] + 1, 2 * grid_layer_grain(&water->grid),
             SIMD_KERNELS(surface_kernels)->invalidate_air_faces, pass);
    for (enum grid_place place = GRID_X; place <= GRID_Z; place++)
        grid_extend(&(struct grid_extension){&water->grid, work->pool, place, ROUNDS_INTO_AIR,
                                             .fallback = 0, work->scratch},
                    water->velocity.along[place]);
    grid_fill_velocity_ghosts(&water->grid, &water->walls, &water->velocity);
}

static void report(const struct free_surface_substep *substep, const char *stage) {
    if (substep->stage_done)
        substep->stage_done(substep->listener, stage);
}

void free_surface_advance(struct free_surface *water, struct body_list bodies,
                          const struct free_surface_substep *substep) {
    const float dt = substep->dt, speed = max_flow_speed(water);
    const float longest = longest_substep(water, vec3_length(substep->gravity), speed);
    assert(dt > 0 && water->work->shortest_substep > 0);
    struct surface_pass pass = {
        water, substep, dt, COURANT * water->grid.spacing / (2 * water->work->shortest_substep)};
    const struct coupling_step coupled = {dt, substep->gravity, substep->density,
                                          substep->viscosity, water->liquid.level};

    move_water(&pass, water, speed);
    grid_coupling_begin_step(water->coupling, bodies, coupled);
    grid_coupling_drift(water->coupling, dt);
    volume_fraction_update(&water->liquid);
    advect_velocity(water, substep->advection, dt);
    report(substep, "advection");
    apply_viscosity(water, substep->viscosity, dt);
    report(substep, "diffusion");
    grid_coupling_add_wall_pressure(water->coupling, coupled);
    accelerate(&pass);
    report(substep, "forces");
    project(&pass, water, RELAXATION / max_float(longest, dt));
    report(substep, "projection");
    extend_velocity(&pass);
    grid_coupling_end_step(water->coupling, bodies);
    water->substeps++;
}
