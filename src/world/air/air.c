/* The air's state, and its keys as the gas sees them. */
#include "internal.h"

#include "kinetty/world/flow.h"

static const float SMOKE_BUOYANCY = 1, FLAME_BUOYANCY = 8;

struct grid_walls air_walls_of(const struct grid *grid, enum air_walls kind) {
    static const enum wall_kind KINDS[] = {[AIR_SLIP] = WALL_FREE_SLIP,
                                           [AIR_NO_SLIP] = WALL_NO_SLIP,
                                           [AIR_OPEN] = WALL_OPEN,
                                           [AIR_FREE_SLIP] = WALL_FREE_SLIP};
    struct grid_walls walls = {0};
    for (int side = 0; side < GRID_SIDES; side++)
        walls.kind[side] = grid->size[side / 2] > 1 ? KINDS[kind] : WALL_FREE_SLIP;
    if (kind == AIR_OPEN)
        walls.kind[SIDE_FLOOR] = WALL_FREE_SLIP;
    return walls;
}

struct gas_rules air_rules(const struct air *air, float dt) {
    const struct air_definition *keys = air->keys;
    const bool has_wind = air->gas.setup.inlet != INLET_NONE;
    const float buoyancy = air->gas.setup.burns ? FLAME_BUOYANCY : has_wind ? 0 : SMOKE_BUOYANCY;
    return (struct gas_rules){
        .dt = dt,
        .advection = (enum gas_advection)keys->advection,
        .pressure = (enum pressure_method)keys->pressure,
        .viscosity = keys->viscosity,
        .diffusivity = keys->diffusivity,
        .buoyancy = isnan(keys->buoyancy) ? buoyancy : keys->buoyancy,
        .confinement = keys->confinement,
        .fade = keys->fade,
        .wind = {has_wind ? keys->wind : keys->breeze[0], keys->breeze[1]},
        .combustion = keys->combustion,
        .density = air_density(air),
        .gravity = air->world ? air->world->gravity : (vec3){0, 0, 0},
        .lifts_bodies = !isnan(keys->density),
    };
}

/* In clear air they are dots, and many would hide the bodies. */
static int count_tracers(const struct air *air) {
    return air->keys->tracers >= 0                     ? air->keys->tracers
           : air->world->definition->sources.count > 0 ? 2000
                                                       : 400;
}

bool air_create(struct air *air, struct gas_setup setup, struct error *error) {
    struct scene_context *context = air->context;
    const struct air_definition *keys = air->keys;
    const float driven = fmaxf(keys->wind, fabsf(keys->lid));
    air->typical_speed = !isnan(keys->typical_speed) ? keys->typical_speed
                         : driven > 0                ? driven
                                                     : 1;
    air->tracers = tracers_create(count_tracers(air), &context->arena);
    air->sparks = tracers_create(setup.burns ? SPARK_CAPACITY : 0, &context->arena);
    if (!gas_create(&air->gas, setup, context->pool, &context->arena, error))
        return false;
    const struct gas_rules rules = air_rules(air, scene_float(context, PARAM_DT));
    air->gas.pressure_dt = rules.dt;
    air->gas.is_clear = !setup.burns;
    context->slab_room = flow_slab_room(&setup.grid);
    if (!context->resumed)
        gas_start(&air->gas, &rules);
    return true;
}

void air_visit(void *state, struct state_visitor *visitor) {
    struct air *air = state;
    gas_visit(&air->gas, visitor);
    tracers_visit(&air->tracers, visitor,
                  (struct tracer_names){"tracer_position", "tracer_steps_left", "tracer_count"});
    if (air->gas.setup.burns)
        tracers_visit(&air->sparks, visitor,
                      (struct tracer_names){"spark_position", "spark_steps_left", "spark_count"});
}

bool air_restore(void *state, struct error *error) {
    struct air *air = state;
    const struct gas_rules rules = air_rules(air, scene_float(air->context, PARAM_DT));
    gas_restore(&air->gas, &rules);
    return tracers_check(&air->tracers, error) && tracers_check(&air->sparks, error);
}
