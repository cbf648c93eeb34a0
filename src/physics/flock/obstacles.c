/* Boids and solids. A boid sees a solid as the tangent plane at its nearest point. */
#include "kernels.h"

static const float WARNING_DISTANCE = 0.22F; /* in sizes of the world */
static const float AVOIDANCE = 14;

struct tangent_plane {
    float distance;
    vec3 outward;
};

struct obstacle_job {
    struct flock *flock;
    struct flock_block *block;
    float warning, dt;
};

typedef void surface_task(const struct obstacle_job *job, size_t slot,
                          struct tangent_plane surface);

static vec3 position_in(const struct flock_arrays *arrays, size_t slot) {
    return (vec3){arrays->x[slot], arrays->y[slot], arrays->z[slot]};
}

static bool overlap(struct bounds a, struct bounds b, float margin) {
    const vec3 gap = vec3_max(vec3_sub(a.low, b.high), vec3_sub(b.low, a.high));
    return gap.x <= margin && gap.y <= margin && gap.z <= margin;
}

static void meet_walls(const struct obstacle_job *job, const struct bounds *room,
                       const struct flock_arrays *places, size_t slot, float reach,
                       surface_task *task) {
    const vec3 position = position_in(places, slot);
    const vec3 above = vec3_sub(position, room->low), below = vec3_sub(room->high, position);
    const struct tangent_plane walls[] = {{above.x, {1, 0, 0}},  {above.y, {0, 1, 0}},
                                          {above.z, {0, 0, 1}},  {below.x, {-1, 0, 0}},
                                          {below.y, {0, -1, 0}}, {below.z, {0, 0, -1}}};
    for (size_t i = 0; i < COUNT_OF(walls); i++)
        if (walls[i].distance < reach)
            task(job, slot, walls[i]);
}

/* Calls the task for every boid of the block and every surface within reach of it. */
static void meet_surfaces(const struct obstacle_job *job, const struct flock_world *world,
                          const struct flock_arrays *places, float reach, surface_task *task) {
    const size_t begin = job->block->begin, end = job->block->end;
    struct bounds around = {position_in(places, begin), position_in(places, begin)};
    for (size_t slot = begin; slot < end; slot++)
        around = bounds_add_point(around, position_in(places, slot));
    for (size_t i = 0; i < world->obstacles.count; i++) {
        const struct body *body = &world->obstacles.items[i];
        const struct bounds bounds = body_bounds(body);
        if (body->absent || !overlap(bounds, around, reach))
            continue;
        for (size_t slot = begin; slot < end; slot++) {
            const vec3 position = position_in(places, slot);
            if (!overlap(bounds, (struct bounds){position, position}, reach))
                continue;
            struct tangent_plane surface;
            surface.distance = body_distance_and_normal(body, position, &surface.outward);
            if (surface.distance < reach)
                task(job, slot, surface);
        }
    }
    for (size_t slot = begin; world->room && slot < end; slot++)
        meet_walls(job, world->room, places, slot, reach, task);
}

/* A boid that is closing in swerves to the side on which it would pass, and does not brake. */
static void swerve(const struct obstacle_job *job, size_t slot, struct tangent_plane surface) {
    const vec3 heading = vec3_normalize(flock_get(&job->flock->sorted, slot).velocity);
    const float alarm = saturate(1 - surface.distance / job->warning);
    const float facing = vec3_dot(surface.outward, heading);
    const vec3 aside = vec3_normalize(vec3_add_scaled(surface.outward, heading, -facing));
    const vec3 steering = vec3_scale(vec3_add_scaled(vec3_scale(aside, saturate(-facing)),
                                                     surface.outward, alarm * alarm * alarm),
                                     AVOIDANCE * alarm);
    struct flock_vectors *sum = &job->block->steering;
    const size_t i = slot - job->block->begin;
    sum->x[i] += steering.x;
    sum->y[i] += steering.y;
    sum->z[i] += steering.z;
}

/* No step may cross the plane, so no solid is too thin to stop a boid. */
static void stop_short(const struct obstacle_job *job, size_t slot, struct tangent_plane surface) {
    struct flock_arrays *state = &job->flock->state;
    struct boid boid = flock_get(state, slot);
    const float allowed = 0.9F * max_float(surface.distance, 0) / job->dt;
    const float excess = -vec3_dot(boid.velocity, surface.outward) - allowed;
    boid.velocity = vec3_add_scaled(boid.velocity, surface.outward, max_float(excess, 0));
    flock_put(state, slot, boid);
}

static void push_out(const struct obstacle_job *job, size_t slot, struct tangent_plane surface) {
    struct flock_arrays *state = &job->flock->state;
    struct boid boid = flock_get(state, slot);
    boid.position = vec3_add_scaled(boid.position, surface.outward, -surface.distance);
    flock_put(state, slot, boid);
}

static bool has_solids(const struct flock_world *world) {
    return world->obstacles.count > 0 || world->room;
}

void flock_avoid_solids(struct flock *flock, const struct flock_world *world,
                        struct flock_block *block) {
    const float warning = WARNING_DISTANCE * world->size;
    if (has_solids(world))
        meet_surfaces(&(struct obstacle_job){flock, block, warning}, world, &flock->sorted, warning,
                      swerve);
}

void flock_stop_at_solids(struct flock *flock, const struct flock_world *world,
                          const struct flock_rule *rule, struct flock_block *block) {
    const float longest_move = 2 * rule->speed * rule->dt;
    if (has_solids(world))
        meet_surfaces(&(struct obstacle_job){flock, block, .dt = rule->dt}, world, &flock->sorted,
                      longest_move, stop_short);
}

void flock_leave_solids(struct flock *flock, const struct flock_world *world,
                        struct flock_block *block) {
    if (has_solids(world))
        meet_surfaces(&(struct obstacle_job){flock, block}, world, &flock->state, 0, push_out);
}
