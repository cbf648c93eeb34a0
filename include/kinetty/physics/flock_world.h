/* Everything but its neighbours that a boid steers by. A part left at zero does nothing.
 * Strengths are pure numbers: a steering force of 1 bends a path into a circle of the world's size.
 */
#ifndef KINETTY_PHYSICS_FLOCK_WORLD_H
#define KINETTY_PHYSICS_FLOCK_WORLD_H

#include "kinetty/physics/body.h"

enum { FLOCK_MAX_ATTRACTORS = 3, FLOCK_GUSTS = 3 };

/* A point that draws boids in, or with a negative strength scares them off. */
struct flock_attractor {
    vec3 point;
    vec3 axis; /* if not zero, a unit vector: the attractor is the whole line through the point */
    float reach, strength;
};

/* A plane wave of wind: push * sin(wave . (position - center) + phase). */
struct flock_gust {
    vec3 wave, push;
    float phase;
};

struct flock_world {
    vec3 center;
    float size;
    bool wraps; /* a cube that reaches `size` from the centre */

    /* An ellipsoid round the centre. A boid outside it turns back. */
    vec3 home;
    float homing;

    /* A level circle round the centre, which boids follow anticlockwise. */
    float course_radius, course_pull;

    struct flock_gust gusts[FLOCK_GUSTS];
    size_t gust_count;
    struct flock_attractor attractors[FLOCK_MAX_ATTRACTORS];
    size_t attractor_count;

    /* Boids swerve from these and never enter them, but do not push them. */
    struct body_list obstacles;
    const struct bounds *room; /* walls round everything; any may lie at infinity */
};

#endif
