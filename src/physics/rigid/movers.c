/* The bodies' own motion: into the solver's arrays, through the sub-steps, and back. */
#include "engine.h"

#include <assert.h>

enum { BODY_GRAIN = 512 };

struct mover_job {
    struct rigid *rigid;
    float dt;
};

const struct mesh_samples *find_samples(const struct rigid *rigid, const struct shape *shape) {
    for (size_t i = 0; shape->kind == SHAPE_MESH && i < rigid->samples.count; i++)
        if (rigid->samples.items[i].mesh == shape->mesh)
            return &rigid->samples.items[i];
    return NULL;
}

static void load_size(struct mover *mover, const struct body *body) {
    const float radius = vec3_length(body->shape.half_size);
    mover->thickness = least_half_size(&body->shape);
    /* A mesh's parts are thinner than its bounds, which may in turn be flat. */
    if (body->shape.kind == SHAPE_MESH)
        mover->thickness = max_float(0.5F * mover->thickness, 0.02F * radius);
    mover->lever = body->shape.kind == SHAPE_SPHERE ? 0 : radius + vec3_length(body->centroid);
    mover->max_stray = 0.25F * mover->thickness;
    mover->max_turn = INFINITY;
}

static void load_bounds(struct mover *mover, const struct body *body, float time) {
    const vec3 travel = vec3_scale(body->velocity, time), zero = {0, 0, 0};
    const float slack = (body_is_fixed(body) ? 0 : 0.04F * mover->thickness) +
                        time * time * vec3_length(mover->acceleration) +
                        mover->lever * min_float(time * vec3_length(body->spin), 1);
    const struct bounds now = body_bounds(body);
    const vec3 around = {slack, slack, slack};
    mover->bounds = (struct bounds){vec3_add(vec3_sub(now.low, around), vec3_min(travel, zero)),
                                    vec3_add(vec3_add(now.high, around), vec3_max(travel, zero))};
}

static void load(void *context, struct pool_chunk chunk) {
    static const vec3 unit[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    struct rigid *rigid = context;
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        const struct body *body = &rigid->bodies.items[i];
        struct mover *mover = &rigid->movers[i];
        rigid->motions[i] = (struct rigid_motion){body->velocity, body->inverse_mass, body->spin};
        rigid->displacements[i] = (struct displacement){0};
        mover->pose = pose_of_body(body);
        mover->pose.center =
            dvec_add(mover->pose.center, dvec_from_vec3(rigid->center_rounding[i]));
        mover->pose.spin_rounding = dvec_from_vec3(rigid->spin_rounding[i]);
        mover->acceleration =
            vec3_add_scaled(vec3_scale(rigid->forces.gravity, body_is_fixed(body) ? 0 : 1),
                            body->impulse.linear, body->inverse_mass / rigid->step_time);
        for (int row = 0; row < 3; row++)
            mover->inverse_inertia[row] = body_spin_change(body, unit[row]);
        mover->spin_acceleration =
            mover_spin_change(mover, vec3_scale(body->impulse.angular, 1 / rigid->step_time));
        mover->samples = find_samples(rigid, &body->shape);
        assert(mover->samples || body->shape.kind != SHAPE_MESH);
        load_size(mover, body);
        load_bounds(mover, body, rigid->horizon);
    }
}

void movers_load(struct rigid *rigid) {
    pool_for(rigid->pool, rigid->bodies.count, BODY_GRAIN / 2, load, rigid);
}

static void kick(void *context, struct pool_chunk chunk) {
    const struct mover_job *job = context;
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        const struct mover *mover = &job->rigid->movers[i];
        struct rigid_motion *motion = &job->rigid->motions[i];
        if (!mover->active)
            continue;
        /* Drag is integrated exactly, so it is stable however strong it is. */
        const float decay = job->rigid->bodies.items[i].drag * motion->inverse_mass;
        const float time = decay > 0 ? -expm1f(-decay * job->dt) / decay : job->dt;
        motion->velocity = vec3_add_scaled(
            motion->velocity, vec3_add_scaled(mover->acceleration, motion->velocity, -decay), time);
        motion->spin = vec3_add_scaled(motion->spin, mover->spin_acceleration, job->dt);
    }
}

/* The held point is drawn to a speed in proportion to its distance, by a limited force. */
static void pull_grabbed(struct rigid *rigid, const struct rigid_grab *grab, float dt) {
    const float spin_decay = 1 / grab->lag;
    const struct body *body = &rigid->bodies.items[grab->body];
    const struct mover *mover = &rigid->movers[grab->body];
    struct rigid_motion *motion = &rigid->motions[grab->body];
    if (!mover->active || body_is_fixed(body))
        return;
    const vec3 arm = dvec_to_vec3(quaternion_rotate(
        mover->pose.orientation, dvec_from_vec3(vec3_sub(grab->point, body->centroid))));
    const vec3 offset = vec3_sub(grab->target, vec3_add(dvec_to_vec3(mover->pose.center), arm));
    const vec3 wanted = vec3_sub(vec3_limit(vec3_scale(offset, 1 / grab->lag), grab->top_speed),
                                 motion_at(motion, arm));
    const float limit =
        dt * body->mass * (10 * vec3_length(rigid->forces.gravity) + grab->top_speed / grab->lag);
    const float mass = 1 / mobility(rigid, grab->body, arm, vec3_normalize(wanted));
    apply_impulse(rigid, grab->body, arm, vec3_limit(vec3_scale(wanted, mass), limit));
    motion->spin = vec3_scale(motion->spin, 1 / (1 + spin_decay * dt));
}

void movers_kick(struct rigid *rigid, float dt) {
    pool_for(rigid->pool, rigid->bodies.count, 8 * (size_t)BODY_GRAIN, kick,
             &(struct mover_job){rigid, dt});
    if (rigid->forces.grab)
        pull_grabbed(rigid, rigid->forces.grab, dt);
}

/* 1 if a body has strayed. */
static double drift(void *context, struct pool_chunk chunk) {
    const struct mover_job *job = context;
    const float time = job->rigid->elapsed;
    bool strayed = false;
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        struct mover *mover = &job->rigid->movers[i];
        if (!mover->active)
            continue;
        const struct body *body = &job->rigid->bodies.items[i];
        struct rigid_motion *motion = &job->rigid->motions[i];
        struct displacement *moved = &job->rigid->displacements[i];
        moved->linear = vec3_add_scaled(moved->linear, motion->velocity, job->dt);
        moved->angular = vec3_add_scaled(moved->angular, motion->spin, job->dt);
        pose_advance(&mover->pose, body, motion->velocity, &motion->spin, job->dt);
        const float stray =
            vec3_distance(moved->linear, vec3_scale(body->velocity, time)) +
            mover->lever * vec3_distance(moved->angular, vec3_scale(body->spin, time));
        strayed |= stray > mover->max_stray ||
                   vec3_dot(moved->angular, moved->angular) > mover->max_turn * mover->max_turn;
    }
    return strayed;
}

bool movers_drift(struct rigid *rigid, float h) {
    return pool_max(rigid->pool, rigid->bodies.count, BODY_GRAIN, drift,
                    &(struct mover_job){rigid, h}) <= 0;
}

/* Whatever the load, a centre of mass stays between the walls. */
static void confine(double *position, float *velocity, float low, float high) {
    if (*position < low || *position > high) {
        *position = *position < low ? low : high;
        *velocity = 0;
    }
}

static void store(void *context, struct pool_chunk chunk) {
    struct rigid *rigid = context;
    for (size_t i = chunk.begin; i < chunk.end; i++) {
        struct body *body = &rigid->bodies.items[i];
        struct rigid_pose *pose = &rigid->movers[i].pose;
        if (!rigid->movers[i].active)
            continue;
        body->velocity = rigid->motions[i].velocity;
        body->spin = rigid->motions[i].spin;
        rigid->spin_rounding[i] = dvec_to_vec3(pose->spin_rounding);
        if (rigid->has_room && !body_is_fixed(body)) {
            confine(&pose->center.x, &body->velocity.x, rigid->room.low.x, rigid->room.high.x);
            confine(&pose->center.y, &body->velocity.y, rigid->room.low.y, rigid->room.high.y);
            confine(&pose->center.z, &body->velocity.z, rigid->room.low.z, rigid->room.high.z);
        }
        const vec3 rounding =
            pose_place_body(pose, is_nonzero(rigid->displacements[i].angular), body);
        rigid->center_rounding[i] = body_is_fixed(body) ? (vec3){0, 0, 0} : rounding;
    }
}

void movers_store(struct rigid *rigid) {
    pool_for(rigid->pool, rigid->bodies.count, BODY_GRAIN, store, rigid);
}
