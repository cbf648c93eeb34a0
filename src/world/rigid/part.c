/* Moves a world's free bodies with the rigid-body engine, and draws their links and trails. */
#include "kinetty/physics/rigid.h"
#include "kinetty/render/trails.h"
#include "kinetty/world/link_draw.h"
#include "kinetty/world/rigid.h"

enum { TRAIL_POINTS = 200 };

static const double TRAIL_SECONDS = 2; /* on the screen */

struct rigid_state {
    struct world *world;
    struct rigid *engine;
    struct trail_history trails;
    uint32_t *trailed; /* the body of each trail */
};

static bool is_in(const struct world_definition *definition) {
    bool any = definition->links.count > 0;
    for (size_t i = 0; i < definition->bodies.count; i++)
        any |= !definition->bodies.items[i].fixed;
    return any && !definition->masses;
}

static struct rigid_link link_of(const struct link_definition *keys,
                                 const struct link_state *state) {
    static const enum rigid_link_kind kinds[] = {[LINK_ROD] = RIGID_ROD,
                                                 [LINK_SPRING] = RIGID_SPRING,
                                                 [LINK_ROPE] = RIGID_ROPE,
                                                 [LINK_BALL] = RIGID_BALL,
                                                 [LINK_HINGE] = RIGID_HINGE};
    return (struct rigid_link){.kind = kinds[keys->kind],
                               .body = {(uint32_t)keys->body[0], (uint32_t)keys->body[1]},
                               .end = {state->anchor[0], state->anchor[1]},
                               .axis = keys->axis,
                               .length = keys->length,
                               .has_length = !isnan(keys->length),
                               .stiffness = isnan(keys->stiffness) ? 0 : keys->stiffness,
                               .damping = keys->damping,
                               .strength = keys->strength,
                               .motor = !isnan(keys->speed)};
}

static struct rigid *create_engine(struct world *world, struct error *error) {
    const size_t count = world->definition->links.count;
    struct arena work = {0};
    struct rigid_link *links = ARENA_NEW(&work, struct rigid_link, count);
    for (size_t i = 0; links && i < count; i++)
        links[i] = link_of(&world->definition->links.items[i], &world->links[i]);
    const struct rigid_definition definition = {world->bodies, links, count,
                                                world->has_room ? &world->room : NULL};
    struct rigid *engine =
        arena_check(&work, error) ? rigid_create(&definition, &world->context->arena, error) : NULL;
    arena_free(&work);
    return engine;
}

static void create_trails(struct rigid_state *rigid) {
    const struct world *world = rigid->world;
    struct scene_context *context = world->context;
    size_t count = 0;
    rigid->trailed = ARENA_NEW(&context->arena, uint32_t, world->bodies.count);
    for (uint32_t i = 0; rigid->trailed && i < world->bodies.count; i++)
        if (world->definition->bodies.items[i].trail)
            rigid->trailed[count++] = i;
    const double steps = TRAIL_SECONDS * context->pace / scene_param(context, PARAM_DT);
    rigid->trails = trail_history_make(&context->arena, count, TRAIL_POINTS,
                                       (uint64_t)fmin(fmax(round(steps / TRAIL_POINTS), 1), 1e9));
}

static void report(const struct rigid_state *rigid, uint64_t step) {
    const struct world *world = rigid->world;
    for (size_t i = 0; i < world->definition->links.count; i++) {
        world->links[i].energy = (float)rigid_link_energy(rigid->engine, i);
        world->links[i].broken = rigid_link_broken(rigid->engine, i);
    }
    for (size_t i = 0; i < rigid->trails.count; i++)
        trail_history_record(&rigid->trails, i, step,
                             body_center(&world->bodies.items[rigid->trailed[i]]));
}

static void *create(struct world *world, struct error *error) {
    struct arena *arena = &world->context->arena;
    struct rigid_state *rigid = ARENA_NEW(arena, struct rigid_state, 1);
    if (!arena_check(arena, error))
        return NULL;
    rigid->world = world;
    rigid->engine = create_engine(world, error);
    create_trails(rigid);
    if (!rigid->engine || !arena_check(arena, error))
        return NULL;
    report(rigid, 0);
    return rigid;
}

static bool begin_step(void *state, struct error *error) {
    (void)error;
    const struct rigid_state *rigid = state;
    const struct world *world = rigid->world;
    for (size_t i = 0; i < world->definition->links.count; i++) {
        const struct link_definition *keys = &world->definition->links.items[i];
        world->links[i].force = 0;
        if (world->time + scene_param(world->context, PARAM_DT) / 2 > keys->until)
            rigid_break_link(rigid->engine, i);
        if (!isnan(keys->speed))
            rigid_set_motor(rigid->engine, i, keys->speed, keys->torque);
    }
    return true;
}

static bool advance(void *state, float duration, struct error *error) {
    const struct rigid_state *rigid = state;
    const struct world *world = rigid->world;
    const struct grab *held = &world->grab;
    const struct rigid_grab grab = {(uint32_t)held->id, held->anchor, held->target, held->lag,
                                    held->top_speed};
    const struct rigid_forces forces = {world->gravity,
                                        held->holding && !held->part ? &grab : NULL};
    if (!rigid_step(rigid->engine, forces, duration, world->context->pool, error))
        return false;
    const float share = duration / scene_float(world->context, PARAM_DT);
    for (size_t i = 0; i < world->definition->links.count; i++)
        world->links[i].force += share * rigid_link_force(rigid->engine, i);
    return true;
}

static void end_step(void *state) {
    const struct rigid_state *rigid = state;
    report(rigid, rigid->world->context->step + 1);
}

static float thickness_of(const struct body *body) {
    return min_float(body->shape.half_size.x,
                     min_float(body->shape.half_size.y, body->shape.half_size.z));
}

/* A joint's two ends are one point, so there is nothing of it to draw. */
static void draw_links(const struct world *world, struct display_list *list) {
    struct drawn_link *drawn = DISPLAY_NEW(list, struct drawn_link, world->definition->links.count);
    size_t count = 0;
    for (size_t i = 0; drawn && i < world->definition->links.count; i++) {
        const struct link_definition *keys = &world->definition->links.items[i];
        const struct link_state *link = &world->links[i];
        const struct body *a = &world->bodies.items[keys->body[0]];
        const struct body *b = &world->bodies.items[keys->body[1]];
        if (keys->visible && !link->broken && !a->absent && !b->absent && keys->kind != LINK_BALL &&
            keys->kind != LINK_HINGE)
            drawn[count++] = (struct drawn_link){keys,
                                                 transform_point(&a->transform, link->anchor[0]),
                                                 transform_point(&b->transform, link->anchor[1]),
                                                 link->length,
                                                 link->force,
                                                 min_float(thickness_of(body_is_fixed(a) ? b : a),
                                                           thickness_of(body_is_fixed(b) ? a : b))};
    }
    if (count > 0)
        links_draw(drawn, count, list);
}

static void draw(void *state, struct display_list *list, struct floor *floor) {
    (void)floor;
    const struct rigid_state *rigid = state;
    const struct world *world = rigid->world;
    draw_links(world, list);
    struct trail *trails =
        rigid->trails.count > 0
            ? trails_add_history(list, &rigid->trails, world->context->step, TRAIL_POINTS)
            : NULL;
    for (size_t i = 0; trails && i < rigid->trails.count; i++) {
        trails[i].color = world_body_color(world, rigid->trailed[i]);
        trails[i].radius = thickness_of(&world->bodies.items[rigid->trailed[i]]);
        trails[i].dotted = world->definition->links.count > 0; /* strokes would pass for links */
    }
}

static bool include(const void *state, struct bounds *bounds) {
    const struct rigid_state *rigid = state;
    *bounds =
        bounds_union(*bounds, trail_history_bounds(&rigid->trails, rigid->world->context->step));
    return false;
}

static void visit(void *state, struct state_visitor *visitor) {
    struct rigid_state *rigid = state;
    rigid_visit(rigid->engine, visitor);
    STATE_VISIT(visitor, "trails", rigid->trails.points,
                rigid->trails.count * rigid->trails.length);
}

size_t rigid_part_awake(const struct world *world) {
    const struct rigid_state *rigid = world_part_state(world, &rigid_part);
    size_t count = 0;
    for (size_t i = 0; rigid && i < world->bodies.count; i++)
        count += !world->bodies.items[i].absent && !body_is_fixed(&world->bodies.items[i]) &&
                 !rigid_is_asleep(rigid->engine, i);
    return count;
}

const struct world_part rigid_part = {"rigid",
                                      is_in,
                                      create,
                                      .begin_step = begin_step,
                                      .advance = advance,
                                      .end_step = end_step,
                                      .draw = draw,
                                      .include = include,
                                      .visit = visit};
