/* Water that comes in: a layer leaves a nozzle's middle whenever the one before has moved on. */
#include "particle_water.h"

#include "kinetty/base/random.h"
#include "kinetty/base/sort.h"
#include "kinetty/world/water_shared.h"

static const float FOAM_OF_JET = 0.4F;
static const float SCATTER = 0.03F, INTAKE_HEIGHT = 1.5F; /* spacings */
enum { MAX_LAYER_RADIUS = 1000 };

struct nozzle water_source_nozzle(const struct particle_water *water, size_t source) {
    const struct source_definition *keys = &water->world->definition->sources.items[source];
    const struct shape *shape = &water->source_shapes[source];
    return (struct nozzle){shape, world_placement(&keys->shape),
                           water_source_velocity(keys, shape, water_gravity(water))};
}

static bool is_in_nozzle(const struct nozzle *nozzle, vec3 point) {
    return vec3_distance(point, nozzle->transform.origin) < vec3_length(nozzle->shape->half_size) &&
           shape_distance(nozzle->shape, transform_local_point(&nozzle->transform, point)) < 0;
}

/* The slot of a particle on the floor, or the count if none is there. */
static size_t find_intake(const struct particle_water *water, struct random *random) {
    enum { TRIES = 200 };
    const struct particle_fluid *fluid = &water->fluid;
    for (int i = 0; i < TRIES && fluid->count > 0; i++) {
        const size_t slot = random_below(random, fluid->count);
        if (fluid->position[slot].z < fluid->tank.low.z + INTAKE_HEIGHT * fluid->spacing)
            return slot;
    }
    return fluid->count;
}

static void release(struct particle_water *water, vec3 point, vec3 velocity, bool recycled,
                    struct random *random) {
    struct particle_fluid *fluid = &water->fluid;
    const size_t slot = recycled ? find_intake(water, random) : fluid->count;
    if (slot == fluid->count && (water_depth(water) > FULLEST_ROOM * water_room(water).z ||
                                 !particle_fluid_add(fluid, point, velocity))) {
        if (!water->reported_full)
            report_note(water->world->context->reporter,
                        "the tank is full at %zu particles, so no more water comes in",
                        fluid->count);
        water->reported_full = true;
        return;
    }
    fluid->position[slot] = point;
    fluid->velocity[slot] = velocity;
    fluid->foam[slot] = FOAM_OF_JET;
}

/* Each layer's lattice is shifted at random, so that the mean flow is the area times the speed. */
static void emit_layer(struct particle_water *water, const struct nozzle *nozzle, float travel,
                       bool recycled, struct random *random) {
    const float spacing = water->fluid.spacing;
    const vec3 along = vec3_normalize(nozzle->velocity), shift = random_in_cube(random, 0.5F);
    const vec3 u = vec3_normalize(
        vec3_cross(along, fabsf(along.y) < 0.9F ? (vec3){0, 1, 0} : (vec3){1, 0, 0}));
    const struct transform layer = {nozzle->transform.origin, {u, vec3_cross(along, u), along}};
    const int radius =
        (int)min_float(vec3_length(nozzle->shape->half_size) / spacing + 1, MAX_LAYER_RADIUS);
    for (int j = -radius; j <= radius; j++) {
        for (int i = -radius; i <= radius; i++) {
            const vec3 middle = transform_point(
                &layer, vec3_scale((vec3){(float)i + shift.x, (float)j + shift.y, 0}, spacing));
            if (!is_in_nozzle(nozzle, middle))
                continue;
            const vec3 point = vec3_add(vec3_add_scaled(middle, along, travel * spacing),
                                        random_in_cube(random, SCATTER * spacing));
            if (bounds_contain(water->fluid.tank, point) &&
                !water_is_in_body(water, point, 0, true) &&
                !water_is_in_body(water, point, 0, false))
                release(water, point, nozzle->velocity, recycled, random);
        }
    }
}

/* The water in the nozzle keeps its speed, which makes way for the next layer. */
void water_emit(struct particle_water *water, const struct nozzle *nozzle, size_t index, float dt) {
    struct particle_fluid *fluid = &water->fluid;
    const struct world *world = water->world;
    for (size_t i = 0; i < fluid->count; i++)
        if (is_in_nozzle(nozzle, fluid->position[i]))
            fluid->velocity[i] = nozzle->velocity;
    water->travel[index] += min_float(vec3_length(nozzle->velocity) * dt / fluid->spacing, 1);
    if (water->travel[index] < 1)
        return;
    water->travel[index] = fmodf(water->travel[index], 1);
    struct random random =
        random_stream(world->context->seed + index, world->context->step,
                      sort_key_of_float((float)(world->time - world->context->time)));
    emit_layer(water, nozzle, water->travel[index],
               water_settings(water)->recycle && index < world->definition->sources.count, &random);
}

void water_run_sources(struct particle_water *water, float dt) {
    const struct world *world = water->world;
    for (size_t i = 0; i < world->definition->sources.count; i++) {
        const struct source_definition *source = &world->definition->sources.items[i];
        if (source->emits != EMITS_WATER || !source_is_on(source, world->time))
            continue;
        const struct nozzle nozzle = water_source_nozzle(water, i);
        water_emit(water, &nozzle, i, dt);
    }
}
