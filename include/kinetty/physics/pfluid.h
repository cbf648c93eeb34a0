/* A fluid of equal particles in a tank, coupled both ways to one rigid box.
 *
 * Lengths and times are in any units, and a particle's mass is 1. Every sub-step sorts the
 * particles by place; `id` tells them apart. Whatever the settings, no particle moves much more
 * than one spacing in a sub-step, and none leaves the tank. */
#ifndef KINETTY_PHYSICS_PFLUID_H
#define KINETTY_PHYSICS_PFLUID_H

#include "kinetty/base/memory.h"
#include "kinetty/base/pool.h"
#include "kinetty/physics/rigid_box.h"

enum pfluid_method {
    /* Balls one spacing across. Each pair that overlaps is pushed apart, by half of it each. */
    PFLUID_POSITION,
    /* The same balls, repelled by a linear spring with damping along the line of contact. */
    PFLUID_FORCE,
    /* Macklin and Mueller 2013, "Position based fluids", with XSPH viscosity. */
    PFLUID_PBF,
    PFLUID_METHOD_COUNT
};

struct pfluid_settings {
    enum pfluid_method method;
    float dt; /* of one sub-step */
    int iterations;
    vec3 gravity;
    float viscosity;  /* kinematic, for PFLUID_PBF; cut to what one sub-step can apply */
    float foam_speed; /* neighbours that collide at this speed turn white */
    float foam_life;  /* the time in which foam fades to 1/e */
};

/* Its memory belongs to the arena. Between sub-steps the caller may change anything in it but the
 * capacity, and the spacing only before the first. */
struct pfluid {
    size_t count, capacity;
    float spacing; /* of a cubic lattice of particles at rest */
    vec3 *position, *velocity;
    uint32_t *id;    /* counts up from 0 in the order of pfluid_add */
    float *foam;     /* 0 to 1: how violently it was stirred of late. It moves nothing */
    float *pressure; /* over the density; a result of the last sub-step */
    struct tank tank;
    bool has_box;
    struct rigid_box box;
    struct pfluid_work *work;
};

/* What pfluid_init takes from the arena, for memory_require. */
double pfluid_bytes(size_t capacity);

/* Leaves the spacing and the tank to the caller, who also checks the arena. */
void pfluid_init(struct pfluid *fluid, struct arena *arena, size_t capacity);

/* False if there is no room. */
bool pfluid_add(struct pfluid *fluid, vec3 position, vec3 velocity);

/* Brings every particle into the tank and moves it by a hair. Without that, particles that share a
 * point, a line or a plane would have no direction in which to leave it. */
void pfluid_unsettle(struct pfluid *fluid, uint64_t seed);

void pfluid_substep(struct pfluid *fluid, struct pool *pool,
                    const struct pfluid_settings *settings);

/* The longest sub-step that keeps water of this depth within about 1% of its volume. */
float pfluid_longest_substep(enum pfluid_method method, float spacing, float gravity, float depth);

/* What one particle takes up at rest: balls pack closer than a cubic lattice. */
float pfluid_particle_volume(enum pfluid_method method, float spacing);

/* The mean excess of density over the density at rest; for balls, the mean overlap of those that
 * touch, over their diameter. It changes nothing that a sub-step depends on. */
double pfluid_compression(struct pfluid *fluid, struct pool *pool, enum pfluid_method method);

#endif
