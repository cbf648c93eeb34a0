/* Restitution, by Newton's law. A pair bounces in the sub-step before it would touch, so the
 * contact solver never sees the impact. Pairs bounce one at a time until none is closing, which
 * never gains energy, and carries a blow along a row of balls. */
#include "engine.h"

enum { MAX_SWEEPS = 16 };

struct impact {
    size_t a, b;
    vec3 arm_a, arm_b, normal;
};

static vec3 closing_velocity(const struct rigid *rigid, const struct impact *impact) {
    return vec3_sub(motion_at(&rigid->motions[impact->a], impact->arm_a),
                    motion_at(&rigid->motions[impact->b], impact->arm_b));
}

static float impact_mass(const struct rigid *rigid, const struct impact *impact, vec3 direction) {
    return 1 / (mobility(rigid, impact->a, impact->arm_a, direction) +
                mobility(rigid, impact->b, impact->arm_b, direction));
}

static void push_apart(struct rigid *rigid, const struct impact *impact, vec3 impulse) {
    apply_impulse(rigid, impact->a, impact->arm_a, vec3_scale(impulse, -1));
    apply_impulse(rigid, impact->b, impact->arm_b, impulse);
}

static vec3 moved(const struct displacement *displacement, vec3 arm) {
    return vec3_add(displacement->linear, vec3_cross(displacement->angular, arm));
}

/* The mean of the points that are about to hit, so that a face which lands flat leaves flat. */
static bool find_impact(const struct rigid *rigid, const struct pair *pair, vec3 acceleration,
                        float h, struct impact *mean) {
    float total = 0;
    for (uint32_t k = 0; k < pair->count; k++) {
        const struct contact_point *point = &rigid->points.items[pair->first + k];
        const struct impact one = {mean->a, mean->b, point->arm_a, point->arm_b, point->normal};
        const vec3 closed = vec3_sub(moved(&rigid->displacements[one.a], one.arm_a),
                                     moved(&rigid->displacements[one.b], one.arm_b));
        const float gap = max_float(point->separation - vec3_dot(closed, one.normal), 0);
        const float speed = vec3_dot(closing_velocity(rigid, &one), one.normal);
        const float gain = h * fabsf(vec3_dot(acceleration, one.normal));
        const float weight = 1.05F * h * (speed + gain) - gap;
        /* Slower than this, a bounce would end within a few sub-steps: the pair is at rest. */
        if (weight <= 0 || speed <= 4 * gain + 1e-3F * rigid->movers[one.a].thickness)
            continue;
        total += weight;
        mean->arm_a = vec3_lerp(mean->arm_a, one.arm_a, weight / total);
        mean->arm_b = vec3_lerp(mean->arm_b, one.arm_b, weight / total);
        mean->normal = vec3_add_scaled(mean->normal, one.normal, weight / h);
    }
    mean->normal = vec3_normalize(mean->normal);
    return is_nonzero(mean->normal);
}

static bool bounce(struct rigid *rigid, const struct pair *pair, float h, float lag) {
    struct impact impact = {pair->a, mover_index(rigid, pair->b)};
    const vec3 acceleration =
        vec3_sub(rigid->movers[impact.a].acceleration, rigid->movers[impact.b].acceleration);
    if (!find_impact(rigid, pair, acceleration, h, &impact))
        return false;
    const vec3 normal = impact.normal;
    const float speed =
        vec3_dot(vec3_add_scaled(closing_velocity(rigid, &impact), acceleration, lag), normal);
    if (speed <= 0)
        return false;
    const float blow = (1 + pair->restitution) * speed * impact_mass(rigid, &impact, normal);
    push_apart(rigid, &impact, vec3_scale(normal, blow));
    vec3 slip = closing_velocity(rigid, &impact);
    slip = vec3_add_scaled(slip, normal, -vec3_dot(slip, normal));
    if (vec3_length(slip) > 0)
        push_apart(rigid, &impact,
                   vec3_limit(vec3_scale(slip, impact_mass(rigid, &impact, vec3_normalize(slip))),
                              pair->friction * blow));
    return true;
}

void impacts_bounce(struct rigid *rigid, float h, float lag) {
    const size_t count = rigid->elastic_pairs.count;
    bool again = true;
    for (int sweep = 0; again && sweep < MAX_SWEEPS; sweep++) {
        again = false;
        for (size_t i = 0; i < count; i++) {
            const uint32_t pair = rigid->elastic_pairs.items[sweep % 2 ? count - 1 - i : i];
            again |= bounce(rigid, &rigid->pairs.items[pair], h, lag);
        }
    }
}
