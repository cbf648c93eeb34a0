/* What the boids steer by, besides one another. Lengths here are in sizes of the world. */
#include "boids.h"
#include "kinetty/base/random.h"

/* The starlings turn back beyond the roost, and are drawn a little towards their centroid. */
static const vec3 ROOST = {0.47F, 0.4F, 0.2F};
static const float ROOST_HOMING = 9;
static const struct flock_attractor GREGARIOUSNESS = {.reach = 4, .strength = 0.8F};

/* Couzin's mill may stand at any tilt. A liking for one depth lays it flat. */
static const vec3 POND = {0.8F, 0.8F, 0.12F};
static const float POND_HOMING = 1.5F;

static const vec3 GULL_CENTER = {0, -0.8F, 0.04F}, GULL_HOME = {0.32F, 0.3F, 0.17F};
static const float GULL_HOMING = 12;
/* They mostly keep out from in front of the flock, which they would hide. */
static const struct flock_attractor GULL_AVOIDANCE = {
    .axis = {0, 1, 0}, .reach = 0.36F, .strength = -9};

static const struct flock_attractor HAWK_PURSUIT = {.reach = 100, .strength = 10};
static const struct flock_attractor HAWK_FEAR = {.reach = 0.2F, .strength = -18};
static const struct flock_attractor POINTER_FEAR = {.reach = 0.3F, .strength = -30};
static const struct flock_attractor POINTER_PULL = {.reach = 4, .strength = 7};

static const float GUST_STRENGTH = 2.5F, GUST_WAVENUMBER = 4;
static const uint64_t GUST_STREAM = UINT64_MAX - 2;

static const float COURSE_RADIUS = 0.68F, COURSE_PULL = 6;

/* Pillars and balls take turns round the course. */
static const vec3 OBSTACLE_PLACES[OBSTACLE_COUNT] = {
    {-0.176F, -0.657F, 0}, {0.657F, -0.176F, 0}, {0.176F, 0.657F, 0}, {-0.657F, 0.176F, 0}};
static const float PILLAR_RADIUS = 0.08F, PILLAR_TOP = 0.34F, BALL_RADIUS = 0.15F;

void boids_place_obstacles(struct boids *boids) {
    const float size = boids_size(boids);
    boids->obstacle_count = boids->context->preset == OBSTACLES ? OBSTACLE_COUNT : 0;
    for (size_t i = 0; i < boids->obstacle_count; i++) {
        vec3 place = OBSTACLE_PLACES[i];
        struct shape shape = shape_sphere(BALL_RADIUS * size);
        if (i % 2 == 0) {
            shape = shape_cylinder(PILLAR_RADIUS * size, (PILLAR_TOP - BOIDS_GROUND) * size);
            place.z = (PILLAR_TOP + BOIDS_GROUND) / 2;
        }
        boids->obstacles[i] = body_make(shape, transform_at(boids_point(boids, place)), 1, true);
    }
}

static void add_attractor(struct flock_world *world, struct flock_attractor attractor, vec3 point) {
    attractor.point = point;
    attractor.reach *= world->size;
    world->attractors[world->attractor_count++] = attractor;
}

/* A scare runs along the whole line of sight, as nobody can point at a depth. The right button
 * does the opposite of the left. */
static void add_pointer(const struct boids *boids, struct flock_world *world) {
    const struct tool_event *pointer = &boids->context->held.event;
    if (!boids->context->held.down)
        return;
    struct flock_attractor attractor = POINTER_PULL;
    if ((pointer->tool == TOOL_SCARE) != pointer->secondary) {
        attractor = POINTER_FEAR;
        attractor.axis = pointer->ray.direction;
    }
    add_attractor(world, attractor, pointer->point);
}

/* Waves of wind that drift and turn, each at a rate of its own, so that nothing ever repeats.
 * One lifts the flock, one shears it, and one bunches it. */
static void add_gusts(const struct boids *boids, struct flock_world *world) {
    const struct scene_context *context = boids->context;
    const double crossings = context->time * scene_param(context, SPEED) / world->size;
    const float strength = GUST_STRENGTH * scene_float(context, WIND);
    world->gust_count = strength > 0 ? FLOCK_GUSTS : 0;
    for (size_t i = 0; i < world->gust_count; i++) {
        struct random random = random_stream(context->seed, GUST_STREAM, i);
        const double start = random_between(&random, 0, 2 * PI);
        const double turn = start + crossings * random_between(&random, 0.2, 0.5);
        const double drift = start + crossings * random_between(&random, 1.05, 1.95);
        const vec3 along = {(float)cos(turn), (float)sin(turn), 0};
        const vec3 pushes[FLOCK_GUSTS] = {
            {0, 0, 0.9F}, {-along.y, along.x, 0}, {along.x, along.y, 0.5F}};
        world->gusts[i] = (struct flock_gust){
            vec3_scale(along, GUST_WAVENUMBER * (1 + 0.25F * (float)i) / world->size),
            vec3_scale(pushes[i], strength), (float)fmod(drift, 2 * PI)};
    }
}

struct flock_world boids_world(struct boids *boids, vec3 centroid) {
    const float size = boids_size(boids);
    struct flock_world world = {.center = boids->center, .size = size};
    switch (boids->context->preset) {
    case MURMURATION:
        world.home = vec3_scale(ROOST, size);
        world.homing = ROOST_HOMING;
        add_attractor(&world, GREGARIOUSNESS, centroid);
        break;
    case CLASSIC:
        world.wraps = true;
        break;
    case MILL:
        world.home = vec3_scale(POND, size);
        world.homing = POND_HOMING;
        break;
    default:
        world.course_radius = COURSE_RADIUS * size;
        world.course_pull = COURSE_PULL;
        world.obstacles = (struct body_list){boids->obstacles, boids->obstacle_count};
    }
    add_gusts(boids, &world);
    if (boids_has_hawk(boids))
        add_attractor(&world, HAWK_FEAR, flock_get(&boids->hawk.state, 0).position);
    add_pointer(boids, &world);
    return world;
}

struct flock_world boids_gull_world(const struct boids *boids, vec3 centroid) {
    const float size = boids_size(boids);
    struct flock_world world = {.center = boids_point(boids, GULL_CENTER),
                                .size = size,
                                .home = vec3_scale(GULL_HOME, size),
                                .homing = GULL_HOMING};
    add_attractor(&world, GULL_AVOIDANCE, centroid);
    add_pointer(boids, &world);
    return world;
}

struct flock_world boids_hawk_world(struct boids *boids, vec3 centroid) {
    struct flock_world world = {.center = boids->center,
                                .size = boids_size(boids),
                                .obstacles = {boids->obstacles, boids->obstacle_count}};
    add_attractor(&world, HAWK_PURSUIT, centroid);
    return world;
}
