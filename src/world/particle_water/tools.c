/* Pushing and pouring water with the pointer. */
#include "particle_water.h"

#include "kinetty/world/tank.h"

#include <assert.h>

static const float PUSH_REACH = 0.13F; /* of the room's length */
static const float PUSH_STRENGTH = 8;  /* gravities */
static const float FASTEST_SWEEP = 2;  /* wave speeds */
static const float JET_SPEED = 1;      /* the same */
static const float JET_RADIUS = 2;     /* spacings */

/* Half way between front and back, so that it means what it points at from any side. */
struct ray particle_water_pointer(const struct particle_water *water,
                                  const struct tool_event *event) {
    const struct tool_event local = tank_event_in_room(water->world, *event);
    const struct bounds room = water->world->room;
    struct ray ray = {local.point, local.ray.direction};
    float enter = -INFINITY, leave = INFINITY;
    if (ray_clip_to_box(ray, room.low, room.high, &enter, &leave) && isfinite(enter + leave))
        ray.origin = ray_at(ray, 0.5F * (enter + leave));
    return ray;
}

void water_use_tool(void *state, size_t tool, const struct tool_event *event) {
    assert(tool == TOOL_PUSH || tool == TOOL_POUR);
    struct particle_water *water = state;
    const vec3 motion = tank_event_in_room(water->world, *event).motion;
    water->sweep = tool == TOOL_PUSH && event->phase == TOOL_DRAG
                       ? vec3_limit(vec3_add(water->sweep, motion), water_room(water).x)
                       : (vec3){0, 0, 0};
    if (tool == TOOL_POUR && event->phase == TOOL_PRESS)
        water->reported_full = false;
}

/* A soft rod along the line of sight, which also sweeps the water with it as it moves. */
void water_push(struct particle_water *water, float dt) {
    const struct tool_event *event = world_held_tool(water->world, &particle_water_part, TOOL_PUSH);
    if (!event)
        return;
    struct particle_fluid *fluid = &water->fluid;
    const struct ray rod = particle_water_pointer(water, event);
    const vec3 sweep =
        vec3_limit(vec3_scale(water->sweep, 1 / dt), FASTEST_SWEEP * water_wave_speed(water));
    const float reach = PUSH_REACH * water_room(water).x * (event->secondary ? 2.0F : 1.0F);
    const float kick = PUSH_STRENGTH * water_gravity(water) * dt * (event->secondary ? -0.5F : 1);
    const bool sweeping = vec3_dot(sweep, sweep) > 0;
    for (size_t i = 0; i < fluid->count; i++) {
        const vec3 away = ray_offset(rod, fluid->position[i]);
        const float grip = smoothstep(reach, 0.5F * reach, vec3_length(away));
        const vec3 carried = vec3_lerp(fluid->velocity[i], sweep, sweeping ? 0.5F * grip : 0);
        fluid->velocity[i] = vec3_add_scaled(carried, vec3_normalize(away), kick * grip);
    }
    water->sweep = (vec3){0, 0, 0};
}

void water_pour(struct particle_water *water, float dt) {
    const struct tool_event *event = world_held_tool(water->world, &particle_water_part, TOOL_POUR);
    if (!event)
        return;
    const float radius = JET_RADIUS * water->fluid.spacing;
    const struct shape shape = shape_cylinder(radius, radius);
    const vec3 place =
        bounds_clamp(water->fluid.tank, particle_water_pointer(water, event).origin, radius);
    const struct nozzle nozzle = {
        &shape, transform_at(place), {0, 0, -JET_SPEED * water_wave_speed(water)}};
    water_emit(water, &nozzle, water->world->definition->sources.count, dt);
}
