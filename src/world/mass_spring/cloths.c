#include "cloths.h"

#include "kinetty/physics/cloth_wind.h"
#include "kinetty/world/air.h"

#include <string.h>

enum { MAX_CLOTHS = 100 };

/* A free body feels the cloth's push as a mean over this many of its sub-steps. */
enum { COUPLED_SUBSTEPS = 3 };

static const float GRAB_PATCH = 2.4F; /* spacings; a single mass would tear out at once */

/* The usual sub-steps bear a body as heavy as this many masses of the cloth. */
static const float USUAL_LOAD = 4000, MAX_REFINEMENT = 16;
static const double OVERSTRETCHED = 2; /* a strain */

static bool is_in(const struct world_definition *definition) {
    return definition->cloths.count > 0;
}

static void note_limits(const struct cloths *cloths) {
    const struct world *world = cloths->world;
    float spacing = 0;
    for (size_t i = 0; i < cloths->count; i++)
        spacing = max_float(cloths->pieces[i].spacing, spacing);
    for (size_t i = 0; i < world->bodies.count; i++) {
        const struct body_definition *keys = &world->definition->bodies.items[i];
        const vec3 half = world->bodies.items[i].shape.half_size;
        if (keys->solid && 2 * max_float(half.x, max_float(half.y, half.z)) < spacing) {
            report_note(world->context->reporter,
                        "the body on line %d is smaller than the cloth's spacing (%.2g m), and may "
                        "slip through; raise columns and rows",
                        keys->source->line, spacing);
            break;
        }
    }
    if (world->definition->water)
        report_note(world->context->reporter, "cloth and water pass through each other");
}

static void *create(struct world *world, struct error *error) {
    struct arena *arena = &world->context->arena;
    const struct cloth_definition *keys = world->definition->cloths.items;
    const size_t count = world->definition->cloths.count;
    if (count > MAX_CLOTHS) {
        (void)world_fail(world, &keys[MAX_CLOTHS], error,
                         "the world has more than the limit of %d cloths", MAX_CLOTHS);
        return NULL;
    }
    struct cloths *cloths = ARENA_NEW(arena, struct cloths, 1);
    struct cloth_piece *pieces = ARENA_NEW(arena, struct cloth_piece, count);
    struct body_proxy *proxies = ARENA_NEW(arena, struct body_proxy, world->bodies.count);
    if (!arena_check(arena, error))
        return NULL;
    *cloths = (struct cloths){world, pieces, count, proxies};
    for (size_t i = 0, id = 0; i < count; id += pieces[i++].network.masses.capacity) {
        pieces[i].keys = &keys[i];
        pieces[i].first_id = (int32_t)id;
        if (!cloth_piece_create(&pieces[i], world, error))
            return NULL;
    }
    note_limits(cloths);
    return cloths;
}

struct cloth *world_cloth(const struct world *world, size_t index) {
    return &((struct cloths *)world_part_state(world, &cloths_part))->pieces[index].cloth;
}

/* The cloth does not push back: it is far thinner than a cell. */
static void add_flow(struct cloth *cloth, const struct gas *gas) {
    const struct grid *grid = &gas->setup.grid;
    for (int32_t slot = 0; slot < cloth->network->masses.end; slot++) {
        const vec3 place = grid_from_world(grid, mass_position(cloth->network, slot));
        const vec3 velocity = grid_sample_faces(grid, &gas->velocity, place);
        cloth->wind_x[slot] += velocity.x;
        cloth->wind_y[slot] += velocity.y;
        cloth->wind_z[slot] += velocity.z;
    }
}

static bool begin_step(void *state, struct error *error) {
    (void)error;
    const struct cloths *cloths = state;
    const struct world *world = cloths->world;
    const struct air *air = world_part_state(world, &air_part);
    for (struct cloth_piece *piece = cloths->pieces; piece < cloths->pieces + cloths->count;
         piece++) {
        const struct cloth_definition *keys = piece->keys;
        const int32_t mass = world->grab.id - piece->first_id;
        const bool held = world->grab.holding && world->grab.part == &cloths_part && mass >= 0 &&
                          mass < piece->network.masses.end;
        network_follow_grab(&piece->network, &piece->grip, world, held ? mass : NO_SLOT,
                            GRAB_PATCH * piece->spacing);
        const vec3 level = {keys->wind_direction.x, keys->wind_direction.y, 0};
        piece->cloth.air_density = keys->air;
        if (keys->air > 0)
            cloth_set_wind(&piece->cloth,
                           (struct wind){vec3_normalize(level), keys->wind, keys->gusts,
                                         keys->eddies * piece->width, world->context->seed},
                           world->time);
        if (keys->air > 0 && air)
            add_flow(&piece->cloth, &air->gas);
    }
    return true;
}

/* Zero if none is free. */
static float heaviest_free_body(const struct world *world) {
    float heaviest = 0;
    for (size_t i = 0; i < world->bodies.count; i++)
        if (!world->bodies.items[i].absent && !body_is_fixed(&world->bodies.items[i]))
            heaviest = max_float(world->bodies.items[i].mass, heaviest);
    return heaviest;
}

/* In sub-steps of h, a thread between masses m is no stiffer than m / 2 h^2. So a heavy body takes
 * shorter ones, down to those at which that bound is the thread's own stiffness. */
static struct solver_definition solver_for(const struct world *world,
                                           const struct cloth_piece *piece) {
    struct solver_definition solver = piece->keys->solver;
    if (solver.substeps > 0)
        return solver;
    const float mass = piece->network.masses.mass[cloth_mass(&piece->cloth, 0, 0)],
                usual = (float)solver_substeps(world, &solver);
    const float for_load = usual * sqrtf(heaviest_free_body(world) / (USUAL_LOAD * mass));
    const float for_threads =
        scene_float(world->context, PARAM_DT) * sqrtf(2 * piece->keys->stiffness / mass);
    solver.substeps =
        (int)clamp_float(min_float(for_load, for_threads), usual, MAX_REFINEMENT * usual);
    return solver;
}

static float longest_substep(void *state) {
    const struct cloths *cloths = state;
    const struct world *world = cloths->world;
    const bool coupled = heaviest_free_body(world) > 0;
    int substeps = 1;
    for (size_t i = 0; i < cloths->count; i++)
        substeps = max_int(solver_for(world, &cloths->pieces[i]).substeps, substeps);
    return coupled ? scene_float(world->context, PARAM_DT) * COUPLED_SUBSTEPS / (float)substeps
                   : INFINITY;
}

static bool advance(void *state, float duration, struct error *error) {
    const struct cloths *cloths = state;
    for (struct cloth_piece *piece = cloths->pieces; piece < cloths->pieces + cloths->count;
         piece++) {
        const struct solver_definition solver = solver_for(cloths->world, piece);
        struct mass_spring_rules rules = solver_rules(cloths->world, &solver, duration);
        rules.bodies = cloths->world->bodies;
        rules.proxies = cloths->proxies;
        rules.contacts = piece->keys->self_collision ? &piece->contacts : NULL;
        rules.grip = &piece->grip;
        rules.cloth = &piece->cloth;
        if (!mass_spring_step(&piece->network, &rules, cloths->world->context->pool, error))
            return false;
    }
    return true;
}

static void end_step(void *state) {
    struct cloths *cloths = state;
    const struct world *world = cloths->world;
    if (cloths->reported_overstretched || world->grab.holding || heaviest_free_body(world) == 0)
        return;
    for (size_t i = 0; i < cloths->count; i++)
        cloths->reported_overstretched |=
            cloth_strain(&cloths->pieces[i].cloth).largest > OVERSTRETCHED;
    if (cloths->reported_overstretched)
        report_note(world->context->reporter,
                    "a cloth's threads are stretched threefold, so a body may pass between them; "
                    "raise its stiffness and substeps, or give it a strength to tear at");
}

/* By each one's corners, its middle, and those of its edges. */
static bool include(const void *state, struct bounds *bounds) {
    const struct cloths *cloths = state;
    bool anchored = false;
    for (size_t i = 0; i < cloths->count; i++) {
        const struct cloth *cloth = &cloths->pieces[i].cloth;
        anchored |= cloths->pieces[i].keys->pins.count > 0;
        for (int n = 0; n < 9; n++) {
            const vec3 point =
                mass_position(cloth->network, cloth_mass(cloth, n % 3 * (cloth->columns - 1) / 2,
                                                         n / 3 * (cloth->rows - 1) / 2));
            *bounds = bounds_add_point(*bounds, point);
        }
    }
    return anchored;
}

struct numbering_visitor {
    struct state_visitor visitor;
    struct state_visitor *inner;
    size_t index;
};

static void visit_numbered(struct state_visitor *visitor, struct state_field field) {
    const struct numbering_visitor *numbering = (struct numbering_visitor *)visitor;
    char name[NUMBER_TEXT_SIZE];
    snprintf(name, sizeof name, "%zu.%s", numbering->index, field.name);
    field.name = name;
    numbering->inner->visit(numbering->inner, field);
}

/* The first cloth's records have no number, as in version 1. */
static void visit(void *state, struct state_visitor *visitor) {
    struct cloths *cloths = state;
    for (size_t i = 0; i < cloths->count; i++) {
        struct numbering_visitor numbering = {{visit_numbered}, visitor, i};
        mass_spring_visit_motion(&cloths->pieces[i].network, i ? &numbering.visitor : visitor);
        network_visit_grip(&cloths->pieces[i].grip, i ? &numbering.visitor : visitor);
    }
    STATE_VISIT(visitor, "cut_from", &cloths->last_ray.origin, 1);
    STATE_VISIT(visitor, "cut_along", &cloths->last_ray.direction, 1);
}

static bool restore(void *state, struct error *error) {
    const struct cloths *cloths = state;
    for (struct cloth_piece *piece = cloths->pieces; piece < cloths->pieces + cloths->count;
         piece++) {
        if (!mass_spring_restore(&piece->network, error) ||
            !network_check_grip(&piece->network, &piece->grip, error))
            return false;
        cloth_update_tears(&piece->cloth);
    }
    return true;
}

/* Version 1 has the same records. */
static bool migrate(void *state, const struct checkpoint *checkpoint, struct error *error) {
    (void)state;
    return checkpoint_count(checkpoint, "x") > 0 || error_fail(error, "it holds no cloth");
}

static void pick(void *state, const struct tool_event *event, struct pick *best) {
    const struct cloths *cloths = state;
    for (size_t i = 0; i < cloths->count; i++)
        network_pick(&cloths->pieces[i].network, &cloths_part, cloths->pieces[i].first_id, event,
                     best);
}

static bool to_dataset(void *state, struct dataset *data, struct error *error) {
    const struct cloths *cloths = state;
    struct dataset_def def = {DATASET_MESH, .precision = PRECISION_SINGLE, .has_mass = true};
    for (size_t i = 0; i < cloths->count; i++) {
        const struct cloth *cloth = &cloths->pieces[i].cloth;
        for (int n = 0; n < cloth->columns * cloth->rows; n++, def.count++)
            def.triangle_count +=
                cloth_quad_is_whole(cloth, n % cloth->columns, n / cloth->columns) ? 2 : 0;
    }
    if (!dataset_create(data, &def, error))
        return false;
    uint32_t row = 0, (*triangle)[3] = data->triangles;
    for (size_t i = 0; i < cloths->count; i++) {
        const struct cloth *cloth = &cloths->pieces[i].cloth;
        for (int n = 0; n < cloth->columns * cloth->rows; n++, row++) {
            const int column = n % cloth->columns, line = n / cloth->columns;
            const uint32_t below = row + (uint32_t)cloth->columns;
            network_set_row(cloth->network, cloth_mass(cloth, column, line), data, row);
            if (!cloth_quad_is_whole(cloth, column, line))
                continue;
            memcpy(triangle++, (const uint32_t[]){row, below, below + 1}, sizeof *triangle);
            memcpy(triangle++, (const uint32_t[]){row, below + 1, row + 1}, sizeof *triangle);
        }
    }
    return true;
}

static const struct tool TOOLS[] = {
    [CLOTH_TOOL_BLOW] = TOOL_BLOW, [CLOTH_TOOL_CUT] = TOOL_CUT_CLOTH, [CLOTH_TOOL_PIN] = TOOL_PIN};

const struct world_part cloths_part = {
    "cloths",
    is_in,
    create,
    .begin_step = begin_step,
    .longest_substep = longest_substep,
    .advance = advance,
    .end_step = end_step,
    .draw = cloths_draw,
    .include = include,
    .visit = visit,
    .restore = restore,
    .migrate = migrate,
    .tools = TOOLS,
    .tool_count = COUNT_OF(TOOLS),
    .use_tool = cloths_use_tool,
    .pick = pick,
    .to_dataset = to_dataset,
    .save_formats = POINT_SAVE_FORMATS,
};
