/* Point masses in checkpoints, in saved worlds and in saved tables. */
#include "masses.h"

#include <float.h>
#include <string.h>

void masses_visit(void *state, struct state_visitor *visitor) {
    struct masses *masses = state;
    struct mass_spring *network = &masses->network;
    mass_spring_visit_motion(network, visitor);
    mass_spring_visit_structure(network, visitor);
    network_visit_grip(&masses->grip, visitor);
    STATE_VISIT(visitor, "original", masses->original, network->masses.capacity);
    STATE_VISIT(visitor, "original_link", masses->original_link, network->links.capacity);
    STATE_VISIT(visitor, "color", masses->color, network->masses.capacity);
    STATE_VISIT(visitor, "balls_made", &masses->made, 1);
    STATE_VISIT(visitor, "chain_end", &masses->chain_end, 1);
    STATE_VISIT(visitor, "cut_from", &masses->last_ray.origin, 1);
    STATE_VISIT(visitor, "cut_along", &masses->last_ray.direction, 1);
}

/* Version 1 gave a preset's own masses the colour after the cycle, and kept their links' slots. */
bool masses_migrate(void *state, const struct checkpoint *checkpoint, struct error *error) {
    (void)checkpoint;
    struct masses *masses = state;
    const struct mass_spring *network = &masses->network;
    if (!mass_spring_restore(&masses->network, error))
        return false;
    for (int32_t i = 0; i < (int32_t)network->masses.capacity; i++) {
        masses->original[i] &= masses->color[i] == WORLD_COLOR_COUNT && mass_exists(network, i);
        masses->color[i] %= WORLD_COLOR_COUNT;
        if (masses->body_of[i] != NO_SLOT)
            masses->world->bodies.items[masses->body_of[i]].absent = !masses->original[i];
    }
    for (int32_t i = 0; i < (int32_t)network->links.capacity; i++)
        masses->original_link[i] &= spring_exists(network, i) &&
                                    masses->original[network->links.a[i]] &&
                                    masses->original[network->links.b[i]];
    return true;
}

bool masses_restore(void *state, struct error *error) {
    struct masses *masses = state;
    struct mass_spring *network = &masses->network;
    if (!mass_spring_restore(network, error) || !network_check_grip(network, &masses->grip, error))
        return false;
    const int32_t end = masses->chain_end;
    bool valid =
        end == NO_SLOT || (end >= 0 && end < network->masses.end && mass_exists(network, end));
    for (int32_t i = 0; i < (int32_t)network->masses.capacity; i++)
        valid &= masses->original[i] ? masses->body_of[i] != NO_SLOT && mass_exists(network, i)
                                     : masses->body_of[i] == NO_SLOT ||
                                           masses->world->bodies.items[masses->body_of[i]].absent;
    for (size_t i = masses->world->definition->links.count; i < network->links.capacity; i++)
        valid &= !masses->original_link[i];
    return valid || error_fail(error, "its balls are not those of its world; start afresh");
}

static bool is_as_defined(const struct masses *masses) {
    const struct mass_spring *network = &masses->network;
    bool same = masses->world->context->step == 0;
    for (int32_t i = 0; i < network->masses.end; i++)
        same &= masses->original[i];
    for (int32_t i = 0; i < network->links.end; i++)
        same &= masses->original_link[i] && spring_exists(network, i);
    return same;
}

/* One that no ball of the definition has. */
static const char *fresh_name(const struct masses *masses, int *number, struct arena *arena) {
    const struct world_definition *definition = masses->world->definition;
    char name[NUMBER_TEXT_SIZE];
    for (bool taken = true; taken;) {
        snprintf(name, sizeof name, "ball%d", ++*number);
        taken = false;
        for (size_t i = 0; i < definition->bodies.count; i++)
            taken |= definition->bodies.items[i].name &&
                     strcmp(definition->bodies.items[i].name, name) == 0;
    }
    return arena_text(arena, name);
}

static struct body_definition describe_ball(const struct masses *masses, int32_t slot) {
    const struct mass_spring *network = &masses->network;
    struct body_definition body = {NULL};
    keys_set_defaults(&body_keys, &body);
    if (masses->original[slot]) {
        body.name = masses_body(masses, slot)->name;
        body.visible = masses_body(masses, slot)->visible;
        body.log = masses_body(masses, slot)->log;
    }
    body.fixed = !mass_is_free(network, slot);
    body.shape.sphere = network->masses.radius[slot];
    body.shape.at = mass_position(network, slot);
    body.velocity = body.fixed ? (vec3){0, 0, 0} : mass_velocity(network, slot);
    body.mass = network->masses.mass[slot];
    body.restitution = network->masses.restitution[slot];
    body.drag = network->masses.drag[slot];
    if (!body.fixed)
        body.color = masses_color(masses, slot);
    return body;
}

static struct link_definition describe_link(const struct masses *masses, int32_t slot) {
    const struct springs *links = &masses->network.links;
    struct link_definition link = {NULL};
    keys_set_defaults(&link_keys, &link);
    if (masses->original_link[slot])
        link = *masses_link(masses, slot);
    link.source = NULL;
    link.until = max_float(link.until - (float)masses->world->context->time, 0);
    link.kind = links->stiffness[slot] == ROD_STIFFNESS ? LINK_ROD : LINK_SPRING;
    link.stiffness = link.kind == LINK_ROD ? NAN : links->stiffness[slot];
    link.length = links->rest[slot];
    link.strength = links->strength[slot] < FLT_MAX ? links->strength[slot] : 0;
    return link;
}

bool masses_capture(void *state, struct world_definition *definition, struct arena *arena) {
    const struct masses *masses = state;
    const struct mass_spring *network = &masses->network;
    const struct world_definition *start = masses->world->definition;
    const size_t slots = (size_t)network->masses.end;
    struct body_definition *bodies =
        ARENA_NEW(arena, struct body_definition, slots + start->bodies.count);
    struct link_definition *links =
        ARENA_NEW(arena, struct link_definition, (size_t)network->links.end);
    const char **names = ARENA_NEW(arena, const char *, slots);
    if (arena->failed || is_as_defined(masses))
        return false;
    size_t body_count = 0, link_count = 0;
    int number = 0;
    for (int32_t i = 0; i < network->masses.end; i++) {
        if (!mass_exists(network, i))
            continue;
        struct body_definition *body = &bodies[body_count++];
        *body = describe_ball(masses, i);
        names[i] = body->name = body->name ? body->name : fresh_name(masses, &number, arena);
    }
    for (size_t i = 0; i < start->bodies.count; i++)
        if (!masses_moves(&start->bodies.items[i]))
            bodies[body_count++] = start->bodies.items[i];
    for (int32_t i = 0; i < network->links.end; i++) {
        if (!spring_exists(network, i))
            continue;
        links[link_count] = describe_link(masses, i);
        links[link_count].between[0] = names[network->links.a[i]];
        links[link_count++].between[1] = names[network->links.b[i]];
    }
    definition->bodies.items = bodies;
    definition->bodies.count = body_count;
    definition->links.items = links;
    definition->links.count = link_count;
    return true;
}

bool masses_to_dataset(void *state, struct dataset *data, struct error *error) {
    const struct mass_spring *network = &((struct masses *)state)->network;
    const struct dataset_def def = {.count = mass_spring_totals(network, (vec3){0}).masses,
                                    .precision = PRECISION_SINGLE,
                                    .has_mass = true};
    if (!dataset_create(data, &def, error))
        return false;
    size_t row = 0;
    for (int32_t i = 0; i < network->masses.end; i++)
        if (mass_exists(network, i))
            network_set_row(network, i, data, row++);
    return true;
}
