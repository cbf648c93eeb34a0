/* The engine's parts. A step is cut into passes. Each pass finds the contacts once, and takes
 * sub-steps with them until its time is up or a body has strayed from its predicted path. */
#ifndef KINETTY_RIGID_ENGINE_H
#define KINETTY_RIGID_ENGINE_H

#include "collide.h"
#include "contact_kernels.h"
#include "links.h"
#include "pose.h"

#include "kinetty/base/array.h"
#include "kinetty/base/sort.h"
#include "kinetty/physics/rigid.h"

enum { WALL_COUNT = 6, CONTACT_COLORS = 32 };

/* What a pass knows of a body. The walls share one more, after the last. */
struct mover {
    struct rigid_pose pose;
    struct bounds bounds;    /* of all that it may reach in the pass */
    vec3 acceleration;       /* from gravity and `impulse` */
    vec3 spin_acceleration;  /* from `impulse` */
    vec3 inverse_inertia[3]; /* in world space */
    const struct mesh_samples *samples;
    float thickness; /* half of its least size: the scale of every tolerance */
    float lever;     /* how far a turn of one radian can move its surface; 0 for a sphere */
    float max_stray, max_turn;
    bool active; /* it moves in this pass */
};

/* Bodies whose bounds overlap. `a` is free; a `b` past the last body is a wall. */
struct pair {
    uint32_t a, b;
    uint32_t first, count; /* its contact points */
    float friction, restitution;
};

struct contact_point {
    vec3 arm_a, arm_b; /* from the centres of mass */
    vec3 normal;       /* from a to b */
    float separation;
    vec3 force; /* on b */
};

/* Up to MANIFOLD_POINTS of a pair's points: one lane of a batch. */
struct manifold {
    uint32_t pair, first, count;
    uint32_t slot; /* batch * BATCH_LANES + lane */
};

/* The contact forces of the last pass, which start the next. They are in order of `a`. */
struct contact_cache {
    uint32_t *a, *b;
    vec3 *arm, *force;
    uint32_t count;
    size_t capacity;
    uint32_t *start; /* of each body's entries; rebuilt in each pass */
};

struct sleep {
    float *still_time;
    float *first_speed; /* when it became still */
    uint32_t *hash;     /* of each body as the last step left it */
    vec3 gravity;
    uint32_t *island; /* the root of each body's, within a pass */
    uint8_t *island_flags;
    uint8_t *asleep;
};

struct rigid {
    struct body_list bodies;
    bool has_room;
    struct bounds room;
    struct links links;
    struct contact_cache cache;
    struct sleep sleep;
    float rate; /* sub-steps a second; it sets the contacts' stiffness too */
    /* What each pose loses in single precision, between passes. */
    vec3 *center_rounding, *spin_rounding;

    struct mover *movers;
    struct rigid_motion *motions;
    struct displacement *displacements;
    ARRAY(struct mesh_samples) samples;
    struct sweep sweep;
    struct sort_item *sweep_order, *sweep_spare;
    uint32_t *body_counts, *body_colors;
    ARRAY(struct pair) found_pairs, pairs;
    ARRAY(struct contact_point) points;
    ARRAY(struct manifold) manifolds;
    ARRAY(uint32_t) elastic_pairs;
    ARRAY(struct contact_batch) batches;
    size_t color_start[CONTACT_COLORS + 2]; /* the batches after the last colour run in turn */

    /* Of the step and the pass under way. */
    struct pool *pool;
    struct rigid_forces forces;
    float step_time;
    float horizon, elapsed; /* how long the pass may last, and has */
    int iterations;         /* of the contact solver in a sub-step */
};

/* The velocities change over `kick` seconds; then, unless it is the pass's end, the bodies drift
 * for `h`. The first and last kicks are half as long, which makes it the velocity Verlet method. */
struct substep {
    float h, kick;
    bool last;
};

static inline size_t mover_index(const struct rigid *rigid, uint32_t body_or_wall) {
    return min_size(body_or_wall, rigid->bodies.count);
}

static inline bool is_nonzero(vec3 a) {
    return a.x != 0 || a.y != 0 || a.z != 0;
}

static inline vec3 mover_spin_change(const struct mover *mover, vec3 angular_impulse) {
    const vec3 *rows = mover->inverse_inertia;
    return (vec3){vec3_dot(rows[0], angular_impulse), vec3_dot(rows[1], angular_impulse),
                  vec3_dot(rows[2], angular_impulse)};
}

static inline vec3 motion_at(const struct rigid_motion *motion, vec3 arm) {
    return vec3_add(motion->velocity, vec3_cross(motion->spin, arm));
}

/* The change of a point's speed along a direction that a unit impulse makes there. */
static inline float mobility(const struct rigid *rigid, size_t index, vec3 arm, vec3 direction) {
    const vec3 torque = vec3_cross(arm, direction);
    return rigid->motions[index].inverse_mass +
           vec3_dot(torque, mover_spin_change(&rigid->movers[index], torque));
}

static inline void apply_impulse(struct rigid *rigid, size_t index, vec3 arm, vec3 impulse) {
    struct rigid_motion *motion = &rigid->motions[index];
    motion->velocity = vec3_add_scaled(motion->velocity, impulse, motion->inverse_mass);
    motion->spin =
        vec3_add(motion->spin, mover_spin_change(&rigid->movers[index], vec3_cross(arm, impulse)));
}

/* movers.c */
const struct mesh_samples *find_samples(const struct rigid *rigid, const struct shape *shape);
void movers_load(struct rigid *rigid);
void movers_kick(struct rigid *rigid, float dt);
/* False if a body has left what the contacts allow for. */
bool movers_drift(struct rigid *rigid, float h);
void movers_store(struct rigid *rigid);

/* broad_phase.c, narrow_phase.c, contact_solver.c: false if memory runs out */
bool find_pairs(struct rigid *rigid);
bool find_contacts(struct rigid *rigid);
bool contacts_prepare(struct rigid *rigid);
void contacts_run(struct rigid *rigid, enum contact_stage stage, struct substep substep);
void contacts_finish(struct rigid *rigid);

/* contact_cache.c */
void cache_index(struct rigid *rigid);
/* Gives each old force to the nearest new point. */
void cache_recall(const struct rigid *rigid, const struct pair *pair);
/* For a sleeping pair: the old points stand. */
void cache_keep(const struct rigid *rigid, struct pair *pair, uint32_t room);
void cache_store(struct rigid *rigid);

/* impacts.c: `lag` is how far the velocities are behind the positions */
void impacts_bounce(struct rigid *rigid, float h, float lag);

/* sleep.c */
bool sleep_wake_disturbed(struct rigid *rigid); /* false if nothing is left to move */
void sleep_wake(struct rigid *rigid, uint32_t body);
void sleep_find_islands(struct rigid *rigid);
void sleep_update(struct rigid *rigid);

/* rate.c */
void rate_update(struct rigid *rigid);

#endif
