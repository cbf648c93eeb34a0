/* A gas that carries smoke and may burn: Stable Fluids (Stam 1999), with the buoyancy and the
 * vorticity confinement of Fedkiw, Stam and Jensen 2001. Units are metres, seconds and kelvins.
 *
 * A step is gas_transport, then any sources (gas_add_puff), then gas_respond. */
#ifndef KINETTY_PHYSICS_GAS_H
#define KINETTY_PHYSICS_GAS_H

#include "kinetty/physics/grid_advect.h"
#include "kinetty/physics/grid_project.h"

#define GAS_AMBIENT_KELVIN 293.0F

/* Smoke and fuel are 1 at a source; heat is the temperature above the surroundings. */
enum gas_content { GAS_SMOKE, GAS_HEAT, GAS_FUEL, GAS_CONTENTS };

struct gas_setup {
    struct grid grid;
    struct grid_walls walls;
    bool burns;      /* else it carries only smoke */
    bool collocated; /* its velocity lies at cell centres: for gas_classic.h only */
    vec3 ball_center;
    float ball_radius; /* of a solid obstacle; 0 for none */
};

/* The fields belong to the arena that gas_create was given. */
struct gas {
    struct gas_setup setup;
    struct pool *pool;
    struct grid_faces velocity;
    float *content[GAS_CONTENTS]; /* NULL for what it does not carry */
    float *pressure;              /* as in grid_project.h */
    double divergence;            /* what the last projection left, over what it found */

    struct projector *projector;
    struct grid_faces open; /* with a ball only, like `room` */
    float *room;            /* 1 in cells of gas and 0 in solid ones */
    float *expansion;       /* if it burns */
    struct grid_faces spare_velocity;
    float *spare, *scratch;
};

/* After Nguyen, Fedkiw and Jensen 2002, with fuel as a concentration. */
struct combustion {
    float ignition;              /* kelvins */
    float rate;                  /* at which hot fuel burns, per second */
    float heat, soot, expansion; /* made by a unit of fuel; expansion is in volumes */
    float cooling;               /* by radiation, per second at 1000 K; it grows as T^3 */
};

struct gas_rules {
    float dt;
    enum advection_scheme advection;
    enum pressure_method pressure;
    float viscosity, diffusivity; /* m^2/s */
    float buoyancy;               /* m/s^2 for a unit of smoke or, if it burns, for 1000 K */
    float confinement;            /* per second */
    float fade;                   /* of smoke and fuel, per second */
    float wind[2];                /* along x and y; it blows between open walls */
    struct combustion combustion;
};

/* A soft ellipsoid, in world space. Inside it each content is raised to the amount given, and the
 * flow is drawn towards velocity + spin x (the offset from the centre). */
struct gas_puff {
    vec3 center, radii;
    float amount[GAS_CONTENTS];
    vec3 velocity, spin;
    float grip; /* 1 imposes that flow, and 0 leaves the gas's own */
};

bool gas_create(struct gas *gas, struct gas_setup setup, struct pool *pool, struct arena *arena,
                struct error *error);
void gas_visit(struct gas *gas, struct state_visitor *visitor);

/* Carries the velocity and the contents along the flow. */
void gas_transport(struct gas *gas, const struct gas_rules *rules);
void gas_add_puff(struct gas *gas, const struct gas_puff *puff);
/* Burns, adds forces, diffuses and projects. */
void gas_respond(struct gas *gas, const struct gas_rules *rules);

/* At the centre of the cell with this index. */
static inline vec3 gas_velocity_in(const struct gas *gas, ptrdiff_t at) {
    float *const *along = gas->velocity.along;
    return gas->setup.collocated ? (vec3){along[GRID_X][at], along[GRID_Y][at], along[GRID_Z][at]}
                                 : grid_faces_at_centre(&gas->setup.grid, &gas->velocity, at);
}

/* In one cell, per second; by one-sided differences beside a wall. */
vec3 gas_vorticity_in(const struct gas *gas, int i, int j, int k);

struct gas_totals {
    double content[GAS_CONTENTS]; /* sums over the cells */
    double smoke_layer;           /* the mean layer index of the smoke */
    double kinetic;               /* for a density of 1 */
    float max_speed, max_heat;
    int hot_layers; /* how many lie below the top of the gas that is hotter than `hot` */
};

struct gas_totals gas_total(const struct gas *gas, float hot);

#endif
