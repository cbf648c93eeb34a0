#include "kernels.h"

#include <assert.h>

enum { SUBSTEPS_PER_SEARCH = 10 };

/* Slower than a fall of this many sub-steps, a mass is only resting on another. */
static const float RESTING_SUBSTEPS = 8;

/* An unstable vibration is let grow until it moves a link this much of its length in a sub-step. */
static const float VIOLENT_SHAKE = 0.5F;

/* Links that form no bundles, one by one, by the rule in mass_spring_step.h. */
static void solve_singly(struct mass_spring *network, struct mass_spring_substep substep) {
    const struct springs *links = &network->links;
    for (int32_t i = 0; i < links->end; i++) {
        if (!spring_exists(network, i))
            continue;
        const int32_t a = links->a[i], b = links->b[i];
        const vec3 gap = vec3_add_scaled(mass_gap(network, a, b),
                                         mass_relative_velocity(network, a, b), substep.ahead);
        const float length = vec3_length(gap), stiffness = links->stiffness[i];
        const float weights = network->masses.inverse_mass[a] + network->masses.inverse_mass[b];
        const float force = stiffness * (length - links->rest[i]) /
                            (1 + stiffness * weights * substep.ahead * substep.ahead);
        const vec3 impulse = vec3_scale(gap, length > 0 ? force * substep.length / length : 0);
        mass_push(network, a, impulse);
        mass_push(network, b, vec3_scale(impulse, -1));
        if (links->force)
            links->force[i] = force;
        if (force > links->strength[i])
            spring_break(network, i);
    }
}

static void steer(struct mass_spring *network, const struct mass_grip *grip, float duration) {
    for (int32_t i = 0; i < grip->count; i++) {
        const vec3 gap = vec3_sub(vec3_add(grip->target, grip->offset[i]),
                                  mass_position(network, grip->mass[i]));
        const float time =
            max_float(max_float(grip->lag, duration), vec3_length(gap) / grip->top_speed);
        mass_set_velocity(network, grip->mass[i], vec3_scale(gap, 1 / time));
    }
}

struct vibration {
    bool unstable, violent;
};

/* Symplectic Euler holds while h^2 v.K v + 2 h v.C v < 4 v.M v for every motion v, where K, C and M
 * are stiffness, drag and mass. A motion that is blowing up soon dominates, and fails this test;
 * no motion of a stable network can, however fast. */
static struct vibration judge_vibration(const struct mass_spring *network, double h) {
    const struct springs *links = &network->links;
    double excess = 0;
    bool violent = false;
    for (int32_t i = 0; i < network->masses.end; i++) {
        const double square = vec3_dot(mass_velocity(network, i), mass_velocity(network, i));
        const double damping = 2 * h * network->masses.drag[i],
                     inertia = 4.0 * network->masses.mass[i];
        excess += (damping - inertia) * square;
        violent |= damping > inertia && h * sqrt(square) > network->masses.radius[i];
    }
    for (int32_t i = 0; i < links->end; i++) {
        if (!spring_exists(network, i))
            continue;
        const vec3 gap = mass_gap(network, links->a[i], links->b[i]);
        const vec3 velocity = mass_relative_velocity(network, links->a[i], links->b[i]);
        const double along = vec3_dot(velocity, vec3_normalize(gap));
        const double across_squared = vec3_dot(velocity, velocity) - along * along;
        const double tautness = saturate(1 - links->rest[i] / vec3_length(gap));
        excess += h * h * links->stiffness[i] * (along * along + tautness * across_squared);
        violent |= h * fabs(along) > VIOLENT_SHAKE * links->rest[i];
    }
    return (struct vibration){excess > 0, violent};
}

static void collide_with_solids(struct mass_spring *network, const struct mass_spring_rules *rules,
                                size_t proxy_count) {
    const struct mass_spring_kernels *kernels = SIMD_KERNELS(mass_spring_kernels);
    for (size_t i = 0; i < proxy_count; i++)
        kernels->collide_with_body(network, &rules->proxies[i], rules->friction);
    kernels->collide_with_walls(network, rules);
}

static void apply_forces(struct mass_spring *network, const struct mass_spring_rules *rules,
                         float h) {
    const struct mass_spring_kernels *kernels = SIMD_KERNELS(mass_spring_kernels);
    const struct mass_spring_substep substep = {h, rules->method == METHOD_XPBD ? h : 0};
    kernels->apply_gravity(network, rules->gravity, substep);
    if (rules->cloth && rules->cloth->air_density > 0)
        kernels->apply_aerodynamics(rules->cloth, h);
    if (rules->grip)
        steer(network, rules->grip, h);
    if (network->bundles)
        kernels->solve_bundles(network, substep);
    else
        solve_singly(network, substep);
}

static void collide(struct mass_spring *network, const struct mass_spring_rules *rules, int substep,
                    float h, struct pool *pool) {
    if (substep % SUBSTEPS_PER_SEARCH == 0) {
        const int served = min_int(SUBSTEPS_PER_SEARCH, rules->substeps - substep);
        mass_contacts_find(rules->contacts, network, h * (float)served, pool);
    }
    mass_contacts_resolve(
        rules->contacts, network,
        (struct mass_contact_rules){.friction = rules->friction,
                                    .gentle = RESTING_SUBSTEPS * vec3_length(rules->gravity) * h,
                                    .firm = rules->method == METHOD_XPBD});
}

bool mass_spring_step(struct mass_spring *network, const struct mass_spring_rules *rules,
                      struct pool *pool, struct error *error) {
    assert(rules->substeps > 0);
    const float h = rules->dt / (float)rules->substeps;
    const size_t proxy_count = body_proxies_begin(network, rules);
    const uint64_t broken_at_start = network->broken;
    for (int substep = 0; substep < rules->substeps && !pool_canceled(pool); substep++) {
        const struct vibration vibration =
            rules->method == METHOD_EXPLICIT ? judge_vibration(network, h) : (struct vibration){0};
        const uint64_t broken_before = network->broken;
        apply_forces(network, rules, h);
        if (vibration.unstable && (vibration.violent || network->broken > broken_before))
            return error_fail(
                error,
                "the explicit method diverged: a sub-step of %g is too long for these "
                "springs; try a smaller dt, more substeps or method=xpbd",
                h);
        if (rules->contacts)
            collide(network, rules, substep, h, pool);
        collide_with_solids(network, rules, proxy_count);
        SIMD_KERNELS(mass_spring_kernels)->drift(network, rules, h);
        for (size_t i = 0; i < proxy_count; i++)
            body_proxy_advance(&rules->proxies[i], rules->gravity, h);
    }
    collide_with_solids(network, rules,
                        proxy_count); /* so that nothing is ever seen inside a solid */
    if (rules->cloth && network->broken > broken_at_start)
        cloth_update_tears(rules->cloth);
    return true;
}
