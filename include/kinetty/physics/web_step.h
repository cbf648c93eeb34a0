/* Moves a web. Both methods change the velocities and then drift, x += h v, in sub-steps of h.
 *
 *   explicit  A link pulls with k (length - rest), as its ends lie now. Symplectic Euler: it keeps
 *             energy well, and blows up when h is too long for the stiffest vibration.
 *   XPBD      A link pulls with k (length - rest) / (1 + k h^2 (1/m1 + 1/m2)), as its ends
 *             would lie after the drift, each link once and in turn. That is small-step XPBD
 *             (Macklin et al. 2019) written in velocities, where single precision loses nothing
 *             to a short h. */
#ifndef KINETTY_PHYSICS_WEB_STEP_H
#define KINETTY_PHYSICS_WEB_STEP_H

#include "kinetty/physics/sheet.h"
#include "kinetty/physics/web_contacts.h"

enum web_method { WEB_EXPLICIT, WEB_XPBD };

enum { WEB_HAND_MAX = 32 };

/* A solid ball that nothing can deflect. */
struct web_obstacle {
    vec3 center; /* at the start of the step */
    vec3 velocity;
    float radius; /* 0 if there is none */
};

/* Steers some masses, also fixed ones, to places round a target. Start from {0}. */
struct web_hand {
    int32_t count;
    int32_t mass[WEB_HAND_MAX];
    vec3 offset[WEB_HAND_MAX];
    vec3 target;
    float lag; /* the time in which it would close a gap at its first speed */
    float top_speed;
};

struct web_rules {
    enum web_method method;
    float dt;
    int substeps;
    float gravity;  /* towards -z */
    float friction; /* Coulomb's coefficient, at every contact */
    vec3 low, high; /* the walls; infinite where there is none */
    struct web_obstacle obstacle;
    /* Any of these may be NULL. */
    struct web_contacts *contacts; /* makes masses collide with each other */
    const struct web_hand *hand;
    struct sheet *sheet; /* the sheet that the web is: it then feels the air, and frays */
};

/* False, with an error, if the explicit method has blown up. */
bool web_step(struct web *web, const struct web_rules *rules, struct pool *pool,
              struct error *error);

#endif
