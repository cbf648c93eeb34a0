/* What the pointer does, and the tilt of the tank. */
#include "waves.h"

static const float STRONGEST_TOOL_TILT = 0.5F; /* radians */
static const float TILT_PER_LENGTH = 0.8F;     /* radians for a drag as long as the tank */
static const float TILT_EASING = 0.15F;        /* the share of the way in one step */
static const float FLATTEST_AIM = 0.15F;       /* the sine of a ray's angle to the surface */

struct turn waves_turn(const struct waves *waves) {
    vec3 downhill = waves->tilt.now;
    downhill.x += radians(scene_float(waves->context, TILT));
    return turn_about((vec3){0, 0, waves_tank_size(waves).z / 3},
                      vec3_cross((vec3){0, 0, 1}, downhill));
}

void waves_advance_tilt(struct waves *waves) {
    waves->tilt.now = vec3_lerp(waves->tilt.now, waves->tilt.asked, TILT_EASING);
}

/* The point of the still surface under the pointer; seen from the side, the pointer itself. */
static vec3 aim(const struct waves *waves, const struct tool_event *event) {
    const struct turn back = turn_inverse(waves_turn(waves));
    const struct ray ray = {turn_point(&back, event->ray.origin),
                            turn_vector(&back, event->ray.direction)};
    if (ray.direction.z > -FLATTEST_AIM)
        return turn_point(&back, event->point);
    return ray_at(ray, (waves_still_level(waves) - ray.origin.z) / ray.direction.z);
}

static void use_drop(struct waves *waves, const struct tool_event *event) {
    if (event->phase != TOOL_PRESS)
        return;
    const enum drop_result result = waves_release_drop(waves, aim(waves, event), false);
    if (result == DROP_NO_ROOM)
        report_note(waves->context->reporter, "the tank is full; restart it, or raise its height");
    if (result == DROP_TOO_MANY)
        report_note(waves->context->reporter, "%d drops are falling; let one land", MAX_DROPS);
}

static void use_ball(struct waves *waves, const struct tool_event *event) {
    struct ball *ball = &waves->ball;
    const float radius = waves_ball_radius(waves);
    const float parked = waves_tank_size(waves).z + 1.5F * radius;
    if (event->phase == TOOL_PRESS) {
        ball->held = waves_has_room_for(waves, radius);
        if (!ball->held)
            report_note(waves->context->reporter, "the tank is too full for the ball");
    }
    if (event->phase == TOOL_RELEASE || !ball->held) {
        ball->held = false;
        ball->target = (vec3){ball->center.x, ball->center.y, parked};
        return;
    }
    ball->target = waves_within_tank(waves, aim(waves, event), radius);
    if (!ball->present)
        ball->center = (vec3){ball->target.x, ball->target.y, parked};
    ball->present = true;
}

static void use_tilt(struct waves *waves, const struct tool_event *event) {
    /* A drag up the screen leans the tank away from the eye. */
    const vec3 away = vec3_normalize((vec3){event->ray.direction.x, event->ray.direction.y, 0});
    const vec3 drag =
        vec3_add_scaled((vec3){event->motion.x, event->motion.y, 0}, away, event->motion.z);
    const vec3 asked =
        vec3_add_scaled(waves->tilt.asked, drag, TILT_PER_LENGTH / waves_tank_size(waves).x);
    const float angle =
        event->phase == TOOL_RELEASE ? 0 : min_float(vec3_length(asked), STRONGEST_TOOL_TILT);
    waves->tilt.asked = vec3_scale(vec3_normalize(asked), angle);
}

void waves_use_tool(void *state, const struct tool_event *event) {
    static void (*const USES[])(struct waves *, const struct tool_event *) = {
        [TOOL_DROP] = use_drop, [TOOL_BALL] = use_ball, [TOOL_TILT] = use_tilt};
    USES[event->tool](state, event);
}
