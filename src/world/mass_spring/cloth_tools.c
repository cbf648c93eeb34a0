#include "cloths.h"

#include <assert.h>

/* The classic rule is a push of 0.002 (50 - distance) times the pointer's movement, on a cloth 375
 * wide that takes 60 steps a second. These carry it over to any size and pace. */
static const float BLOW_REACH = 50.0F / 375; /* widths */
static const float BLOW_RATE = 0.1F * 60;    /* a second on the screen */
static const float PUFF = 0.1F;              /* widths of movement that a mere click is worth */
static const float LONGEST_MOVEMENT = 0.5F;  /* widths */

/* In air it also pushes away from the viewer. */
static void blow(struct cloth_piece *piece, const struct tool_event *event, float pace) {
    const float moved = min_float(vec3_length(event->motion), LONGEST_MOVEMENT * piece->width);
    const float inwards = event->phase == TOOL_PRESS ? PUFF * piece->width : 2 * moved;
    const vec3 push = vec3_add_scaled(vec3_scale(vec3_normalize(event->motion), moved),
                                      event->ray.direction, piece->keys->air > 0 ? inwards : 0);
    struct mass_spring *network = &piece->network;
    for (int32_t i = 0; i < network->masses.end; i++) {
        const float miss = vec3_length(ray_offset(event->ray, mass_position(network, i)));
        const float share = saturate(1 - miss / (BLOW_REACH * piece->width));
        mass_push(network, i, vec3_scale(push, BLOW_RATE / pace * share * network->masses.mass[i]));
    }
}

/* Pins one mass, but frees all the pins under the pointer: on a fine cloth they lie too close to
 * be told apart. */
static void pin(struct mass_spring *network, const struct tool_event *event) {
    const int32_t picked = network_mass_at(network, event, PICK_REACH * event->reach);
    if (picked == NO_SLOT)
        return;
    bool freed = false;
    for (int32_t i = 0; i < network->masses.end; i++) {
        if (mass_exists(network, i) && !mass_is_free(network, i) &&
            vec3_length(mass_gap(network, picked, i)) <= event->reach) {
            mass_set_fixed(network, i, false);
            freed = true;
        }
    }
    if (!freed)
        mass_set_fixed(network, picked, true);
}

void cloths_use_tool(void *state, size_t tool, const struct tool_event *event) {
    assert(tool <= CLOTH_TOOL_PIN);
    struct cloths *cloths = state;
    for (struct cloth_piece *piece = cloths->pieces; piece < cloths->pieces + cloths->count;
         piece++) {
        if (tool == CLOTH_TOOL_BLOW && event->phase != TOOL_RELEASE)
            blow(piece, event, (float)cloths->world->context->pace);
        if (tool == CLOTH_TOOL_PIN && event->phase == TOOL_PRESS)
            pin(&piece->network, event);
        if (tool == CLOTH_TOOL_CUT) {
            network_cut(&piece->network, event, cloths->last_ray, cloth_thread_end(&piece->cloth));
            cloth_update_tears(&piece->cloth);
        }
    }
    cloths->last_ray = event->ray;
}
