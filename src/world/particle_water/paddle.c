/* A piston wavemaker. For the water it is the left wall; a fixed body follows, for all else. */
#include "particle_water.h"

#include <string.h>

/* Strokes grow and fade over this many, so that no two waves in a row are alike. */
static const float STROKES_IN_A_SET = 7, WEAKEST_STROKE = 0.7F;
static const float FASTEST_PADDLE = 0.8F; /* wave speeds */

bool water_find_paddle(struct particle_water *water, struct error *error) {
    const struct world *world = water->world;
    const struct paddle_definition *paddle = water_settings(water)->paddle;
    for (size_t i = 0; paddle && i < world->bodies.count; i++) {
        const struct body_definition *keys = &world->definition->bodies.items[i];
        if (keys->fixed && keys->name && strcmp(keys->name, paddle->body) == 0)
            water->paddle = &world->bodies.items[i];
    }
    water_place_paddle(water);
    return !paddle || water->paddle ||
           world_fail(world, paddle, error, "paddle: no fixed body has the name '%.60s'",
                      paddle->body);
}

void water_place_paddle(struct particle_water *water) {
    water->fluid.tank = water->world->room;
    water->fluid.tank.low.x += water->paddle_offset;
    if (!water->paddle)
        return;
    water->paddle->transform.origin.x = 0;
    water->paddle->transform.origin.x = water->fluid.tank.low.x - body_bounds(water->paddle).high.x;
}

/* It stops before it would crush the water or a free body. */
static float longest_stroke(const struct particle_water *water) {
    const vec3 room = water_room(water);
    float needed = room.x * water_depth(water) / (FULLEST_ROOM * room.z);
    for (size_t i = 0; i < water->world->bodies.count; i++) {
        const struct body *body = &water->world->bodies.items[i];
        if (!body->absent && !body_is_fixed(body))
            needed = max_float(needed, 2 * vec3_length(body->shape.half_size));
    }
    return clamp_float(room.x - needed, 0, water_settings(water)->paddle->stroke);
}

/* The body is placed where the wall was, and the world carries it on to where the wall now is. */
void water_move_paddle(struct particle_water *water, float dt) {
    if (!water->paddle)
        return;
    water_place_paddle(water);
    water->paddle_phase =
        fmodf(water->paddle_phase + dt / water_settings(water)->paddle->period, STROKES_IN_A_SET);
    const float angle = 2 * PI_F * water->paddle_phase, before = water->paddle_offset;
    const float envelope = lerp(WEAKEST_STROKE, 1, 0.5F + 0.5F * cosf(angle / STROKES_IN_A_SET));
    const float goal = longest_stroke(water) * envelope * (0.5F - 0.5F * cosf(angle));
    const float stride =
        min_float(FASTEST_PADDLE * water_wave_speed(water) * dt, 0.5F * water->fluid.spacing);
    water->paddle_offset = clamp_float(goal, before - stride, before + stride);
    water->fluid.tank.low.x = water->world->room.low.x + water->paddle_offset;
    water->paddle->velocity = (vec3){(water->paddle_offset - before) / dt, 0, 0};
}
