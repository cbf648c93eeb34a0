/* Tilting and shaking a room. Everything stays in the room's own frame: they change the gravity
 * that is felt there, and only the picture shows the room moved. */
#include "kinetty/world/tank.h"

#include "kinetty/render/transformed.h"

#include <assert.h>

static const float STRONGEST_TOOL_TILT = 0.5F; /* radians */
static const float TILT_PER_LENGTH = 0.8F;     /* radians for a drag as long as the room */
static const float TILT_EASING = 0.15F;        /* the share of the way in one step */

/* The unit of time is sqrt(length / gravity), so that a shake suits a room of any size. */
static const float SPRING_RATE = 6, RATTLE_RATE = 0.45F;
static const float HARDEST_SHAKE = 3;              /* gravities */
static const float LONGEST_SWING = 0.3F;           /* of the room's length */
static const vec3 RATTLE = {0.07F, 0.015F, 0.02F}; /* the same */

static const struct key KEYS[] = {
    {KEY(struct tank_definition, tilt), "lowers the room's right end", "degrees", 0, -180, 180,
     .live = true},
    {KEY(struct tank_definition, tip), "the tool tilts it towards the pointer, without a drag"},
};

const struct key_table tank_keys = {"tank", KEY_ROWS(struct tank_definition, KEYS)};

enum { TOOL_TILT, TOOL_SHAKE };

static const struct tool TOOLS[] = {
    [TOOL_TILT] = {"tilt", "drag to tilt the tank", .held = true}, [TOOL_SHAKE] = TANK_SHAKE_TOOL};

struct tank {
    struct world *world;
    /* The tool's share. Each points the way that is downhill; its length is in radians. */
    vec3 tilt, tilt_asked;
    vec3 shift, shift_velocity, swing; /* the last is the drag of the shake */
};

static bool is_in(const struct world_definition *definition) {
    return (definition->tank || definition->water) && !isnan(definition->room.x);
}

static void *create(struct world *world, struct error *error) {
    struct tank *tank = ARENA_NEW(&world->context->arena, struct tank, 1);
    if (!arena_check(&world->context->arena, error))
        return NULL;
    tank->world = world;
    return tank;
}

static float tilt_of_definition(const struct world *world) {
    return world->definition->tank ? radians(world->definition->tank->tilt) : 0;
}

/* From the room's frame to the picture's. */
static struct transform placement(const struct tank *tank) {
    const struct world *world = tank->world;
    vec3 downhill = tank->tilt, pivot = vec3_lerp(world->room.low, world->room.high, 0.5F);
    downhill.x += tilt_of_definition(world);
    pivot.z = lerp(world->room.low.z, world->room.high.z, 1.0F / 3);
    struct transform transform = transform_about(pivot, vec3_cross((vec3){0, 0, 1}, downhill));
    transform.origin = vec3_add(transform.origin, tank->shift);
    return transform;
}

static void set_gravity(const struct tank *tank, vec3 acceleration) {
    const struct transform transform = placement(tank);
    tank->world->gravity = transform_local_vector(
        &transform, vec3_sub(tank->world->definition->gravity, acceleration));
}

static vec3 shift_goal(const struct tank *tank, float frequency) {
    if (!world_held_tool(tank->world, &tank_part, TOOL_SHAKE))
        return (vec3){0, 0, 0};
    const float angle = 2 * PI_F * (float)fmod(RATTLE_RATE * frequency * tank->world->time, 1);
    const vec3 rattle =
        vec3_multiply(RATTLE, (vec3){sinf(angle), sinf(3 * angle), sinf(2 * angle)});
    return vec3_add_scaled(tank->swing, rattle, tank->world->definition->room.x);
}

/* A critically damped spring, by implicit Euler so that it suits any dt. Returns the acceleration.
 */
static vec3 shake(struct tank *tank) {
    const struct world_definition *definition = tank->world->definition;
    const float dt = scene_float(tank->world->context, PARAM_DT),
                gravity = vec3_length(definition->gravity);
    const float frequency = sqrtf(gravity / definition->room.x);
    const float rate = SPRING_RATE * frequency, lag = 1 + rate * dt;
    const vec3 stretch = vec3_sub(shift_goal(tank, frequency), tank->shift);
    const vec3 pull =
        vec3_add_scaled(vec3_scale(stretch, rate * rate), tank->shift_velocity, -rate * (1 + lag));
    const vec3 acceleration =
        vec3_limit(vec3_scale(pull, 1 / (lag * lag)), HARDEST_SHAKE * gravity);
    tank->shift_velocity = vec3_add_scaled(tank->shift_velocity, acceleration, dt);
    tank->shift = vec3_add_scaled(tank->shift, tank->shift_velocity, dt);
    return acceleration;
}

static bool begin_step(void *state, struct error *error) {
    (void)error;
    struct tank *tank = state;
    tank->tilt = vec3_lerp(tank->tilt, tank->tilt_asked, TILT_EASING);
    set_gravity(tank, shake(tank));
    return true;
}

static void draw(void *state, struct display_list *list, struct floor *floor) {
    (void)floor;
    const struct tank *tank = state;
    const struct transform transform = placement(tank);
    display_list_transform(list, &transform);
    /* A camera that followed a shake would hide it. */
    list->framing.center = vec3_sub(list->framing.center, tank->shift);
}

static void visit(void *state, struct state_visitor *visitor) {
    struct tank *tank = state;
    STATE_VISIT(visitor, "tilt_now", &tank->tilt, 1);
    STATE_VISIT(visitor, "tilt_asked", &tank->tilt_asked, 1);
    STATE_VISIT(visitor, "tank_shift", &tank->shift, 1);
    STATE_VISIT(visitor, "tank_velocity", &tank->shift_velocity, 1);
    STATE_VISIT(visitor, "swing", &tank->swing, 1);
}

static bool restore(void *state, struct error *error) {
    (void)error;
    struct tank *tank = state;
    if (!tank->world->context->held.down)
        tank->tilt_asked = tank->swing = (vec3){0, 0, 0};
    set_gravity(tank, (vec3){0, 0, 0});
    return true;
}

/* The particle water kept its whole tilt, as a rotation vector. */
static bool migrate(void *state, const struct checkpoint *checkpoint, struct error *error) {
    struct tank *tank = state;
    vec3 lean;
    if (checkpoint_count(checkpoint, "tank_lean") == 0)
        return true;
    if (!checkpoint_read(checkpoint, (struct state_field){"tank_lean", STATE_F32, &lean, 3}, error))
        return false;
    tank->tilt = vec3_limit((vec3){lean.y - tilt_of_definition(tank->world), -lean.x, 0}, PI_F);
    return true;
}

static vec3 tilt_for(const struct tank *tank, const struct tool_event *event) {
    const struct world *world = tank->world;
    const float length = world->definition->room.x;
    if (world->definition->tank && world->definition->tank->tip) {
        const vec3 off = vec3_sub(event->point, vec3_lerp(world->room.low, world->room.high, 0.5F));
        return vec3_scale((vec3){off.x, off.y, 0}, 2 * STRONGEST_TOOL_TILT / length);
    }
    /* A drag up the screen leans the tank away from the eye. */
    const vec3 away = vec3_normalize((vec3){event->ray.direction.x, event->ray.direction.y, 0});
    const vec3 drag =
        vec3_add_scaled((vec3){event->motion.x, event->motion.y, 0}, away, event->motion.z);
    return vec3_add_scaled(tank->tilt_asked, drag, TILT_PER_LENGTH / length);
}

static void use_tool(void *state, size_t tool, const struct tool_event *event) {
    assert(tool == TOOL_TILT || tool == TOOL_SHAKE);
    struct tank *tank = state;
    if (event->phase == TOOL_RELEASE)
        tank->tilt_asked = tank->swing = (vec3){0, 0, 0};
    else if (tool == TOOL_TILT)
        tank->tilt_asked = vec3_limit(tilt_for(tank, event), STRONGEST_TOOL_TILT);
    else
        tank->swing = vec3_limit(vec3_add(tank->swing, event->motion),
                                 LONGEST_SWING * tank->world->definition->room.x);
}

const struct world_part tank_part = {
    "tank",
    is_in,
    create,
    .begin_step = begin_step,
    .draw = draw,
    .visit = visit,
    .restore = restore,
    .migrate = migrate,
    .tools = TOOLS,
    .tool_count = COUNT_OF(TOOLS),
    .use_tool = use_tool,
};

struct tool_event tank_event_in_room(const struct world *world, struct tool_event event) {
    const struct tank *tank = world_part_state(world, &tank_part);
    if (!tank)
        return event;
    const struct transform transform = placement(tank);
    event.ray = (struct ray){transform_local_point(&transform, event.ray.origin),
                             transform_local_vector(&transform, event.ray.direction)};
    event.point = transform_local_point(&transform, event.point);
    event.motion = transform_local_vector(&transform, event.motion);
    return event;
}
