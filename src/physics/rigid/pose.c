#include "pose.h"

enum { MIDPOINT_ITERATIONS = 4 };

/* The midpoint iteration converges below this angle in one sub-step. */
static const double MAX_GYROSCOPIC_TURN = 0.5;

static inline struct quaternion normalize(struct quaternion q) {
    const double scale = 1 / sqrt(dvec_dot(q.vector, q.vector) + q.scalar * q.scalar);
    return (struct quaternion){dvec_scale(q.vector, scale), q.scalar * scale};
}

/* Shepperd 1978: starts from the largest of the four parts. */
static struct quaternion quaternion_of_axes(const vec3 axis[3]) {
    const dvec x = dvec_from_vec3(axis[0]), y = dvec_from_vec3(axis[1]);
    const dvec z = dvec_from_vec3(axis[2]);
    if (z.z < 0)
        return x.x > y.y
                   ? (struct quaternion){{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z}, y.z - z.y}
                   : (struct quaternion){{x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y}, z.x - x.z};
    return x.x < -y.y ? (struct quaternion){{z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z}, x.y - y.x}
                      : (struct quaternion){{y.z - z.y, z.x - x.z, x.y - y.x}, 1 + x.x + y.y + z.z};
}

struct rigid_pose pose_of_body(const struct body *body) {
    const struct quaternion q = normalize(quaternion_of_axes(body->transform.axis));
    return (struct rigid_pose){dvec_add(dvec_from_vec3(body->transform.origin),
                                        quaternion_rotate(q, dvec_from_vec3(body->centroid))),
                               q};
}

vec3 pose_place_body(const struct rigid_pose *pose, bool turned, struct body *body) {
    static const dvec unit[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const dvec centroid = quaternion_rotate(pose->orientation, dvec_from_vec3(body->centroid));
    const dvec origin = dvec_sub(pose->center, centroid);
    body->transform.origin = dvec_to_vec3(origin);
    for (int i = 0; turned && i < 3; i++)
        body->transform.axis[i] = dvec_to_vec3(quaternion_rotate(pose->orientation, unit[i]));
    return dvec_to_vec3(dvec_sub(origin, dvec_from_vec3(body->transform.origin)));
}

static bool is_gyroscopic(const struct body *body) {
    const vec3 *rows = body->inertia;
    return !body_is_fixed(body) && (rows[0].x != rows[1].y || rows[0].x != rows[2].z ||
                                    rows[0].y != 0 || rows[0].z != 0 || rows[1].z != 0);
}

/* The Cayley map of a rotation vector in world space. */
static inline struct quaternion turn(struct quaternion q, dvec rotation) {
    const dvec half = dvec_scale(rotation, 0.5);
    return normalize((struct quaternion){
        dvec_add(dvec_add_scaled(q.vector, half, q.scalar), dvec_cross(half, q.vector)),
        q.scalar - dvec_dot(half, q.vector)});
}

/* Euler's equations by the implicit midpoint rule. With the Cayley map it keeps both the energy
 * and the angular momentum. */
void pose_advance(struct rigid_pose *pose, const struct body *body, vec3 velocity, vec3 *spin,
                  double dt) {
    pose->center = dvec_add_scaled(pose->center, dvec_from_vec3(velocity), dt);
    const dvec world = dvec_add(dvec_from_vec3(*spin), pose->spin_rounding);
    const double square = dvec_dot(world, world) * dt * dt;
    if (square == 0)
        return;
    if (!is_gyroscopic(body) || square > MAX_GYROSCOPIC_TURN * MAX_GYROSCOPIC_TURN) {
        pose->orientation = turn(pose->orientation, dvec_scale(world, dt));
        return;
    }
    const dvec start = quaternion_unrotate(pose->orientation, world);
    dvec middle = start;
    for (int i = 0; i < MIDPOINT_ITERATIONS; i++) {
        const dvec torque = dvec_cross(tensor_apply(body->inertia, middle), middle);
        middle = dvec_add_scaled(start, tensor_apply(body->inverse_inertia, torque), dt / 2);
    }
    pose->orientation =
        turn(pose->orientation, dvec_scale(quaternion_rotate(pose->orientation, middle), dt));
    const dvec end = quaternion_rotate(pose->orientation, dvec_sub(dvec_scale(middle, 2), start));
    *spin = dvec_to_vec3(end);
    pose->spin_rounding = dvec_sub(end, dvec_from_vec3(*spin));
}
