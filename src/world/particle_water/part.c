/* The particle water in a world: its start, its sub-steps and its step. */
#include "particle_water.h"

#include "kinetty/world/water_shared.h"

enum { MAX_SUBSTEPS = 100 };

static const float FOAM_SPEED = 0.1F; /* wave speeds */
static const float FOAM_LIFE = 1;     /* in sqrt(length / gravity) */
/* Unless it is given, the viscosity is that which just quiets the particles' own jostling: this
 * many times spacing * sqrt(gravity * spacing). */
static const float USUAL_VISCOSITY = 0.0286F;
/* What moves faster than this many wave speeds sets the sub-step instead. */
static const float FAST = 3;
/* In a sub-step, buoyancy may lift a body's proxy by this many spacings, which is the error if
 * something holds the body down. Bodies lighter than the second figure are not allowed for. */
static const float LONGEST_LIFT = 0.15F, LIGHTEST_BODY = 1e-3F;
static const float SHORT_SUBSTEP = 0.1F; /* of the one that still water takes */

static const struct tool TOOLS[] = {[TOOL_PUSH] = PUSH_WATER_TOOL, [TOOL_POUR] = POUR_WATER_TOOL};

static bool is_in(const struct world_definition *definition) {
    return definition->water && definition->water->method == WATER_BY_PARTICLES;
}

/* Half way between where the water falls from and where it will stand. */
float water_head(const struct particle_water *water) {
    const struct particle_fluid *fluid = &water->fluid;
    float top = fluid->spacing;
    for (size_t i = 0; i < fluid->count; i++)
        top = clamp_float(fluid->position[i].z - fluid->tank.low.z, top, water_room(water).z);
    return 0.5F * (top + water_depth(water));
}

static void warn_of_small_bodies(const struct particle_water *water) {
    const struct world *world = water->world;
    for (size_t i = 0; i < world->bodies.count; i++) {
        const struct body_definition *keys = &world->definition->bodies.items[i];
        /* A plate of any thickness stops the particles, so only its breadth matters. */
        const float across = shape_breadth(&world->bodies.items[i].shape);
        const bool dry =
            keys->fixed && body_bounds(&world->bodies.items[i]).low.z >
                               world->room.low.z + 2 * water->head - water_depth(water);
        if (keys->solid && !keys->spare && !dry && across < 0.99F * water->fluid.spacing) {
            note_small_body(world, keys, across, "particle", water->fluid.spacing);
            return;
        }
    }
}

static void *create(struct world *world, struct error *error) {
    const struct world_definition *definition = world->definition;
    struct scene_context *context = world->context;
    struct particle_water *water = ARENA_NEW(&context->arena, struct particle_water, 1);
    struct shape *shapes = ARENA_NEW(&context->arena, struct shape, definition->sources.count);
    float *travel = ARENA_NEW(&context->arena, float, definition->sources.count + 1);
    if (!arena_check(&context->arena, error))
        return NULL;
    *water = (struct particle_water){world, .source_shapes = shapes, .travel = travel};
    for (size_t i = 0; i < definition->sources.count; i++) {
        const struct source_definition *source = &definition->sources.items[i];
        if (source->emits == EMITS_WATER &&
            !world_shape(world, &source->shape, source->source, &shapes[i], error))
            return NULL;
    }
    if (!water_find_paddle(water, error))
        return NULL;
    if (context->resumed)
        return water_prepare_to_resume(water, error) ? water : NULL;
    if (!water_fill(water, error))
        return NULL;
    water->head = water_head(water);
    if (definition->water->depth > 0 && definition->water->depth < 2 * water->fluid.spacing)
        report_note(context->reporter,
                    "the water is under two particles deep, too thin to move truly");
    warn_of_small_bodies(water);
    return water;
}

static float square_speed_at_floor(const struct particle_water *water, vec3 place, float speed) {
    return speed * speed +
           2 * water_gravity(water) *
               clamp_float(place.z - water->world->room.low.z, 0, water_room(water).z);
}

/* From the definition and not the motion, because each change of the sub-step jolts the water. */
static float fastest_square_speed(const struct particle_water *water) {
    const struct world_definition *definition = water->world->definition;
    float fastest = 0;
    for (size_t i = 0; i < definition->bodies.count; i++) {
        const struct body_definition *keys = &definition->bodies.items[i];
        const float speed =
            vec3_length(keys->velocity) +
            vec3_length(keys->spin) * vec3_length(water->world->bodies.items[i].shape.half_size);
        fastest = max_float(
            square_speed_at_floor(
                water, keys->fixed || keys->spare ? water->world->room.low : keys->shape.at, speed),
            fastest);
    }
    for (size_t i = 0; i < definition->sources.count; i++) {
        if (definition->sources.items[i].emits != EMITS_WATER)
            continue;
        const struct nozzle nozzle = water_source_nozzle(water, i);
        fastest = max_float(
            square_speed_at_floor(water, nozzle.transform.origin, vec3_length(nozzle.velocity)),
            fastest);
    }
    return fastest;
}

float water_typical_speed(const struct particle_water *water) {
    return max_float(water_wave_speed(water), sqrtf(fastest_square_speed(water)) / FAST);
}

/* Of a free body, over the water's; at most 1. */
static float least_density(const struct particle_water *water) {
    const struct world *world = water->world;
    float least = 1;
    for (const struct body *body = world->bodies.items;
         body < world->bodies.items + world->bodies.count; body++)
        if (!body_is_fixed(body))
            least = min_float(body->mass / (shape_mass_properties(&body->shape).volume *
                                            world->definition->water->density),
                              least);
    return max_float(least, LIGHTEST_BODY);
}

static float substep_at_speed(const struct particle_water *water, float speed) {
    return particle_fluid_longest_substep(
        water_method(water), water->fluid.spacing,
        max_float(sqrtf(water_gravity(water) * water->head), speed));
}

float particle_water_longest_substep(const struct particle_water *water) {
    const float gravity = water_gravity(water), spacing = water->fluid.spacing;
    const float longest = min_float(substep_at_speed(water, water_typical_speed(water)),
                                    sqrtf(LONGEST_LIFT * spacing * least_density(water) / gravity));
    const float viscosity = water->world->definition->water->viscosity;
    return water_method(water) == PARTICLE_PBF && viscosity > 0
               ? min_float(particle_fluid_viscous_substep(spacing, viscosity), longest)
               : longest;
}

static int count_substeps(struct particle_water *water, float dt) {
    if (water_settings(water)->substeps > 0)
        return water_settings(water)->substeps;
    const float longest = particle_water_longest_substep(water);
    if (dt > 2 * MAX_SUBSTEPS * longest && !water->reported_soft) {
        report_note(water->world->context->reporter,
                    "dt=%g is too long for this water, which will not move truly; use at most %.2g",
                    dt, MAX_SUBSTEPS * longest);
        water->reported_soft = true;
    }
    return (int)clamp_float(roundf(dt / longest), 1, MAX_SUBSTEPS);
}

/* The overlaps of a fill become speeds of overlap / sub-step, which a short one makes a splash. */
static bool relax_fill(struct particle_water *water, struct error *error) {
    const struct world *world = water->world;
    if (water_method(water) != PARTICLE_PBF || world->context->loaded.count > 0 ||
        water->substep > SHORT_SUBSTEP * substep_at_speed(water, 0))
        return true;
    struct arena work = {0};
    const struct body_list held = {ARENA_NEW(&work, struct body, world->bodies.count),
                                   world->bodies.count};
    const bool allocated = arena_check(&work, error);
    if (allocated) {
        for (size_t i = 0; i < held.count; i++) {
            held.items[i] = world->bodies.items[i];
            held.items[i].inverse_mass = 0;
            held.items[i].velocity = held.items[i].spin = (vec3){0, 0, 0};
        }
        particle_fluid_relax(&water->fluid, world->context->pool, held);
    }
    arena_free(&work);
    return allocated;
}

static bool begin_step(void *state, struct error *error) {
    struct particle_water *water = state;
    const struct scene_context *context = water->world->context;
    const float dt = scene_float(context, PARAM_DT);
    water->substep = dt / (float)count_substeps(water, dt);
    if (context->step == 0) {
        particle_fluid_jitter(&water->fluid, context->seed);
        if (!relax_fill(water, error))
            return false;
    }
    water_push(water, dt);
    return true;
}

static float longest_substep(void *state) {
    return ((const struct particle_water *)state)->substep;
}

static bool advance(void *state, float duration, struct error *error) {
    (void)error;
    struct particle_water *water = state;
    const struct world *world = water->world;
    const struct water_definition *keys = world->definition->water;
    const float spacing = water->fluid.spacing, gravity = water_gravity(water);
    water_move_paddle(water, duration);
    water_run_sources(water, duration);
    water_pour(water, duration);
    const struct particle_fluid_settings settings = {
        .method = water_method(water),
        .dt = duration,
        .iterations = keys->particle.iterations,
        .gravity = world->gravity,
        .particle_mass =
            keys->density * particle_fluid_particle_volume(water_method(water), spacing),
        .viscosity = isnan(keys->viscosity) ? USUAL_VISCOSITY * spacing * sqrtf(gravity * spacing)
                                            : keys->viscosity,
        .no_slip = keys->walls != 0,
        .foam_speed = FOAM_SPEED * water_typical_speed(water),
        .foam_life = FOAM_LIFE * sqrtf(water_room(water).x / gravity)};
    particle_fluid_substep(&water->fluid, world->context->pool, &settings, world->bodies);
    return true;
}

static void end_step(void *state) {
    water_place_paddle(state);
}

/* A paddle that is not in use is left out of the picture. */
static bool draws_body(const void *state, size_t index) {
    const struct particle_water *water = state;
    return &water->world->bodies.items[index] == water->paddle && water->paddle_offset == 0 &&
           water_settings(water)->paddle->stroke == 0;
}

const struct world_part particle_water_part = {
    "particle_water",
    is_in,
    create,
    .begin_step = begin_step,
    .longest_substep = longest_substep,
    .advance = advance,
    .end_step = end_step,
    .is_fluid = true,
    .draw = water_draw,
    .draws_room = true,
    .draws_body = draws_body,
    .visit = water_visit,
    .restore = water_restore,
    .migrate = water_migrate,
    .tools = TOOLS,
    .tool_count = COUNT_OF(TOOLS),
    .use_tool = water_use_tool,
    .probe = water_probe,
    .measure_volume = water_measure_volume,
    .to_dataset = water_to_dataset,
    .save_formats = POINT_SAVE_FORMATS,
};
