/* What builds in a sandbox, and the floor that keeps it moving. */
#include "masses.h"

#include <assert.h>

static struct bounds room_of(const struct masses *masses) {
    const struct framing framing = masses_framing(masses);
    return masses->world->has_room ? masses->world->room
                                   : (struct bounds){vec3_sub(framing.center, framing.half_size),
                                                     vec3_add(framing.center, framing.half_size)};
}

float masses_length_as_placed(const struct masses *masses, int32_t a, int32_t b) {
    const struct mass_spring *network = &masses->network;
    return max_float(vec3_length(mass_gap(network, a, b)),
                     network->masses.radius[a] + network->masses.radius[b]);
}

static bool is_tied(const struct mass_spring *network, int32_t mass) {
    for (int32_t i = 0; i < network->links.end; i++)
        if (spring_exists(network, i) &&
            (network->links.a[i] == mass || network->links.b[i] == mass))
            return true;
    return false;
}

/* Upwards, and somewhat towards the middle of the room. */
static vec3 kick_from(const struct masses *masses, vec3 position, struct random *random) {
    const struct bounds room = masses->world->room;
    vec3 aim = vec3_add(vec3_lerp(room.low, room.high, 0.5F), random_in_cube(random, 1));
    aim.z = 2 * room.high.z - room.low.z;
    return vec3_scale(vec3_normalize(vec3_sub(aim, position)), masses->keys->kick);
}

/* The slowest loose ball that lies on the floor. */
static void kick_a_ball(struct masses *masses, struct random *random) {
    struct mass_spring *network = &masses->network;
    int32_t slowest = NO_SLOT;
    float least_speed = 0.6F * masses->keys->kick;
    for (int32_t i = 0; i < network->masses.end; i++) {
        const float speed = vec3_length(mass_velocity(network, i));
        const float height = network->masses.z[i] - masses->world->room.low.z;
        if (mass_is_free(network, i) && height < 1.3F * network->masses.radius[i] &&
            speed < least_speed && !is_tied(network, i)) {
            slowest = i;
            least_speed = speed;
        }
    }
    if (slowest != NO_SLOT)
        mass_set_velocity(network, slowest,
                          kick_from(masses, mass_position(network, slowest), random));
}

/* The whole lattice, with a spin. */
static void kick_the_skin(struct masses *masses, struct random *random) {
    struct mass_spring *network = &masses->network;
    const int32_t count = min_int(masses_skin_count(masses), network->masses.end);
    const vec3 middle = mass_position(network, count / 2), kick = kick_from(masses, middle, random);
    const vec3 spin = vec3_scale(random_direction(random), 0.5F * vec3_length(kick));
    for (int32_t i = 0; i < count; i++) {
        const vec3 arm = vec3_sub(mass_position(network, i), middle);
        if (masses->original[i])
            mass_push(network, i,
                      vec3_scale(vec3_add(kick, vec3_cross(spin, arm)), network->masses.mass[i]));
    }
}

void masses_kick(struct masses *masses) {
    const struct scene_context *context = masses->world->context;
    const double interval = masses->keys->kick_interval;
    struct random random = random_stream(context->seed, context->step, UINT64_MAX);
    if (masses->keys->kick > 0 && masses->world->has_room &&
        floor((context->time + scene_param(context, PARAM_DT)) / interval) >
            floor(context->time / interval))
        (masses->keys->skin ? kick_the_skin : kick_a_ball)(masses, &random);
}

static void note_full(const struct masses *masses, const char *of_what) {
    report_note(masses->world->context->reporter,
                "the scene is full: delete some %s, or raise capacity", of_what);
}

/* The point on the ray that is nearest to the event's own and has room for the ball. Only if there
 * is no such point does the ball leave the ray. */
static vec3 place_under_pointer(struct bounds room, const struct tool_event *event, float radius) {
    const vec3 margin = {radius, radius, radius};
    const vec3 low = vec3_add(room.low, margin), high = vec3_sub(room.high, margin);
    float distance = ray_nearest(event->ray, event->point), enter = 0, leave = INFINITY;
    if (ray_clip_to_box(event->ray, low, high, &enter, &leave))
        distance = clamp_float(distance, enter, leave);
    return vec3_clamp(ray_at(event->ray, distance), low, high);
}

static int32_t place(struct masses *masses, const struct tool_event *event, bool fixed) {
    const struct masses_definition *keys = masses->keys;
    const struct scene_context *context = masses->world->context;
    const struct bounds room = room_of(masses);
    const vec3 size = vec3_sub(room.high, room.low);
    const float radius = min_float(keys->radius, min_float(size.x, min_float(size.y, size.z)) / 4);
    struct network_mass ball = {place_under_pointer(room, event, radius),
                                .mass = keys->mass,
                                radius,
                                keys->drag,
                                keys->restitution,
                                fixed};
    struct random random = random_stream(context->seed, context->step, masses->made);
    ball.velocity.x = random_float(&random, -keys->toss, keys->toss);
    ball.velocity.y = random_float(&random, 0, keys->toss);
    ball.velocity.z = random_float(&random, 0, keys->toss);
    const int32_t slot = mass_add(&masses->network, ball);
    if (slot == NO_SLOT)
        note_full(masses, "balls");
    else
        masses->color[slot] = fixed ? 0 : (uint8_t)(masses->made++ % WORLD_COLOR_COUNT);
    return slot;
}

static void chain(struct masses *masses, const struct tool_event *event) {
    struct mass_spring *network = &masses->network;
    const struct masses_definition *keys = masses->keys;
    const int32_t last = masses->chain_end;
    int32_t next = network_mass_at(network, event, 0); /* a near miss asks for a new ball there */
    if (next == NO_SLOT)
        next = place(masses, event, event->secondary);
    if (next == NO_SLOT)
        return;
    masses->chain_end = next == last ? NO_SLOT : next;
    if (last == NO_SLOT || next == last || spring_find(network, last, next) != NO_SLOT)
        return;
    const float rest =
        keys->rest_length > 0 ? keys->rest_length : masses_length_as_placed(masses, last, next);
    const int32_t link =
        spring_add(network, (struct spring){last, next, rest, keys->stiffness, keys->strength});
    if (link == NO_SLOT)
        note_full(masses, "springs");
    else
        masses->original_link[link] = false;
}

static void delete_ball(struct masses *masses, const struct tool_event *event) {
    const int32_t ball = network_mass_at(&masses->network, event, PICK_REACH * event->reach);
    if (ball == NO_SLOT)
        return;
    mass_remove(&masses->network, ball);
    if (masses->original[ball])
        masses->world->bodies.items[masses->body_of[ball]].absent = true;
    masses->original[ball] = false;
    masses->color[ball] = 0;
}

void masses_use_tool(void *state, size_t tool, const struct tool_event *event) {
    assert(tool < masses_part.tool_count);
    struct masses *masses = state;
    if (tool != MASSES_CHAIN)
        masses->chain_end = NO_SLOT;
    if (tool == MASSES_CUT)
        network_cut(&masses->network, event, masses->last_ray, masses->network.links.end);
    masses->last_ray = event->ray;
    if (tool == MASSES_CUT || event->phase != TOOL_PRESS)
        return;
    if (tool == MASSES_CHAIN)
        chain(masses, event);
    else if (tool == MASSES_DELETE)
        delete_ball(masses, event);
    else
        place(masses, event, tool == MASSES_FIX || event->secondary);
}
