/* The air as a part of a world: its grid, and its step. */
#include "internal.h"

#include "kinetty/world/flow.h"

enum { CHECK_STEPS = 16 }; /* between looks at the tunnel's limits */

struct air_part_state {
    struct air air;
    struct air_source *sources;
};

static bool is_in(const struct world_definition *definition) {
    return definition->air != NULL;
}

static bool burns(const struct world_definition *definition) {
    for (size_t i = 0; i < definition->sources.count; i++)
        if (definition->sources.items[i].emits == EMITS_FUEL)
            return true;
    return false;
}

/* Cells are cubes, so the shorter sides are rounded to whole cells. */
static struct grid grid_of(const struct world_definition *definition) {
    const vec3 room = definition->room;
    const bool flat = definition->air->flat;
    const float spacing =
        max_float(max_float(room.x, room.z), flat ? 0 : room.y) / (float)definition->air->cells;
    const int nx = max_int((int)lroundf(room.x / spacing), 1);
    const int ny = flat ? 1 : max_int((int)lroundf(room.y / spacing), 1);
    const int nz = max_int((int)lroundf(room.z / spacing), 1);
    return grid_make(
        nx, ny, nz, spacing,
        vec3_add(definition->origin, (vec3){0, (room.y - (float)ny * spacing) / 2, 0}));
}

static struct gas_setup setup_of(const struct world *world) {
    const struct world_definition *definition = world->definition;
    const struct air_definition *keys = definition->air;
    struct gas_setup setup = {grid_of(definition), .width = keys->flat ? definition->room.y : 0};
    enum wall_kind *kind = setup.walls.kind;
    setup.walls = air_walls_of(&setup.grid, (enum air_walls)keys->walls);
    if (!isnan(keys->wind)) {
        setup.inlet = keys->profile ? INLET_PARABOLIC : INLET_UNIFORM;
        kind[SIDE_LEFT] = WALL_NO_SLIP;
        kind[SIDE_RIGHT] = WALL_OPEN;
        kind[SIDE_FLOOR] = kind[SIDE_TOP];
    }
    if (!isnan(keys->lid)) {
        kind[SIDE_TOP] = WALL_NO_SLIP;
        setup.walls.sliding[SIDE_TOP][GRID_X] = keys->lid;
    }
    setup.burns = burns(definition);
    for (size_t i = 0; i < definition->bodies.count; i++)
        if (definition->bodies.items[i].solid)
            setup.bodies = world->bodies;
    return setup;
}

static void *create(struct world *world, struct error *error) {
    struct air_part_state *state = ARENA_NEW(&world->context->arena, struct air_part_state, 1);
    if (!arena_check(&world->context->arena, error))
        return NULL;
    state->air = (struct air){world->context, world, world->definition->air};
    if (!air_create(&state->air, setup_of(world), error))
        return NULL;
    state->sources = air_sources_create(&state->air, error);
    return state->sources && air_check_open(&state->air, error) ? state : NULL;
}

static void advect(struct air_part_state *state, const struct gas_rules *rules) {
    gas_advect(&state->air.gas, rules);
    if (state->air.substep == 0)
        air_hold_tool(&state->air);
    air_sources_emit(&state->air, state->sources, rules->dt);
}

static void apply_forces(struct air_part_state *state, const struct gas_rules *rules) {
    gas_apply_forces(&state->air.gas, rules);
}

static void diffuse(struct air_part_state *state, const struct gas_rules *rules) {
    gas_diffuse(&state->air.gas, rules);
}

static void apply_pressure(struct air_part_state *state, const struct gas_rules *rules) {
    gas_project(&state->air.gas, rules);
}

static const struct {
    const char *name;
    void (*run)(struct air_part_state *state, const struct gas_rules *rules);
} STAGES[] = {
    {"advection", advect},
    {"diffusion", diffuse},
    {"forces", apply_forces},
    {"projection", apply_pressure},
};

/* Tracers count their lives in steps, so they move once in each. */
static bool begin_step(void *state, struct error *error) {
    struct air *air = state;
    const float dt = scene_float(air->context, PARAM_DT);
    air->substep = 0;
    const bool is_due = air->context->step % CHECK_STEPS == 0;
    const bool stirred = air->gas.coupling &&
                         grid_coupling_top_speed(air->gas.coupling, air->gas.coupling->bodies) > 0;
    if ((is_due || stirred) && !air_check_open(air, error))
        return false;
    if (is_due)
        air_note_limits(air);
    if (air->gas.setup.burns)
        sparks_step(air, dt);
    tracers_move(&air->tracers, &air->gas, dt);
    return true;
}

static float longest_substep(void *state) {
    struct air *air = state;
    const struct gas_rules rules = air_rules(air, scene_float(air->context, PARAM_DT));
    return gas_max_dt(&air->gas, &rules);
}

static bool advance(void *state, float duration, struct error *error) {
    (void)error;
    struct air *air = state;
    const struct gas_rules rules = air_rules(air, duration);
    for (size_t n = 0; n < COUNT_OF(STAGES); n++) {
        STAGES[n].run(state, &rules);
        flow_stage_done(air->world, &air_part, STAGES[n].name);
    }
    air->substep++;
    return true;
}

static void probe(void *state, vec3 point, struct probe_reading *reading) {
    const struct air *air = state;
    const struct gas *gas = &air->gas;
    const struct grid *grid = &gas->setup.grid;
    reading->pressure = air_density(air) * gas_pressure_at(gas, point);
    reading->speed =
        vec3_length(grid_sample_faces(grid, &gas->velocity, grid_from_world(grid, point)));
}

/* The records have their old names, and the bodies are where the file puts them. */
static bool migrate(void *state, const struct checkpoint *checkpoint, struct error *error) {
    (void)checkpoint;
    (void)error;
    struct air *air = state;
    air->gas.pressure_dt = scene_float(air->context, PARAM_DT);
    return true;
}

static void describe_flow(const void *state, struct grid_flow *flow) {
    const struct air *air = state;
    const struct gas *gas = &air->gas;
    *flow = (struct grid_flow){&gas->setup.grid,    &gas->velocity,
                               gas_solids(gas),     .expansion = gas->expansion,
                               air->typical_speed,  .has_wind = gas->inflow != NULL,
                               air_shows_slice(air)};
}

static bool hides_scenery(const void *state) {
    return air_shows_slice(state);
}

static const struct tool TOOLS[] = {AIR_STIR_TOOL, AIR_SMOKE_TOOL, AIR_FUEL_TOOL};

static bool has_tool(const struct world_definition *definition, size_t tool) {
    return tool == AIR_TOOL_STIR || (tool == AIR_TOOL_POUR) != burns(definition);
}

const struct world_part air_part = {"air",
                                    is_in,
                                    create,
                                    .begin_step = begin_step,
                                    .longest_substep = longest_substep,
                                    .advance = advance,
                                    .is_fluid = true,
                                    .draw = air_draw,
                                    .hides_scenery = hides_scenery,
                                    .visit = air_visit,
                                    .restore = air_restore,
                                    .migrate = migrate,
                                    .tools = TOOLS,
                                    .tool_count = COUNT_OF(TOOLS),
                                    .has_tool = has_tool,
                                    .use_tool = air_use_tool,
                                    .probe = probe,
                                    .describe_flow = describe_flow,
                                    .to_dataset = air_to_dataset,
                                    .save_formats = GRID_SAVE_FORMATS};
