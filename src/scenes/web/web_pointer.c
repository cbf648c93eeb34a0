#include "kinetty/scenes/web_scene.h"

/* In heights of a cell. */
static const float PICK_REACH = 1.5F;
static const float BLADE_REACH = 0.5F;

float web_pointer_miss(struct ray ray, vec3 point) {
    return vec3_length(ray_offset(ray, point));
}

int32_t web_pointer_pick(const struct web *web, const struct tool_event *event) {
    int32_t hit = WEB_NONE, near = WEB_NONE;
    float least_depth = INFINITY, least_miss = PICK_REACH * event->reach;
    for (int32_t i = 0; i < web->masses.end; i++) {
        if (!web_has_mass(web, i))
            continue;
        const vec3 position = web_position(web, i);
        const float miss = web_pointer_miss(event->ray, position) - web->masses.radius[i];
        const float depth = ray_nearest(event->ray, position);
        if (miss <= 0 && depth < least_depth) {
            hit = i;
            least_depth = depth;
        }
        if (miss < least_miss) {
            near = i;
            least_miss = miss;
        }
    }
    return hit != WEB_NONE ? hit : near;
}

static void take_hold(struct web_pointer *pointer, const struct web *web,
                      const struct tool_event *event, float patch) {
    const int32_t picked = web_pointer_pick(web, event);
    const float distance = ray_nearest(event->ray, event->point);
    if (picked == WEB_NONE || !(distance > 0))
        return;
    struct web_hand *hand = &pointer->hand;
    *hand = (struct web_hand){.count = 1, .mass = {picked}, .target = web_position(web, picked)};
    pointer->depth = ray_nearest(event->ray, hand->target) / distance;
    for (int32_t i = 0; i < web->masses.end && hand->count < WEB_HAND_MAX; i++) {
        const vec3 offset = web_gap(web, picked, i);
        if (i != picked && web_is_free(web, i) && vec3_length(offset) < patch) {
            hand->mass[hand->count] = i;
            hand->offset[hand->count++] = offset;
        }
    }
}

void web_pointer_grab(struct web_pointer *pointer, struct web *web, const struct tool_event *event,
                      float patch, struct web_box room) {
    if (event->phase != TOOL_DRAG)
        web_pointer_let_go(pointer, web);
    if (event->phase == TOOL_PRESS)
        take_hold(pointer, web, event, patch);
    if (event->phase != TOOL_DRAG || pointer->hand.count == 0)
        return;
    const float radius = web->masses.radius[pointer->hand.mass[0]];
    const vec3 margin = {radius, radius, radius};
    const vec3 target = vec3_lerp(event->ray.origin, event->point, pointer->depth);
    pointer->hand.target =
        vec3_clamp(target, vec3_add(room.low, margin), vec3_sub(room.high, margin));
}

void web_pointer_let_go(struct web_pointer *pointer, struct web *web) {
    for (int32_t i = 0; i < pointer->hand.count; i++)
        if (!web_is_free(web, pointer->hand.mass[i]))
            web_set_velocity(web, pointer->hand.mass[i], (vec3){0});
    pointer->hand.count = 0;
}

static bool is_under(const struct tool_event *event, vec3 from, vec3 to) {
    const vec3 start = ray_offset(event->ray, from),
               change = vec3_sub(ray_offset(event->ray, to), start);
    const float share = saturate(-vec3_dot(start, change) / vec3_dot(change, change));
    return vec3_length(vec3_add_scaled(start, change, share)) < BLADE_REACH * event->reach;
}

/* Two rays of one camera lie in a plane. A stroke cuts what crosses that plane between them. */
static bool is_crossed(struct ray last, const struct tool_event *event, vec3 from, vec3 to) {
    const vec3 normal = vec3_cross(event->ray.direction, event->motion);
    const float from_side = vec3_dot(vec3_sub(from, event->point), normal);
    const float to_side = vec3_dot(vec3_sub(to, event->point), normal);
    if ((from_side < 0) == (to_side < 0))
        return false;
    const vec3 crossing = vec3_lerp(from, to, from_side / (from_side - to_side));
    return vec3_dot(ray_offset(last, crossing), ray_offset(event->ray, crossing)) <= 0;
}

void web_pointer_cut(struct web_pointer *pointer, struct web *web, const struct tool_event *event,
                     int32_t end) {
    const bool stroke = event->phase == TOOL_DRAG && vec3_length(pointer->last_ray.direction) > 0;
    for (int32_t i = 0; event->phase != TOOL_RELEASE && i < end; i++) {
        if (!web_has_link(web, i))
            continue;
        const vec3 from = web_position(web, web->links.a[i]),
                   to = web_position(web, web->links.b[i]);
        if (is_under(event, from, to) || (stroke && is_crossed(pointer->last_ray, event, from, to)))
            web_break_link(web, i);
    }
    pointer->last_ray = event->phase == TOOL_RELEASE ? (struct ray){0} : event->ray;
}

void web_pointer_visit(struct web_pointer *pointer, struct state_visitor *visitor) {
    struct web_hand *hand = &pointer->hand;
    STATE_VISIT(visitor, "held_count", &hand->count, 1);
    STATE_VISIT(visitor, "held_mass", &hand->mass[0], WEB_HAND_MAX);
    STATE_VISIT(visitor, "held_offset", &hand->offset[0], WEB_HAND_MAX);
    STATE_VISIT(visitor, "held_target", &hand->target, 1);
    STATE_VISIT(visitor, "held_depth", &pointer->depth, 1);
}

bool web_pointer_restore(struct web_pointer *pointer, struct web *web, struct error *error) {
    const struct web_hand *hand = &pointer->hand;
    bool sound = hand->count >= 0 && hand->count <= WEB_HAND_MAX;
    for (int32_t i = 0; sound && i < hand->count; i++)
        sound = hand->mass[i] >= 0 && hand->mass[i] < web->masses.end &&
                web_has_mass(web, hand->mass[i]);
    if (sound)
        web_pointer_let_go(pointer, web);
    return sound || error_fail(error, "its pointer holds a mass that is not there; start afresh");
}
