#include "masses.h"

/* A lattice, the densest thing that people build, has just over eight links to a mass. */
enum { LINKS_PER_MASS = 9 };

static const float SKIN_GRAB_PATCH = 1.6F; /* spacings of the lattice */

static bool is_in(const struct world_definition *definition) {
    return definition->masses != NULL;
}

static bool check_world(const struct world *world, struct error *error) {
    const struct world_definition *definition = world->definition;
    if (world->part_count > 0)
        return world_fail(world, definition->masses, error,
                          "point masses meet no fluid and no cloth; remove the key 'masses'");
    for (size_t i = 0; i < definition->bodies.count; i++) {
        const struct body_definition *body = &definition->bodies.items[i];
        if (body->spare || (!body->fixed && !masses_moves(body)))
            return world_fail(world, body, error,
                              "with 'masses' only spheres move; fix this body, or remove that key");
    }
    for (size_t i = 0; i < definition->links.count; i++) {
        const struct link_definition *link = &definition->links.items[i];
        if ((link->kind != LINK_ROD && link->kind != LINK_SPRING) || link->damping > 0 ||
            !isnan(link->ends[0].x) || !masses_moves(&definition->bodies.items[link->body[0]]) ||
            !masses_moves(&definition->bodies.items[link->body[1]]))
            return world_fail(world, link, error,
                              "with 'masses' a link is an undamped rod or spring between the "
                              "centres of two spheres; for any other, remove that key");
    }
    return true;
}

static void build(struct masses *masses, int32_t *slot_of_body) {
    const struct world *world = masses->world;
    for (size_t i = 0; i < masses->network.masses.capacity; i++)
        masses->body_of[i] = NO_SLOT;
    for (size_t i = 0; i < world->bodies.count; i++) {
        const struct body *body = &world->bodies.items[i];
        if (!masses_moves(&world->definition->bodies.items[i]))
            continue;
        const int32_t slot = slot_of_body[i] = mass_add(
            &masses->network, (struct network_mass){body->transform.origin, body->velocity,
                                                    body->mass, body->shape.half_size.x, body->drag,
                                                    body->restitution, body_is_fixed(body)});
        masses->body_of[slot] = (int32_t)i;
        masses->original[slot] = true;
        masses->made++;
    }
    for (size_t i = 0; i < world->definition->links.count; i++) {
        const struct link_definition *keys = &world->definition->links.items[i];
        const int32_t a = slot_of_body[keys->body[0]], b = slot_of_body[keys->body[1]];
        const float rest = keys->length > 0 ? keys->length : masses_length_as_placed(masses, a, b);
        const float stiffness = isnan(keys->stiffness) ? ROD_STIFFNESS : keys->stiffness;
        spring_add(&masses->network, (struct spring){a, b, rest, stiffness, keys->strength});
        masses->original_link[i] = true;
    }
}

static void *create(struct world *world, struct error *error) {
    const struct world_definition *definition = world->definition;
    struct arena *arena = &world->context->arena;
    struct masses *masses = ARENA_NEW(arena, struct masses, 1);
    if (!arena_check(arena, error) || !check_world(world, error))
        return NULL;
    *masses = (struct masses){world, definition->masses, .chain_end = NO_SLOT};
    size_t balls = 0;
    for (size_t i = 0; i < definition->bodies.count; i++)
        balls += masses_moves(&definition->bodies.items[i]);
    const size_t slots = max_size(balls, (size_t)masses->keys->capacity);
    const size_t links = max_size(LINKS_PER_MASS * slots, definition->links.count);
    mass_spring_init(&masses->network, arena, slots, links);
    mass_contacts_init(&masses->contacts, arena, slots);
    masses->network.links.force = ARENA_NEW(arena, float, links);
    masses->proxies = ARENA_NEW(arena, struct body_proxy, world->bodies.count - balls);
    masses->body_of = ARENA_NEW(arena, int32_t, slots);
    masses->original = ARENA_NEW(arena, uint8_t, slots);
    masses->original_link = ARENA_NEW(arena, uint8_t, links);
    masses->color = ARENA_NEW(arena, uint8_t, slots);
    int32_t *slot_of_body = ARENA_NEW(arena, int32_t, world->bodies.count);
    if (!arena_check(arena, error))
        return NULL;
    build(masses, slot_of_body);
    return masses;
}

struct mass_spring *world_masses(const struct world *world) {
    return &((struct masses *)world_part_state(world, &masses_part))->network;
}

/* Hides the bodies that the engine has as masses, and passes on the motion of the fixed ones. */
static void take_bodies(struct masses *masses) {
    struct mass_spring *network = &masses->network;
    for (int32_t slot = 0; slot < network->masses.end; slot++) {
        if (!masses->original[slot])
            continue;
        struct body *body = &masses->world->bodies.items[masses->body_of[slot]];
        body->absent = true;
        if (body_is_fixed(body))
            mass_set_velocity(network, slot, body->velocity);
    }
}

static bool begin_step(void *state, struct error *error) {
    (void)error;
    struct masses *masses = state;
    struct mass_spring *network = &masses->network;
    const struct world *world = masses->world;
    const int32_t held = world->grab.holding ? world->grab.id : NO_SLOT;
    const bool in_skin = held >= 0 && held < masses_skin_count(masses) && masses->original[held];
    take_bodies(masses);
    network_follow_grab(network, &masses->grip, world, held,
                        in_skin ? SKIN_GRAB_PATCH * network->links.rest[0] : 0);
    for (int32_t i = 0; i < (int32_t)world->definition->links.count; i++)
        if (masses->original_link[i] && world->time >= masses_link(masses, i)->until)
            spring_break(network, i);
    masses_kick(masses);
    return true;
}

static bool advance(void *state, float duration, struct error *error) {
    struct masses *masses = state;
    struct mass_spring_rules rules = solver_rules(masses->world, &masses->keys->solver, duration);
    rules.bodies = masses->world->bodies;
    rules.proxies = masses->proxies;
    rules.contacts = masses->keys->collisions ? &masses->contacts : NULL;
    rules.grip = &masses->grip;
    return mass_spring_step(&masses->network, &rules, masses->world->context->pool, error);
}

/* The world's stats read the bodies and the links. */
static void end_step(void *state) {
    const struct masses *masses = state;
    const struct mass_spring *network = &masses->network;
    struct world *world = masses->world;
    for (int32_t slot = 0; slot < network->masses.end; slot++) {
        if (!masses->original[slot])
            continue;
        struct body *body = &world->bodies.items[masses->body_of[slot]];
        body->absent = false;
        body->transform.origin = mass_position(network, slot);
        if (!body_is_fixed(body))
            body->velocity = mass_velocity(network, slot);
    }
    for (int32_t i = 0; i < (int32_t)world->definition->links.count; i++) {
        struct link_state *link = &world->links[i];
        link->broken = !masses->original_link[i] || !spring_exists(network, i);
        const float stretch = link->broken ? 0 : spring_strain(network, i) * network->links.rest[i];
        link->force = link->broken ? 0 : network->links.force[i];
        link->energy = network->links.stiffness[i] * stretch * stretch / 2;
    }
}

static bool draws_body(const void *state, size_t index) {
    const struct masses *masses = state;
    return masses_moves(&masses->world->definition->bodies.items[index]);
}

static void pick(void *state, const struct tool_event *event, struct pick *best) {
    network_pick(&((struct masses *)state)->network, &masses_part, 0, event, best);
}

static const struct tool TOOLS[] = {[MASSES_PLACE] = TOOL_PLACE,
                                    [MASSES_FIX] = TOOL_FIX,
                                    [MASSES_CHAIN] = TOOL_CHAIN,
                                    [MASSES_CUT] = TOOL_CUT_SPRINGS,
                                    [MASSES_DELETE] = TOOL_DELETE};

const struct world_part masses_part = {
    "masses",
    is_in,
    create,
    .begin_step = begin_step,
    .advance = advance,
    .end_step = end_step,
    .draw = masses_draw,
    .draws_body = draws_body,
    .visit = masses_visit,
    .restore = masses_restore,
    .migrate = masses_migrate,
    .tools = TOOLS,
    .tool_count = COUNT_OF(TOOLS),
    .use_tool = masses_use_tool,
    .pick = pick,
    .to_dataset = masses_to_dataset,
    .save_formats = POINT_SAVE_FORMATS,
    .capture = masses_capture,
};
