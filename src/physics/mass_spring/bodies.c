/* Contacts between point masses and bodies. */
#include "kernels.h"

/* Where the masses can get to within the step. */
static struct bounds swept_bounds(const struct mass_spring *network, float dt) {
    struct bounds all = bounds_empty();
    float radius = 0, fastest = 0;
    for (int32_t i = 0; i < network->masses.end; i++) {
        if (!mass_exists(network, i))
            continue;
        const vec3 position = mass_position(network, i), velocity = mass_velocity(network, i);
        all = bounds_add_point(all, position);
        radius = max_float(network->masses.radius[i], radius);
        fastest = max_float(vec3_dot(velocity, velocity), fastest);
    }
    const float reach = 2 * (radius + sqrtf(fastest) * dt);
    const vec3 margin = {reach, reach, reach};
    return (struct bounds){vec3_sub(all.low, margin), vec3_add(all.high, margin)};
}

static bool is_near(const struct body *body, struct bounds masses, vec3 gravity, float dt) {
    const struct bounds bounds = body_bounds(body);
    const float speed = vec3_length(body->velocity) + vec3_length(gravity) * dt +
                        vec3_length(body->spin) * vec3_length(body->shape.half_size);
    const vec3 gap = vec3_max(vec3_sub(bounds.low, masses.high), vec3_sub(masses.low, bounds.high));
    return max_float(gap.x, max_float(gap.y, gap.z)) < speed * dt;
}

size_t body_proxies_begin(const struct mass_spring *network,
                          const struct mass_spring_rules *rules) {
    struct bounds masses;
    size_t count = 0, present = 0;
    for (size_t i = 0; i < rules->bodies.count; i++) {
        struct body *body = &rules->bodies.items[i];
        if (body->absent)
            continue;
        if (present++ == 0)
            masses = swept_bounds(network, rules->dt);
        if (is_near(body, masses, rules->gravity, rules->dt))
            rules->proxies[count++] = (struct body_proxy){*body, body};
    }
    return count;
}

void body_proxy_advance(struct body_proxy *proxy, vec3 gravity, float duration) {
    struct body *body = &proxy->body;
    if (vec3_length(body->velocity) + vec3_length(body->spin) > 0)
        body_drift(body, duration);
    if (!body_is_fixed(body))
        body->velocity = vec3_add_scaled(body->velocity, gravity, duration);
}

/* The change of the point's velocity along a direction, for a unit of impulse along it. */
static float inverse_mass_along(const struct body *body, vec3 arm, vec3 direction) {
    const vec3 moment = vec3_cross(arm, direction);
    return body_is_fixed(body)
               ? 0
               : body->inverse_mass + vec3_dot(moment, body_spin_change(body, moment));
}

void body_proxy_collide(struct body_proxy *proxy, struct mass_spring *network, int32_t mass,
                        float friction) {
    struct body *body = &proxy->body;
    const vec3 position = mass_position(network, mass);
    const float radius = network->masses.radius[mass], weight = network->masses.inverse_mass[mass];
    vec3 normal;
    const float distance = body_distance_and_normal(body, position, &normal);
    if (!(distance <= radius * (1 + TOUCHING)))
        return;
    mass_set_position(network, mass,
                      vec3_add_scaled(position, normal, max_float(radius - distance, 0)));
    const vec3 point = vec3_add_scaled(position, normal, -distance);
    const vec3 velocity = vec3_sub(mass_velocity(network, mass), body_velocity_at(body, point));
    const float approach = -vec3_dot(velocity, normal);
    if (!(approach > 0))
        return;
    const vec3 arm = vec3_sub(point, body_center(body));
    const vec3 slide = vec3_add_scaled(velocity, normal, approach), tangent = vec3_normalize(slide);
    const float push = (1 + network->masses.restitution[mass]) * approach /
                       (weight + inverse_mass_along(body, arm, normal));
    const float stop = vec3_length(slide) / (weight + inverse_mass_along(body, arm, tangent));
    const vec3 impulse =
        vec3_add_scaled(vec3_scale(normal, push), tangent, -min_float(friction * push, stop));
    const vec3 reaction = vec3_scale(impulse, -1), moment = vec3_cross(arm, reaction);
    mass_push(network, mass, impulse);
    struct impulse *sum = &proxy->original->impulse;
    *sum = (struct impulse){vec3_add(sum->linear, reaction), vec3_add(sum->angular, moment)};
    if (body_is_fixed(body))
        return;
    body->velocity = vec3_add_scaled(body->velocity, reaction, body->inverse_mass);
    body->spin = vec3_add(body->spin, body_spin_change(body, moment));
}
