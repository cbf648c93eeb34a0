#include "springs.h"

static void note_full(const struct springs *springs, const char *of_what) {
    report_note(springs->context->reporter, "the scene is full: delete some %s, or raise capacity",
                of_what);
}

/* The point on the ray that is nearest to the event's own and has room for the ball. Only if there
 * is no such point does the ball leave the ray. */
static vec3 place_under_pointer(const struct springs *springs, const struct tool_event *event,
                                float radius) {
    const struct web_box room = springs_room(springs);
    const vec3 margin = {radius, radius, radius};
    const vec3 low = vec3_add(room.low, margin), high = vec3_sub(room.high, margin);
    float distance = ray_nearest(event->ray, event->point), enter = 0, leave = INFINITY;
    if (ray_clip_to_box(event->ray, low, high, &enter, &leave))
        distance = clamp_float(distance, enter, leave);
    return vec3_clamp(ray_at(event->ray, distance), low, high);
}

static int32_t place(struct springs *springs, const struct tool_event *event, bool fixed) {
    struct web_mass ball = springs_ball(springs, event->point);
    struct random random =
        random_stream(springs->context->seed, springs->context->step, springs->made);
    const float toss = springs->rig->toss;
    ball.position = place_under_pointer(springs, event, ball.radius);
    ball.velocity.x = random_float(&random, -toss, toss);
    ball.velocity.y = random_float(&random, 0, toss);
    ball.velocity.z = random_float(&random, 0, toss);
    ball.fixed = fixed;
    const int32_t slot = springs_add_ball(springs, ball);
    if (slot == WEB_NONE)
        note_full(springs, "balls");
    return slot;
}

/* Unlike web_pointer_pick, a near miss does not count: it asks for a new ball there. */
static int32_t ball_under_pointer(const struct web *web, const struct tool_event *event) {
    struct tool_event exact = *event;
    exact.reach = 0;
    return web_pointer_pick(web, &exact);
}

static void chain(struct springs *springs, const struct tool_event *event) {
    struct web *web = &springs->web;
    const int32_t last = springs->chain_end;
    int32_t next = ball_under_pointer(web, event);
    if (next == WEB_NONE)
        next = place(springs, event, event->secondary);
    if (next == WEB_NONE)
        return;
    springs->chain_end = next == last ? WEB_NONE : next;
    if (last == WEB_NONE || next == last || web_find_link(web, last, next) != WEB_NONE)
        return;
    if (web_add_link(web, springs_spring(springs, last, next)) == WEB_NONE)
        note_full(springs, "springs");
}

static void delete_ball(struct springs *springs, const struct tool_event *event) {
    const int32_t ball = web_pointer_pick(&springs->web, event);
    if (ball == WEB_NONE)
        return;
    web_remove_mass(&springs->web, ball);
    springs->color[ball] = 0;
}

void springs_use_tool(void *state, const struct tool_event *event) {
    struct springs *springs = state;
    const enum springs_tool tool = (enum springs_tool)event->tool;
    if (tool != SPRINGS_GRAB)
        web_pointer_let_go(&springs->pointer, &springs->web);
    if (tool != SPRINGS_CHAIN)
        springs->chain_end = WEB_NONE;
    if (tool == SPRINGS_GRAB)
        web_pointer_grab(&springs->pointer, &springs->web, event, springs->rig->grab_patch,
                         springs_room(springs));
    else if (tool == SPRINGS_CUT)
        web_pointer_cut(&springs->pointer, &springs->web, event, springs->web.links.end);
    else if (event->phase != TOOL_PRESS)
        return;
    else if (tool == SPRINGS_CHAIN)
        chain(springs, event);
    else if (tool == SPRINGS_DELETE)
        delete_ball(springs, event);
    else
        place(springs, event, tool == SPRINGS_FIX || event->secondary);
}
