/* The tools that put a world's spare bodies in. They take them in turn, and then the oldest again.
 */
#include "kinetty/world/rigid.h"

#include <assert.h>

enum { TOOL_THROW, TOOL_DROP };

static const struct tool TOOLS[] = {[TOOL_THROW] = THROW_TOOL, [TOOL_DROP] = DROP_TOOL};

static const float FLIGHT_SECONDS = 0.3F; /* on the screen */

struct spares {
    struct world *world;
    uint32_t last[COUNT_OF(TOOLS)];
};

static bool is_spare(const struct body_definition *keys) {
    return keys->spare && !keys->fixed;
}

static bool is_in(const struct world_definition *definition) {
    for (size_t i = 0; i < definition->bodies.count; i++)
        if (is_spare(&definition->bodies.items[i]))
            return true;
    return false;
}

static void *create(struct world *world, struct error *error) {
    struct spares *spares = ARENA_NEW(&world->context->arena, struct spares, 1);
    if (!arena_check(&world->context->arena, error))
        return NULL;
    const uint32_t last = (uint32_t)world->bodies.count - 1;
    *spares = (struct spares){world, {last, last}};
    return spares;
}

/* Balls are thrown and other shapes dropped, unless the world has only one kind. */
static size_t take_next(struct spares *spares, size_t tool) {
    const struct world *world = spares->world;
    const size_t count = world->bodies.count;
    size_t index = spares->last[tool];
    for (size_t tried = 0;; tried++) {
        index = (index + 1) % count;
        const bool is_ball = world->bodies.items[index].shape.kind == SHAPE_SPHERE;
        if (is_spare(&world->definition->bodies.items[index]) &&
            (is_ball == (tool == TOOL_THROW) || tried >= count))
            return spares->last[tool] = (uint32_t)index;
    }
}

static vec3 inside_room(const struct world *world, vec3 point, float radius) {
    const vec3 margin = {radius, radius, radius};
    return vec3_clamp(point, vec3_add(world->room.low, margin), vec3_sub(world->room.high, margin));
}

/* Lifts a place until a ball there would touch no body. */
static vec3 clear_of_bodies(const struct world *world, vec3 point, float radius) {
    for (int lift = 0; lift < 100; lift++) {
        bool clear = true;
        for (size_t i = 0; i < world->bodies.count && clear; i++)
            clear = world->bodies.items[i].absent ||
                    body_distance(&world->bodies.items[i], point) > radius;
        if (clear)
            break;
        point.z += radius;
    }
    return inside_room(world, point, radius);
}

static void use_tool(void *state, size_t tool, const struct tool_event *event) {
    assert(tool < COUNT_OF(TOOLS));
    struct spares *spares = state;
    struct world *world = spares->world;
    if (event->phase != TOOL_PRESS)
        return;
    const size_t index = take_next(spares, tool);
    struct body *body = &world->bodies.items[index];
    body->absent = true;
    struct pick pick;
    const float radius = vec3_length(body->shape.half_size);
    const float size = vec3_length(world_framing(world).half_size);
    const vec3 target =
        inside_room(world, world_pick(world, event, &pick) ? pick.point : event->point, 0);
    const vec3 start =
        tool == TOOL_THROW ? vec3_add_scaled(target, event->ray.direction, -size) : target;
    body->transform = world_placement(&world->definition->bodies.items[index].shape);
    body->transform.origin = clear_of_bodies(world, inside_room(world, start, radius), radius);
    body->velocity = body->spin = (vec3){0, 0, 0};
    body->absent = false;
    if (tool == TOOL_THROW) {
        const float time = FLIGHT_SECONDS * (float)world->context->pace;
        body->velocity =
            vec3_add_scaled(vec3_scale(vec3_sub(target, body->transform.origin), 1 / time),
                            world->definition->gravity, -time / 2);
    }
}

static void visit(void *state, struct state_visitor *visitor) {
    STATE_VISIT(visitor, "last", ((struct spares *)state)->last, COUNT_OF(TOOLS));
}

const struct world_part spares_part = {"spares",
                                       is_in,
                                       create,
                                       .visit = visit,
                                       .tools = TOOLS,
                                       .tool_count = COUNT_OF(TOOLS),
                                       .use_tool = use_tool};
