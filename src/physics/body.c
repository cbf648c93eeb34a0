#include "kinetty/physics/body.h"

#include <assert.h>

static vec3 multiply(const vec3 rows[3], vec3 vector) {
    return (vec3){vec3_dot(rows[0], vector), vec3_dot(rows[1], vector), vec3_dot(rows[2], vector)};
}

/* Of a symmetric tensor. It is scaled to unit trace first, or a grain's determinant underflows. */
static void invert(const vec3 rows[3], vec3 inverse[3]) {
    const float scale = 1 / (rows[0].x + rows[1].y + rows[2].z);
    const vec3 unit[3] = {vec3_scale(rows[0], scale), vec3_scale(rows[1], scale),
                          vec3_scale(rows[2], scale)};
    const float determinant = vec3_dot(unit[0], vec3_cross(unit[1], unit[2]));
    for (int i = 0; i < 3; i++)
        inverse[i] =
            vec3_scale(vec3_cross(unit[(i + 1) % 3], unit[(i + 2) % 3]), scale / determinant);
}

void body_set_fixed(struct body *body, bool fixed) {
    body->inverse_mass = fixed ? 0 : 1 / body->mass;
    if (!fixed)
        invert(body->inertia, body->inverse_inertia);
    for (int i = 0; fixed && i < 3; i++)
        body->inverse_inertia[i] = (vec3){0, 0, 0};
}

void body_set_mass(struct body *body, float mass) {
    assert(mass > 0);
    const struct mass_properties unit = shape_mass_properties(&body->shape);
    body->mass = mass;
    body->centroid = unit.centroid;
    for (int i = 0; i < 3; i++)
        body->inertia[i] = vec3_scale(unit.inertia[i], mass / unit.volume);
    body_set_fixed(body, body_is_fixed(body));
}

struct body body_make(struct shape shape, struct transform transform, float density, bool fixed) {
    struct body body = {
        .shape = shape, .transform = transform, .inverse_mass = fixed ? 0 : 1, .friction = 0.5F};
    body_set_mass(&body, density * shape_mass_properties(&shape).volume);
    return body;
}

void body_drift(struct body *body, float dt) {
    struct transform *transform = &body->transform;
    vec3 shift = vec3_scale(body->velocity, dt);
    if (vec3_dot(body->spin, body->spin) > 0) {
        const vec3 before = transform_vector(transform, body->centroid);
        transform_rotate(transform, vec3_scale(body->spin, dt));
        shift = vec3_add(shift, vec3_sub(before, transform_vector(transform, body->centroid)));
    }
    transform->origin = vec3_add(transform->origin, shift);
}

vec3 body_spin_change(const struct body *body, vec3 angular_impulse) {
    const vec3 local = transform_local_vector(&body->transform, angular_impulse);
    return transform_vector(&body->transform, multiply(body->inverse_inertia, local));
}

double body_kinetic_energy(const struct body *body) {
    const vec3 spin = transform_local_vector(&body->transform, body->spin);
    return 0.5 * ((double)body->mass * vec3_dot(body->velocity, body->velocity) +
                  vec3_dot(spin, multiply(body->inertia, spin)));
}
