/* A rigid transform: a rotation and then a translation. It takes a thing's local coordinates to
 * those of the world. */
#ifndef KINETTY_BASE_TRANSFORM_H
#define KINETTY_BASE_TRANSFORM_H

#include "kinetty/base/vec.h"

struct transform {
    vec3 origin;
    vec3 axis[3]; /* the local x, y and z: of unit length and at right angles */
};

static inline struct transform transform_at(vec3 origin) {
    return (struct transform){origin, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
}

static inline vec3 transform_vector(const struct transform *transform, vec3 local) {
    const vec3 *axis = transform->axis;
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(axis[0], local.x), axis[1], local.y), axis[2],
                           local.z);
}

static inline vec3 transform_point(const struct transform *transform, vec3 local) {
    return vec3_add(transform->origin, transform_vector(transform, local));
}

static inline vec3 transform_local_vector(const struct transform *transform, vec3 vector) {
    const vec3 *axis = transform->axis;
    return (vec3){vec3_dot(vector, axis[0]), vec3_dot(vector, axis[1]), vec3_dot(vector, axis[2])};
}

static inline vec3 transform_local_point(const struct transform *transform, vec3 point) {
    return transform_local_vector(transform, vec3_sub(point, transform->origin));
}

/* A rotation vector turns anticlockwise about its direction, by its length in radians. */
struct transform transform_about(vec3 pivot, vec3 rotation);

/* About its own origin. The axes are orthonormalised, so that rounding cannot grow into shear. */
void transform_rotate(struct transform *transform, vec3 rotation);

/* The rotation vector that turns the axes of `from` into those of `to`. */
vec3 transform_rotation_between(const struct transform *from, const struct transform *to);

/* Euler angles in degrees: about the world's x, then y, then z. */
struct transform transform_from_euler(vec3 origin, vec3 degrees);
vec3 transform_euler(const struct transform *transform);

struct transform transform_inverse(const struct transform *transform);

#endif
