/* Flocks and schools: boids that steer by the neighbours within a radius.
 * Every boid reads the old state and writes only its own. Units are the caller's; dt, speed and
 * force are above zero. */
#ifndef KINETTY_PHYSICS_FLOCK_H
#define KINETTY_PHYSICS_FLOCK_H

#include "kinetty/base/state.h"
#include "kinetty/physics/flock_world.h"
#include "kinetty/physics/neighbors.h"

enum flock_model {
    FLOCK_REYNOLDS, /* three steering forces of limited size (Reynolds 1987) */
    FLOCK_COUZIN,   /* three zones, one speed, a limited turn (Couzin et al. 2002) */
    FLOCK_STARLING, /* cruising, banking flight (after Hildenbrandt, Carere and Hemelrijk 2010) */
};

struct flock_rule {
    enum flock_model model;
    float dt;
    float radius; /* of perception */
    float speed;  /* the top speed for Reynolds, and the cruising speed for the others */
    float separation, alignment, cohesion; /* weights */
    float force;                           /* the limit of a steering force; not for Couzin */
    float noise;                           /* radians of wander in one unit of time */
    struct flock_zones {
        float repulsion, orientation; /* outer radii; attraction reaches to `radius` */
        float view;                   /* the field of view, in radians */
        float turn_rate;              /* radians in one unit of time */
    } zones;                          /* for Couzin only */
    uint64_t seed, step;              /* choose the noise */
};

struct boid {
    vec3 position, velocity;
    float lean; /* the tangent of the bank angle, positive in a left turn */
    uint32_t id;
};

struct flock_arrays {
    float *x, *y, *z, *vx, *vy, *vz, *lean;
    uint32_t *id;
};

/* The boids stand in the order of the last step's cells, which keeps memory access local, and
 * `id` says which is which. The memory belongs to the arena. */
struct flock {
    size_t count;
    struct flock_arrays state;
    struct flock_arrays sorted; /* working copies */
    struct neighbors cells;
};

struct flock_statistics {
    vec3 centroid;
    double speed, speed_variance;
    double spread;    /* the mean distance from the centroid */
    double alignment; /* the length of the mean heading */
    double milling;   /* the length of the mean of (direction from the centroid) x heading */
};

double flock_bytes(size_t count);

/* The caller checks the arena, and then puts every boid in. */
void flock_init(struct flock *flock, struct arena *arena, size_t count);

static inline struct boid flock_get(const struct flock_arrays *arrays, size_t slot) {
    return (struct boid){{arrays->x[slot], arrays->y[slot], arrays->z[slot]},
                         {arrays->vx[slot], arrays->vy[slot], arrays->vz[slot]},
                         arrays->lean[slot],
                         arrays->id[slot]};
}

static inline void flock_put(struct flock_arrays *arrays, size_t slot, struct boid boid) {
    arrays->x[slot] = boid.position.x;
    arrays->y[slot] = boid.position.y;
    arrays->z[slot] = boid.position.z;
    arrays->vx[slot] = boid.velocity.x;
    arrays->vy[slot] = boid.velocity.y;
    arrays->vz[slot] = boid.velocity.z;
    arrays->lean[slot] = boid.lean;
    arrays->id[slot] = boid.id;
}

/* Afterwards, check that the ids are the numbers below the count. */
void flock_visit(struct flock *flock, const char *prefix, struct state_visitor *visitor);

void flock_step(struct flock *flock, struct pool *pool, const struct flock_rule *rule,
                const struct flock_world *world);

/* How many others a boid perceives, on average. It costs nearly as much as a step. */
double flock_mean_neighbors(struct flock *flock, struct pool *pool, const struct flock_rule *rule);

/* A boid outside the bounds counts as at their nearest point. */
vec3 flock_centroid(const struct flock *flock, struct pool *pool, struct bounds bounds);
struct flock_statistics flock_measure(const struct flock *flock, struct pool *pool);

#endif
