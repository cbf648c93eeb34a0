/* The predicted copies of the bodies, from the start of a step to its end. */
#include "coupling_work.h"

#include <assert.h>

/* Stokes's drag over the viscosity and half a body's diagonal, rounded up. For turning it is
 * divided by the square of the radius of gyration, and is largest for a rod about its axis. */
static const float SLIDING_DRAG = 12, TURNING_DRAG = 64;

static struct motion motion_of(const struct body *body) {
    return (struct motion){body->velocity, body->spin};
}

static struct motion motion_add_scaled(struct motion a, struct motion b, float factor) {
    return (struct motion){vec3_add_scaled(a.velocity, b.velocity, factor),
                           vec3_add_scaled(a.spin, b.spin, factor)};
}

static void set_motion(struct body *body, struct motion motion) {
    body->velocity = motion.velocity;
    body->spin = motion.spin;
}

static bool is_free(const struct body *body) {
    return !body->absent && !body_is_fixed(body);
}

static struct predicted_body prediction_of(const struct body *body) {
    return (struct predicted_body){body->transform, motion_of(body), .present = !body->absent,
                                   .free = is_free(body)};
}

struct grid_coupling *grid_coupling_create(const struct grid *grid, struct body_list bodies,
                                           struct pool *pool, struct arena *arena) {
    struct grid_coupling *coupling = ARENA_NEW(arena, struct grid_coupling, 1);
    struct coupling_work *work = ARENA_NEW(arena, struct coupling_work, 1);
    if (arena->failed)
        return NULL;
    coupling->work = work;
    coupling->solids = grid_solids_create(grid, bodies.count, pool, arena);
    coupling->bodies =
        (struct body_list){ARENA_NEW(arena, struct body, bodies.count), bodies.count};
    work->predicted = ARENA_NEW(arena, struct predicted_body, bodies.count);
    work->coupled = ARENA_NEW(arena, struct grid_coupled_body, bodies.count);
    if (arena->failed)
        return NULL;
    grid_coupling_reset(coupling, bodies);
    return coupling;
}

void grid_coupling_reset(struct grid_coupling *coupling, struct body_list bodies) {
    assert(bodies.count == coupling->bodies.count);
    for (size_t n = 0; n < bodies.count; n++)
        coupling->work->predicted[n] = prediction_of(&bodies.items[n]);
    grid_coupling_restore(coupling, bodies);
}

void grid_coupling_restore(struct grid_coupling *coupling, struct body_list bodies) {
    assert(bodies.count == coupling->bodies.count);
    for (size_t n = 0; n < bodies.count; n++) {
        const struct predicted_body *predicted = &coupling->work->predicted[n];
        struct body *copy = &coupling->bodies.items[n];
        *copy = bodies.items[n];
        copy->transform = predicted->transform;
        copy->absent = predicted->present == 0;
        set_motion(copy, predicted->motion);
        body_set_fixed(copy, predicted->free == 0);
    }
    grid_voxelize(coupling->solids, coupling->bodies, 0);
}

void grid_coupling_visit(struct grid_coupling *coupling, struct state_visitor *visitor) {
    STATE_VISIT(visitor, "predicted_bodies", (float *)coupling->work->predicted,
                coupling->bodies.count * (sizeof(struct predicted_body) / sizeof(float)));
}

static bool is_near_fluid(const struct grid_solids *solids, size_t body, const float *level) {
    if (!level)
        return true;
    const struct grid *grid = &solids->grid;
    const struct grid_range range = grid_solids_range(solids, body);
    for (int k = range.low[GRID_Z]; k < min_int(range.high[GRID_Z], grid->size[GRID_Z]); k++)
        for (int j = range.low[GRID_Y]; j < min_int(range.high[GRID_Y], grid->size[GRID_Y]); j++)
            for (int i = range.low[GRID_X]; i < min_int(range.high[GRID_X], grid->size[GRID_X]);
                 i++)
                if (level[grid_index(grid, i, j, k)] < 0)
                    return true;
    return false;
}

/* Viscous impulses are explicit for the body, so they are stable only if it outweighs what it drags
 * along in a step: a Stokes layer, and the equivalent of a steady drag. A lighter copy is given
 * that mass, which slows its response within the step and leaves every steady motion as it is. */
static float mass_ratio(const struct body *body, struct coupling_step step, float steady_drag) {
    const vec3 half = body->shape.half_size;
    const float area = 8 * (half.x * half.y + half.y * half.z + half.z * half.x);
    const float spread = step.viscosity * step.dt;
    const float dragged = step.density * (area * (sqrtf(spread) + step.advected) +
                                          steady_drag * vec3_length(half) * spread);
    return body->mass / max_float(body->mass, dragged);
}

static void make_heavier(struct body *body, const struct grid_coupled_body *coupled) {
    body->mass /= coupled->mass_ratio;
    body->inverse_mass *= coupled->mass_ratio;
    for (int row = 0; row < 3; row++) {
        body->inertia[row] = vec3_scale(body->inertia[row], 1 / coupled->inertia_ratio);
        body->inverse_inertia[row] = vec3_scale(body->inverse_inertia[row], coupled->inertia_ratio);
    }
}

/* What the last prediction missed is the work of contacts and links, which is taken to go on.
 * Without it the fluid would see a tethered cork leap upwards in every step. */
static struct motion external_acceleration(const struct body *body,
                                           struct predicted_body *predicted,
                                           struct coupling_step step) {
    if (predicted->free != 0 && predicted->dt > 0)
        predicted->constraint = motion_add_scaled(
            predicted->constraint, motion_add_scaled(motion_of(body), predicted->motion, -1),
            1 / predicted->dt);
    predicted->dt = step.dt;
    return motion_add_scaled(predicted->constraint, (struct motion){step.gravity}, 1);
}

void grid_coupling_begin_step(struct grid_coupling *coupling, struct body_list bodies,
                              struct coupling_step step) {
    assert(bodies.count == coupling->bodies.count && step.dt > 0);
    const float spacing = coupling->solids->grid.spacing;
    coupling->cell_mass = step.density * spacing * spacing * spacing;
    for (size_t n = 0; n < bodies.count; n++) {
        struct body *copy = &coupling->bodies.items[n];
        *copy = bodies.items[n];
        copy->impulse = (struct impulse){0};
        if (!is_free(copy))
            continue;
        struct grid_coupled_body *coupled = &coupling->work->coupled[n];
        *coupled = (struct grid_coupled_body){
            motion_of(copy), external_acceleration(copy, &coupling->work->predicted[n], step),
            mass_ratio(copy, step, SLIDING_DRAG), mass_ratio(copy, step, TURNING_DRAG)};
        if (coupled->inertia_ratio < 1 && !is_near_fluid(coupling->solids, n, step.level))
            coupled->mass_ratio = coupled->inertia_ratio = 1;
        make_heavier(copy, coupled);
    }
}

void grid_coupling_drift(struct grid_coupling *coupling, float dt) {
    for (size_t n = 0; n < coupling->bodies.count; n++)
        if (!coupling->bodies.items[n].absent)
            body_drift(&coupling->bodies.items[n], dt);
    grid_voxelize(coupling->solids, coupling->bodies, 0);
}

void coupling_apply_impulses(struct grid_coupling *coupling) {
    for (size_t n = 0; n < coupling->bodies.count; n++) {
        struct body *body = &coupling->bodies.items[n];
        if (!is_free(body))
            continue;
        body->velocity = vec3_add_scaled(body->velocity, body->impulse.linear, body->inverse_mass);
        body->spin = vec3_add(body->spin, body_spin_change(body, body->impulse.angular));
        body->impulse = (struct impulse){0};
    }
    grid_solids_set_velocities(coupling->solids, coupling->bodies);
}

void grid_coupling_accelerate(struct grid_coupling *coupling, float dt) {
    for (size_t n = 0; n < coupling->bodies.count; n++) {
        struct body *body = &coupling->bodies.items[n];
        struct grid_coupled_body *coupled = &coupling->work->coupled[n];
        if (!is_free(body))
            continue;
        coupled->unforced = motion_add_scaled(coupled->unforced, coupled->acceleration, dt);
        body->velocity = vec3_add_scaled(body->velocity, coupled->acceleration.velocity,
                                         coupled->mass_ratio * dt);
        body->spin =
            vec3_add_scaled(body->spin, coupled->acceleration.spin, coupled->inertia_ratio * dt);
    }
    coupling_apply_impulses(coupling);
}

static vec3 angular_momentum(const struct body *body, vec3 spin) {
    const vec3 local = transform_local_vector(&body->transform, spin), *rows = body->inertia;
    return transform_vector(
        &body->transform,
        (vec3){vec3_dot(rows[0], local), vec3_dot(rows[1], local), vec3_dot(rows[2], local)});
}

void grid_coupling_end_step(struct grid_coupling *coupling, struct body_list bodies) {
    assert(bodies.count == coupling->bodies.count);
    for (size_t n = 0; n < bodies.count; n++) {
        const struct body *copy = &coupling->bodies.items[n];
        struct body *body = &bodies.items[n];
        struct predicted_body *predicted = &coupling->work->predicted[n];
        struct impulse gained = copy->impulse;
        const struct predicted_body before = *predicted;
        *predicted = prediction_of(copy);
        if (is_free(copy)) {
            const struct motion change =
                motion_add_scaled(motion_of(copy), coupling->work->coupled[n].unforced, -1);
            gained = (struct impulse){vec3_scale(change.velocity, body->mass),
                                      angular_momentum(body, change.spin)};
            predicted->constraint = before.constraint;
            predicted->dt = before.dt;
        }
        body->impulse.linear = vec3_add(body->impulse.linear, gained.linear);
        body->impulse.angular = vec3_add(body->impulse.angular, gained.angular);
    }
}

float grid_coupling_top_speed(const struct grid_coupling *coupling, struct body_list bodies) {
    float top = 0;
    for (size_t n = 0; n < bodies.count; n++) {
        const struct body *body = &bodies.items[n];
        if (grid_solids_range(coupling->solids, n).high[GRID_X] == 0)
            continue;
        /* A sphere's spin moves no water aside. */
        const float reach =
            body->shape.kind == SHAPE_SPHERE ? 0 : vec3_length(body->shape.half_size);
        top = max_float(vec3_length(body->velocity) + reach * vec3_length(body->spin), top);
    }
    return top;
}
