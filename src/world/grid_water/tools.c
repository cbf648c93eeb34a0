/* What the pointer does: it lets drops fall, and drags a ball. */
#include "grid_water.h"

#include <assert.h>

static const float FLATTEST_AIM = 0.15F; /* the sine of a ray's angle to the surface */
static const float BALL_FROUDE = 0.6F;   /* its top speed, over the root of gravity times length */
static const float BALL_GAIN = 0.3F;     /* the share of the way to its target in one step */

/* The point of the still surface under the pointer; seen from the side, the pointer itself. */
static vec3 aim(const struct grid_water *part, const struct tool_event *event) {
    const struct ray ray = event->ray;
    const float surface = part->world->room.low.z + grid_water_still_depth(part);
    if (ray.direction.z > -FLATTEST_AIM)
        return event->point;
    return ray_at(ray, (surface - ray.origin.z) / ray.direction.z);
}

static void use_drop(struct grid_water *part, const struct tool_event *event) {
    const struct reporter *reporter = part->world->context->reporter;
    if (event->phase != TOOL_PRESS)
        return;
    const enum drop_result result = grid_water_release_drop(part, aim(part, event), false);
    if (result == DROP_NO_ROOM)
        report_note(reporter, "the tank is full; restart it, or raise its height");
    if (result == DROP_TOO_MANY)
        report_note(reporter, "%d drops are falling; let one land", GRID_WATER_MAX_DROPS);
}

static float ball_radius(const struct grid_water *part) {
    const vec3 half = part->ball->shape.half_size;
    return max_float(half.x, max_float(half.y, half.z));
}

static vec3 parked_above(const struct grid_water *part, vec3 point) {
    return (vec3){point.x, point.y, part->world->room.high.z + 1.5F * ball_radius(part)};
}

void grid_water_release_ball(struct grid_water *part) {
    part->ball_held = false;
    part->ball_target = parked_above(part, part->ball->transform.origin);
}

static void use_ball(struct grid_water *part, const struct tool_event *event) {
    const struct reporter *reporter = part->world->context->reporter;
    struct body *ball = part->ball;
    if (!ball) {
        if (event->phase == TOOL_PRESS)
            report_note(reporter, "this world has no ball; add a body that is fixed and spare");
        return;
    }
    if (event->phase == TOOL_PRESS) {
        part->ball_held = grid_water_has_room_for(part, shape_mass_properties(&ball->shape).volume);
        if (!part->ball_held)
            report_note(reporter, "the tank is too full for the ball");
    }
    if (event->phase == TOOL_RELEASE || !part->ball_held) {
        grid_water_release_ball(part);
        return;
    }
    part->ball_target = grid_water_within_room(part, aim(part, event), ball_radius(part));
    if (ball->absent)
        ball->transform.origin = parked_above(part, part->ball_target);
    ball->absent = false;
}

void grid_water_use_tool(void *state, size_t tool, const struct tool_event *event) {
    assert(tool == TOOL_DROP || tool == TOOL_BALL);
    (tool == TOOL_DROP ? use_drop : use_ball)(state, event);
}

void grid_water_steer_ball(struct grid_water *part, float dt) {
    struct body *ball = part->ball;
    if (!ball || ball->absent)
        return;
    const vec3 way = vec3_sub(part->ball_target, ball->transform.origin);
    const float length = part->world->definition->room.x;
    const float top_speed = grid_water_gravity(part) > 0
                                ? BALL_FROUDE * sqrtf(grid_water_gravity(part) * length)
                                : part->world->grab.top_speed;
    ball->absent = !part->ball_held &&
                   ball->transform.origin.z >= part->world->room.high.z + ball_radius(part);
    ball->velocity =
        ball->absent ? (vec3){0, 0, 0} : vec3_limit(vec3_scale(way, BALL_GAIN / dt), top_speed);
}
