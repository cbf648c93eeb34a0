/* A fluid of equal particles in a tank, coupled both ways to bodies.
 *
 * Units are any that agree. Every sub-step sorts the
 * particles by place; `id` tells them apart. Whatever the settings, no particle moves much more
 * than one spacing in a sub-step, and none leaves the tank. */
#ifndef KINETTY_PHYSICS_PARTICLE_FLUID_H
#define KINETTY_PHYSICS_PARTICLE_FLUID_H

#include "kinetty/base/memory.h"
#include "kinetty/base/pool.h"
#include "kinetty/physics/body.h"

enum particle_method {
    /* Balls one spacing across. Each pair that overlaps is pushed apart, by half of it each. */
    PARTICLE_POSITION,
    /* The same balls, repelled by a linear spring with damping along the line of contact. */
    PARTICLE_FORCE,
    /* Macklin and Mueller 2013, "Position based fluids", with XSPH viscosity. */
    PARTICLE_PBF,
    PARTICLE_METHOD_COUNT
};

struct particle_fluid_settings {
    enum particle_method method;
    float dt; /* of one sub-step */
    int iterations;
    vec3 gravity;
    float particle_mass;
    float viscosity;  /* kinematic, for PARTICLE_PBF; cut to what one sub-step can apply */
    bool no_slip;     /* the viscosity acts against the walls too */
    float foam_speed; /* neighbours that collide at this speed turn white */
    float foam_life;  /* the time in which foam fades to 1/e */
};

/* Its memory belongs to the arena. Between sub-steps the caller may change anything in it but the
 * capacity, and the spacing only before the first. */
struct particle_fluid {
    size_t count, capacity;
    float spacing; /* of a cubic lattice of particles at rest */
    vec3 *position, *velocity;
    uint32_t *id;    /* counts up from 0 in the order of particle_fluid_add */
    float *foam;     /* 0 to 1: how violently it was stirred of late. It moves nothing */
    float *pressure; /* over the density; a result of the last sub-step */
    struct bounds tank;
    struct particle_work *work;
};

/* What particle_fluid_init takes from the arena, for memory_require. */
double particle_fluid_bytes(size_t capacity, size_t bodies);

/* Leaves the spacing and the tank to the caller, who also checks the arena. */
void particle_fluid_init(struct particle_fluid *fluid, struct arena *arena, size_t capacity,
                         size_t bodies);

/* False if it is full. */
bool particle_fluid_add(struct particle_fluid *fluid, vec3 position, vec3 velocity);

/* Brings every particle into the tank and moves it slightly. Without that, particles that share a
 * point, a line or a plane would have no direction in which to leave it. */
void particle_fluid_jitter(struct particle_fluid *fluid, uint64_t seed);

/* Parts PBF particles that overlap each other or the fixed bodies, and leaves them at rest. */
void particle_fluid_relax(struct particle_fluid *fluid, struct pool *pool, struct body_list bodies);

/* Adds to the bodies' impulses, and leaves it to the caller to move them. */
void particle_fluid_substep(struct particle_fluid *fluid, struct pool *pool,
                            const struct particle_fluid_settings *settings,
                            struct body_list bodies);

/* The longest sub-step that keeps water within about 1% of its volume, given sqrt(g depth). */
float particle_fluid_longest_substep(enum particle_method method, float spacing, float wave_speed);

/* In a longer sub-step, PARTICLE_PBF has less than this viscosity. */
float particle_fluid_viscous_substep(float spacing, float viscosity);

/* What one particle takes up at rest: balls pack closer than a cubic lattice. */
float particle_fluid_particle_volume(enum particle_method method, float spacing);

/* The mean excess of density over the density at rest; for balls, the mean overlap of those that
 * touch, over their diameter. It changes nothing that a sub-step depends on. */
double particle_fluid_compression(struct particle_fluid *fluid, struct pool *pool,
                                  enum particle_method method, struct body_list bodies);

#endif
