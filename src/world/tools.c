/* The pointer in a world: what lies under it, the one grab, and the parts' tools. */
#include "internal.h"

#include "kinetty/world/tank.h"

#include <float.h>
#include <string.h>

/* The grab feels the same in any units: these are in seconds on the screen. */
static const float GRAB_LAG = 0.07F, GRAB_SIZES_A_SECOND = 4;

const struct tool world_grab_tool = WORLD_GRAB_TOOL;

void pick_consider(struct pick *best, struct pick candidate, struct ray ray) {
    const bool both_hit = candidate.miss <= 0 && best->miss <= 0;
    if (both_hit ? ray_nearest(ray, candidate.point) < ray_nearest(ray, best->point)
                 : candidate.miss < best->miss)
        *best = candidate;
}

static struct pick pick_body(const struct body *body, size_t index, struct ray ray) {
    const struct ray local = {transform_local_point(&body->transform, ray.origin),
                              transform_local_vector(&body->transform, ray.direction)};
    const float distance = shape_raycast(&body->shape, local);
    if (isfinite(distance))
        return (struct pick){NULL, (int32_t)index, ray_at(ray, distance), 0};
    const vec3 center = body_center(body);
    return (struct pick){NULL, (int32_t)index, center,
                         body_distance(body, ray_at(ray, ray_nearest(ray, center)))};
}

static bool is_a_parts(const struct world *world, size_t index) {
    for (size_t i = 0; i < world->part_count; i++)
        if (world->parts[i].part->draws_body && world->parts[i].part->pick &&
            world->parts[i].part->draws_body(world->parts[i].state, index))
            return true;
    return false;
}

bool world_pick(struct world *world, const struct tool_event *event, struct pick *pick) {
    *pick = (struct pick){.id = -1, .miss = PICK_REACH * event->reach + FLT_MIN};
    for (size_t i = 0; i < world->bodies.count; i++) {
        const struct body *body = &world->bodies.items[i];
        if (!body->absent && !body_is_fixed(body) && !is_a_parts(world, i))
            pick_consider(pick, pick_body(body, i, event->ray), event->ray);
    }
    for (size_t i = 0; i < world->part_count; i++)
        if (world->parts[i].part->pick)
            world->parts[i].part->pick(world->parts[i].state, event, pick);
    return pick->id >= 0;
}

static void use_grab(struct world *world, const struct tool_event *event) {
    struct grab *grab = &world->grab;
    const float distance = ray_nearest(event->ray, event->point);
    struct pick pick;
    if (event->phase == TOOL_DRAG) {
        grab->target = vec3_clamp(vec3_lerp(event->ray.origin, event->point, grab->depth),
                                  world->room.low, world->room.high);
        return;
    }
    *grab = (struct grab){.holding = false};
    if (event->phase != TOOL_PRESS || !(distance > 0) || !world_pick(world, event, &pick))
        return;
    *grab = (struct grab){true,       pick.part,  pick.id,
                          pick.point, pick.point, ray_nearest(event->ray, pick.point) / distance};
    if (!pick.part)
        grab->anchor = transform_local_point(&world->bodies.items[pick.id].transform, pick.point);
}

void grab_begin_step(struct world *world) {
    const vec3 half_size = world_framing(world).half_size;
    const float size = 2 * max_float(half_size.x, max_float(half_size.y, half_size.z));
    world->grab.lag = GRAB_LAG * (float)world->context->pace;
    world->grab.top_speed = GRAB_SIZES_A_SECOND * size / (float)world->context->pace;
}

void world_use_tool(void *state, const struct tool_event *event) {
    struct world *world = state;
    const char *name = world->context->scene->tools[event->tool].name;
    world_refresh(world);
    const struct tool_event in_room = tank_event_in_room(world, *event);
    if (strcmp(name, world_grab_tool.name) == 0) {
        use_grab(world, &in_room);
        return;
    }
    world->grab = (struct grab){.holding = false};
    for (size_t i = 0; i < world->part_count; i++) {
        const struct world_part *part = world->parts[i].part;
        const int row = name_list_find(NAME_LIST(part->tools, part->tool_count), name);
        if (row >= 0)
            part->use_tool(world->parts[i].state, (size_t)row,
                           part == &tank_part ? event : &in_room);
    }
}

const struct tool_event *world_held_tool(const struct world *world, const struct world_part *part,
                                         size_t tool) {
    const struct scene_context *context = world->context;
    const struct tool_event *event = &context->held.event;
    return context->held.down &&
                   strcmp(context->scene->tools[event->tool].name, part->tools[tool].name) == 0
               ? event
               : NULL;
}

/* It is part of the state so that going back in time finds it as it was. */
void grab_visit(struct world *world, struct state_visitor *visitor) {
    struct grab *grab = &world->grab;
    int32_t owner = grab->holding; /* 0 for nothing, 1 for a body, and from 2 for the parts */
    for (size_t i = 0; grab->holding && i < world->part_count; i++)
        owner += world->parts[i].part == grab->part ? (int32_t)i + 1 : 0;
    STATE_VISIT(visitor, "grab.owner", &owner, 1);
    STATE_VISIT(visitor, "grab.id", &grab->id, 1);
    STATE_VISIT(visitor, "grab.anchor", &grab->anchor, 1);
    STATE_VISIT(visitor, "grab.target", &grab->target, 1);
    STATE_VISIT(visitor, "grab.depth", &grab->depth, 1);
    grab->holding = owner > 0 && (size_t)owner < world->part_count + 2;
    grab->part = grab->holding && owner > 1 ? world->parts[owner - 2].part : NULL;
}

/* Nobody holds the tool of a run that is resumed from a file, so its id is never trusted. */
void grab_restore(struct world *world) {
    if (!world->context->held.down)
        world->grab = (struct grab){.holding = false};
}
