/* The bodies and links of a world, and the motion of the fixed ones. */
#include "internal.h"

#include <string.h>

static const float DEFAULT_DENSITY = 1000;

/* If a body goes this many times as far in one half of a step as in the other, it has jumped. */
static const float JUMP_RATIO = 4;

enum { SAMPLES = 3, VECTORS_OF_STATE = 6 };

struct body_store {
    float *volume;
    bool *prescribed; /* it is fixed, and its place follows time or a live parameter */
    bool any_prescribed;
    struct transform (*path)[SAMPLES]; /* at the start, the middle and the end of the step */
    struct transform *before;          /* this sub-step */
    vec3 (*state)[VECTORS_OF_STATE];   /* in one block, for the visitor */
    uint8_t *flags;
    float *link_values;
};

static void take_live_keys(struct world *world) {
    for (size_t i = 0; i < world->bodies.count; i++) {
        const struct body_definition *keys = &world->definition->bodies.items[i];
        struct body *body = &world->bodies.items[i];
        const float density = isnan(keys->density) ? DEFAULT_DENSITY : keys->density;
        const float mass = isnan(keys->mass) ? density * world->body_store->volume[i] : keys->mass;
        if (mass != body->mass)
            body_set_mass(body, mass);
        body->friction = keys->friction;
        body->restitution = keys->restitution;
        body->drag = keys->drag;
    }
}

static void place(struct body *body, const struct body_definition *keys) {
    body->transform = world_placement(&keys->shape);
    body->velocity = keys->velocity;
    body->spin = transform_vector(&body->transform, keys->spin);
}

static bool check_in_room(const struct world *world, const struct body_definition *keys,
                          const struct shape *shape, struct error *error) {
    const vec3 at = keys->shape.at, room = world->definition->room,
               size = vec3_scale(shape->half_size, 2);
    if (vec3_distance(at, vec3_clamp(at, world->room.low, world->room.high)) > 0)
        return world_fail(world, keys, error,
                          "this body is at [%g, %g, %g], outside the room; move it in, or fix it",
                          at.x, at.y, at.z);
    return (fminf(size.x, fminf(size.y, size.z)) <= 1.01F * fminf(room.x, fminf(room.y, room.z)) &&
            fmaxf(size.x, fmaxf(size.y, size.z)) <= vec3_length(room)) ||
           world_fail(
               world, keys, error,
               "this body is %g by %g by %g m, too large for the room; change its size or scale",
               size.x, size.y, size.z);
}

static bool create_body(struct world *world, size_t index, struct error *error) {
    const struct body_definition *keys = &world->definition->bodies.items[index];
    struct body *body = &world->bodies.items[index];
    struct shape shape;
    if (!world_shape(world, &keys->shape, keys->source, &shape, error))
        return false;
    *body = body_make(shape, world_placement(&keys->shape), 1, keys->fixed);
    body->absent = !keys->solid || keys->spare;
    place(body, keys);
    world->body_store->volume[index] = body->mass;
    world->body_store->prescribed[index] |=
        keys->fixed && vec3_length(keys->velocity) + vec3_length(keys->spin) > 0;
    world->body_store->any_prescribed |= world->body_store->prescribed[index];
    return keys->fixed || keys->spare || !world->has_room ||
           check_in_room(world, keys, &shape, error);
}

static void create_link(struct world *world, size_t index) {
    const struct link_definition *keys = &world->definition->links.items[index];
    struct link_state *link = &world->links[index];
    const struct body *a = &world->bodies.items[keys->body[0]];
    const struct body *b = &world->bodies.items[keys->body[1]];
    const bool joint = keys->kind == LINK_BALL || keys->kind == LINK_HINGE;
    const vec3 pivot =
        isnan(keys->at.x) ? vec3_lerp(body_center(a), body_center(b), 0.5F) : keys->at;
    vec3 ends[2];
    for (int end = 0; end < 2; end++) {
        const struct body *body = end ? b : a;
        link->anchor[end] = joint ? transform_local_point(&body->transform, pivot)
                            : isnan(keys->ends[end].x) ? body->centroid
                                                       : keys->ends[end];
        ends[end] = transform_point(&body->transform, link->anchor[end]);
    }
    link->length = joint ? 0 : isnan(keys->length) ? vec3_distance(ends[0], ends[1]) : keys->length;
}

bool bodies_create(struct world *world, struct error *error) {
    const struct world_definition *definition = world->definition;
    struct arena *arena = &world->context->arena;
    const size_t count = definition->bodies.count, links = definition->links.count;
    struct body_store *store = world->body_store = ARENA_NEW(arena, struct body_store, 1);
    if (!arena_check(arena, error))
        return false;
    world->bodies = (struct body_list){ARENA_NEW(arena, struct body, count), count};
    world->links = ARENA_NEW(arena, struct link_state, links);
    world->fluid_force = ARENA_NEW(arena, vec3, count);
    store->volume = ARENA_NEW(arena, float, count);
    store->prescribed = ARENA_NEW(arena, bool, count);
    store->path = arena_allocate(arena, count, sizeof *store->path);
    store->before = ARENA_NEW(arena, struct transform, count);
    store->state = arena_allocate(arena, count, sizeof *store->state);
    store->flags = ARENA_NEW(arena, uint8_t, max_size(count, links));
    store->link_values = ARENA_NEW(arena, float, 2 * links);
    if (!arena_check(arena, error))
        return false;
    world_model_mark_live(&world->model, definition->bodies.items, count,
                          sizeof(struct body_definition), offsetof(struct body_definition, shape),
                          sizeof(struct shape_definition), store->prescribed);
    for (size_t i = 0; i < count; i++)
        if (!create_body(world, i, error))
            return false;
    take_live_keys(world);
    for (size_t i = 0; i < links; i++)
        create_link(world, i);
    return true;
}

/* The mean rate over a step from its two halves; across a jump, that of the half without it. */
static vec3 mean_rate(vec3 first, vec3 second, float dt) {
    const float a = vec3_length(first), b = vec3_length(second);
    if (max_float(a, b) > JUMP_RATIO * min_float(a, b))
        first = second = a < b ? first : second;
    return vec3_scale(vec3_add(first, second), 1 / dt);
}

static void prescribe(struct body *body, const struct transform path[SAMPLES], float dt) {
    vec3 centers[SAMPLES];
    for (int i = 0; i < SAMPLES; i++)
        centers[i] = transform_point(&path[i], body->centroid);
    body->transform = path[0];
    body->velocity =
        mean_rate(vec3_sub(centers[1], centers[0]), vec3_sub(centers[2], centers[1]), dt);
    body->spin = mean_rate(transform_rotation_between(&path[0], &path[1]),
                           transform_rotation_between(&path[1], &path[2]), dt);
}

static void follow_paths(struct world *world, double dt) {
    struct body_store *store = world->body_store;
    for (int sample = SAMPLES - 1; sample >= 0; sample--) {
        const double time = world->time + dt * sample / (SAMPLES - 1);
        world_model_update(&world->model, &world->context->params, time);
        for (size_t i = 0; i < world->bodies.count; i++) {
            if (!store->prescribed[i])
                continue;
            const struct body_definition *keys = &world->definition->bodies.items[i];
            struct body *body = &world->bodies.items[i];
            place(body, keys);
            body_drift(body, (float)time);
            store->path[i][sample] = body->transform;
            if (sample == 0)
                prescribe(body, store->path[i], (float)dt);
        }
    }
}

void bodies_begin_step(struct world *world, double dt) {
    if (world->body_store->any_prescribed)
        follow_paths(world, dt);
    world_model_update(&world->model, &world->context->params, world->time);
    take_live_keys(world);
    memset(world->fluid_force, 0, world->bodies.count * sizeof *world->fluid_force);
}

void bodies_begin_substep(struct world *world) {
    for (size_t i = 0; i < world->bodies.count; i++)
        if (world->definition->bodies.items[i].fixed)
            world->body_store->before[i] = world->bodies.items[i].transform;
}

/* An engine may have moved a fixed body along during its own sub-steps, or may not. */
void bodies_end_substep(struct world *world, float duration) {
    for (size_t i = 0; i < world->bodies.count; i++) {
        struct body *body = &world->bodies.items[i];
        body->impulse = (struct impulse){0};
        if (!world->definition->bodies.items[i].fixed)
            continue;
        body->transform = world->body_store->before[i];
        if (vec3_length(body->velocity) + vec3_length(body->spin) > 0)
            body_drift(body, duration);
    }
}

static void visit_links(struct world *world, struct state_visitor *visitor) {
    const size_t count = world->definition->links.count;
    float *values = world->body_store->link_values;
    uint8_t *broken = world->body_store->flags;
    for (size_t i = 0; i < count; i++) {
        values[2 * i] = world->links[i].force;
        values[2 * i + 1] = world->links[i].energy;
        broken[i] = world->links[i].broken;
    }
    STATE_VISIT(visitor, "links.force_and_energy", values, 2 * count);
    STATE_VISIT(visitor, "links.broken", broken, count);
    for (size_t i = 0; i < count; i++) {
        world->links[i].force = values[2 * i];
        world->links[i].energy = values[2 * i + 1];
        world->links[i].broken = broken[i];
    }
}

void bodies_visit(struct world *world, struct state_visitor *visitor) {
    const struct body_store *store = world->body_store;
    const size_t count = world->bodies.count;
    for (size_t i = 0; i < count; i++) {
        const struct body *body = &world->bodies.items[i];
        const vec3 *axis = body->transform.axis;
        const vec3 state[] = {body->transform.origin, axis[0],   axis[1], axis[2],
                              body->velocity,         body->spin};
        memcpy(store->state[i], state, sizeof state);
        store->flags[i] = body->absent;
    }
    STATE_VISIT(visitor, "bodies.motion", (vec3 *)store->state, VECTORS_OF_STATE * count);
    STATE_VISIT(visitor, "bodies.absent", store->flags, count);
    STATE_VISIT(visitor, "bodies.fluid_force", world->fluid_force, count);
    for (size_t i = 0; i < count; i++) {
        struct body *body = &world->bodies.items[i];
        const vec3 *state = store->state[i];
        body->transform = (struct transform){state[0], {state[1], state[2], state[3]}};
        body->velocity = state[4];
        body->spin = state[5];
        body->absent = store->flags[i];
    }
    visit_links(world, visitor);
}

bool bodies_restore(struct world *world, struct error *error) {
    world_model_update(&world->model, &world->context->params, world->time);
    take_live_keys(world);
    for (size_t i = 0; i < world->bodies.count; i++) {
        const vec3 *axis = world->bodies.items[i].transform.axis;
        const float skew = vec3_distance(vec3_cross(axis[0], axis[1]), axis[2]);
        if (!(skew + fabsf(vec3_length(axis[0]) - 1) + fabsf(vec3_length(axis[1]) - 1) < 0.01F))
            return error_fail(error, "its bodies are out of shape; start the run afresh");
        world->bodies.items[i].impulse = (struct impulse){0};
    }
    return true;
}
