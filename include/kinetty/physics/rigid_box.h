/* A solid box of even density, moved by corrections of its position as in Mueller, Macklin,
 * Chentanez, Jeschke and Kim 2020, "Detailed rigid body simulation with extended position based
 * dynamics". It has no friction, and does not precess. Masses are in any one unit. */
#ifndef KINETTY_PHYSICS_RIGID_BOX_H
#define KINETTY_PHYSICS_RIGID_BOX_H

#include "kinetty/physics/pose.h"
#include "kinetty/physics/tank.h"

struct rigid_box {
    vec3 half_size;
    float mass;
    struct pose pose;
    vec3 velocity, spin; /* the spin is in radians to a unit of time */
};

/* Mass times displacement, and its moment about the box's centre. */
struct rigid_push {
    vec3 linear, angular;
};

static inline float rigid_box_volume(const struct rigid_box *box) {
    return 8 * box->half_size.x * box->half_size.y * box->half_size.z;
}

/* Adds a push at a point to a sum of them. */
static inline void rigid_push_add(struct rigid_push *sum, const struct rigid_box *box, vec3 point,
                                  vec3 push) {
    sum->linear = vec3_add(sum->linear, push);
    sum->angular = vec3_add(sum->angular, vec3_cross(vec3_sub(point, box->pose.center), push));
}

/* Free flight. No part of the box moves much faster than `top_speed`. */
void rigid_box_fly(struct rigid_box *box, vec3 gravity, float dt, float top_speed);

/* Moves the box, and adds that move over dt to its velocity. */
void rigid_box_push(struct rigid_box *box, struct rigid_push push, float dt);

/* Pushes it out of the tank's sides and walls, which it was clear of at `before`. */
void rigid_box_confine(struct rigid_box *box, const struct pose *before, const struct tank *tank,
                       float dt);

/* The shortest move that takes a point to `margin` outside the box; zero if it is there. */
vec3 rigid_box_way_out(const struct rigid_box *box, vec3 point, float margin);

/* The fraction of its volume that lies below a height. */
float rigid_box_fraction_below(const struct rigid_box *box, float height);

#endif
