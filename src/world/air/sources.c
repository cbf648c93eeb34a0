/* Sources of smoke and fuel, and the tracers that start in them. */
#include "internal.h"

enum { MAX_KEPT_DISTANCES = 8 };

struct air_source {
    struct shape shape;
    /* A mesh is slow to ask, so its distance is kept for as long as it stays in place. */
    float *distance;
    vec3 at, rotate;
};

struct air_source *air_sources_create(struct air *air, struct error *error) {
    const struct world_definition *definition = air->world->definition;
    const struct grid *grid = &air->gas.setup.grid;
    struct arena *arena = &air->context->arena;
    struct air_source *sources = ARENA_NEW(arena, struct air_source, definition->sources.count + 1);
    int meshes = 0;
    for (size_t i = 0; sources && i < definition->sources.count; i++) {
        const struct source_definition *keys = &definition->sources.items[i];
        if (keys->emits == EMITS_WATER)
            continue;
        if (!world_shape(air->world, &keys->shape, keys->source, &sources[i].shape, error))
            return NULL;
        sources[i].at.x = NAN;
        if (sources[i].shape.kind == SHAPE_MESH && meshes++ < MAX_KEPT_DISTANCES)
            sources[i].distance = grid_new_field(grid, arena);
    }
    return arena_check(arena, error) ? sources : NULL;
}

static float tracer_steps(const struct air *air) {
    const vec3 size = vec3_sub(grid_high(&air->gas.setup.grid), air->gas.setup.grid.low);
    const float crossing = max_float(size.x, size.z) / air->typical_speed;
    const float lifetime = isnan(air->keys->lifetime) ? crossing : air->keys->lifetime;
    return clamp_float(lifetime / scene_float(air->context, PARAM_DT), 1, 1e9F);
}

static int random_life(float steps, struct random *random) {
    return (int)(steps * random_float(random, 0.7F, 1.3F)) + 1;
}

void air_seed(struct air *air, const struct gas_puff *puff, float share, float dt) {
    const float step = scene_float(air->context, PARAM_DT), steps = tracer_steps(air);
    struct random random = air_random(air, (uint64_t)air->tracers.count);
    const float births = min_float(share * dt / step / steps, 1) * (float)air->tracers.capacity +
                         random_float(&random, 0, 1);
    const struct grid *grid = &air->gas.setup.grid;
    for (int n = 0; n < (int)births && air->tracers.count < air->tracers.capacity; n++) {
        const vec3 way = puff->shape ? random_in_cube(&random, 1) : random_direction(&random);
        const float reach = puff->shape ? 1 : cbrtf(random_float(&random, 0, 1));
        vec3 position = vec3_add_scaled(puff->center, vec3_multiply(way, puff->radii), reach);
        if (grid->size[GRID_Y] == 1)
            position.y = grid_to_world(grid, (vec3){0, 0, 0}).y;
        const int life = random_life(steps, &random);
        if (!puff->shape || gas_puff_weight(&air->gas, puff, position) > 0)
            tracers_add(&air->tracers, position, life);
    }
}

static struct gas_puff puff_of(const struct air *air, const struct source_definition *source,
                               struct air_source *state) {
    const struct shape *shape = &state->shape;
    const bool fuel = source->emits == EMITS_FUEL, blows = !isnan(source->velocity.x);
    struct gas_puff puff = {source->shape.at, vec3_multiply(shape->half_size, source->stretch)};
    if (air->keys->flat)
        puff.center.y = grid_to_world(&air->gas.setup.grid, (vec3){0, 0, 0}).y;
    puff.amount[fuel ? GAS_FUEL : GAS_SMOKE] = source->amount;
    puff.amount[GAS_HEAT] = !isnan(source->heat) ? source->heat : fuel ? AIR_FUEL_HEAT : 0;
    puff.velocity = blows ? source->velocity : (vec3){0, 0, 0};
    puff.grip = blows ? source->grip : 0;
    if (shape->kind != SHAPE_SPHERE) {
        puff.shape = shape;
        puff.placement = transform_from_euler(puff.center, source->shape.rotate);
        const struct bounds bounds = shape_bounds(shape, &puff.placement);
        puff.center = vec3_lerp(bounds.low, bounds.high, 0.5F);
        puff.radii = vec3_sub(bounds.high, puff.center);
    }
    if (state->distance && !(vec3_distance(state->at, source->shape.at) == 0 &&
                             vec3_distance(state->rotate, source->shape.rotate) == 0))
        gas_measure_puff(&air->gas, &puff, state->distance);
    state->at = source->shape.at;
    state->rotate = source->shape.rotate;
    puff.distance = state->distance;
    return puff;
}

/* One step in each period always falls within its pulse. */
static bool is_in_pulse(const struct source_definition *source, double time, double dt) {
    return source->period == 0 ||
           fmod(time - source->from + dt / 2, source->period) < fmax(source->pulse, dt);
}

/* The first step fills the room; later ones replace the tracers that have died. A wind would leave
 * its own end empty, so there they come in with the air, unless they are not to live long. */
static void seed_room(struct air *air) {
    const struct grid *grid = &air->gas.setup.grid;
    vec3 size = vec3_sub(grid_high(grid), grid->low);
    if (air->tracers.count > 0 && air->keys->wind > 0 && isnan(air->keys->lifetime))
        size.x = min_float(air->keys->wind * scene_float(air->context, PARAM_DT), size.x);
    const struct framing box = framing_of_box(grid->low, vec3_add(grid->low, size));
    struct random random = air_random(air, (uint64_t)air->tracers.count);
    while (air->tracers.count < air->tracers.capacity) {
        vec3 offset = vec3_multiply(random_in_cube(&random, 1), box.half_size);
        offset.y = grid->size[GRID_Y] == 1 ? 0 : offset.y;
        tracers_add(&air->tracers, vec3_add(box.center, offset),
                    random_life(tracer_steps(air), &random));
    }
}

void air_sources_emit(struct air *air, struct air_source *sources, float dt) {
    const struct world *world = air->world;
    const size_t count = world->definition->sources.count;
    size_t seeding = 0;
    for (size_t i = 0; i < count; i++)
        seeding += world->definition->sources.items[i].emits != EMITS_WATER &&
                   world->definition->sources.items[i].amount > 0;
    if (seeding == 0)
        seed_room(air);
    for (size_t i = 0; i < count; i++) {
        const struct source_definition *source = &world->definition->sources.items[i];
        if (source->emits == EMITS_WATER || !source_is_on(source, world->time) ||
            !is_in_pulse(source, world->time, dt))
            continue;
        const struct gas_puff puff = puff_of(air, source, &sources[i]);
        const double duty =
            source->period > 0 ? fmin(fmax(source->pulse, dt) / source->period, 1) : 1;
        gas_add_puff(&air->gas, &puff);
        if (source->amount > 0)
            air_seed(air, &puff, (float)(1 / duty / (double)seeding), dt);
    }
}
