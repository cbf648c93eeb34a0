#include "cloth.h"

/* The classic rule is a push of 0.002 (50 - distance) times the pointer's movement, on a sheet 375
 * wide that takes 60 steps a second. These carry it over to any size and pace. */
static const float BLOW_REACH = 50.0F / 375; /* widths */
static const float BLOW_RATE = 0.1F * 60;    /* a second on the screen */
static const float PUFF = 0.1F;              /* widths of movement that a mere click is worth */
static const float LONGEST_MOVEMENT = 0.5F;  /* widths */

static const float GRAB_PATCH = 2.4F; /* spacings; a single mass would tear out at once */

static void blow(struct cloth *cloth, const struct tool_event *event) {
    const struct cloth_rig *rig = cloth->rig;
    const float moved = min_float(vec3_length(event->motion), LONGEST_MOVEMENT * rig->width);
    const float inwards =
        rig->breath * (event->phase == TOOL_PRESS ? PUFF * rig->width : 2 * moved);
    const vec3 push = vec3_add_scaled(vec3_scale(vec3_normalize(event->motion), moved),
                                      event->ray.direction, inwards);
    const float rate = BLOW_RATE / (float)cloth->context->pace;
    struct web *web = &cloth->web;
    for (int32_t i = 0; i < web->masses.end; i++) {
        const float miss = web_pointer_miss(event->ray, web_position(web, i));
        const float share = saturate(1 - miss / (BLOW_REACH * rig->width));
        web_push(web, i, vec3_scale(push, rate * share * web->masses.mass[i]));
    }
}

/* Pins one mass, but frees all the pins under the pointer: on a fine cloth they lie too close to
 * be told apart. */
static void pin(struct cloth *cloth, const struct tool_event *event) {
    struct web *web = &cloth->web;
    const int32_t picked = web_pointer_pick(web, event);
    if (picked == WEB_NONE)
        return;
    bool freed = false;
    for (int32_t i = 0; i < web->masses.end; i++) {
        if (web_has_mass(web, i) && !web_is_free(web, i) &&
            vec3_length(web_gap(web, picked, i)) <= event->reach) {
            web_set_fixed(web, i, false);
            freed = true;
        }
    }
    if (!freed)
        web_set_fixed(web, picked, true);
}

void cloth_use_tool(void *state, const struct tool_event *event) {
    struct cloth *cloth = state;
    if (event->tool != CLOTH_GRAB)
        web_pointer_let_go(&cloth->pointer, &cloth->web);
    switch ((enum cloth_tool)event->tool) {
    case CLOTH_BLOW:
        if (event->phase != TOOL_RELEASE)
            blow(cloth, event);
        break;
    case CLOTH_GRAB:
        web_pointer_grab(&cloth->pointer, &cloth->web, event, GRAB_PATCH * cloth->spacing,
                         cloth->rig->room);
        break;
    case CLOTH_CUT:
        web_pointer_cut(&cloth->pointer, &cloth->web, event, sheet_thread_end(&cloth->sheet));
        sheet_fray(&cloth->sheet);
        break;
    case CLOTH_PIN:
        if (event->phase == TOOL_PRESS)
            pin(cloth, event);
        break;
    }
}
