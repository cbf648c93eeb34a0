/* A gas that carries smoke and may burn: Stable Fluids (Stam 1999), with the buoyancy and the
 * vorticity confinement of Fedkiw, Stam and Jensen 2001. Units are metres, seconds and kelvins.
 *
 * A step is gas_advect, any sources (gas_add_puff), gas_diffuse, gas_apply_forces, gas_project. */
#ifndef KINETTY_PHYSICS_GAS_H
#define KINETTY_PHYSICS_GAS_H

#include "kinetty/physics/grid_advect.h"
#include "kinetty/physics/grid_project.h"

#define GAS_AMBIENT_KELVIN 293.0F
#define GAS_FLAME_HEAT (1000 - GAS_AMBIENT_KELVIN)

/* Smoke and fuel are 1 at a source; heat is the temperature above the surroundings. */
enum gas_content { GAS_SMOKE, GAS_HEAT, GAS_FUEL, GAS_CONTENTS };

/* How air enters through the left wall. */
enum gas_inlet { INLET_NONE, INLET_UNIFORM, INLET_PARABOLIC };

/* The first two are semi-Lagrangian, and stable at any step. The third carries the velocity by
 * grid_advance_momentum, which is accurate, and needs steps within gas_max_dt. */
enum gas_advection { GAS_LINEAR, GAS_MACCORMACK, GAS_UPWIND };

struct gas_setup {
    struct grid grid;
    struct grid_walls walls;
    bool burns;      /* else it carries only smoke */
    bool collocated; /* its velocity lies at cell centres: for gas_classic.h only */
    /* They outlive the gas. A step sees them where they are, and adds to their impulses. */
    struct body_list bodies;
    float width; /* that a grid one cell thick stands for in those impulses; 0 for its own */
    enum gas_inlet inlet;
};

/* The fields belong to the arena that gas_create was given. */
struct gas {
    struct gas_setup setup;
    struct pool *pool;
    struct grid_faces velocity;
    float *content[GAS_CONTENTS]; /* NULL for what it does not carry */
    float *pressure;              /* as in grid_project.h */
    float *last_pressure;         /* of the step before; NULL without bodies */
    float pressure_dt;            /* the step that it belongs to */
    bool is_clear;                /* its user knows that it carries nothing; a puff ends that */
    double divergence;            /* what the last projection left, over what it found */

    struct projector *projector;
    struct grid_coupling *coupling; /* NULL without bodies */
    float *inflow;                  /* what the walls point to */
    float *expansion;               /* if it burns */
    struct grid_faces spare_velocity, second_spare_velocity;
    float *spare, *scratch;
    float *curl; /* a few layers for each thread */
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
    enum gas_advection advection;
    enum pressure_method pressure;
    float viscosity, diffusivity; /* m^2/s */
    float buoyancy;               /* m/s^2 for a unit of smoke or, if it burns, for 1000 K */
    float confinement;            /* per second */
    float fade;                   /* of smoke and fuel, per second */
    float wind[2];                /* along x and y, through the inlet and open walls */
    struct combustion combustion;
    float density;
    vec3 gravity;      /* on the bodies */
    bool lifts_bodies; /* by Archimedes' principle */
};

/* A soft ellipsoid or a shape, in world space. Inside it each content is raised to the amount
 * given, and the flow is drawn towards velocity + spin x (the offset from the centre). */
struct gas_puff {
    vec3 center, radii;
    float amount[GAS_CONTENTS];
    vec3 velocity, spin;
    float grip;                /* 1 imposes that flow, and 0 leaves the gas's own */
    const struct shape *shape; /* if not NULL, the radii are those of its bounds */
    struct transform placement;
    const float *distance; /* may be NULL: from gas_measure_puff, to save asking the shape */
};

bool gas_create(struct gas *gas, struct gas_setup setup, struct pool *pool, struct arena *arena,
                struct error *error);
void gas_visit(struct gas *gas, struct state_visitor *visitor);

/* After a visitor has filled the state. */
void gas_restore(struct gas *gas, const struct gas_rules *rules);

/* Sets a gas at rest going as the potential flow that its inlet drives round the bodies. */
void gas_start(struct gas *gas, const struct gas_rules *rules);

/* The longest step that the scheme can take now. */
float gas_max_dt(struct gas *gas, const struct gas_rules *rules);

/* Carries the velocity and the contents along the flow. */
void gas_advect(struct gas *gas, const struct gas_rules *rules);
void gas_add_puff(struct gas *gas, const struct gas_puff *puff);
/* Of a puff that has a shape: from 0 outside it to 1 within, at a point in world space. */
float gas_puff_weight(const struct gas *gas, const struct gas_puff *puff, vec3 point);
/* Fills a field, round the puff, with the distance from its shape. */
void gas_measure_puff(const struct gas *gas, const struct gas_puff *puff, float *distance);
/* Burns, and adds buoyancy, confinement and the wind. */
void gas_apply_forces(struct gas *gas, const struct gas_rules *rules);
/* With GAS_UPWIND only the contents, as viscosity has acted with advection. */
void gas_diffuse(struct gas *gas, const struct gas_rules *rules);
void gas_project(struct gas *gas, const struct gas_rules *rules);

/* NULL unless a body is in the gas. */
static inline const struct grid_solids *gas_solids(const struct gas *gas) {
    return gas->coupling && gas->coupling->solids->any ? gas->coupling->solids : NULL;
}

/* In cells: a cell whose centre lies deeper than this in a body holds next to no gas. */
#define GAS_SOLID_DEPTH 0.5F

static inline bool gas_is_solid(const struct gas *gas, ptrdiff_t at) {
    return gas->coupling && gas->coupling->solids->distance[at] <= -GAS_SOLID_DEPTH;
}

/* Pressure over density, in m^2/s^2. */
static inline float gas_pressure_in(const struct gas *gas, ptrdiff_t at) {
    return gas->pressure[at] * gas->setup.grid.spacing / gas->pressure_dt;
}

static inline float gas_kelvin_in(const struct gas *gas, ptrdiff_t at) {
    return (gas->setup.burns ? gas->content[GAS_HEAT][at] : 0) + GAS_AMBIENT_KELVIN;
}

/* The same at a point in world space, right up to a body's surface; zero inside one. In a sealed
 * box it is counted from the mean. */
float gas_pressure_at(const struct gas *gas, vec3 point);

/* The area that the bodies present to a flow along x, over that of the box's cross-section. */
float gas_blockage(const struct gas *gas);

/* At the centre of the cell with this index. */
static inline vec3 gas_velocity_in(const struct gas *gas, ptrdiff_t at) {
    float *const *along = gas->velocity.along;
    return gas->setup.collocated ? (vec3){along[GRID_X][at], along[GRID_Y][at], along[GRID_Z][at]}
                                 : grid_faces_at_center(&gas->setup.grid, &gas->velocity, at);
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
