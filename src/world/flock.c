#include "kinetty/world/flock.h"

#include "kinetty/base/random.h"
#include "kinetty/base/sort.h"
#include "kinetty/render/swarm.h"

enum { MAX_TRIES = 1000 };

/* Lengths are in sizes of the world, which is about half the room's width. */
static const float USUAL_SPEED = 0.37F, TURNING_RADIUS = 0.09F, GOAL_PULL = 4;
/* For USUAL_COUNT boids. More of them see less far, and are smaller. */
static const float USUAL_COUNT = 200, USUAL_SIGHT = 0.3F, USUAL_LENGTH = 0.16F;
static const float SEPARATION = 6, ALIGNMENT = 0.5F, COHESION = 0.5F; /* at a weight of 1 */
static const float BEATS_PER_SIZE = 5;                                /* of wings or tail */

#define FLOCK(member) KEY(struct flock_definition, member)

static const char *const KINDS[] = {[FLOCK_OF_BIRDS] = "birds", [FLOCK_OF_FISH] = "fish", NULL};

static const struct key KEYS[] = {
    {FLOCK(count), "how many boids there are", NULL, 200, 1, 1e7},
    {FLOCK(kind), "what they look like", .choices = KINDS, .live = true},
    {FLOCK(color), "of the boids", .text = "white", .live = true},
    {FLOCK(speed), "at which they cruise; else it suits the room", "m/s", NAN, 1e-6, 1e6,
     .live = true},
    {FLOCK(radius), "how far each perceives; else it suits their number", "m", NAN, 1e-6, 1e6,
     .live = true},
    {FLOCK(separation), "weight of keeping apart", NULL, 1, 0, 10, .live = true},
    {FLOCK(alignment), "weight of matching the neighbours' velocity", NULL, 1, 0, 10, .live = true},
    {FLOCK(cohesion), "weight of closing up", NULL, 1, 0, 10, .live = true},
    {FLOCK(noise), "random wander of the heading in one second", "rad", 0.1, 0, 3, .live = true},
    {FLOCK(goal), "a point that draws them", "m", NAN, -1e6, 1e6, .live = true},
};

const struct key_table flock_keys = {"flock", KEY_ROWS(struct flock_definition, KEYS)};

struct world_flock {
    struct world *world;
    struct flock flock;
    float size;
    uint32_t *slot_of_id; /* working memory */
};

static bool is_in(const struct world_definition *definition) {
    return definition->flock != NULL;
}

static float speed_of(const struct world_flock *part) {
    const float given = part->world->definition->flock->speed;
    return isnan(given) ? USUAL_SPEED * part->size : given;
}

static float crowding_of(const struct world_flock *part) {
    return min_float(cbrtf(USUAL_COUNT / (float)part->flock.count), 1.3F);
}

static bool is_free(const struct world *world, vec3 point) {
    for (size_t i = 0; i < world->bodies.count; i++)
        if (!world->bodies.items[i].absent && body_distance(&world->bodies.items[i], point) < 0)
            return false;
    return true;
}

static bool scatter(struct world_flock *part, struct error *error) {
    const struct world *world = part->world;
    const vec3 middle = vec3_lerp(world->room.low, world->room.high, 0.5F);
    for (uint32_t id = 0; id < part->flock.count; id++) {
        struct random random = random_stream(world->context->seed, UINT64_MAX, id);
        struct boid boid = {.velocity = vec3_scale(random_direction(&random), speed_of(part)),
                            .id = id};
        for (int tries = 0; tries == 0 || !is_free(world, boid.position); tries++) {
            if (tries == MAX_TRIES)
                return world_fail(world, world->definition->flock, error,
                                  "the bodies leave no room for the flock");
            boid.position = vec3_add(
                middle, vec3_multiply(random_in_cube(&random, 0.48F), world->definition->room));
        }
        flock_put(&part->flock.state, id, boid);
    }
    return true;
}

static void *create(struct world *world, struct error *error) {
    struct arena *arena = &world->context->arena;
    const size_t count = (size_t)world->definition->flock->count;
    if (!world->has_room) {
        world_fail(world, world->definition->flock, error,
                   "a flock needs a room; add room: [LENGTH, WIDTH, HEIGHT]");
        return NULL;
    }
    if (!memory_require(flock_bytes(count) + (double)count * SWARM_BYTES_PER_MEMBER, error,
                        "%zu boids", count))
        return NULL;
    struct world_flock *part = ARENA_NEW(arena, struct world_flock, 1);
    if (part) {
        const vec3 room = world->definition->room;
        *part = (struct world_flock){world, .size = 0.6F * cbrtf(vec3_volume(room)),
                                     .slot_of_id = ARENA_NEW(arena, uint32_t, count)};
        flock_init(&part->flock, arena, count);
    }
    return arena_check(arena, error) && scatter(part, error) ? part : NULL;
}

/* They push nothing, so they need take no part in the sub-steps. */
static void end_step(void *state) {
    struct world_flock *part = state;
    const struct world *world = part->world;
    const struct scene_context *context = world->context;
    const struct flock_definition *keys = world->definition->flock;
    const float speed = speed_of(part);
    const struct flock_rule rule = {
        .model = FLOCK_STARLING,
        .dt = scene_float(context, PARAM_DT),
        .radius = isnan(keys->radius) ? USUAL_SIGHT * part->size * crowding_of(part) : keys->radius,
        .speed = speed,
        .separation = SEPARATION * keys->separation,
        .alignment = ALIGNMENT * keys->alignment,
        .cohesion = COHESION * keys->cohesion,
        .force = speed * speed / (TURNING_RADIUS * part->size),
        .noise = keys->noise,
        .seed = context->seed,
        .step = context->step,
    };
    const struct flock_world surroundings = {
        .size = part->size,
        .attractors = {{keys->goal, .reach = INFINITY, .strength = GOAL_PULL}},
        .attractor_count = isnan(keys->goal.x) ? 0U : 1U,
        .obstacles = world->bodies,
        .room = &world->room,
    };
    flock_step(&part->flock, context->pool, &rule, &surroundings);
}

static void draw(void *state, struct display_list *list, struct floor *floor) {
    (void)floor;
    const struct world_flock *part = state;
    const struct flock_definition *keys = part->world->definition->flock;
    const double beats = BEATS_PER_SIZE * part->world->context->time * speed_of(part) / part->size;
    struct swarm_member *members =
        swarm_add(list, part->flock.count,
                  (struct swarm_style){keys->kind == FLOCK_OF_FISH ? SWARM_FISH : SWARM_BIRD,
                                       USUAL_LENGTH * part->size * crowding_of(part)});
    for (size_t slot = 0; members && slot < part->flock.count; slot++) {
        const struct boid boid = flock_get(&part->flock.state, slot);
        members[boid.id] =
            (struct swarm_member){boid.position, vec3_normalize(boid.velocity), keys->color,
                                  boid.lean, swarm_beat(beats, boid.id)};
    }
}

static void visit(void *state, struct state_visitor *visitor) {
    flock_visit(&((struct world_flock *)state)->flock, "", visitor);
}

static bool restore(void *state, struct error *error) {
    const struct world_flock *part = state;
    return sort_invert(part->flock.state.id, part->flock.count, part->slot_of_id) ||
           error_fail(error, "the checkpoint numbers its boids wrongly; start a new run");
}

bool flock_to_dataset(const struct flock *flock, struct dataset *data, struct error *error) {
    const struct dataset_def def = {.count = flock->count, .precision = PRECISION_SINGLE};
    if (!dataset_create(data, &def, error))
        return false;
    for (size_t slot = 0; slot < def.count; slot++) {
        const struct boid boid = flock_get(&flock->state, slot);
        dataset_set_vector(data, COLUMN_X, boid.id, boid.position);
        dataset_set_vector(data, COLUMN_VX, boid.id, boid.velocity);
    }
    return true;
}

static bool to_dataset(void *state, struct dataset *data, struct error *error) {
    return flock_to_dataset(&((const struct world_flock *)state)->flock, data, error);
}

const struct world_part flock_part = {
    .name = "flock",
    .is_in = is_in,
    .create = create,
    .end_step = end_step,
    .draw = draw,
    .visit = visit,
    .restore = restore,
    .to_dataset = to_dataset,
    .save_formats = POINT_SAVE_FORMATS,
};
