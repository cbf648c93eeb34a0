/* The tilt of a room. Everything stays in the room's own frame: a tilt turns gravity, and only the
 * picture shows the room turned. */
#include "kinetty/world/tank.h"

#include "kinetty/render/turn.h"

static const float STRONGEST_TOOL_TILT = 0.5F; /* radians */
static const float TILT_PER_LENGTH = 0.8F;     /* radians for a drag as long as the room */
static const float TILT_EASING = 0.15F;        /* the share of the way in one step */

static const struct key KEYS[] = {
    {KEY(struct tank_definition, tilt), "lowers the room's right end", "degrees", 0, -180, 180,
     .live = true},
};

const struct key_table tank_keys = {"tank", KEY_ROWS(struct tank_definition, KEYS)};

static const struct tool TOOLS[] = {{"tilt", "drag to tilt the tank", .held = true}};

struct tank_tilt {
    struct world *world;
    /* The tool's share. Each points the way that is downhill; its length is in radians. */
    vec3 now, asked;
};

static bool is_in(const struct world_definition *definition) {
    return (definition->tank || definition->water) && !isnan(definition->room.x);
}

static void *create(struct world *world, struct error *error) {
    struct tank_tilt *tilt = ARENA_NEW(&world->context->arena, struct tank_tilt, 1);
    if (!arena_check(&world->context->arena, error))
        return NULL;
    tilt->world = world;
    return tilt;
}

/* From the room's frame to the picture's. */
static struct turn turn_of(const struct tank_tilt *tilt) {
    const struct world *world = tilt->world;
    vec3 downhill = tilt->now, pivot = vec3_lerp(world->room.low, world->room.high, 0.5F);
    downhill.x += world->definition->tank ? radians(world->definition->tank->tilt) : 0;
    pivot.z = lerp(world->room.low.z, world->room.high.z, 1.0F / 3);
    return turn_about(pivot, vec3_cross((vec3){0, 0, 1}, downhill));
}

static void turn_gravity(const struct tank_tilt *tilt) {
    const struct turn back = turn_inverse(turn_of(tilt));
    tilt->world->gravity = turn_vector(&back, tilt->world->definition->gravity);
}

static bool begin_step(void *state, struct error *error) {
    (void)error;
    struct tank_tilt *tilt = state;
    tilt->now = vec3_lerp(tilt->now, tilt->asked, TILT_EASING);
    turn_gravity(tilt);
    return true;
}

static void draw(void *state, struct display_list *list, struct floor *floor) {
    (void)floor;
    turn_display_list(list, turn_of(state));
}

static void visit(void *state, struct state_visitor *visitor) {
    struct tank_tilt *tilt = state;
    STATE_VISIT(visitor, "tilt_now", &tilt->now, 1);
    STATE_VISIT(visitor, "tilt_asked", &tilt->asked, 1);
}

static bool restore(void *state, struct error *error) {
    (void)error;
    struct tank_tilt *tilt = state;
    if (!tilt->world->context->held.down)
        tilt->asked = (vec3){0, 0, 0};
    turn_gravity(tilt);
    return true;
}

/* Its records have kept their names. */
static bool migrate(void *state, const struct checkpoint *checkpoint, struct error *error) {
    (void)checkpoint;
    return restore(state, error);
}

static void use_tool(void *state, size_t tool, const struct tool_event *event) {
    (void)tool;
    struct tank_tilt *tilt = state;
    /* A drag up the screen leans the tank away from the eye. */
    const vec3 away = vec3_normalize((vec3){event->ray.direction.x, event->ray.direction.y, 0});
    const vec3 drag =
        vec3_add_scaled((vec3){event->motion.x, event->motion.y, 0}, away, event->motion.z);
    const vec3 asked =
        vec3_add_scaled(tilt->asked, drag, TILT_PER_LENGTH / tilt->world->definition->room.x);
    const float angle =
        event->phase == TOOL_RELEASE ? 0 : min_float(vec3_length(asked), STRONGEST_TOOL_TILT);
    tilt->asked = vec3_scale(vec3_normalize(asked), angle);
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
    const struct tank_tilt *tilt = world_part_state(world, &tank_part);
    if (!tilt)
        return event;
    const struct turn back = turn_inverse(turn_of(tilt));
    event.ray =
        (struct ray){turn_point(&back, event.ray.origin), turn_vector(&back, event.ray.direction)};
    event.point = turn_point(&back, event.point);
    event.motion = turn_vector(&back, event.motion);
    return event;
}
