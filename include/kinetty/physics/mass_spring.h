/* The one store of masses and of the links between them, for cloth and for springs.
 * Any consistent units will do. Its memory belongs to an arena; mass_spring_step.h moves it. */
#ifndef KINETTY_PHYSICS_MASS_SPRING_H
#define KINETTY_PHYSICS_MASS_SPRING_H

#include "kinetty/base/memory.h"
#include "kinetty/base/simd_choice.h"
#include "kinetty/base/state.h"

enum { NO_SLOT = -1, BUNDLE_SIZE = SIMD_MAX_LANES };

/* A slot whose mass is 0 is empty, and its inverse mass and velocity are 0 too. */
struct network_masses {
    size_t capacity;
    int32_t end;         /* all slots from here on are empty */
    int32_t first_empty; /* none before it is */
    float *x, *y, *z, *vx, *vy, *vz;
    float *mass;
    float *inverse_mass; /* 0 for a fixed one, which counts as infinitely heavy */
    float *radius, *drag, *restitution;
};

/* A slot whose stiffness is 0 is empty, so a vector loop needs no test for a torn link. */
struct springs {
    size_t capacity;
    int32_t end, first_empty;
    int32_t *a, *b;
    float *rest, *stiffness, *strength;
    float *force; /* if not NULL, and without bundles, the pull in the last sub-step */
};

/* BUNDLE_SIZE links in consecutive slots, whose ends are two disjoint runs of consecutive masses.
 */
struct spring_bundle {
    int32_t link, a, b;
};

struct mass_spring {
    struct network_masses masses;
    struct springs links;
    /* If there are any, they cover every link, and give the order of solving. */
    struct spring_bundle *bundles;
    size_t bundle_count;
    uint64_t broken, collisions; /* so far */
};

struct network_mass {
    vec3 position, velocity;
    float mass, radius;
    float drag; /* a force of -drag * velocity */
    float restitution;
    bool fixed;
};

struct spring {
    int32_t a, b;
    float rest, stiffness; /* both above 0 */
    float strength;        /* the pull above which it breaks; 0 for never */
};

/* Over what is there. */
struct mass_spring_totals {
    size_t masses, links;
    double kinetic, momentum;
    double potential;       /* of gravity from the origin, over free masses, and of the links */
    double highest, lowest; /* over free masses; 0 if there are none */
};

double mass_spring_bytes(size_t masses, size_t links);

/* The caller checks the arena. */
void mass_spring_init(struct mass_spring *network, struct arena *arena, size_t masses,
                      size_t links);

void mass_set(struct mass_spring *network, int32_t slot, struct network_mass mass);
void spring_set(struct mass_spring *network, int32_t slot, struct spring link);

/* These take the first empty slot, and give NO_SLOT if there is none. */
int32_t mass_add(struct mass_spring *network, struct network_mass mass);
int32_t spring_add(struct mass_spring *network, struct spring link);

int32_t spring_find(const struct mass_spring *network, int32_t a, int32_t b);

/* Does nothing to an empty slot. */
void spring_break(struct mass_spring *network, int32_t link);

/* Its links go with it, and do not count as broken. */
void mass_remove(struct mass_spring *network, int32_t mass);

void mass_set_fixed(struct mass_spring *network, int32_t mass, bool fixed);

struct mass_spring_totals mass_spring_totals(const struct mass_spring *network, vec3 gravity);

/* What steps, pins and cuts change. */
void mass_spring_visit_motion(struct mass_spring *network, struct state_visitor *visitor);

/* The rest, for a network without bundles whose masses and links come and go. */
void mass_spring_visit_structure(struct mass_spring *network, struct state_visitor *visitor);

/* After a visitor has filled it: false unless it is safe to step and to draw. */
bool mass_spring_restore(struct mass_spring *network, struct error *error);

static inline bool mass_exists(const struct mass_spring *network, int32_t mass) {
    return network->masses.mass[mass] > 0;
}

static inline bool mass_is_free(const struct mass_spring *network, int32_t mass) {
    return network->masses.inverse_mass[mass] > 0;
}

static inline bool spring_exists(const struct mass_spring *network, int32_t link) {
    return network->links.stiffness[link] > 0;
}

static inline vec3 mass_position(const struct mass_spring *network, int32_t mass) {
    return (vec3){network->masses.x[mass], network->masses.y[mass], network->masses.z[mass]};
}

static inline vec3 mass_velocity(const struct mass_spring *network, int32_t mass) {
    return (vec3){network->masses.vx[mass], network->masses.vy[mass], network->masses.vz[mass]};
}

static inline void mass_set_position(struct mass_spring *network, int32_t mass, vec3 position) {
    network->masses.x[mass] = position.x;
    network->masses.y[mass] = position.y;
    network->masses.z[mass] = position.z;
}

static inline void mass_set_velocity(struct mass_spring *network, int32_t mass, vec3 velocity) {
    network->masses.vx[mass] = velocity.x;
    network->masses.vy[mass] = velocity.y;
    network->masses.vz[mass] = velocity.z;
}

static inline void mass_push(struct mass_spring *network, int32_t mass, vec3 impulse) {
    mass_set_velocity(
        network, mass,
        vec3_add_scaled(mass_velocity(network, mass), impulse, network->masses.inverse_mass[mass]));
}

/* From a to b. */
static inline vec3 mass_gap(const struct mass_spring *network, int32_t a, int32_t b) {
    return vec3_sub(mass_position(network, b), mass_position(network, a));
}

/* Of b, as a sees it. */
static inline vec3 mass_relative_velocity(const struct mass_spring *network, int32_t a, int32_t b) {
    return vec3_sub(mass_velocity(network, b), mass_velocity(network, a));
}

/* Stretch as a fraction of the rest length; below 0 when squeezed. */
static inline float spring_strain(const struct mass_spring *network, int32_t link) {
    const struct springs *links = &network->links;
    return vec3_length(mass_gap(network, links->a[link], links->b[link])) / links->rest[link] - 1;
}

#endif
