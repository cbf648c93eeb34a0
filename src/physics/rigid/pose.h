/* A body's centre of mass and orientation within a step. It is in double precision so that links
 * which hold the same motion twice, as in a braced frame, agree and do not strain each other. */
#ifndef KINETTY_RIGID_POSE_H
#define KINETTY_RIGID_POSE_H

#include "kinetty/base/dvec.h"
#include "kinetty/physics/body.h"

struct quaternion {
    dvec vector;
    double scalar;
};

struct rigid_pose {
    dvec center;
    struct quaternion orientation;
    dvec spin_rounding; /* a sub-step can change a spin by less than a float resolves */
};

static inline dvec quaternion_rotate(struct quaternion q, dvec local) {
    const dvec twice = dvec_scale(dvec_cross(q.vector, local), 2);
    return dvec_add(dvec_add_scaled(local, twice, q.scalar), dvec_cross(q.vector, twice));
}

static inline dvec quaternion_unrotate(struct quaternion q, dvec world) {
    return quaternion_rotate((struct quaternion){q.vector, -q.scalar}, world);
}

static inline dvec tensor_apply(const vec3 rows[3], dvec vector) {
    return (dvec){dvec_dot(dvec_from_vec3(rows[0]), vector),
                  dvec_dot(dvec_from_vec3(rows[1]), vector),
                  dvec_dot(dvec_from_vec3(rows[2]), vector)};
}

/* The change of spin that an angular impulse makes. */
static inline dvec pose_spin_change(const struct rigid_pose *pose, const struct body *body,
                                    dvec angular_impulse) {
    const dvec local = quaternion_unrotate(pose->orientation, angular_impulse);
    return quaternion_rotate(pose->orientation, tensor_apply(body->inverse_inertia, local));
}

struct rigid_pose pose_of_body(const struct body *body);

/* Without `turned` the axes stay as they are, free of rounding. Returns what the position
 * loses in single precision. */
vec3 pose_place_body(const struct rigid_pose *pose, bool turned, struct body *body);

/* Flight without force or torque. The spin changes unless the inertia is a sphere's. */
void pose_advance(struct rigid_pose *pose, const struct body *body, vec3 velocity, vec3 *spin,
                  double dt);

#endif
