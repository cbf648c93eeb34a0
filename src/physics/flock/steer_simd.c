#include "kernels.h"
#include "kinetty/base/random.h"
#include "kinetty/base/simd_vec.h"

/* A starling's three steering forces at a weight of 1, in units of speed^2 / radius. */
static const float STARLING_SEPARATION = 0.024F;
static const float STARLING_ALIGNMENT = 1.8F;
static const float STARLING_COHESION = 0.8F;
/* A bird needs less room above it than beside it, and so the flock spreads into sheets. */
static const float VERTICAL_SEPARATION = 0.25F;
static const float CRUISE_DISTANCE = 2; /* the radii of flight in which it regains its speed */
static const float SPEED_RANGE = 0.4F;  /* the furthest that it strays from that speed */
static const float ROLL_RATE = 3;       /* how fast it banks, in units of force / speed */
static const float STEEPEST_LEAN = 3;   /* at the full steering force */

static const float FISH_STEERING = 0.3F; /* the world's forces, against a social one of 1 */

/* What a vector of boids knows. */
struct steer_inputs {
    vvec3 velocity;
    vfloat count;
    vvec3 away, along, toward;
    vvec3 steering;
    vvec3 wander; /* a random step of the heading */
};

SIMD_INLINE vvec3 clamp_length(vvec3 vector, float limit) {
    return vv_scale(vector, limit / vf_max(vv_length(vector), vf_splat(limit)));
}

/* Even in a cube whose side gives each axis a variance of noise^2 dt. */
SIMD_INLINE vvec3 wander_of(const uint32_t *ids, const struct flock_rule *rule) {
    enum { BITS = 21, MASK = (1 << BITS) - 1 };
    if (rule->noise == 0)
        return (vvec3){0};
    const struct random stream = random_stream(rule->seed, rule->step, 0);
    int32_t draws[3][VF_LANES];
    for (int lane = 0; lane < VF_LANES; lane++) {
        const uint64_t bits = random_bits(&(struct random){stream.state + ids[lane]});
        for (int axis = 0; axis < 3; axis++)
            draws[axis][lane] = (int32_t)(bits >> (axis * BITS) & MASK) * 2 - MASK;
    }
    const vvec3 draw = {vf_from_int(vi_load(draws[0])), vf_from_int(vi_load(draws[1])),
                        vf_from_int(vi_load(draws[2]))};
    return vv_scale(draw, vf_splat(rule->noise * sqrtf(3 * rule->dt) / MASK));
}

SIMD_INLINE vvec3 external_force(const struct steer_inputs *now, const struct flock_rule *rule,
                                 float world_size) {
    return vv_scale(now->steering, vf_splat(rule->speed * rule->speed / world_size));
}

SIMD_INLINE vvec3 pushed(const struct steer_inputs *now, vvec3 force,
                         const struct flock_rule *rule) {
    return vv_add_scaled(vv_add_scaled(now->velocity, force, vf_splat(rule->dt)), now->wander,
                         vf_splat(rule->speed));
}

SIMD_INLINE vvec3 reynolds_force(vvec3 direction, float weight, vvec3 velocity,
                                 const struct flock_rule *rule) {
    const vvec3 wanted = vv_scale(vv_normalize(direction), vf_splat(rule->speed));
    return vv_scale(clamp_length(vv_sub(wanted, velocity), rule->force),
                    vf_keep(~vv_is_zero(direction), vf_splat(weight)));
}

SIMD_INLINE vvec3 steer_reynolds(const struct steer_inputs *now, const struct flock_rule *rule,
                                 float world_size) {
    vvec3 force = external_force(now, rule, world_size);
    force = vv_add(force, reynolds_force(now->away, rule->separation, now->velocity, rule));
    force = vv_add(force, reynolds_force(now->along, rule->alignment, now->velocity, rule));
    force = vv_add(force, reynolds_force(now->toward, rule->cohesion, now->velocity, rule));
    return clamp_length(pushed(now, force, rule), rule->speed);
}

/* `heading` is a unit vector, and stays if nothing is wanted. */
SIMD_INLINE vvec3 turned_towards(vvec3 heading, vvec3 wanted, float max_angle) {
    const float angle = min_float(max_angle, PI_F);
    wanted = vv_select(vv_is_zero(wanted), heading, vv_normalize(wanted));
    const vvec3 aside = vv_without_part_along(wanted, heading);
    const vvec3 left = vv_direction((vvec3){-heading.y, heading.x});
    const vvec3 side = vv_select(vv_dot(aside, aside) < 1e-8F, left, vv_normalize(aside));
    const vvec3 turned =
        vv_add_scaled(vv_scale(heading, vf_splat(cosf(angle))), side, vf_splat(sinf(angle)));
    return vv_select(vv_dot(heading, wanted) >= cosf(angle), wanted, turned);
}

/* Repulsion overrides the other two. A fish that aligns counts its own heading with the others. */
SIMD_INLINE vvec3 steer_couzin(const struct steer_inputs *now, const struct flock_rule *rule) {
    const vvec3 away = vv_scale(vv_normalize(now->away), vf_splat(rule->separation));
    const vvec3 along = vv_scale(vv_normalize(vv_add(now->along, now->velocity)),
                                 vf_keep(~vv_is_zero(now->along), vf_splat(rule->alignment)));
    const vvec3 social = vv_add_scaled(along, vv_normalize(now->toward), vf_splat(rule->cohesion));
    const vvec3 wanted = vv_add_scaled(vv_select(vv_is_zero(away), social, away), now->steering,
                                       vf_splat(FISH_STEERING));
    const vvec3 turned =
        turned_towards(vv_direction(now->velocity), wanted, rule->zones.turn_rate * rule->dt);
    return vv_scale(vv_direction(vv_add(turned, now->wander)), vf_splat(rule->speed));
}

/* Separation is a sum and not a mean, so it acts as a pressure and bounds the density. */
SIMD_INLINE vvec3 starling_social_force(const struct steer_inputs *now,
                                        const struct flock_rule *rule) {
    const float rate = rule->speed / rule->radius;
    const float repelling = STARLING_SEPARATION * rule->separation * rule->speed * rule->speed;
    const float matching = min_float(STARLING_ALIGNMENT * rule->alignment * rate, 1 / rule->dt);
    const float closing = STARLING_COHESION * rule->cohesion * rate * rate;
    const vfloat share = 1 / now->count;
    const vvec3 away = {now->away.x, now->away.y, VERTICAL_SEPARATION * now->away.z};
    const vvec3 slip = vv_sub(vv_scale(now->along, share), now->velocity);
    vvec3 force = vv_scale(away, vf_splat(repelling));
    force = vv_add_scaled(force, slip, vf_splat(matching));
    force = vv_add_scaled(force, now->toward, closing * share);
    return vv_select(now->count > 0, force, (vvec3){0});
}

/* Rolls into the turn that the force makes. */
SIMD_INLINE vfloat banked(vfloat lean, vvec3 velocity, vvec3 force, const struct flock_rule *rule) {
    const vfloat leftward = velocity.x * force.y - velocity.y * force.x;
    const vfloat turning =
        vf_clamp(leftward / (rule->speed * rule->force), vf_splat(-1), vf_splat(1));
    return vf_lerp(lean, STEEPEST_LEAN * turning,
                   vf_splat(saturate(ROLL_RATE * rule->dt * rule->force / rule->speed)));
}

SIMD_INLINE vvec3 steer_starling(const struct steer_inputs *now, const struct flock_rule *rule,
                                 float world_size, vfloat *lean) {
    const vvec3 force = clamp_length(
        vv_add(starling_social_force(now, rule), external_force(now, rule, world_size)),
        rule->force);
    const vvec3 velocity = pushed(now, force, rule);
    const float recovery = saturate(rule->speed * rule->dt / (CRUISE_DISTANCE * rule->radius));
    const vfloat cruise = vf_splat(rule->speed);
    const vfloat speed = vf_clamp(vf_lerp(vv_length(velocity), cruise, vf_splat(recovery)),
                                  (1 - SPEED_RANGE) * cruise, (1 + SPEED_RANGE) * cruise);
    *lean = banked(*lean, now->velocity, force, rule);
    return vv_scale(vv_direction(velocity), speed);
}

SIMD_INLINE vvec3 vectors_at(const struct flock_vectors *vectors, size_t i) {
    return vv_load(vectors->x, vectors->y, vectors->z, i);
}

static void steer(struct flock *flock, const struct flock_rule *given_rule, float world_size,
                  const struct flock_block *block) {
    const struct flock_rule rule =
        *given_rule; /* so that what follows from it is worked out once */
    const struct flock_arrays *old = &flock->sorted, *state = &flock->state;
    for (size_t slot = block->begin, i = 0; slot < block->end; slot += VF_LANES, i += VF_LANES) {
        const struct steer_inputs now = {
            .velocity = vv_load(old->vx, old->vy, old->vz, slot),
            .count = vf_load(block->count + i),
            .away = vectors_at(&block->away, i),
            .along = vectors_at(&block->along, i),
            .toward = vectors_at(&block->toward, i),
            .steering = vectors_at(&block->steering, i),
            .wander = wander_of(old->id + slot, &rule),
        };
        vfloat lean = vf_load(old->lean + slot);
        const vvec3 velocity =
            rule.model == FLOCK_REYNOLDS ? steer_reynolds(&now, &rule, world_size)
            : rule.model == FLOCK_COUZIN ? steer_couzin(&now, &rule)
                                         : steer_starling(&now, &rule, world_size, &lean);
        vv_store(state->vx, state->vy, state->vz, slot, velocity);
        vf_store(state->lean + slot, lean);
    }
}

const struct flock_steer_kernels SIMD_EXPORT(flock_steer_kernels) = {steer};
