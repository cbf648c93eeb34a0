/* The one store of masses and of the links between them, for cloth and for springs.
 * Any consistent units will do. Its memory belongs to an arena; web_step.h moves it. */
#ifndef KINETTY_PHYSICS_WEB_H
#define KINETTY_PHYSICS_WEB_H

#include "kinetty/base/memory.h"
#include "kinetty/base/simd_choice.h"
#include "kinetty/base/state.h"

enum { WEB_NONE = -1, WEB_BUNDLE = SIMD_MAX_LANES };

/* A slot whose mass is 0 is empty, and its inverse mass and velocity are 0 too. */
struct web_masses {
    size_t capacity;
    int32_t end; /* all slots from here on are empty */
    float *x, *y, *z, *vx, *vy, *vz;
    float *mass;
    float *inverse_mass; /* 0 for a fixed one, which counts as infinitely heavy */
    float *radius, *drag, *restitution;
};

/* A slot whose stiffness is 0 is empty, so a vector loop needs no test for a torn link. */
struct web_links {
    size_t capacity;
    int32_t end;
    int32_t *a, *b;
    float *rest, *stiffness, *strength;
};

/* WEB_BUNDLE links in consecutive slots, whose ends are two disjoint runs of consecutive masses. */
struct web_bundle {
    int32_t link, a, b;
};

struct web {
    struct web_masses masses;
    struct web_links links;
    /* If there are any, they cover every link, and give the order of solving. */
    struct web_bundle *bundles;
    size_t bundle_count;
    uint64_t broken, collisions; /* so far */
};

struct web_mass {
    vec3 position, velocity;
    float mass, radius;
    float drag; /* a force of -drag * velocity */
    float restitution;
    bool fixed;
};

struct web_link {
    int32_t a, b;
    float rest, stiffness; /* both above 0 */
    float strength;        /* the pull above which it breaks; 0 for never */
};

/* Over what is there. */
struct web_totals {
    size_t masses, links;
    double kinetic, momentum;
    double potential;       /* of gravity from z = 0, over free masses, and of the links */
    double highest, lowest; /* over free masses; 0 if there are none */
};

double web_bytes(size_t masses, size_t links);

/* The caller checks the arena. */
void web_init(struct web *web, struct arena *arena, size_t masses, size_t links);

void web_set_mass(struct web *web, int32_t slot, struct web_mass mass);
void web_set_link(struct web *web, int32_t slot, struct web_link link);

/* These take the first empty slot, and give WEB_NONE if there is none. */
int32_t web_add_mass(struct web *web, struct web_mass mass);
int32_t web_add_link(struct web *web, struct web_link link);

int32_t web_find_link(const struct web *web, int32_t a, int32_t b);

/* Does nothing to an empty slot. */
void web_break_link(struct web *web, int32_t link);

/* Breaks its links too. */
void web_remove_mass(struct web *web, int32_t mass);

void web_set_fixed(struct web *web, int32_t mass, bool fixed);

struct web_totals web_totals(const struct web *web, float gravity);

/* What steps, pins and cuts change. */
void web_visit_motion(struct web *web, struct state_visitor *visitor);

/* The rest, for a web without bundles whose masses and links come and go. */
void web_visit_structure(struct web *web, struct state_visitor *visitor);

/* Whether a web that was read from a file is safe to step and to draw. */
bool web_check(const struct web *web, struct error *error);

static inline bool web_has_mass(const struct web *web, int32_t mass) {
    return web->masses.mass[mass] > 0;
}

static inline bool web_is_free(const struct web *web, int32_t mass) {
    return web->masses.inverse_mass[mass] > 0;
}

static inline bool web_has_link(const struct web *web, int32_t link) {
    return web->links.stiffness[link] > 0;
}

static inline vec3 web_position(const struct web *web, int32_t mass) {
    return (vec3){web->masses.x[mass], web->masses.y[mass], web->masses.z[mass]};
}

static inline vec3 web_velocity(const struct web *web, int32_t mass) {
    return (vec3){web->masses.vx[mass], web->masses.vy[mass], web->masses.vz[mass]};
}

static inline void web_set_position(struct web *web, int32_t mass, vec3 position) {
    web->masses.x[mass] = position.x;
    web->masses.y[mass] = position.y;
    web->masses.z[mass] = position.z;
}

static inline void web_set_velocity(struct web *web, int32_t mass, vec3 velocity) {
    web->masses.vx[mass] = velocity.x;
    web->masses.vy[mass] = velocity.y;
    web->masses.vz[mass] = velocity.z;
}

static inline void web_push(struct web *web, int32_t mass, vec3 impulse) {
    web_set_velocity(
        web, mass,
        vec3_add_scaled(web_velocity(web, mass), impulse, web->masses.inverse_mass[mass]));
}

/* From a to b. */
static inline vec3 web_gap(const struct web *web, int32_t a, int32_t b) {
    return vec3_sub(web_position(web, b), web_position(web, a));
}

/* Of b, as a sees it. */
static inline vec3 web_relative_velocity(const struct web *web, int32_t a, int32_t b) {
    return vec3_sub(web_velocity(web, b), web_velocity(web, a));
}

/* Stretch as a fraction of the rest length; below 0 when squeezed. */
static inline float web_strain(const struct web *web, int32_t link) {
    const struct web_links *links = &web->links;
    return vec3_length(web_gap(web, links->a[link], links->b[link])) / links->rest[link] - 1;
}

#endif
