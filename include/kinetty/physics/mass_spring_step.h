/* Moves a network. Both methods change the velocities and then drift, x += h v, in sub-steps of h.
 *
 *   explicit  A link pulls with k (length - rest), as its ends lie now. Symplectic Euler: it keeps
 *             energy well, and blows up when h is too long for the stiffest vibration.
 *   XPBD      A link pulls with k (length - rest) / (1 + k h^2 (1/m1 + 1/m2)), as its ends
 *             would lie after the drift, each link once and in turn. That is small-step XPBD
 *             (Macklin et al. 2019) written in velocities, where single precision loses nothing
 *             to a short h. */
#ifndef KINETTY_PHYSICS_MASS_SPRING_STEP_H
#define KINETTY_PHYSICS_MASS_SPRING_STEP_H

#include "kinetty/physics/body.h"
#include "kinetty/physics/cloth.h"
#include "kinetty/physics/mass_spring_contacts.h"

enum mass_spring_method { METHOD_EXPLICIT, METHOD_XPBD };

enum { GRIP_MAX_MASSES = 32 };

/* Steers some masses, also fixed ones, to places round a target. Start from {0}. */
struct mass_grip {
    int32_t count;
    int32_t mass[GRIP_MAX_MASSES];
    vec3 offset[GRIP_MAX_MASSES];
    vec3 target;
    float lag; /* the time in which it would close a gap at its first speed */
    float top_speed;
};

/* A body near the masses, as they see it move and recoil during one step. */
struct body_proxy {
    struct body body;
    struct body *original;
};

struct mass_spring_rules {
    enum mass_spring_method method;
    float dt;
    int substeps;
    vec3 gravity;
    float friction; /* Coulomb's coefficient, at every contact */
    vec3 low, high; /* the walls; infinite where there is none */
    /* The masses bounce off these and push them: see body.h. `proxies` has room for as many. */
    struct body_list bodies;
    struct body_proxy *proxies;
    /* Any of these may be NULL. */
    struct mass_contacts *contacts; /* makes masses collide with each other */
    const struct mass_grip *grip;
    struct cloth *cloth; /* the cloth that the network is: it then feels the air, and tears */
};

/* False, with an error, if the explicit method has blown up. */
bool mass_spring_step(struct mass_spring *network, const struct mass_spring_rules *rules,
                      struct pool *pool, struct error *error);

#endif
