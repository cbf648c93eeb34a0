/* The grid water in a world: its step, its sources and its readings. */
#include "grid_water.h"

#include "kinetty/world/flow.h"
#include "kinetty/world/water_shared.h"

static const float BEACH_WIDTH = 0.2F; /* of the room's shorter side */
/* A step may be this many times as long as one that the engine takes in its stride. */
static const float MAX_STEP_RATIO = 4;

static const struct tool TOOLS[] = {
    [TOOL_DROP] = GRID_WATER_DROP_TOOL,
    [TOOL_BALL] = GRID_WATER_BALL_TOOL,
};

static bool is_in(const struct world_definition *definition) {
    return definition->water && definition->water->method == WATER_ON_GRID;
}

static void *create(struct world *world, struct error *error) {
    const struct world_definition *definition = world->definition;
    struct arena *arena = &world->context->arena;
    struct grid_water *part = ARENA_NEW(arena, struct grid_water, 1);
    struct shape *shapes = ARENA_NEW(arena, struct shape, definition->sources.count);
    if (!arena_check(arena, error))
        return NULL;
    *part = (struct grid_water){world, .source_shapes = shapes};
    for (size_t n = 0; n < definition->sources.count; n++) {
        const struct source_definition *source = &definition->sources.items[n];
        if (source->emits == EMITS_WATER &&
            !world_shape(world, &source->shape, source->source, &shapes[n], error))
            return NULL;
    }
    for (size_t n = 0; n < world->bodies.count && !part->ball; n++)
        if (definition->bodies.items[n].spare && definition->bodies.items[n].fixed)
            part->ball = &world->bodies.items[n];
    if (!grid_water_build_tank(part, error) || !grid_water_create_dye(part, error))
        return NULL;
    world->context->slab_room = flow_slab_room(&part->water->grid);
    return part;
}

static void run_sources(struct grid_water *part, float elapsed) {
    const struct world *world = part->world;
    for (size_t n = 0; n < world->definition->sources.count; n++) {
        const struct source_definition *source = &world->definition->sources.items[n];
        if (source->emits != EMITS_WATER || !source_is_on(source, world->time))
            continue;
        if (!grid_water_has_room_for(part, 0)) {
            if (!part->overflowed)
                report_note(world->context->reporter,
                            "the room is full, so its sources have stopped");
            part->overflowed = true;
            return;
        }
        const struct transform place = world_placement(&source->shape);
        free_surface_inject(
            part->water, &part->source_shapes[n], &place,
            water_source_velocity(source, &part->source_shapes[n], grid_water_gravity(part)),
            elapsed);
    }
}

static bool begin_step(void *state, struct error *error) {
    struct grid_water *part = state;
    const float dt = scene_float(part->world->context, PARAM_DT),
                gravity = grid_water_gravity(part);
    const float longest = MAX_STEP_RATIO * free_surface_longest_step(part->water, gravity);
    if (dt > longest)
        return error_usage(error, "dt=%g is too long for the waves in this tank; use at most %.2g",
                           dt, 0.9 * longest);
    free_surface_begin_step(part->water, dt, gravity);
    grid_water_advance_drops(part, dt);
    grid_water_steer_ball(part, dt);
    if (part->world->context->step == 0)
        run_sources(part, 0);
    return true;
}

static float viscosity_of(const struct grid_water *part) {
    const float viscosity = grid_water_keys_of(part)->viscosity;
    return isnan(viscosity) ? 0 : viscosity;
}

static float longest_substep(void *state) {
    const struct grid_water *part = state;
    return free_surface_longest_substep(part->water, part->world->bodies, grid_water_gravity(part),
                                        viscosity_of(part));
}

static void stage_done(void *world, const char *name) {
    flow_stage_done(world, &grid_water_part, name);
}

/* The sources come last, so that the next sub-step is chosen with their speed. */
static bool advance(void *state, float duration, struct error *error) {
    (void)error;
    struct grid_water *part = state;
    const struct water_definition *keys = grid_water_keys_of(part);
    const vec3 room = part->world->definition->room;
    free_surface_advance(part->water, part->world->bodies,
                         &(struct free_surface_substep){
                             .dt = duration,
                             .gravity = part->world->gravity,
                             .density = keys->density,
                             .viscosity = viscosity_of(part),
                             .beach_width = BEACH_WIDTH * min_float(room.x, room.y),
                             .beach_rate = keys->grid.beach,
                             .tolerance = keys->grid.tolerance,
                             .advection = (enum advection_scheme)keys->grid.advection,
                             .stage_done = stage_done,
                             .listener = part->world,
                         });
    grid_water_advance_dye(part, duration);
    run_sources(part, duration);
    return true;
}

static void end_step(void *state) {
    struct grid_water *part = state;
    if (grid_water_keys_of(part)->grid.correction)
        free_surface_correct_volume(part->water);
}

static void probe(void *state, vec3 point, struct probe_reading *reading) {
    const struct grid_water *part = state;
    const struct free_surface *water = part->water;
    const vec3 on_grid = grid_from_world(&water->grid, point);
    reading->level = free_surface_height_at(water, point);
    if (!free_surface_is_wet_at(water, point))
        return;
    reading->pressure = grid_water_keys_of(part)->density *
                        (free_surface_pressure_at(water, point) -
                         free_surface_pressure_datum(water, grid_water_gravity(part)));
    reading->speed = vec3_length(grid_sample_faces(&water->grid, &water->velocity, on_grid));
}

static void describe_flow(const void *state, struct grid_flow *flow) {
    const struct grid_water *part = state;
    const struct free_surface *water = part->water;
    /* A third of the speed of a long wave in the full tank. */
    const float speed = sqrtf(grid_water_gravity(part) * part->world->definition->room.z) / 3;
    *flow = (struct grid_flow){&water->grid, &water->velocity, water->coupling->solids,
                               water->liquid.level, .typical_speed = speed > 0 ? speed : 1};
}

static void measure_volume(void *state, double *error, double *restored) {
    const struct free_surface *water = ((const struct grid_water *)state)->water;
    const double expected = water->budget.expected;
    *error = expected > 0 ? free_surface_volume(water) / expected - 1 : 0;
    *restored = expected > 0 ? water->budget.restored / expected : 0;
}

const struct world_part grid_water_part = {
    "grid_water",
    is_in,
    create,
    .begin_step = begin_step,
    .longest_substep = longest_substep,
    .advance = advance,
    .end_step = end_step,
    .is_fluid = true,
    .draw = grid_water_draw,
    .draws_room = true,
    .visit = grid_water_visit,
    .restore = grid_water_restore,
    .migrate = grid_water_migrate,
    .tools = TOOLS,
    .tool_count = COUNT_OF(TOOLS),
    .use_tool = grid_water_use_tool,
    .probe = probe,
    .describe_flow = describe_flow,
    .measure_volume = measure_volume,
    .to_dataset = grid_water_to_dataset,
    .save_formats = GRID_SAVE_FORMATS,
};

struct free_surface *grid_water_of(const struct world *world) {
    return ((const struct grid_water *)world_part_state(world, &grid_water_part))->water;
}
