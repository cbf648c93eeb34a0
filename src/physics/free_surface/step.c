#include "kinetty/physics/grid_advect.h"
#include "kinetty/physics/grid_diffuse.h"
#include "kinetty/physics/grid_extend.h"
#include "work.h"

/* The surface takes up to this many advections to one sub-step of the flow. */
enum { ADVECTIONS = 2 };
static const float COURANT = ADVECTIONS * LEVEL_COURANT;

/* The shortest waves have omega = sqrt(pi g / spacing), and omega dt must stay below 2. */
static const float WAVE_COURANT = 0.6F;

/* Redistancing reaches this many cells for each cell that the fastest water moves. So it keeps up
 * with a splash, and leaves calm water alone. */
static const float REACH_PER_CELL = 0.5F;

static const float FURTHEST_CORRECTION = 0.25F; /* cells in one step */
enum { ROUNDS_INTO_AIR = 2 };

static float longest_substep(const struct free_surface *water, float gravity) {
    return gravity > 0 ? WAVE_COURANT * sqrtf(water->grid.spacing / gravity) : INFINITY;
}

float free_surface_longest_step(const struct free_surface *water, float gravity) {
    return longest_substep(water, gravity) * FREE_SURFACE_MAX_SUBSTEPS / 4;
}

static float fastest(struct surface_pass *pass) {
    const struct free_surface *water = pass->water;
    const struct imprint *imprint = &water->work->imprint;
    float speed = (float)pool_max(water->work->pool, (size_t)water->grid.size[GRID_Z],
                                  4 * grid_layer_grain(&water->grid),
                                  SIMD_KERNELS(surface_kernels)->fastest, pass);
    for (size_t n = 0; n < imprint->count; n++)
        speed = max_float(vec3_length(imprint->solids[n].velocity), speed);
    return speed;
}

static void move_surface(struct free_surface *water, float dt, float speed) {
    const float travel = speed * dt / water->grid.spacing;
    const float count = clamp_float(ceilf(travel / LEVEL_COURANT), 1, ADVECTIONS);
    for (int n = 0; n < (int)count; n++) {
        level_set_advect(&water->level, &water->velocity, dt / count);
        level_set_redistance(&water->level, REACH_PER_CELL * travel / count);
    }
}

static void advect_velocity(struct free_surface *water, float dt) {
    struct free_surface_work *work = water->work;
    const struct advection advection = {&water->grid, work->pool,           water->velocity,
                                        .dt = dt,     ADVECTION_MACCORMACK, work->scratch};
    grid_advect_velocity(&advection, &work->walls, &work->advected);
    for (int axis = 0; axis < GRID_AXES; axis++)
        grid_swap(&water->velocity.along[axis], &work->advected.along[axis]);
}

/* The velocity that was extended into the air lets the surface slip. */
static void diffuse_velocity(struct free_surface *water, float viscosity, float dt) {
    if (viscosity == 0)
        return;
    struct free_surface_work *work = water->work;
    const struct grid *grid = &water->grid;
    const struct diffusion diffusion = {grid, work->pool,
                                        viscosity * dt / (grid->spacing * grid->spacing),
                                        .scratch = work->scratch};
    for (int axis = 0; axis < GRID_AXES; axis++) {
        const struct grid_boundary boundary = grid_boundary_velocity(&work->walls, axis);
        grid_diffuse(&diffusion, &boundary, water->velocity.along[axis],
                     work->advected.along[axis]);
        grid_swap(&water->velocity.along[axis], &work->advected.along[axis]);
    }
}

static void accelerate(struct surface_pass *pass) {
    const struct free_surface *water = pass->water;
    pool_for(water->work->pool, (size_t)water->grid.size[GRID_Z],
             2 * grid_layer_grain(&water->grid), SIMD_KERNELS(surface_kernels)->accelerate, pass);
    grid_fill_velocity_ghosts(&water->grid, &water->work->walls, &water->velocity);
}

/* Returns the share of the divergence that is left. */
static double project_once(const struct free_surface *water, float *pressure) {
    const struct imprint *imprint = &water->work->imprint;
    const bool solid = imprint->count > 0;
    struct pressure_problem problem = {
        water->velocity, .method = PRESSURE_AUTO, .open = solid ? &imprint->open : NULL,
        .solid_velocity = solid ? &imprint->velocity : NULL, .level = water->level.distance};
    problem.pressure = pressure;
    return grid_project(water->work->projector, &problem).divergence;
}

static void apply_pressure(struct free_surface *water, bool twice) {
    double left = project_once(water, water->pressure);
    if (twice) {
        grid_fill(&water->grid, water->work->scratch, 0);
        left *= project_once(water, water->work->scratch);
    }
    water->divergence = max_float(water->divergence, (float)left);
}

static void extend_velocity(struct surface_pass *pass) {
    const struct free_surface *water = pass->water;
    const struct free_surface_work *work = water->work;
    pool_for(work->pool, (size_t)water->grid.size[GRID_Z] + 1, 2 * grid_layer_grain(&water->grid),
             SIMD_KERNELS(surface_kernels)->forget_dry, pass);
    for (enum grid_place place = GRID_X; place <= GRID_Z; place++)
        grid_extend(&(struct grid_extension){&water->grid, work->pool, place, ROUNDS_INTO_AIR,
                                             .fallback = 0, work->scratch},
                    water->velocity.along[place]);
    grid_fill_velocity_ghosts(&water->grid, &work->walls, &water->velocity);
}

/* Returns its length: an equal share of the time that is left. */
static float substep(struct free_surface *water, const struct free_surface_step *step, float left) {
    const float spacing = water->grid.spacing;
    struct surface_pass pass = {water, step};
    const float speed = fastest(&pass);
    const float longest =
        min_float(COURANT * spacing / speed, longest_substep(water, vec3_length(step->gravity)));
    pass.dt = left / clamp_float(ceilf(left / longest), 1,
                                 (float)(FREE_SURFACE_MAX_SUBSTEPS - water->substeps));
    /* Faster spray would need more sub-steps than there are. */
    pass.speed_limit = COURANT * spacing * FREE_SURFACE_MAX_SUBSTEPS / (GRID_AXES * step->dt);

    move_surface(water, pass.dt, speed);
    imprint_solids(water, step->dt - left + pass.dt);
    imprint_continue_level(water);
    advect_velocity(water, pass.dt);
    diffuse_velocity(water, step->viscosity, pass.dt);
    accelerate(&pass);
    apply_pressure(water, step->project_twice);
    extend_velocity(&pass);

    water->substeps++;
    return pass.dt;
}

void free_surface_advance(struct free_surface *water, const struct free_surface_step *step) {
    water->divergence = 0;
    water->substeps = 0;
    float left = step->dt;
    while (left > 0 && !pool_cancelled(water->work->pool))
        left -= substep(water, step, left);
    if (step->correct_volume)
        water->ledger.restored +=
            water_swell_towards(water, water->ledger.expected, FURTHEST_CORRECTION);
}
