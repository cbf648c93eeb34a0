/* What the pointer does. Shaking and tilting move the tank, and so are carried out in step.c. */
#include "water.h"

#include "kinetty/base/random.h"

static const float PUSH_REACH = 0.13F; /* of the tank's length */
static const float PUSH_STRENGTH = 8;  /* gravities */
static const float FASTEST_SWEEP = 2;  /* wave speeds */
static const float JET_SPEED = 1;      /* the same */
static const float JET_FOAM = 0.4F;
static const float JET_SCATTER = 0.03F;         /* spacings */
static const float FULLEST_POUR = 0.9F;         /* of the tank's volume */
enum { JET_RADIUS = 2, MAX_LAYERS_A_STEP = 4 }; /* spacings */

/* The pointer in the tank's frame: where its ray crosses the tank half way between front and back,
 * so that it means what it points at from any side. */
static struct ray pointer_in_tank(const struct water *water) {
    const struct turn back = turn_inverse(water_turn(water));
    struct ray ray = {turn_point(&back, water->hand.point),
                      turn_vector(&back, water->hand.direction)};
    float enter = -INFINITY, leave = INFINITY;
    if (ray_clip_to_box(ray, water->low, water->high, &enter, &leave) && isfinite(enter + leave))
        ray.origin = ray_at(ray, 0.5F * (enter + leave));
    return ray;
}

/* The height of the highest water or wall within `reach` of a point, seen from above. */
static float top_near(const struct water *water, vec3 point, float reach) {
    const struct pfluid *fluid = &water->fluid;
    float top = water->low.z;
    for (size_t i = 0; i < fluid->count; i++) {
        const vec3 off = vec3_sub(fluid->position[i], point);
        if (off.x * off.x + off.y * off.y < reach * reach)
            top = max_float(top, fluid->position[i].z + fluid->spacing);
    }
    const struct wall_map *walls = &fluid->tank.walls;
    for (int column = 0; column < walls->columns; column++) {
        const float x = walls->left + ((float)column + 0.5F) * walls->block_width;
        for (int row = 0; row < walls->rows && fabsf(x - point.x) < reach + walls->block_width;
             row++) {
            const float z = walls->bottom + (float)(row + 1) * walls->block_height;
            if (wall_map_solid(walls, column, row) && z < point.z + reach + walls->block_height)
                top = max_float(top, z);
        }
    }
    return top;
}

/* From the pointer, or from above the water if that is in the way. */
static void drop_box(struct water *water) {
    water_drop_box(water, pointer_in_tank(water).origin);
    const struct rigid_box *box = &water->fluid.box;
    const float radius = vec3_length(box->half_size);
    vec3 center = box->pose.center;
    center.z = max_float(center.z, top_near(water, center, radius) + radius);
    water_drop_box(water, center);
}

void water_use_tool(void *state, const struct tool_event *event) {
    struct water *water = state;
    struct water_hand *hand = &water->hand;
    if (event->phase == TOOL_PRESS)
        *hand = (struct water_hand){(uint8_t)event->tool, event->secondary};
    hand->point = event->point;
    hand->direction = event->ray.direction;
    hand->travel = vec3_limit(vec3_add(hand->travel, event->motion), water_size(water).x);
    if (hand->tool == WATER_DROP_BOX && hand->secondary)
        water->fluid.has_box = false;
    else if (hand->tool == WATER_DROP_BOX)
        drop_box(water);
    if (event->phase == TOOL_RELEASE || hand->tool == WATER_DROP_BOX)
        hand->tool = WATER_NO_TOOL;
}

/* A soft rod along the line of sight, which also sweeps the water with it as it moves. */
static void push(struct water *water, float dt) {
    struct pfluid *fluid = &water->fluid;
    const struct ray rod = pointer_in_tank(water);
    const struct turn back = turn_inverse(water_turn(water));
    const vec3 sweep = vec3_limit(vec3_scale(turn_vector(&back, water->hand.travel), 1 / dt),
                                  FASTEST_SWEEP * water_wave_speed(water));
    const float reach = PUSH_REACH * water_size(water).x * (water->hand.secondary ? 2.0F : 1.0F);
    const float kick = PUSH_STRENGTH * scene_float(water->context, WATER_GRAVITY) * dt *
                       (water->hand.secondary ? -0.5F : 1);
    const bool sweeping = vec3_dot(sweep, sweep) > 0;
    for (size_t i = 0; i < fluid->count; i++) {
        const vec3 point = fluid->position[i];
        const vec3 away = ray_offset(rod, point);
        const float grip = smoothstep(reach, 0.5F * reach, vec3_length(away));
        const vec3 carried = vec3_lerp(fluid->velocity[i], sweep, sweeping ? 0.5F * grip : 0);
        fluid->velocity[i] = vec3_add_scaled(carried, vec3_normalize(away), kick * grip);
    }
    water->hand.travel = (vec3){0, 0, 0};
}

/* False if the tank is full. */
static bool pour_layer(struct water *water, vec3 center, float speed) {
    struct pfluid *fluid = &water->fluid;
    const vec3 size = vec3_scale(water_size(water), 1 / fluid->spacing);
    struct random random = random_stream(water->context->seed, water->context->step, fluid->count);
    for (int j = -JET_RADIUS; j < JET_RADIUS; j++) {
        for (int i = -JET_RADIUS; i < JET_RADIUS; i++) {
            const vec3 off = {(float)i + 0.5F, (float)j + 0.5F, 0};
            const vec3 at = vec3_add_scaled(
                center, vec3_add(off, random_in_cube(&random, JET_SCATTER)), fluid->spacing);
            if (vec3_length(off) > JET_RADIUS || !tank_holds(&fluid->tank, at))
                continue;
            if ((float)fluid->count > FULLEST_POUR * size.x * size.y * size.z ||
                !pfluid_add(fluid, at, (vec3){0, 0, -speed}))
                return false;
            fluid->foam[fluid->count - 1] = JET_FOAM;
        }
    }
    return true;
}

/* A layer leaves the nozzle whenever the one before has moved on by a spacing. */
static void pour(struct water *water, float dt) {
    struct water_hand *hand = &water->hand;
    const float spacing = water->fluid.spacing, speed = JET_SPEED * water_wave_speed(water);
    const struct tank sides = {water->fluid.tank.low, water->fluid.tank.high};
    const vec3 pointer = pointer_in_tank(water).origin;
    const vec3 nozzle = tank_move(&sides, pointer, pointer, JET_RADIUS * spacing);
    hand->timer += min_float(speed * dt / spacing, MAX_LAYERS_A_STEP);
    while (hand->timer >= 1) {
        hand->timer -= 1;
        if (!pour_layer(water, vec3_add(nozzle, (vec3){0, 0, -hand->timer * spacing}), speed)) {
            report_note(water->context->reporter,
                        "the tank is full at %zu particles; restart to pour again",
                        water->fluid.count);
            *hand = (struct water_hand){WATER_NO_TOOL};
        }
    }
}

void water_work_by_hand(struct water *water) {
    const float dt = scene_float(water->context, WATER_DT);
    if (water->hand.tool == WATER_PUSH)
        push(water, dt);
    else if (water->hand.tool == WATER_POUR)
        pour(water, dt);
}
