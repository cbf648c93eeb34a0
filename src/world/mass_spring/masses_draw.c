#include "masses.h"

#include "kinetty/render/coils.h"
#include "kinetty/render/spheres.h"

static const rgb FIXED_COLOR = {0.45F, 0.45F, 0.45F};
static const float RED_STRAIN = 1.5F, CHAIN_END_SHINE = 0.8F;
static const float COIL_RADIUS = 0.42F; /* of the smaller ball's */

/* The screen eases towards a framing, and would lag this many seconds behind a fall. */
static const float FRAMING_LEAD = 0.5F;

/* Without a room, a fixed framing goes down with whatever falls out of it. */
struct framing masses_framing(const struct masses *masses) {
    const struct world *world = masses->world;
    const struct mass_spring *network = &masses->network;
    struct framing framing = world_framing(world);
    if (world->has_room || isnan(world->definition->camera->low.x))
        return framing;
    const float bottom = framing.center.z - framing.half_size.z;
    const float lead = world->context->on_screen ? FRAMING_LEAD * (float)world->context->pace : 0;
    float lowest = bottom;
    for (int32_t i = 0; i < network->masses.end; i++)
        if (mass_is_free(network, i) && network->masses.z[i] < bottom)
            lowest = min_float(network->masses.z[i] + lead * network->masses.vz[i], lowest);
    framing.center.z += lowest - bottom - min_float(bottom - lowest, framing.half_size.z / 2);
    return framing;
}

rgb masses_color(const struct masses *masses, int32_t slot) {
    if (masses->original[slot])
        return world_body_color(masses->world, (size_t)masses->body_of[slot]);
    return mass_is_free(&masses->network, slot) ? world_cycle_color(masses->color[slot])
                                                : FIXED_COLOR;
}

static bool is_shown(const struct masses *masses, int32_t slot, int32_t skinned) {
    const struct body_definition *body = masses_body(masses, slot);
    return slot >= skinned && mass_exists(&masses->network, slot) && (!body || body->visible);
}

static void draw_balls(const struct masses *masses, int32_t skinned, struct display_list *list,
                       struct floor *floor) {
    const struct mass_spring *network = &masses->network;
    size_t count = 0;
    for (int32_t i = 0; i < network->masses.end; i++)
        count += is_shown(masses, i, skinned);
    struct sphere *sphere = spheres_add(list, count);
    for (int32_t i = 0; sphere && i < network->masses.end; i++) {
        const vec3 position = mass_position(network, i);
        const bool fixed = !mass_is_free(network, i);
        if (!fixed)
            floor_shadow(floor, position, network->masses.radius[i], 0.85F);
        if (is_shown(masses, i, skinned))
            *sphere++ = (struct sphere){
                position, network->masses.radius[i], masses_color(masses, i),
                i == masses->chain_end ? CHAIN_END_SHINE : 0, .letter = fixed ? '#' : 0};
    }
}

static struct coil coil_of(const struct masses *masses, int32_t link) {
    const struct mass_spring *network = &masses->network;
    const struct link_definition *keys = masses_link(masses, link);
    const int32_t a = network->links.a[link], b = network->links.b[link];
    struct coil coil = {
        {mass_position(network, a), mass_position(network, b),
         keys && !isnan(keys->color.r) ? keys->color
                                       : network_strain_color(network, link, RED_STRAIN)},
        COIL_RADIUS * min_float(network->masses.radius[a], network->masses.radius[b]),
        keys && keys->wire > 0 ? 1 : COIL_TURNS,
        keys ? keys->wire : 0};
    if (keys && !isnan(keys->radius))
        coil.radius = keys->radius;
    return network->links.stiffness[link] >= ROD_STIFFNESS ? (struct coil){coil.axis} : coil;
}

static void draw_links(const struct masses *masses, int32_t skinned, struct display_list *list) {
    const struct springs *links = &masses->network.links;
    struct coils *coils = coils_add(list, (size_t)links->end);
    for (int32_t i = 0; coils && i < links->end; i++)
        if (spring_exists(&masses->network, i) && max_int(links->a[i], links->b[i]) >= skinned &&
            (!masses_link(masses, i) || masses_link(masses, i)->visible))
            coils->items[coils->count++] = coil_of(masses, i);
}

void masses_draw(void *state, struct display_list *list, struct floor *floor) {
    const struct masses *masses = state;
    list->framing = masses_framing(masses);
    const int32_t skinned = masses_draw_skin(masses, list) ? masses_skin_count(masses) : 0;
    draw_balls(masses, skinned, list, floor);
    draw_links(masses, skinned, list);
}
