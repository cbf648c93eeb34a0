/* One step of the flock, the hawk and the gulls. */
#include "boids.h"

/* Speeds are multiples of the flock's, and lengths are in sizes of the world. */
static const float HAWK_SPEED = 1.5F, HAWK_TURNING_RADIUS = 0.33F;
static const float GULL_SPEED = 0.5F, GULL_TURNING_RADIUS = 0.125F;
static const float CENTROID_REACH = 8;
static const float GULL_SIGHT = 0.45F, GULL_SEPARATION = 40;

struct flock_rule boids_rule(const struct boids *boids) {
    static const enum flock_model models[PRESET_COUNT] = {[MURMURATION] = FLOCK_STARLING,
                                                          [CLASSIC] = FLOCK_REYNOLDS,
                                                          [MILL] = FLOCK_COUZIN,
                                                          [OBSTACLES] = FLOCK_STARLING};
    const struct scene_context *context = boids->context;
    const float repulsion = scene_float(context, REPULSION_ZONE);
    return (struct flock_rule){
        .model = models[context->preset],
        .dt = scene_float(context, DT),
        .radius = scene_float(context, RADIUS),
        .speed = scene_float(context, SPEED),
        .separation = scene_float(context, SEPARATION),
        .alignment = scene_float(context, ALIGNMENT),
        .cohesion = scene_float(context, COHESION),
        .force = scene_float(context, FORCE),
        .noise = scene_float(context, NOISE),
        .zones = {repulsion, repulsion + scene_float(context, ORIENTATION_ZONE),
                  radians(scene_float(context, VIEW_ANGLE)),
                  radians(scene_float(context, TURN_RATE))},
        .seed = context->seed,
        .step = context->step,
    };
}

/* For a bird that ignores the others, at a multiple of the flock's speed. */
static struct flock_rule loner_rule(const struct boids *boids, float speed, float turning_radius) {
    struct flock_rule rule = boids_rule(boids);
    rule.model = FLOCK_STARLING;
    rule.speed *= speed;
    rule.force = rule.speed * rule.speed / (turning_radius * boids_size(boids));
    rule.radius = rule.separation = rule.alignment = rule.cohesion = 0;
    return rule;
}

/* Faster than its prey but wider in the turn, it overshoots and comes round for another pass. */
static void move_hawk(struct boids *boids, vec3 centroid) {
    const struct flock_rule rule = loner_rule(boids, HAWK_SPEED, HAWK_TURNING_RADIUS);
    const struct flock_world world = boids_hawk_world(boids, centroid);
    flock_step(&boids->hawk, boids->context->pool, &rule, &world);
}

static void move_gulls(struct boids *boids, vec3 centroid) {
    struct flock_rule rule = loner_rule(boids, GULL_SPEED, GULL_TURNING_RADIUS);
    const struct flock_world world = boids_gull_world(boids, centroid);
    rule.radius = GULL_SIGHT * world.size;
    rule.separation = GULL_SEPARATION;
    flock_step(&boids->gulls, boids->context->pool, &rule, &world);
}

enum step_result boids_step(void *state, struct error *error) {
    (void)error;
    struct boids *boids = state;
    struct pool *pool = boids->context->pool;
    /* A boid far outside the world must not drag the others' goal with it. */
    const vec3 reach = vec3_scale((vec3){1, 1, 1}, CENTROID_REACH * boids_size(boids));
    const vec3 centroid = flock_centroid(
        &boids->flock, pool,
        (struct bounds){vec3_sub(boids->center, reach), vec3_add(boids->center, reach)});
    const struct flock_rule rule = boids_rule(boids);
    const struct flock_world world = boids_world(boids, centroid);
    flock_step(&boids->flock, pool, &rule, &world);
    if (boids_has_hawk(boids))
        move_hawk(boids, centroid);
    if (boids->gulls.count > 0)
        move_gulls(boids, centroid);
    return STEP_DONE;
}
