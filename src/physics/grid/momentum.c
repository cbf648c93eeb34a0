#include "momentum_kernels.h"

#include "kinetty/physics/grid_diffuse.h"

/* The scheme is stable up to 1.62. */
static const float COURANT = 1.4F;
/* Viscosity is explicit while the rate times the number of dimensions is below this. */
static const float MAX_EXPLICIT_RATE = 0.25F;
/* Beyond this rate Crank-Nicolson would ring, so the step leans towards implicit Euler. */
static const float MAX_CENTERED_RATE = 8;
/* The most that the slowest eddy may decay in a step, as far as a step can follow it. */
static const float MAX_DECAY = 0.5F;

static float viscous_rate(const struct momentum_step *step) {
    return step->viscosity * step->dt / (step->grid->spacing * step->grid->spacing);
}

/* The step between the axes along which anything moves. */
static int axis_step(const struct momentum_step *step) {
    return grid_is_flat(step->grid, step->walls) ? 2 : 1;
}

struct implicit_solve {
    const struct momentum_step *step;
    float rate, no_slip_rate;
    struct grid_faces from, guess, to;
};

static void solve_implicit(const struct implicit_solve *solve) {
    const struct momentum_step *step = solve->step;
    for (int axis = 0; axis < GRID_AXES; axis += axis_step(step)) {
        const struct grid_boundary boundary = grid_boundary_velocity(step->walls, axis);
        struct diffusion diffusion = {step->grid, step->pool, solve->rate, .scratch = step->scratch,
                                      .guess = solve->guess.along[axis]};
        if (step->solids) {
            diffusion.no_slip_rate = solve->no_slip_rate;
            diffusion.no_slip = step->solids->no_slip.along[axis];
            diffusion.solid_velocity = step->solids->velocity.along[axis];
        }
        grid_diffuse(&diffusion, &boundary, solve->from.along[axis], solve->to.along[axis]);
    }
}

/* What the no-slip term took. Its large weights would magnify the error of the sweeps, so it is
 * found from the rest of the equation. */
static float implicit_friction(const void *context, int axis, ptrdiff_t at) {
    const struct implicit_solve *solve = context;
    const float *u = solve->to.along[axis] + at;
    float laplacian = 0;
    for (int across = 0; across < GRID_AXES; across++) {
        const ptrdiff_t stride = solve->step->grid->stride[across];
        laplacian += (u[-stride] - *u) + (u[stride] - *u);
    }
    return solve->from.along[axis][at] - *u + solve->rate * laplacian;
}

static float explicit_friction(const void *context, int axis, ptrdiff_t at) {
    const struct momentum_stage *stage = context;
    const struct grid_solids *solids = stage->step->solids;
    return stage->no_slip_rate * solids->no_slip.along[axis][at] *
           (stage->to.along[axis][at] - solids->velocity.along[axis][at]);
}

/* What has gone into the solid part of a face is the body's. */
static float absorbed(const void *context, int axis, ptrdiff_t at) {
    const struct momentum_stage *stage = context;
    return (1 - stage->step->solids->fluid_fraction.along[axis][at]) *
           (stage->to.along[axis][at] - stage->start.along[axis][at]);
}

struct wet_transfer {
    const struct momentum_step *step;
    face_transfer *transfer;
    const void *context;
};

static float transfer_if_wet(const void *context, int axis, ptrdiff_t at) {
    const struct wet_transfer *wet = context;
    const float *level = wet->step->level + at;
    return level[0] < 0 || level[-wet->step->grid->stride[axis]] < 0
               ? wet->transfer(wet->context, axis, at)
               : 0;
}

static void push_bodies(const struct momentum_step *step, face_transfer *transfer,
                        const void *context) {
    if (step->solids && step->level)
        grid_solids_add_impulses(step->solids, step->bodies, step->cell_mass, transfer_if_wet,
                                 &(struct wet_transfer){step, transfer, context});
    else if (step->solids)
        grid_solids_add_impulses(step->solids, step->bodies, step->cell_mass, transfer, context);
}

static void finish(const struct momentum_step *step, struct grid_faces *velocity,
                   struct grid_faces *result) {
    push_bodies(step, absorbed, &(struct momentum_stage){step, *velocity, .to = *result});
    for (int axis = 0; axis < GRID_AXES; axis += axis_step(step))
        grid_swap(&velocity->along[axis], &result->along[axis]);
}

void grid_apply_viscosity(const struct momentum_step *step, struct grid_faces *velocity) {
    if (step->viscosity == 0)
        return;
    const struct implicit_solve solve = {step,      viscous_rate(step), viscous_rate(step),
                                         *velocity, *velocity,          *step->spare};
    solve_implicit(&solve);
    push_bodies(step, implicit_friction, &solve);
    finish(step, velocity, step->spare);
}

static void run(pool_task *task, struct momentum_stage stage) {
    const struct grid *grid = stage.step->grid;
    pool_for(stage.step->pool, (size_t)grid->size[GRID_Z] + 1, grid_layer_grain(grid), task,
             &stage);
}

static const float STAGE_SHARES[] = {1.0F / 3, 0.5F, 1};

/* Both return the faces that hold the result. */
static struct grid_faces *advance_explicitly(struct momentum_stage stage) {
    const struct momentum_step *step = stage.step;
    for (size_t n = 0; n < COUNT_OF(STAGE_SHARES); n++) {
        stage.advected = stage.diffused = n == 0 ? stage.start : stage.to;
        stage.to = n % 2 ? *step->second_spare : *step->spare;
        stage.share = STAGE_SHARES[n];
        stage.viscous_rate = stage.no_slip_rate = stage.share * viscous_rate(step);
        run(SIMD_WIDE_KERNELS(momentum_kernels)->advance, stage);
    }
    push_bodies(step, explicit_friction, &stage);
    return step->spare;
}

static struct grid_faces *advance_implicitly(struct momentum_stage stage) {
    const struct momentum_step *step = stage.step;
    const float rate = viscous_rate(step), explicit_rate = min_float(rate, MAX_CENTERED_RATE) / 2;
    struct implicit_solve solve = {step, .from = *step->spare, .to = *step->second_spare};
    stage.diffused = stage.start;
    stage.to = solve.from;
    for (size_t n = 0; n < COUNT_OF(STAGE_SHARES); n++) {
        stage.advected = solve.guess = n == 0 ? stage.start : solve.to;
        stage.share = STAGE_SHARES[n];
        stage.viscous_rate = stage.share * explicit_rate;
        solve.rate = stage.share * (rate - explicit_rate);
        solve.no_slip_rate = stage.share * rate;
        run(SIMD_WIDE_KERNELS(momentum_kernels)->advance, stage);
        solve_implicit(&solve);
    }
    push_bodies(step, implicit_friction, &solve);
    return step->second_spare;
}

void grid_advance_momentum(const struct momentum_step *step, struct grid_faces *velocity) {
    const struct grid_boundary boundary = grid_boundary_pressure(step->walls);
    grid_fill_ghosts(step->grid, &boundary, step->pressure);
    const float dimensions = grid_is_flat(step->grid, step->walls) ? 2 : 3;
    const struct momentum_stage stage = {step, *velocity};
    struct grid_faces *result = viscous_rate(step) * dimensions <= MAX_EXPLICIT_RATE
                                    ? advance_explicitly(stage)
                                    : advance_implicitly(stage);
    run(SIMD_WIDE_KERNELS(momentum_kernels)->restore_gradient,
        (struct momentum_stage){step, .to = *result});
    finish(step, velocity, result);
}

float grid_momentum_max_dt(const struct momentum_step *step, const struct grid_faces *velocity) {
    const struct grid *grid = step->grid;
    float speed = (float)pool_max(step->pool, (size_t)grid->size[GRID_Z], grid_layer_grain(grid),
                                  SIMD_WIDE_KERNELS(momentum_kernels)->max_speed,
                                  &(struct momentum_stage){step, *velocity});
    float wavenumber_squared = 0;
    for (int side = 0; side < GRID_SIDES; side++)
        for (int axis = 0; axis < GRID_AXES; axis++)
            speed = max_float(fabsf(step->walls->sliding[side][axis]), speed);
    for (int axis = 0; axis < GRID_AXES; axis += axis_step(step))
        wavenumber_squared += powf(PI_F / (grid->spacing * (float)grid->size[axis]), 2);
    const float rate = max_float(speed / (COURANT * grid->spacing),
                                 step->viscosity * wavenumber_squared / MAX_DECAY);
    return rate > 0 ? 1 / rate : INFINITY;
}
