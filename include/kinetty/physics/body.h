/* A shape with a place, a motion and a mass: what every engine collides with, and pushes.
 *
 * One engine moves the bodies. In each step the others come first: they see the bodies where they
 * are, and add what they do to them to `impulse`, which that engine then spreads over the step. */
#ifndef KINETTY_PHYSICS_BODY_H
#define KINETTY_PHYSICS_BODY_H

#include "kinetty/geometry/shape.h"

/* In world space; the angular part is about the centre of mass. */
struct impulse {
    vec3 linear, angular;
};

struct body {
    struct shape shape;
    struct transform transform;
    vec3 velocity, spin; /* of and about the centre of mass, in world space; spin in rad/s */
    vec3 centroid;       /* the centre of mass, in local coordinates */
    float mass;
    vec3 inertia[3]; /* the tensor's rows, in local coordinates */
    /* Both are zero for a fixed body: nothing deflects it, though it may have a velocity. */
    float inverse_mass;
    vec3 inverse_inertia[3];
    float friction, restitution;
    float drag;  /* a force of -drag * velocity */
    bool absent; /* it is not there now, and every engine skips it */
    struct impulse impulse;
};

struct body_list {
    struct body *items;
    size_t count;
};

/* At rest and of uniform density. */
struct body body_make(struct shape shape, struct transform transform, float density, bool fixed);

/* Keeps its shape and whether it is fixed. */
void body_set_mass(struct body *body, float mass);
void body_set_fixed(struct body *body, bool fixed);

/* Moves it for a time at its velocity and spin. */
void body_drift(struct body *body, float dt);

/* The change of spin that an angular impulse makes. */
vec3 body_spin_change(const struct body *body, vec3 angular_impulse);

double body_kinetic_energy(const struct body *body);

static inline bool body_is_fixed(const struct body *body) {
    return body->inverse_mass == 0;
}

static inline vec3 body_center(const struct body *body) {
    return transform_point(&body->transform, body->centroid);
}

static inline vec3 body_velocity_at(const struct body *body, vec3 point) {
    return vec3_add(body->velocity, vec3_cross(body->spin, vec3_sub(point, body_center(body))));
}

static inline struct bounds body_bounds(const struct body *body) {
    return shape_bounds(&body->shape, &body->transform);
}

static inline float body_distance(const struct body *body, vec3 point) {
    return shape_distance(&body->shape, transform_local_point(&body->transform, point));
}

static inline float body_distance_and_normal(const struct body *body, vec3 point, vec3 *normal) {
    const float distance = shape_distance_and_normal(
        &body->shape, transform_local_point(&body->transform, point), normal);
    *normal = transform_vector(&body->transform, *normal);
    return distance;
}

/* Adds an impulse at a point to a sum, which may be the body's own or a chunk's partial one. */
static inline void impulse_add(struct impulse *sum, const struct body *body, vec3 point,
                               vec3 impulse) {
    sum->linear = vec3_add(sum->linear, impulse);
    sum->angular = vec3_add(sum->angular, vec3_cross(vec3_sub(point, body_center(body)), impulse));
}

#endif
