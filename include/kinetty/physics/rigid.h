/* The engine that moves bodies: free flight with true inertia, contacts with Coulomb friction and
 * restitution, links, and sleep. Units are SI. It takes as many sub-steps as it needs.
 *
 * Contacts are soft constraints, solved once in each sub-step (Catto 2024, "Solver2D"). Rigid links
 * are solved together by sparse Cholesky factorisation inside RATTLE (Andersen 1983), so they keep
 * energy and carry the forces of statics at any ratio of masses. */
#ifndef KINETTY_PHYSICS_RIGID_H
#define KINETTY_PHYSICS_RIGID_H

#include "kinetty/base/state.h"
#include "kinetty/physics/body.h"

enum rigid_link_kind { RIGID_ROD, RIGID_SPRING, RIGID_ROPE, RIGID_BALL, RIGID_HINGE };

/* Zero is the default of every number. */
struct rigid_link {
    enum rigid_link_kind kind;
    uint32_t body[2];
    vec3 end[2];     /* in each body's local coordinates; a joint's two are one place */
    vec3 axis;       /* of a hinge, in world space as the bodies are placed */
    bool has_length; /* else a rod, spring or rope is as long as it is placed */
    float length;
    float stiffness; /* N/m; 0 is rigid */
    float damping;   /* N s/m along a link with stiffness; N m s/rad against a joint's turning */
    float strength;  /* it breaks above this force; 0 is never */
    bool motor;      /* a hinge that turns body[1] against body[0] */
    float speed;     /* the motor's, in rad/s */
    float torque;    /* the most that the motor gives; 0 is no limit */
};

/* The engine keeps the bodies' array, and copies the links. Between steps the owner may change
 * anything in a body, except that a linked body stays fixed or free, and a mesh is one that some
 * body had at creation. A fixed body moves at its velocity and spin. */
struct rigid_definition {
    struct body_list bodies;
    const struct rigid_link *links;
    size_t link_count;
    const struct bounds *room; /* a closed box; NULL for no walls */
};

/* A limited force that draws a point of a body to a target. */
struct rigid_grab {
    uint32_t body;
    vec3 point; /* local */
    vec3 target;
    float lag, top_speed; /* the time in which it would close a gap, and a limit to that */
};

struct rigid_forces {
    vec3 gravity;
    const struct rigid_grab *grab; /* or NULL */
};

struct rigid;

/* It belongs to the arena. */
struct rigid *rigid_create(const struct rigid_definition *definition, struct arena *arena,
                           struct error *error);

/* Spreads each body's `impulse` over dt, which may differ from call to call, and clears it.
 * Fails only if memory runs out. */
bool rigid_step(struct rigid *rigid, struct rigid_forces forces, float dt, struct pool *pool,
                struct error *error);

/* The engine's own state. The owner shows the bodies. */
void rigid_visit(struct rigid *rigid, struct state_visitor *visitor);

/* The mean over the last step. Tension is positive; a joint gives the magnitude. */
float rigid_link_force(const struct rigid *rigid, size_t link);
bool rigid_link_broken(const struct rigid *rigid, size_t link);
double rigid_link_energy(const struct rigid *rigid, size_t index);

void rigid_break_link(struct rigid *rigid, size_t link);
void rigid_set_motor(struct rigid *rigid, size_t link, float speed, float torque);

bool rigid_is_asleep(const struct rigid *rigid, size_t body);

#endif
