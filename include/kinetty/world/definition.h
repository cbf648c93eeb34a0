/* What a world file says, as plain structs. Units are SI, z is up, and angles are in degrees.
 * A number that has no default is NaN when it was not given. */
#ifndef KINETTY_WORLD_DEFINITION_H
#define KINETTY_WORLD_DEFINITION_H

#include "kinetty/world/keys.h"

/* At most one of the first seven is given. */
struct shape_definition {
    float sphere;
    vec3 box;
    float cylinder[2], capsule[2], wing[2];
    const char *mesh, *text;
    float scale;
    vec3 fit;
    vec3 at, rotate;
};

struct body_definition {
    const struct node *source;
    const char *name;
    bool fixed;
    struct shape_definition shape;
    vec3 velocity, spin;
    float density, mass, friction, restitution, drag;
    rgb color;
    bool solid, visible, spare, trail, log;
};

enum link_kind { LINK_ROD, LINK_SPRING, LINK_ROPE, LINK_BALL, LINK_HINGE };

struct link_definition {
    const struct node *source;
    const char *name;
    const char *between[2];
    int kind;
    vec3 ends[2];
    float length, stiffness, damping, strength;
    vec3 at, axis;
    float speed, torque;
    float until;
    float radius, wire;
    rgb color;
    bool visible, log;
    int body[2]; /* the indices of `between` */
};

struct probe_definition {
    const struct node *source;
    const char *name;
    vec3 at;
    bool log;
};

enum emission { EMITS_SMOKE, EMITS_FUEL, EMITS_WATER };

struct source_definition {
    const struct node *source;
    int emits;
    struct shape_definition shape;
    vec3 velocity;
    double from, until;
    /* For smoke and fuel. */
    double period, pulse;
    vec3 stretch;
    float amount, heat, grip;
};

struct fill_definition {
    const struct node *source;
    struct shape_definition shape;
};

enum water_method { WATER_BY_PARTICLES, WATER_ON_GRID };

struct grid_water_definition {
    float wave, beach, tolerance;
    bool correction;
    float drop_radius, drop_fall, drop_interval;
    float freeboard, relief;
    int advection, dye;
};

struct paddle_definition {
    const struct node *source;
    const char *body;
    float stroke, period;
};

struct particle_water_definition {
    float spacing;
    int solver, iterations, substeps, show;
    bool recycle;
    const struct paddle_definition *paddle;
};

struct water_definition {
    const struct node *source;
    int method;
    float depth;
    KEY_LIST_OF(struct fill_definition) fill;
    int particles, cells;
    float density, viscosity;
    int walls; /* 0 for slip, 1 for no-slip */
    struct particle_water_definition particle;
    struct grid_water_definition grid;
};

struct tank_definition {
    const struct node *source;
    float tilt;
    bool tip;
};

enum flock_kind { FLOCK_OF_BIRDS, FLOCK_OF_FISH };

struct flock_definition {
    const struct node *source;
    int count, kind;
    rgb color;
    float speed, radius, separation, alignment, cohesion, noise;
    vec3 goal;
};

struct camera_definition {
    const struct node *source;
    float yaw, pitch, orbit, sway;
    bool orthographic;
    vec3 low, high;
};

struct refusal_definition {
    const struct node *source;
    const char *because;
};

struct world_definition {
    const char *about;
    KEY_LIST_OF(struct refusal_definition) refuse;
    double dt, pace, head_start, duration;
    vec3 gravity, room, origin;
    float floor;
    bool edges;
    const struct camera_definition *camera; /* never NULL */
    KEY_LIST_OF(struct body_definition) bodies;
    KEY_LIST_OF(struct link_definition) links;
    KEY_LIST_OF(struct cloth_definition) cloths;
    const struct masses_definition *masses;
    KEY_LIST_OF(struct source_definition) sources;
    KEY_LIST_OF(struct probe_definition) probes;
    const struct water_definition *water;
    const struct air_definition *air;
    const struct tank_definition *tank;
    const struct flock_definition *flock;
    const struct flow_definition *flow;
};

extern const struct key_table flock_keys;
extern const struct key_table world_keys, shape_keys, body_keys, link_keys, probe_keys, source_keys,
    water_keys, particle_water_keys, grid_water_keys, tank_keys, camera_keys, param_keys;

static inline bool shape_definition_is_given(const struct shape_definition *shape) {
    return !isnan(shape->sphere) || !isnan(shape->box.x) || !isnan(shape->cylinder[0]) ||
           !isnan(shape->capsule[0]) || !isnan(shape->wing[0]) || shape->mesh || shape->text;
}

/* For a table's `check`: an error that lists the shapes, unless one is given. */
bool shape_definition_require(const struct shape_definition *shape, const char *what,
                              struct error *error);

static inline bool source_is_on(const struct source_definition *source, double time) {
    return time >= source->from && time < source->until;
}

#endif
