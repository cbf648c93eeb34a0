#include "web_kernels.h"

enum { SUBSTEPS_PER_SEARCH = 10 };

/* Slower than a fall of this many sub-steps, a mass is only resting on another. */
static const float RESTING_SUBSTEPS = 8;

/* An unstable vibration is let grow until it moves a link this much of its length in a sub-step. */
static const float VIOLENT_SHAKE = 0.5F;

/* Links that form no bundles, one by one, by the rule in web_step.h. */
static void pull_singly(struct web *web, struct web_substep substep) {
    const struct web_links *links = &web->links;
    for (int32_t i = 0; i < links->end; i++) {
        if (!web_has_link(web, i))
            continue;
        const int32_t a = links->a[i], b = links->b[i];
        const vec3 gap =
            vec3_add_scaled(web_gap(web, a, b), web_relative_velocity(web, a, b), substep.ahead);
        const float length = vec3_length(gap), stiffness = links->stiffness[i];
        const float weights = web->masses.inverse_mass[a] + web->masses.inverse_mass[b];
        const float force = stiffness * (length - links->rest[i]) /
                            (1 + stiffness * weights * substep.ahead * substep.ahead);
        const vec3 impulse = vec3_scale(gap, length > 0 ? force * substep.length / length : 0);
        web_push(web, a, impulse);
        web_push(web, b, vec3_scale(impulse, -1));
        if (force > links->strength[i])
            web_break_link(web, i);
    }
}

static void steer(struct web *web, const struct web_hand *hand, float duration) {
    for (int32_t i = 0; i < hand->count; i++) {
        const vec3 gap =
            vec3_sub(vec3_add(hand->target, hand->offset[i]), web_position(web, hand->mass[i]));
        const float time =
            max_float(max_float(hand->lag, duration), vec3_length(gap) / hand->top_speed);
        web_set_velocity(web, hand->mass[i], vec3_scale(gap, 1 / time));
    }
}

struct vibration {
    bool unstable, violent;
};

/* Symplectic Euler holds while h^2 v.K v + 2 h v.C v < 4 v.M v for every motion v, where K, C and M
 * are stiffness, drag and mass. A motion that is blowing up soon dominates, and fails this test;
 * no motion of a stable web can, however fast. */
static struct vibration judge_vibration(const struct web *web, double h) {
    const struct web_links *links = &web->links;
    double excess = 0;
    bool violent = false;
    for (int32_t i = 0; i < web->masses.end; i++) {
        const double square = vec3_dot(web_velocity(web, i), web_velocity(web, i));
        const double damping = 2 * h * web->masses.drag[i], inertia = 4.0 * web->masses.mass[i];
        excess += (damping - inertia) * square;
        violent |= damping > inertia && h * sqrt(square) > web->masses.radius[i];
    }
    for (int32_t i = 0; i < links->end; i++) {
        if (!web_has_link(web, i))
            continue;
        const vec3 gap = web_gap(web, links->a[i], links->b[i]);
        const vec3 velocity = web_relative_velocity(web, links->a[i], links->b[i]);
        const double along = vec3_dot(velocity, vec3_normalize(gap));
        const double across_squared = vec3_dot(velocity, velocity) - along * along;
        const double tautness = saturate(1 - links->rest[i] / vec3_length(gap));
        excess += h * h * links->stiffness[i] * (along * along + tautness * across_squared);
        violent |= h * fabs(along) > VIOLENT_SHAKE * links->rest[i];
    }
    return (struct vibration){excess > 0, violent};
}

static void hit_solids(struct web *web, const struct web_rules *rules, float elapsed) {
    const struct web_kernels *kernels = SIMD_KERNELS(web_kernels);
    if (rules->obstacle.radius > 0) {
        struct web_obstacle obstacle = rules->obstacle;
        obstacle.center = vec3_add_scaled(obstacle.center, obstacle.velocity, elapsed);
        kernels->hit_obstacle(web, obstacle, rules->friction);
    }
    kernels->hit_walls(web, rules);
}

static void apply_forces(struct web *web, const struct web_rules *rules, float h) {
    const struct web_kernels *kernels = SIMD_KERNELS(web_kernels);
    const struct web_substep substep = {h, rules->method == WEB_XPBD ? h : 0};
    kernels->fall(web, rules->gravity, substep);
    if (rules->sheet && rules->sheet->air_density > 0)
        kernels->blow(rules->sheet, h);
    if (rules->hand)
        steer(web, rules->hand, h);
    if (web->bundles)
        kernels->pull_bundles(web, substep);
    else
        pull_singly(web, substep);
}

static void collide(struct web *web, const struct web_rules *rules, int substep, float h,
                    struct pool *pool) {
    if (substep % SUBSTEPS_PER_SEARCH == 0) {
        const int served = min_int(SUBSTEPS_PER_SEARCH, rules->substeps - substep);
        web_contacts_find(rules->contacts, web, h * (float)served, pool);
    }
    web_contacts_resolve(rules->contacts, web,
                         (struct web_contact_rules){.friction = rules->friction,
                                                    .gentle = RESTING_SUBSTEPS * rules->gravity * h,
                                                    .firm = rules->method == WEB_XPBD});
}

bool web_step(struct web *web, const struct web_rules *rules, struct pool *pool,
              struct error *error) {
    const float h = rules->dt / (float)rules->substeps;
    const uint64_t broken_at_start = web->broken;
    for (int substep = 0; substep < rules->substeps && !pool_cancelled(pool); substep++) {
        const struct vibration vibration =
            rules->method == WEB_EXPLICIT ? judge_vibration(web, h) : (struct vibration){0};
        const uint64_t broken_before = web->broken;
        apply_forces(web, rules, h);
        if (vibration.unstable && (vibration.violent || web->broken > broken_before))
            return error_fail(
                error,
                "the explicit method diverged: a sub-step of %g is too long for these "
                "springs; try a smaller dt, more substeps or method=xpbd",
                h);
        if (rules->contacts)
            collide(web, rules, substep, h, pool);
        hit_solids(web, rules, h * (float)substep);
        SIMD_KERNELS(web_kernels)->drift(web, rules, h);
    }
    hit_solids(web, rules, rules->dt); /* so that nothing is ever seen inside a solid */
    if (rules->sheet && web->broken > broken_at_start)
        sheet_fray(rules->sheet);
    return true;
}
