#include "flock_sense.h"
#include "kinetty/base/random.h"

/* A starling's three urges at a weight of 1, in units of speed^2 / radius. */
static const float STARLING_SEPARATION = 0.024F;
static const float STARLING_ALIGNMENT = 1.8F;
static const float STARLING_COHESION = 0.8F;
/* A bird needs less room above it than beside it, and so the flock spreads into sheets. */
static const float VERTICAL_SEPARATION = 0.25F;
/* It regains its cruising speed over this many radii of flight. */
static const float CRUISE_DISTANCE = 2;
static const float SPEED_LEEWAY = 0.4F; /* the furthest that it strays from that speed */

static const float ROLL_RATE = 3;     /* how fast it banks, in units of force / speed */
static const float STEEPEST_LEAN = 3; /* at the full steering force */
static const float FISH_URGE = 0.3F;  /* the world's urges, against a social one of 1 */

static bool is_zero(vec3 vector) {
    return vec3_dot(vector, vector) == 0;
}

static vec3 cut_to_length(vec3 vector, float limit) {
    const float square = vec3_dot(vector, vector);
    return square > limit * limit ? vec3_scale(vector, limit / sqrtf(square)) : vector;
}

/* A random walk of the heading, to be added to a unit vector. */
static vec3 wander(const struct boid *boid, const struct flock_rule *rule) {
    if (rule->noise == 0)
        return (vec3){0, 0, 0};
    struct random random = random_stream(rule->seed, rule->step, boid->id);
    return random_in_cube(&random, rule->noise * sqrtf(3 * rule->dt));
}

static vec3 worldly_force(const struct boid *boid, const struct flock_rule *rule,
                          const struct flock_world *world) {
    return vec3_scale(flock_world_urge(world, boid->position, boid->velocity),
                      rule->speed * rule->speed / world->size);
}

static vec3 reynolds_force(vec3 direction, vec3 velocity, const struct flock_rule *rule) {
    const float length = vec3_length(direction);
    if (!(length > 0))
        return (vec3){0, 0, 0};
    return cut_to_length(vec3_sub(vec3_scale(direction, rule->speed / length), velocity),
                         rule->force);
}

static void steer_reynolds(struct boid *boid, const struct flock_percept *percept,
                           const struct flock_rule *rule, const struct flock_world *world) {
    vec3 velocity = boid->velocity, force = worldly_force(boid, rule, world);
    force = vec3_add_scaled(force, reynolds_force(percept->away, velocity, rule), rule->separation);
    force = vec3_add_scaled(force, reynolds_force(percept->along, velocity, rule), rule->alignment);
    force = vec3_add_scaled(force, reynolds_force(percept->toward, velocity, rule), rule->cohesion);
    velocity = vec3_add_scaled(velocity, force, rule->dt);
    velocity = vec3_add_scaled(velocity, wander(boid, rule), rule->speed);
    boid->velocity = cut_to_length(velocity, rule->speed);
}

/* A boid at rest has to face somewhere. */
static vec3 heading_of(vec3 velocity) {
    return is_zero(velocity) ? (vec3){1, 0, 0} : vec3_normalize(velocity);
}

/* `heading` is a unit vector, and stays if nothing is wanted. */
static vec3 turned_towards(vec3 heading, vec3 wanted, float most_angle) {
    wanted = vec3_normalize(wanted);
    const float cosine = vec3_dot(heading, wanted), angle = min_float(most_angle, PI_F);
    if (is_zero(wanted))
        return heading;
    if (cosine >= cosf(angle))
        return wanted;
    vec3 aside = vec3_add_scaled(wanted, heading, -cosine);
    if (vec3_length(aside) < 1e-4F) /* straight behind: any side will do */
        aside = vec3_cross(heading, fabsf(heading.z) < 0.9F ? (vec3){0, 0, 1} : (vec3){1, 0, 0});
    return vec3_normalize(
        vec3_add_scaled(vec3_scale(heading, cosf(angle)), vec3_normalize(aside), sinf(angle)));
}

static void steer_couzin(struct boid *boid, const struct flock_percept *percept,
                         const struct flock_rule *rule, const struct flock_world *world) {
    const vec3 heading = heading_of(boid->velocity);
    vec3 wanted = vec3_scale(vec3_normalize(percept->away), rule->separation);
    if (is_zero(wanted)) {
        /* A fish that aligns with others counts its own heading among theirs. */
        if (!is_zero(percept->along))
            wanted = vec3_scale(vec3_normalize(vec3_add(percept->along, boid->velocity)),
                                rule->alignment);
        wanted = vec3_add_scaled(wanted, vec3_normalize(percept->toward), rule->cohesion);
    }
    wanted =
        vec3_add_scaled(wanted, flock_world_urge(world, boid->position, boid->velocity), FISH_URGE);
    const vec3 turned = turned_towards(heading, wanted, rule->zones.turn_rate * rule->dt);
    boid->velocity = vec3_scale(heading_of(vec3_add(turned, wander(boid, rule))), rule->speed);
}

/* Rolls into the turn that the force makes. */
static void bank(struct boid *boid, vec3 force, const struct flock_rule *rule) {
    const float leftward = boid->velocity.x * force.y - boid->velocity.y * force.x;
    const float turning = clamp_float(leftward / (rule->speed * rule->force), -1, 1);
    boid->lean = lerp(boid->lean, STEEPEST_LEAN * turning,
                      saturate(ROLL_RATE * rule->dt * rule->force / rule->speed));
}

/* Separation is a sum and not a mean, so it acts as a pressure and bounds the density. */
static vec3 starling_social_force(const struct boid *boid, const struct flock_percept *percept,
                                  const struct flock_rule *rule) {
    if (percept->count == 0)
        return (vec3){0, 0, 0};
    const float share = 1 / percept->count, rate = rule->speed / rule->radius;
    const vec3 slip = vec3_sub(vec3_scale(percept->along, share), boid->velocity);
    const vec3 away = {percept->away.x, percept->away.y, VERTICAL_SEPARATION * percept->away.z};
    vec3 force =
        vec3_scale(away, STARLING_SEPARATION * rule->separation * rule->speed * rule->speed);
    force = vec3_add_scaled(force, slip,
                            min_float(STARLING_ALIGNMENT * rule->alignment * rate, 1 / rule->dt));
    return vec3_add_scaled(force, percept->toward,
                           STARLING_COHESION * rule->cohesion * share * rate * rate);
}

static void steer_starling(struct boid *boid, const struct flock_percept *percept,
                           const struct flock_rule *rule, const struct flock_world *world) {
    const vec3 force = cut_to_length(
        vec3_add(starling_social_force(boid, percept, rule), worldly_force(boid, rule, world)),
        rule->force);
    bank(boid, force, rule);
    vec3 velocity = vec3_add_scaled(boid->velocity, force, rule->dt);
    velocity = vec3_add_scaled(velocity, wander(boid, rule), rule->speed);
    const float recovery = saturate(rule->speed * rule->dt / (CRUISE_DISTANCE * rule->radius));
    const float speed =
        clamp_float(lerp(vec3_length(velocity), rule->speed, recovery),
                    (1 - SPEED_LEEWAY) * rule->speed, (1 + SPEED_LEEWAY) * rule->speed);
    boid->velocity = vec3_scale(heading_of(velocity), speed);
}

void flock_steer(struct boid *boid, const struct flock_percept *percept,
                 const struct flock_rule *rule, const struct flock_world *world) {
    switch (rule->model) {
    case FLOCK_REYNOLDS:
        steer_reynolds(boid, percept, rule, world);
        break;
    case FLOCK_COUZIN:
        steer_couzin(boid, percept, rule, world);
        break;
    case FLOCK_STARLING:
        steer_starling(boid, percept, rule, world);
        break;
    }
}

void flock_chase(struct boid *hunter, vec3 prey, const struct flock_rule *rule) {
    const vec3 heading =
        turned_towards(heading_of(hunter->velocity), vec3_sub(prey, hunter->position),
                       rule->force / rule->speed * rule->dt);
    const vec3 velocity = vec3_scale(heading, rule->speed);
    bank(hunter, vec3_scale(vec3_sub(velocity, hunter->velocity), 1 / rule->dt), rule);
    hunter->velocity = velocity;
    hunter->position = vec3_add_scaled(hunter->position, velocity, rule->dt);
}
